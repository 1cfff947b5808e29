/* Reading and sampling texels, by the rules of "Image Addressing and Filtering" in the
 * specification of OpenCL C. */
#include "builtins/image/format.h"

/* Outside the image all channels are zero, which in every format gives its border colour. */
HELPER uint4 load(Image image, int3 at, bool inside) {
    uint4 words = 0;
    if (!inside) return words;
    const global uchar *row = row_of(image, at);
    switch (texel_bytes(image)) {
    case 1: words.x = row[at.x]; break;
    case 2: words.x = ((const global ushort *)row)[at.x]; break;
    case 4: words.x = ((const global uint *)row)[at.x]; break;
    case 8: words.xy = ((const global TwoWords *)row)[at.x]; break;
    default: words = ((const global FourWords *)row)[at.x];
    }
    return words;
}

HELPER uint4 unpack(Image image, uint4 words) {
    if (channel_bits(image) == 32) return words;
    uint4 at_top = channel_bits(image) == 8 ? words.xxxx << (uint4)(24, 16, 8, 0)
                                            : words.xxyy << (uint4)(16, 0, 16, 0);
    int spare = 32 - channel_bits(image);
    return is_signed(image) ? as_uint4(as_int4(at_top) >> spare) : at_top >> spare;
}

/* The power 2.4 is x * x * sqrt(x)^0.8, the last by a polynomial that is exact at 1. The relative
 * error is below 1e-5 for each of the 256 inputs. */
HELPER float linear_from_srgb(float encoded) {
#pragma clang fp contract(on)
    float x = (encoded - 1) * (1 / 1.055f) + 1, t = __builtin_elementwise_sqrt(x) - 1;
    float power = -0.102148972f;
    power = power * t - 0.123510323f;
    power = power * t - 0.0961704105f;
    power = power * t + 0.0102402531f;
    power = power * t - 0.08272852f;
    power = power * t + 0.799883425f;
    power = power * t + 1;
    return encoded <= 0.04045f ? encoded * (1 / 12.92f) : x * x * power;
}

HELPER float4 decode(Image image, uint4 channels) {
    if (image->channel_type == CLK_FLOAT) return as_float4(channels);
    if (image->channel_type == CLK_HALF_FLOAT)
        return __builtin_convertvector(as_half4(__builtin_convertvector(channels, ushort4)),
                                       float4);
    float4 value = __builtin_convertvector(as_int4(channels), float4);
    value *= 1.0f / (int)channel_highest(image);
    if (is_signed(image)) return value > -1 ? value : -1;
    if (order_in(image, ORDER(sRGBA) | ORDER(sBGRA)))
        UNROLLED for (int i = 0; i < 3; i++) value[i] = linear_from_srgb(value[i]);
    return value;
}

#define DEFINE_COLOUR_OF(vector)                                    \
    HELPER vector colour_of(Image image, vector channels) {         \
        switch (image->channel_order) {                             \
        case CLK_R:                                                 \
        case CLK_DEPTH: return (vector)(channels.x, 0, 0, 1);       \
        case CLK_A: return (vector)(0, 0, 0, channels.x);           \
        case CLK_INTENSITY: return channels.xxxx;                   \
        case CLK_LUMINANCE: return (vector)(channels.xxx, 1);       \
        case CLK_RG: return (vector)(channels.xy, 0, 1);            \
        case CLK_RA: return (vector)(channels.x, 0, 0, channels.y); \
        case CLK_BGRA:                                              \
        case CLK_sBGRA: return channels.zyxw;                       \
        case CLK_ARGB: return channels.yzwx;                        \
        case CLK_ABGR: return channels.wzyx;                        \
        default: return channels;                                   \
        }                                                           \
    }
DEFINE_COLOUR_OF(float4)
DEFINE_COLOUR_OF(uint4)

#define FOR_EACH_AXIS(axis) UNROLLED for (int axis = 0; axis < 3; axis++) if (axis < axes)

HELPER uint address_mode(uint sampler) { return sampler & SAMPLER_ADDRESS_MASK; }

HELPER bool stays_inside(uint sampler) {
    return address_mode(sampler) != SAMPLER_ADDRESS_NONE &&
           address_mode(sampler) != SAMPLER_ADDRESS_CLAMP;
}

/* From a coordinate to a distance in texels. */
HELPER float unnormalise(uint sampler, float at, int size) {
    if (address_mode(sampler) == SAMPLER_ADDRESS_REPEAT) at -= floor(at);
    if (address_mode(sampler) == SAMPLER_ADDRESS_MIRRORED_REPEAT)
        at = __builtin_elementwise_abs(at - 2 * rint(0.5f * at));
    return sampler & SAMPLER_NORMALIZED ? at * size : at;
}

/* A whole number, or NaN, as an index. Far outside, both it and the next one stay outside. */
HELPER int index_of(float whole) {
    whole = whole > -2 ? whole : -2;
    return whole < 0x1p30f ? whole : 0x1p30f;
}

HELPER int address(uint sampler, int index, int size) {
    if (address_mode(sampler) == SAMPLER_ADDRESS_REPEAT)
        index = index < 0 ? size - 1 : index >= size ? 0 : index;
    else if (stays_inside(sampler))
        index = __builtin_elementwise_min(__builtin_elementwise_max(index, 0), size - 1);
    return index;
}

/* In this order, the clamp folds away for images that have no layers. */
HELPER int layer_of(Image image, int z) { return max(min(z, image->layers - 1), 0); }
HELPER int layer_of(Image image, float z) { return layer_of(image, index_of(rint(z))); }

HELPER uint4 fetch(Image image, uint sampler, int3 texel) {
    return unpack(image, load(image, texel, stays_inside(sampler) || contains(image, texel)));
}

HELPER uint4 fetch_nearest(Image image, uint sampler, int3 at, int axes) {
    int3 size = extent(image), texel = (int3)(0, 0, layer_of(image, at.z));
    FOR_EACH_AXIS(axis) texel[axis] = address(sampler, at[axis], size[axis]);
    return fetch(image, sampler, texel);
}

BUILTIN float4 __image_read_float(Image image, uint sampler, int3 at, int axes) {
    return colour_of(image, decode(image, fetch_nearest(image, sampler, at, axes)));
}

BUILTIN uint4 __image_read_integer(Image image, uint sampler, int3 at, int axes) {
    return colour_of(image, fetch_nearest(image, sampler, at, axes));
}

BUILTIN uint4 __image_read_integer(Image image, uint sampler, float3 at, int axes) {
    int3 size = extent(image), index = (int3)(0, 0, layer_of(image, at.z));
    FOR_EACH_AXIS(axis) index[axis] = index_of(floor(unnormalise(sampler, at[axis], size[axis])));
    return __image_read_integer(image, sampler, index, axes);
}

/* One loop serves both filters, so that a kernel holds one copy of the code for the formats. */
BUILTIN float4 __image_read_float(Image image, uint sampler, float3 at, int axes) {
    bool linear = sampler & SAMPLER_FILTER_LINEAR;
    int3 size = extent(image), first = (int3)(0, 0, layer_of(image, at.z)), second = first;
    float3 fraction = 0;
    FOR_EACH_AXIS(axis) {
        float distance = unnormalise(sampler, at[axis], size[axis]) - (linear ? 0.5f : 0);
        float whole = floor(distance);
        first[axis] = address(sampler, index_of(whole), size[axis]);
        second[axis] = address(sampler, index_of(whole) + 1, size[axis]);
        if (linear) fraction[axis] = distance - whole;
    }

    float4 sum = -0.0f; /* Adding it changes nothing, not even the sign of a zero. */
    /* Only the tuned tier unrolls, and only once the filter is known. */
#pragma clang loop unroll(full)
    for (int tap = 0; tap < (linear ? 1 << axes : 1); tap++) {
#pragma clang fp contract(on)
        int3 texel = first;
        float weight = 1;
        FOR_EACH_AXIS(axis) {
            bool is_second = tap >> axis & 1;
            texel[axis] = is_second ? second[axis] : first[axis];
            weight *= is_second ? fraction[axis] : 1 - fraction[axis];
        }
        sum += weight * decode(image, fetch(image, sampler, texel));
    }
    return colour_of(image, sum);
}
