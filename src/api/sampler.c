#include "core/memory/sampler.h"

#include "abi/image.h"
#include "api/entry.h"
#include "api/info.h"
#include "api/properties.h"
#include "core/numbers.h"

static cl_int create(Context *context, const cl_sampler_properties *properties, Sampler **result) {
    static const uint32_t addressing_bits[] = {SAMPLER_ADDRESS_NONE, SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                               SAMPLER_ADDRESS_CLAMP, SAMPLER_ADDRESS_REPEAT,
                                               SAMPLER_ADDRESS_MIRRORED_REPEAT};
    Property known[] = {{.name = CL_SAMPLER_NORMALIZED_COORDS, .value = CL_TRUE},
                        {.name = CL_SAMPLER_ADDRESSING_MODE, .value = CL_ADDRESS_CLAMP},
                        {.name = CL_SAMPLER_FILTER_MODE, .value = CL_FILTER_NEAREST}};
    TRY(check_handle(context, OBJECT_CONTEXT));
    TRY(properties_read(properties, known, COUNT_OF(known), CL_INVALID_VALUE));
    cl_properties normalized = known[0].value;
    cl_properties addressing = known[1].value;
    cl_properties filter = known[2].value;
    REQUIRE(normalized <= CL_TRUE, CL_INVALID_VALUE, "normalisation is neither true nor false");
    REQUIRE(addressing - CL_ADDRESS_NONE < COUNT_OF(addressing_bits), CL_INVALID_VALUE,
            "0x%lx is no addressing mode", addressing);
    REQUIRE(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE,
            "0x%lx is no filter mode", filter);

    Sampler *sampler = *result = object_create(sizeof *sampler, OBJECT_SAMPLER, context, NULL);
    REQUIRE_ALLOCATED(sampler);
    sampler->normalized = normalized;
    sampler->addressing = addressing;
    sampler->filter = filter;
    sampler->bits = (normalized ? SAMPLER_NORMALIZED : 0) |
                    addressing_bits[addressing - CL_ADDRESS_NONE] |
                    (filter == CL_FILTER_LINEAR ? SAMPLER_FILTER_LINEAR : SAMPLER_FILTER_NEAREST);
    return CL_SUCCESS;
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *properties,
                                         cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Sampler *sampler = NULL;
    cl_int status = create(context, properties, &sampler);
    if (sampler) sampler->property_count = properties_keep(sampler->properties, properties);
    return created(sampler, status, errcode_ret);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                                normalized,
                                                CL_SAMPLER_ADDRESSING_MODE,
                                                addressing,
                                                CL_SAMPLER_FILTER_MODE,
                                                filter,
                                                0};
    Sampler *sampler = NULL;
    cl_int status = create(context, properties, &sampler);
    return created(sampler, status, errcode_ret);
}

cl_int clRetainSampler(cl_sampler sampler) {
    return retain_handle(__func__, sampler, OBJECT_SAMPLER);
}

cl_int clReleaseSampler(cl_sampler sampler) {
    return release_handle(__func__, sampler, OBJECT_SAMPLER);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void *value,
                        size_t *size_ret) {
    ENTER(sampler, OBJECT_SAMPLER);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, sampler->object.handles);
    case CL_SAMPLER_CONTEXT: return INFO_VALUE(request, cl_context, sampler->object.context);
    case CL_SAMPLER_NORMALIZED_COORDS: return INFO_VALUE(request, cl_bool, sampler->normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
        return INFO_VALUE(request, cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE: return INFO_VALUE(request, cl_filter_mode, sampler->filter);
    case CL_SAMPLER_PROPERTIES:
        return INFO_ARRAY(request, sampler->properties, sampler->property_count);
    default: return info_unknown(name);
    }
}
