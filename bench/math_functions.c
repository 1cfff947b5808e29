#include "math_functions.h"

#include <stdbool.h>

#define SECONDS_PER_FUNCTION 0.03

/* Each work-item sums 128 results, for arguments that stay in the cache. The first is the type, the
 * next two are the range of x, and the last is the expression. */
#define KERNEL                                                                          \
    "//! global 32768\n//! tolerance 2e-2\n//! out %1$s 32768\n"                        \
    "//! in %1$s 40960 random %2$g %3$g\n//! in %1$s 40960 random 0.5 4\n"              \
    "//! in int 40960 random 1 8\n"                                                     \
    "kernel void run(global %1$s *out, global const %1$s *xs, global const %1$s *ys,\n" \
    "                global const int *ns) {\n"                                         \
    "    typedef %1$s3 T3;\n"                                                           \
    "    %1$s sum = 0, t;\n"                                                            \
    "    for (int k = 0; k < 128; k++) {\n"                                             \
    "        size_t at = get_global_id(0) + 64 * k;\n"                                  \
    "        %1$s x = xs[at], y = ys[at];\n"                                            \
    "        int n = ns[at], i;\n"                                                      \
    "        sum += %4$s;\n"                                                            \
    "    }\n"                                                                           \
    "    out[get_global_id(0)] = sum;\n"                                                \
    "}"

typedef struct MathFunction {
    const char *name, *expression;
    double low, high;
} MathFunction;

#define OF_X(name, ...) {#name, #name "(x)", __VA_ARGS__}
#define OF_X_Y(name, ...) {#name, #name "(x, y)", __VA_ARGS__}
#define OF_X_N(name, ...) {#name, #name "(x, n)", __VA_ARGS__}
#define AND_SECOND(name, second, ...) \
    {#name, "(" #name "(x, &" #second ") + " #second ")", __VA_ARGS__}
#define UNIT -1, 1
#define SMALL -4, 4
#define SIGNED -100, 100
#define POSITIVE 0.01, 100

/* clang-format off */
static const MathFunction functions[] = {
    OF_X(acos, UNIT), OF_X(acosh, 1, 100), OF_X(acospi, UNIT), OF_X(asin, UNIT),
    OF_X(asinh, SIGNED), OF_X(asinpi, UNIT), OF_X(atan, SMALL), OF_X_Y(atan2, SMALL),
    OF_X_Y(atan2pi, SMALL), OF_X(atanh, -0.99, 0.99), OF_X(atanpi, SMALL), OF_X(cbrt, SIGNED),
    {"clamp", "clamp(x, -y, y)", SMALL}, OF_X(cos, SIGNED), OF_X(cosh, SMALL), OF_X(cospi, SIGNED),
    OF_X(erf, SMALL), OF_X(erfc, SMALL), OF_X(exp, SMALL), OF_X(exp10, SMALL), OF_X(exp2, SMALL),
    OF_X(expm1, SMALL), OF_X_Y(fdim, SMALL), OF_X(floor, SIGNED), OF_X_Y(fmax, SMALL),
    OF_X_Y(fmod, SIGNED), AND_SECOND(fract, t, SIGNED), AND_SECOND(frexp, i, SIGNED),
    OF_X_Y(hypot, SIGNED), OF_X(ilogb, SIGNED), OF_X_N(ldexp, SIGNED),
    {"length", "length((T3)(x, y, x + y))", SIGNED}, OF_X(lgamma, POSITIVE), OF_X(log, POSITIVE),
    OF_X(log10, POSITIVE), OF_X(log1p, POSITIVE), OF_X(log2, POSITIVE), OF_X(logb, SIGNED),
    OF_X_Y(maxmag, SMALL), AND_SECOND(modf, t, SIGNED), OF_X_Y(nextafter, SMALL),
    {"normalize", "dot(normalize((T3)(x, y, x + y)), (T3)1)", SIGNED}, OF_X_Y(pow, POSITIVE),
    OF_X_N(pown, POSITIVE), OF_X_Y(powr, POSITIVE), OF_X_Y(remainder, SIGNED),
    OF_X_N(rootn, POSITIVE), OF_X(round, SIGNED), OF_X(rsqrt, POSITIVE), OF_X(sign, SMALL),
    OF_X(sin, SIGNED), AND_SECOND(sincos, t, SIGNED), OF_X(sinh, SMALL), OF_X(sinpi, SIGNED),
    {"smoothstep", "smoothstep(-y, y, x)", SMALL}, OF_X(sqrt, POSITIVE), OF_X(tan, SIGNED),
    OF_X(tanh, SMALL), OF_X(tanpi, SIGNED), OF_X(tgamma, 0.01, 10),

    OF_X(ceil, SIGNED), OF_X_Y(copysign, SMALL), OF_X_Y(fmin, SMALL), OF_X_Y(minmag, SMALL),
    {"mix", "mix(x, y, x)", SMALL}, {"remquo", "(remquo(x, y, &i) + (i & 7))", POSITIVE},
    OF_X(rint, SIGNED), OF_X_Y(step, SMALL), OF_X(trunc, SIGNED),

    {"sin and cos", "sin(x) + y * cos(x)", SIGNED},
    {"sin of 1e6", "sin(x)", -1e6, 1e6},
    {"sin of 1e15", "sin(x)", -1e15, 1e15},
    {"sin of 1e38", "sin(x)", -1e38, 1e38},
    {"cos of 1e38", "cos(x)", -1e38, 1e38},
    {"tan of 1e38", "tan(x)", -1e38, 1e38},
    {"fmod of 1e38", "fmod(x, y)", -1e38, 1e38},
    {"exp to zero", "exp(x)", -1000, 0},

    OF_X(half_cos, SIGNED), OF_X_Y(half_divide, POSITIVE), OF_X(half_exp, SMALL),
    OF_X(half_exp10, SMALL), OF_X(half_exp2, SMALL), OF_X(half_log, POSITIVE),
    OF_X(half_log10, POSITIVE), OF_X(half_log2, POSITIVE), OF_X_Y(half_powr, POSITIVE),
    OF_X(half_recip, POSITIVE), OF_X(half_rsqrt, POSITIVE), OF_X(half_sin, SIGNED),
    OF_X(half_sqrt, POSITIVE), OF_X(half_tan, UNIT),

    OF_X(native_cos, SIGNED), OF_X_Y(native_divide, SIGNED), OF_X(native_exp, SMALL),
    OF_X(native_exp10, SMALL), OF_X(native_exp2, SMALL), OF_X(native_log, POSITIVE),
    OF_X(native_log10, POSITIVE), OF_X(native_log2, POSITIVE), OF_X_Y(native_powr, POSITIVE),
    OF_X(native_recip, POSITIVE), OF_X(native_rsqrt, POSITIVE), OF_X(native_sin, SIGNED),
    OF_X(native_sqrt, POSITIVE), OF_X(native_tan, UNIT),

    {"fast_length", "fast_length((T3)(x, y, x + y))", SIGNED},
    {"fast_normalize", "dot(fast_normalize((T3)(x, y, x + y)), (T3)1)", SIGNED},
};
/* clang-format on */

static const char *const types[] = {"float", "double"};

enum { ROW_COUNT = G_N_ELEMENTS(functions) * G_N_ELEMENTS(types) };

static const MathFunction *function_of(size_t row) { return &functions[row / G_N_ELEMENTS(types)]; }
static const char *type_of(size_t row) { return types[row % G_N_ELEMENTS(types)]; }

/* NULL if the function does not exist for the type. */
static char *name_of(size_t row) {
    const char *name = function_of(row)->name;
    bool only_float = g_str_has_prefix(name, "half_") || g_str_has_prefix(name, "native_") ||
                      g_str_has_prefix(name, "fast_");
    if (only_float && !g_str_equal(type_of(row), "float")) return NULL;
    return g_strdup_printf("%s %s", name, type_of(row));
}

GStrv math_list(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t row = 0; row < ROW_COUNT; row++) {
        g_autofree char *name = name_of(row);
        if (name) g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

void math_measure(Trial *trial) {
    for (size_t row = 0; row < ROW_COUNT; row++) {
        g_autofree char *name = name_of(row);
        if (g_strcmp0(name, trial->subject) != 0) continue;
        const MathFunction *function = function_of(row);
        g_autofree char *source = g_strdup_printf(KERNEL, type_of(row), function->low,
                                                  function->high, function->expression);
        measure_source(trial, source, NULL, SECONDS_PER_FUNCTION);
    }
}
