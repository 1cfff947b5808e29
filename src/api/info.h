/* The size rules that all clGetXInfo calls share. */
#pragma once

#include "abi/cl31.h"

/* The last three parameters of a query, in order. */
typedef struct InfoRequest {
    size_t capacity;
    void *value;
    size_t *size_ret;
} InfoRequest;

/* Reports the size and checks that it fits. The caller then fills `request.value`, if not NULL. */
cl_int info_reserve(InfoRequest request, size_t size);

cl_int info_bytes(InfoRequest request, const void *bytes, size_t size);
cl_int info_string(InfoRequest request, const char *text);
cl_int info_unknown(cl_uint name);

#define INFO_VALUE(request, Type, value) info_bytes((request), &(Type){(value)}, sizeof(Type))
#define INFO_ARRAY(request, items, count) info_bytes((request), (items), (count) * sizeof *(items))
