/* Every pair of types under every rounding mode, around the values where a result changes. */
#include "builtins/evaluate.h"

#include <CL/cl_half.h>
#include <fenv.h>
#include <math.h>

static const struct Rounding {
    const char *suffix;
    int mode;
    cl_half_rounding_mode half_mode;
} roundings[] = {{"_rte", FE_TONEAREST, CL_HALF_RTE},
                 {"_rtz", FE_TOWARDZERO, CL_HALF_RTZ},
                 {"_rtp", FE_UPWARD, CL_HALF_RTP},
                 {"_rtn", FE_DOWNWARD, CL_HALF_RTN}};
enum { ROUNDINGS = G_N_ELEMENTS(roundings) };

static Number convert(Number value, const Type *to, const struct Rounding *rounding) {
    if (to == &types[HALF])
        return cl_half_to_float(cl_half_from_double((double)value, rounding->half_mode));
    fesetround(rounding->mode);
    volatile Number input = value;
    volatile Number result = to == &types[FLOAT]    ? (Number)(float)input
                             : to == &types[DOUBLE] ? (Number)(double)input
                                                    : nearbyintl(input);
    fesetround(FE_TONEAREST);
    if (to->kind == FLOATING) return result;
    return isnan(result) ? 0 : CLAMP(result, type_lowest(to), type_highest(to));
}

static void add_both_signs(Evaluation *evaluation, Number value) {
    const Type *type = evaluation->input_type;
    if (type->kind != FLOATING) value = fminl(value, type_highest(type));
    evaluation_add_input(evaluation, value, 0, 0);
    evaluation_add_input(evaluation, type->kind == UNSIGNED ? 0 : -value, 0, 0);
    if (type->kind == SIGNED) evaluation_add_input(evaluation, -value - 1, 0, 0);
}

/* Around each power of two: the ties of each format, and values just beside those. */
static void add_inputs(Evaluation *evaluation) {
    static const int exponents[] = {-150, -149, -126, -25, -24, -14, -1, 0,  1,  7,  8,  11,
                                    15,   16,   24,   25,  31,  32,  53, 54, 63, 64, 128};
    static const Number steps[] = {0, 0x1p-1, 0x1p-11, 0x1p-12, 0x3p-11, 0x1p-24, 0x3p-24, 0x1p-53};
    static const Number nudges[] = {0, 0x1p-23, -0x1p-23, 0x1p-52, -0x1p-52, 0x1p-62, -0x1p-62};
    for (size_t e = 0; e < G_N_ELEMENTS(exponents); e++)
        for (size_t s = 0; s < G_N_ELEMENTS(steps); s++)
            for (size_t n = 0; n < G_N_ELEMENTS(nudges); n++) {
                add_both_signs(evaluation, ldexpl(1 + steps[s] + nudges[n], exponents[e]));
                add_both_signs(evaluation, ldexpl(1 - steps[s] + nudges[n], exponents[e]));
            }
    add_both_signs(evaluation, 0);
    add_both_signs(evaluation, INFINITY);
    add_both_signs(evaluation, NAN);
}

TEST(conversions_round_and_saturate) {
    for (const Type *from = types; from < types + TYPE_COUNT; from++) {
        g_autoptr(Evaluation) evaluation = evaluation_new(from);
        add_inputs(evaluation);
        for (size_t i = 0; i < TYPE_COUNT * ROUNDINGS; i++) {
            const Type *to = &types[i / ROUNDINGS];
            evaluation_add(evaluation, to, "convert_%s%s%s(x)", to->name,
                           to->kind == FLOATING ? "" : "_sat", roundings[i % ROUNDINGS].suffix);
        }
        evaluation_run(evaluation);
        for (size_t i = 0; i < TYPE_COUNT * ROUNDINGS; i++)
            for (size_t item = 0; item < evaluation_items(evaluation); item++)
                evaluation_expect(evaluation, i, item,
                                  convert(*evaluation_input(evaluation, item),
                                          &types[i / ROUNDINGS], &roundings[i % ROUNDINGS]));
    }
}
