/* The integer functions, on every triple of awkward values, against 128-bit arithmetic. */
#include "builtins/evaluate.h"

typedef __int128 Wide;

static Wide saturate(const Type *type, Wide value) {
    return CLAMP(value, (Wide)type_lowest(type), (Wide)type_highest(type));
}

static Wide wrap(const Type *type, Wide value) {
    Wide lowest = (Wide)type_lowest(type);
    return ((value - lowest) & (((Wide)1 << type->bits) - 1)) + lowest;
}

/* The product of two ulongs overflows even a Wide. */
static Wide high_half(const Type *type, Wide x, Wide y) {
    return type->kind == SIGNED ? x * y >> type->bits
                                : (Wide)((unsigned __int128)x * y >> type->bits);
}

static Wide saturated_mad(const Type *type, Wide x, Wide y, Wide z) {
    if (type->kind == UNSIGNED && high_half(type, x, y)) return (Wide)type_highest(type);
    return saturate(type, x * y + z);
}

static Wide reversed(const Type *type, uint64_t bits) {
    Wide result = 0;
    for (int i = 0; i < type->bits; i++) result = result << 1 | (bits >> i & 1);
    return result;
}

/* Each row is an expression of OpenCL C, and the same in C before it wraps to the type. */
/* clang-format off */
#define FUNCTIONS(row)                                                                  \
    row("abs(x)", x < 0 ? -x : x)                                                       \
    row("abs_diff(x, y)", x < y ? y - x : x - y)                                        \
    row("add_sat(x, y)", saturate(type, x + y))                                         \
    row("sub_sat(x, y)", saturate(type, x - y))                                         \
    row("hadd(x, y)", (x + y) >> 1)                                                     \
    row("rhadd(x, y)", (x + y + 1) >> 1)                                                \
    row("clamp(x, min(y, z), max(y, z))", CLAMP(x, MIN(y, z), MAX(y, z)))               \
    row("mul_hi(x, y)", high_half(type, x, y))                                          \
    row("mad_hi(x, y, z)", high_half(type, x, y) + z)                                   \
    row("mad_sat(x, y, z)", saturated_mad(type, x, y, z))                               \
    row("clz(x)", bits ? __builtin_clzll(bits) - (64 - type->bits) : type->bits)        \
    row("ctz(x)", bits ? __builtin_ctzll(bits) : type->bits)                            \
    row("popcount(x)", __builtin_popcountll(bits))                                      \
    row("rotate(x, y)", (Wide)bits << turn | (Wide)bits >> (type->bits - turn))         \
    row("bit_reverse(x)", reversed(type, bits))                                         \
    row("bitselect(x, y, z)", (x & ~z) | (y & z))                                       \
    row("select(x, y, z)", z ? y : x)
/* clang-format on */
#define EXPRESSION(expression, value) expression,
#define REFERENCE(expression, value) value,

static void check_item(const Evaluation *evaluation, size_t item) {
    const Type *type = evaluation->input_type;
    const Number *input = evaluation_input(evaluation, item);
    Wide x = (Wide)input[0], y = (Wide)input[1], z = (Wide)input[2];
    uint64_t bits = x & (((Wide)1 << type->bits) - 1);
    int turn = (int)(y & (type->bits - 1));
    Wide expected[] = {FUNCTIONS(REFERENCE)};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        evaluation_expect(evaluation, i, item, wrap(type, expected[i]));
}

TEST(integer_functions_match_wide_arithmetic) {
    static const char *const expressions[] = {FUNCTIONS(EXPRESSION)};
    for (const Type *type = types; type->kind != FLOATING; type++) {
        Number low = type_lowest(type), high = type_highest(type), root = 1LL << type->bits / 2;
        Number values[] = {0, 1, -1, 6, -7, low, low + 1, high, high - 1, root, -root, high / 3};
        size_t count = G_N_ELEMENTS(values);
        g_autoptr(Evaluation) evaluation = evaluation_new(type);
        for (size_t i = 0; i < count * count * count; i++)
            evaluation_add_input(evaluation, values[i % count], values[i / count % count],
                                 values[i / count / count]);
        for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++)
            evaluation_add(evaluation, type, "%s", expressions[i]);
        evaluation_run(evaluation);
        for (size_t item = 0; item < evaluation_items(evaluation); item++)
            check_item(evaluation, item);
    }
}

TEST(dot_products_and_bit_fields) {
    static const Fact facts[] = {
        {"dot((uchar4)(x, y, z, 255), (uchar4)(4, 5, 6, 255))", 32 + 255 * 255},
        {"dot((char4)(-x, y, z, -128), (uchar4)(4, 5, 6, 255))", 24 - 128 * 255},
        {"dot_4x8packed_us_int(0xff000000 + y, 0xff000000 + z)", 6 - 255},
        {"dot_acc_sat((char4)(-z), (char4)(y), INT_MIN + 5)", INT32_MIN},
        {"dot_acc_sat_4x8packed_uu_uint(y, z, UINT_MAX - 5)", UINT32_MAX},
        {"bitfield_insert(-x, 0x50, 4, 8)", (int)0xfffff50f},
        {"bitfield_insert(x, -y, 0, 32)", -2},
        {"bitfield_insert(x, -y, 32, 0)", 1},
        {"bitfield_extract_signed((uchar)(0xb0 + x), 4, 4)", -5},
        {"bitfield_extract_unsigned((long)-x, 61, z)", 7},
        {"bitfield_extract_signed(-x, 7, x - 1)", 0},
        {"upsample((char)-x, (uchar)z)", -253},
        {"upsample(y, (uint)-x)", 0x2ffffffff},
        {"mad24(-y, 0x7fffff, z)", 3 - 2 * 0x7fffff},
    };
    check_facts(facts, G_N_ELEMENTS(facts));
}
