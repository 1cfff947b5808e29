/* Every error code comes with a reason in words.
 *
 * An entry point opens a scope that names it and the object it was called on. Any code below it
 * can then call fail(), which gives the reason to that object's context callback and, with
 * SORREL_LOG=errors, to stderr. It calls the application, so hold no lock around it. */
#pragma once

#include "core/object.h"

typedef struct ErrorScope {
    const char *name;
    const void *handle; /* Unchecked: it may be NULL or no object at all. */
    struct ErrorScope *outer;
} ErrorScope;

ErrorScope *error_scope_enter(ErrorScope *scope);
void error_scope_leave(ErrorScope *scope);

/* Lasts to the end of the enclosing block. */
#define ERROR_SCOPE(name, handle)                                          \
    __attribute__((cleanup(error_scope_leave))) ErrorScope error_scope = { \
        (name), (handle), error_scope_enter(&error_scope)}

__attribute__((cold, format(printf, 2, 3))) void error_report(cl_int code, const char *reason, ...);

/* Reports and yields `code`, which must have no side effect. */
#define fail(code, ...) (error_report((code), __VA_ARGS__), (code))

/* These return from the calling function on failure. */
#define REQUIRE(condition, code, ...)                       \
    do {                                                    \
        if (!(condition)) return fail((code), __VA_ARGS__); \
    } while (0)

#define REQUIRE_ALLOCATED(pointer) REQUIRE(pointer, CL_OUT_OF_HOST_MEMORY, "out of memory")

#define TRY(call)                                            \
    do {                                                     \
        cl_int tried_status = (call);                        \
        if (tried_status != CL_SUCCESS) return tried_status; \
    } while (0)

/* Replaces control characters, as the application's text must not steer a terminal. */
char *error_make_printable(char *text);
