/* Writing a texel. */
#include "builtins/image/format.h"

HELPER uint4 channels_of(Image image, uint4 colour) {
    switch (image->channel_order) {
    case CLK_A: return colour.wwww;
    case CLK_RA: return colour.xwww;
    case CLK_BGRA: return colour.zyxw;
    case CLK_ARGB: return colour.wxyz;
    case CLK_ABGR: return colour.wzyx;
    default: return colour;
    }
}

HELPER uint4 pack(Image image, uint4 channels) {
    if (channel_bits(image) == 8) {
        channels &= 0xff;
        return channels.x | channels.y << 8 | channels.z << 16 | channels.w << 24;
    }
    if (channel_bits(image) == 16)
        return (uint4)((channels.even & 0xffff) | channels.odd << 16, 0, 0);
    return channels;
}

HELPER void store(Image image, int3 at, uint4 encoded_colour) {
    if (!contains(image, at)) return;
    uint4 words = pack(image, channels_of(image, encoded_colour));
    global uchar *row = row_of(image, at);
    switch (texel_bytes(image)) {
    case 1: row[at.x] = words.x; break;
    case 2: ((global ushort *)row)[at.x] = words.x; break;
    case 4: ((global uint *)row)[at.x] = words.x; break;
    case 8: ((global TwoWords *)row)[at.x] = words.xy; break;
    default: ((global FourWords *)row)[at.x] = words;
    }
}

HELPER uint4 encode(Image image, float4 colour) {
    if (image->channel_type == CLK_FLOAT) return as_uint4(colour);
    if (image->channel_type == CLK_HALF_FLOAT)
        return __builtin_convertvector(as_ushort4(__builtin_convertvector(colour, half4)), uint4);
    float highest = (int)channel_highest(image), lowest = is_signed(image) ? -highest - 1 : 0;
    float4 scaled = colour == colour ? colour * highest : 0;
    scaled = scaled > lowest ? scaled : lowest;
    scaled = scaled < highest ? scaled : highest;
    return as_uint4(__builtin_convertvector(rint(scaled), int4));
}

BUILTIN void __image_write(Image image, int3 at, float4 colour) {
    store(image, at, encode(image, colour));
}

BUILTIN void __image_write(Image image, int3 at, int4 colour) {
    int highest = channel_highest(image);
    store(image, at, as_uint4(clamp(colour, ~highest, highest)));
}

BUILTIN void __image_write(Image image, int3 at, uint4 colour) {
    store(image, at, min(colour, channel_highest(image)));
}
