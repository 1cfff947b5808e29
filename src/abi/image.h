/* Images and samplers as kernels see them. Read by both C and OpenCL C. */
#pragma once

#ifdef __OPENCL_C_VERSION__
#define IMAGE_ADDRESS_SPACE __global
#else
#define IMAGE_ADDRESS_SPACE
#endif

/* Passed by value in the argument block, so that the tuned tier can treat a format or a size that
 * repeats as a constant. Extents that an image type lacks are 1. */
typedef struct ImageDescriptor {
    IMAGE_ADDRESS_SPACE unsigned char *data;
    unsigned long row_pitch;
    unsigned long slice_pitch; /* Between the slices of a 3D image or the layers of any array. */
    int width, height, depth, layers;
    int channel_order, channel_type; /* The API's values, which are also OpenCL C's. */
} ImageDescriptor;

/* The values of OpenCL C's CLK_ sampler constants. */
enum {
    SAMPLER_NORMALIZED = 0x01,
    SAMPLER_ADDRESS_MASK = 0x0e,
    SAMPLER_ADDRESS_NONE = 0x00,
    SAMPLER_ADDRESS_CLAMP_TO_EDGE = 0x02,
    SAMPLER_ADDRESS_CLAMP = 0x04,
    SAMPLER_ADDRESS_REPEAT = 0x06,
    SAMPLER_ADDRESS_MIRRORED_REPEAT = 0x08,
    SAMPLER_FILTER_NEAREST = 0x10,
    SAMPLER_FILTER_LINEAR = 0x20,
};
