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
    X(__powisf2) X(__powidf2) X(__divti3) X(__udivti3) X(__modti3) X(__umodti3)
// clang-format on

/* Only their addresses matter, so one type serves for all. */
#define DECLARE(name) void import_##name(void) __asm__(#name);
IMPORTS(DECLARE)

/* libgcc has these only where a processor may lack the instructions. */
static float half_to_float(_Float16 x) { return x; }
static double half_to_double(_Float16 x) { return x; }
static _Float16 float_to_half(float x) { return (_Float16)x; }
static _Float16 double_to_half(double x) { return (_Float16)x; }

typedef void Function(void);

#define ROW(name) {#name, import_##name},
static const struct {
    const char *name;
    Function *function;
} imports[] = {{"__extendhfsf2", (Function *)half_to_float},
               {"__extendhfdf2", (Function *)half_to_double},
               {"__truncsfhf2", (Function *)float_to_half},
               {"__truncdfhf2", (Function *)double_to_half},
               IMPORTS(ROW)};

uintptr_t imports_find(const char *name) {
    for (size_t i = 0; i < sizeof imports / sizeof *imports; i++)
        if (strcmp(name, imports[i].name) == 0) return (uintptr_t)imports[i].function;
    return 0;
}
