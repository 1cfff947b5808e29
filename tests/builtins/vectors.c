/* The vector overloads that the linker makes, and those that differ from their scalar ones. */
#include "builtins/evaluate.h"

TEST(vectors_are_computed_by_element) {
    static const Fact facts[] = {
        {"max((int3)(x, y, z), (int3)(z, y, 9)).z", 9},
        {"clamp((short16)((short8)x, (short8)(z * 9)), (short)y, (short)7).sf", 7},
        {"upsample((short2)(x, -x), (ushort2)(y, z)).y", -65533},
        {"convert_uchar4_sat_rtp((float4)(-x, y + 0.1f, 999, z)).y", 3},
        {"convert_half16((double16)((double8)x, (double8)z)).s8", 3},
        {"bitfield_extract_signed((uint2)(x, z), 0, y).y", -1},
        {"({ half3 whole; fract((half3)(x, y, z + 0.25h), &whole).z + 10 * whole.z; })", 30.25},
        {"({ int4 power; frexp((double4)(x, y, z, 8 * x), &power); power.w; })", 4},
        {"({ double2 whole; modf((double2)(x, z + 0.5), &whole); whole.y; })", 3},
        {"({ int2 times; remquo((float2)(x, 9), (float2)(y, z), &times); times.y; })", 3},
        {"shuffle((char4)(5, 6, 7, 8), (uchar8)(0, 0, 0, 0, 0, 0, 0, 4 + y)).s7", 7},
        {"shuffle2((float2)(x, y), (float2)(z, 4), (uint4)(0, 1, 4 + y, z)).z", 3},
    };
    check_facts(facts, G_N_ELEMENTS(facts));
}

TEST(shuffles_follow_every_bit_of_the_mask) {
    enum { ITEMS = 70 };
    g_autoptr(Evaluation) evaluation = evaluation_new(&types[UCHAR]);
    for (int item = 0; item < ITEMS; item++) evaluation_add_input(evaluation, item, 0, 0);
    const char *counting = "(uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)";
    evaluation_add(evaluation, &types[UCHAR], "shuffle2(%1$s, %1$s + (T)16, %1$s + x).s5",
                   counting);
    evaluation_add(evaluation, &types[UCHAR], "shuffle(convert_double8(%s.hi), (ulong2)x).y",
                   counting);
    evaluation_run(evaluation);
    for (int item = 0; item < ITEMS; item++) {
        evaluation_expect(evaluation, 0, item, (item + 5) % 32);
        evaluation_expect(evaluation, 1, item, 8 + item % 8);
    }
}

TEST(relations_differ_for_scalars_and_vectors) {
    static const Fact facts[] = {
        {"isless((double)x, (double)y)", 1},
        {"isless((double2)(y, x), (double2)y).y", -1},
        {"isless((double2)(y, x), (double2)y).x", 0},
        {"isnotequal(NAN * x, NAN * x)", 1},
        {"islessgreater(NAN * x, 1.0f)", 0},
        {"isunordered((half4)x, (half4)NAN).w", -1},
        {"isinf(-INFINITY * x) + isfinite(FLT_MAX * x)", 2},
        {"isnormal(FLT_MIN * x) - isnormal(FLT_MIN / y)", 1},
        {"signbit((float3)(x, x, -0.0f * x)).z", -1},
        {"select(x, y, z)", 2},
        {"select((int2)x, (int2)y, (int2)(z, -z)).x", 1},
        {"select((half2)x, (half2)y, (ushort2)(z, -z)).y", 2},
        {"bitselect((float)x, (float)-y, -0.0f)", -1},
        {"any((char3)(x, y, -z)) + 2 * all((long3)(-x, y, -z)) + 4 * any(x)", 1},
    };
    check_facts(facts, G_N_ELEMENTS(facts));
}
