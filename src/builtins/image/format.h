/* How texels lie in memory. `channels` are in memory order, and a `colour` is in RGBA order. */
#pragma once

#include "builtins/image/image.h"

/* Sets of channel types and orders, as bits, so that asking about a format needs no branch. */
#define TYPE(name) (1u << (CLK_##name - CLK_SNORM_INT8))
#define ORDER(name) (1u << (CLK_##name - CLK_R))

HELPER bool type_in(Image image, uint set) {
    return set >> (image->channel_type - CLK_SNORM_INT8) & 1;
}
HELPER bool order_in(Image image, uint set) { return set >> (image->channel_order - CLK_R) & 1; }

HELPER int channel_bits(Image image) {
    if (type_in(image,
                TYPE(SNORM_INT8) | TYPE(UNORM_INT8) | TYPE(SIGNED_INT8) | TYPE(UNSIGNED_INT8)))
        return 8;
    return type_in(image, TYPE(SIGNED_INT32) | TYPE(UNSIGNED_INT32) | TYPE(FLOAT)) ? 32 : 16;
}

HELPER int channel_count(Image image) {
    if (order_in(image, ORDER(R) | ORDER(A) | ORDER(INTENSITY) | ORDER(LUMINANCE) | ORDER(DEPTH)))
        return 1;
    return order_in(image, ORDER(RG) | ORDER(RA)) ? 2 : 4;
}

HELPER int texel_bytes(Image image) { return channel_bits(image) / 8 * channel_count(image); }

HELPER bool is_signed(Image image) {
    return type_in(image, TYPE(SNORM_INT8) | TYPE(SNORM_INT16) | TYPE(SIGNED_INT8) |
                              TYPE(SIGNED_INT16) | TYPE(SIGNED_INT32));
}

/* The highest value of an integer channel, which is 1.0 where it is normalised. */
HELPER uint channel_highest(Image image) {
    return UINT_MAX >> (32 - channel_bits(image) + is_signed(image));
}

HELPER int3 extent(Image image) {
    return (int3)(image->width, image->height, image->depth * image->layers);
}

HELPER bool contains(Image image, int3 at) {
    uint3 size = as_uint3(extent(image));
    return ((uint)at.x < size.x) & ((uint)at.y < size.y) & ((uint)at.z < size.z);
}

HELPER global uchar *row_of(Image image, int3 at) {
    return image->data + at.y * image->row_pitch + at.z * image->slice_pitch;
}

/* Texels of several words, aligned only as a word is. */
typedef uint2 TwoWords __attribute__((aligned(4)));
typedef uint4 FourWords __attribute__((aligned(4)));
