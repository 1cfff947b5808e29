/* Lists of names and values that end with 0. */
#pragma once

#include "abi/cl31.h"

#include <stdbool.h>

typedef struct Property {
    cl_properties name;
    cl_properties value; /* Holds the default until the list gives one. */
    bool is_given;
} Property;

/* Fills `known` from a list, which may be NULL. Fails with `error` for a name that is unknown or
 * repeated, so a list that passes has at most two words for each known one, and its terminator. */
cl_int properties_read(const cl_properties *list, Property *known, size_t count, cl_int error);

/* Copies a list that has passed, and returns its length with the terminator. 0 for NULL. */
size_t properties_keep(cl_properties *kept, const cl_properties *list);
