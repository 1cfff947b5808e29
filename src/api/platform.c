#include "api/platform.h"

#include "abi/version.h"
#include "api/capabilities.h"
#include "api/entry.h"
#include "core/device.h"
#include "core/numbers.h"

#include <string.h>

struct _cl_platform_id {
    Object object;
};

Platform the_platform = {{.dispatch = &dispatch_table, .type = OBJECT_PLATFORM}};

cl_int check_platform(const Platform *platform) {
    return platform ? check_handle(platform, OBJECT_PLATFORM) : CL_SUCCESS;
}

static cl_int check_list_request(cl_uint capacity, const void *list, const cl_uint *count) {
    REQUIRE(!list || capacity, CL_INVALID_VALUE, "the list is given, but has room for nothing");
    REQUIRE(list || count, CL_INVALID_VALUE, "neither the list nor its length is asked for");
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    ERROR_SCOPE(__func__, NULL);
    TRY(check_list_request(num_entries, platforms, num_platforms));
    if (platforms) platforms[0] = &the_platform;
    if (num_platforms) *num_platforms = 1;
    return CL_SUCCESS;
}

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                              cl_uint *num_platforms) {
    return clGetPlatformIDs(num_entries, platforms, num_platforms);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *size_ret) {
    ERROR_SCOPE(__func__, NULL);
    TRY(check_platform(platform));
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_PLATFORM_PROFILE: return info_string(request, "FULL_PROFILE");
    case CL_PLATFORM_VERSION: return info_string(request, OPENCL_VERSION_STRING);
    case CL_PLATFORM_NUMERIC_VERSION:
        return INFO_VALUE(request, cl_version, OPENCL_NUMERIC_VERSION);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return info_string(request, "Sorrel");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return info_string(request, "SORREL");
    case CL_PLATFORM_EXTENSIONS: return info_capability_words(request, CAPABILITY_EXTENSION);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return info_capability_versions(request, CAPABILITY_EXTENSION);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return INFO_VALUE(request, cl_ulong, 1);
    default: return info_unknown(name);
    }
}

cl_int find_devices(cl_device_type type, Device *found[MAX_SITES], cl_uint *count) {
    const cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                 CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    *count = 0;
    REQUIRE(type & known, CL_INVALID_DEVICE_TYPE, "0x%lx names no type of device", type);
    TRY(device_list(type, found, count));
    REQUIRE(*count, CL_DEVICE_NOT_FOUND, "there is no device of type 0x%lx", type);
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices) {
    ERROR_SCOPE(__func__, NULL);
    TRY(check_platform(platform));
    TRY(check_list_request(num_entries, devices, num_devices));
    Device *found[MAX_SITES];
    cl_uint count;
    cl_int status = find_devices(type, found, &count);
    if (devices) memcpy(devices, found, MIN(count, num_entries) * sizeof *found);
    if (num_devices) *num_devices = count;
    return status;
}
