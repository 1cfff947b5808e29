#include "api/info.h"

#include "core/error.h"

#include <string.h>

cl_int info_reserve(InfoRequest request, size_t size) {
    REQUIRE(!request.value || request.capacity >= size, CL_INVALID_VALUE,
            "the answer takes %zu bytes, but there is room for %zu", size, request.capacity);
    if (request.size_ret) *request.size_ret = size;
    return CL_SUCCESS;
}

cl_int info_bytes(InfoRequest request, const void *bytes, size_t size) {
    TRY(info_reserve(request, size));
    if (request.value && size) memcpy(request.value, bytes, size);
    return CL_SUCCESS;
}

cl_int info_string(InfoRequest request, const char *text) {
    return info_bytes(request, text, strlen(text) + 1);
}

cl_int info_unknown(cl_uint name) { return fail(CL_INVALID_VALUE, "0x%x is no known query", name); }
