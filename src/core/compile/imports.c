#include "core/compile/imports.h"

#include <string.h>

#define BOTH_WIDTHS(X, name) X(name) X(name##f)

// clang-format off
#define IMPORTS(X)                                                                           \
    X(memcpy) X(memmove) X(memset) X(memcmp) X(bcmp)                                         \
    BOTH_WIDTHS(X, fma) BOTH_WIDTHS(X, fmod) BOTH_WIDTHS(X, fmin) BOTH_WIDTHS(X, fmax)       \
    BOTH_WIDTHS(X, floor) BOTH_WIDTHS(X, ceil) BOTH_WIDTHS(X, trunc) BOTH_WIDTHS(X, rint)    \
    BOTH_WIDTHS(X, nearbyint) BOTH_WIDTHS(X, round) BOTH_WIDTHS(X, roundeven)                \
    BOTH_WIDTHS(X, ldexp) BOTH_WIDTHS(X, frexp)                                              \
    X(__extendhfsf2) X(__extendhfdf2) X(__truncsfhf2) X(__truncdfhf2)                        \
    X(__powisf2) X(__powidf2) X(__divti3) X(__udivti3) X(__modti3) X(__umodti3)
// clang-format on

/* Only their addresses matter, so one type serves for all. */
#define DECLARE(name) void import_##name(void) __asm__(#name);
IMPORTS(DECLARE)

#define ROW(name) {#name, import_##name},
static const struct {
    const char *name;
    void (*function)(void);
} imports[] = {IMPORTS(ROW)};

uintptr_t imports_find(const char *name) {
    for (size_t i = 0; i < sizeof imports / sizeof *imports; i++)
        if (strcmp(name, imports[i].name) == 0) return (uintptr_t)imports[i].function;
    return 0;
}
