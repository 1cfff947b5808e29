#pragma once

#include "core/object.h"

/* Three properties with their values, and the terminator. */
enum { MAX_SAMPLER_PROPERTIES = 7 };

struct _cl_sampler {
    Object object;
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    uint32_t bits; /* The same, as kernels see it. */
    cl_sampler_properties properties[MAX_SAMPLER_PROPERTIES];
    size_t property_count;
};
