/* The functions that ask which address space a generic pointer came from. */
#include "builtins/overloads.h"

/* Clang turns to_global and its like into calls to these. */
#define DEFINE_NARROWING(space, number)                                      \
    space void *__to_##space(generic void *p) {                              \
        return __sorrel_address_space(p) == number ? (space void *)p : NULL; \
    }
DEFINE_NARROWING(private, PRIVATE_SPACE)
DEFINE_NARROWING(global, GLOBAL_SPACE)
DEFINE_NARROWING(local, LOCAL_SPACE)

BUILTIN cl_mem_fence_flags get_fence(const generic void *p) {
    return __sorrel_address_space(p) == LOCAL_SPACE ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(generic void *p) { return get_fence((const generic void *)p); }
