/* What entry points share: checks of handles, and the ways of returning.
 *
 * Entry points are defined under their public names. One that returns a status starts with ENTER.
 * One that returns an object opens an ERROR_SCOPE, calls a function that returns a status, and
 * ends with created(). */
#pragma once

#include "core/error.h"

/* Fails with the code that the specification gives for a bad handle of this type. */
cl_int reject_handle(const void *handle, ObjectType type);

static inline cl_int check_handle(const void *handle, ObjectType type) {
    return object_is(handle, type) ? CL_SUCCESS : reject_handle(handle, type);
}

/* A live object of this type, in this context. */
cl_int check_member(const Context *context, const void *handle, ObjectType type);

#define ENTER(handle, type)        \
    ERROR_SCOPE(__func__, handle); \
    TRY(check_handle(handle, type))

/* The bodies of clRetainX and clReleaseX. */
cl_int retain_handle(const char *entry_point, void *handle, ObjectType type);
cl_int release_handle(const char *entry_point, void *handle, ObjectType type);

/* Stores the status if the application wants it, and yields the object only on success. Compute
 * `status` in a statement of its own, since arguments are evaluated in no fixed order. */
static inline void *created(void *object, cl_int status, cl_int *errcode_ret) {
    if (errcode_ret) *errcode_ret = status;
    return status == CL_SUCCESS ? object : NULL;
}
