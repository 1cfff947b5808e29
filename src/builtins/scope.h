/* The memory scope of atomic operations and fences. Only a GPU gains from a narrow one. */
#pragma once

#include "builtins/overloads.h"

/* Holds until the next call. Each function that narrows the scope ends by widening it again. */
HELPER void use_scope(memory_scope scope) {
    if (__sorrel_has_scopes())
        __sorrel_narrow_scope(scope != memory_scope_device && scope != memory_scope_all_devices);
}

#define RETURN_IN_SCOPE(result, scope, action) \
    use_scope(scope);                          \
    __typeof__(action) outcome = action;       \
    use_scope(memory_scope_device);            \
    return (result)outcome
