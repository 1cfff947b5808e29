/* Sub-group and work-group functions, in work-groups whose last sub-group is not full. */
#include "builtins/evaluate.h"

#include <math.h>

#define SUB_GROUP_SIZE fixture_sub_group_size()
#define GROUP (2 * SUB_GROUP_SIZE + 8)
#define ITEMS (2 * GROUP)

static Evaluation *start(const Type *type, size_t group) {
    Evaluation *evaluation = evaluation_new(type);
    evaluation->local_size = group;
    for (size_t item = 0; item < 2 * group; item++)
        evaluation_add_input(evaluation, item * 7 % 11 + 1, item % 3 != 0, 0);
    return evaluation;
}

typedef struct Span {
    Number sum, min, max;
    uint32_t ballot;
} Span;

/* Combines x over the work-items from `first` up to `end`: all, or those where y is true. */
static Span combine(const Evaluation *evaluation, size_t first, size_t end, bool only_where_y) {
    Span span = {0, INFINITY, -INFINITY, 0};
    for (size_t item = first; item < end; item++) {
        const Number *input = evaluation_input(evaluation, item);
        if (only_where_y && !input[1]) continue;
        span = (Span){span.sum + *input, fminl(span.min, *input), fmaxl(span.max, *input),
                      span.ballot | 1u << (item - first) % 32};
    }
    return span;
}

/* Each row is an expression of OpenCL C and its value. */
/* clang-format off */
#define SUB_GROUP_FUNCTIONS(row)                                                              \
    row("get_sub_group_size() + get_num_sub_groups()", end - first + 3)                       \
    row("sub_group_reduce_add(x)", ALL(first, end).sum)                                       \
    row("sub_group_scan_exclusive_add(x)", ALL(first, item).sum)                              \
    row("sub_group_scan_inclusive_max(x)", ALL(first, item + 1).max)                          \
    row("sub_group_reduce_max(y != 0 ? (float)x : NAN)", SOME(first, end).max)                \
    row("sub_group_clustered_reduce_min(x, 4)", ALL(item & ~3, (item & ~3) + 4).min)          \
    row("y != 0 ? sub_group_non_uniform_reduce_add(x) : 0", y ? SOME(first, end).sum : 0)          \
    row("y != 0 ? sub_group_non_uniform_scan_inclusive_min(x) : 0",                                \
        y ? SOME(first, item + 1).min : 0)                                                    \
    row("y != 0 ? sub_group_broadcast_first(x) : 0", y ? X(first + (first % 3 == 0)) : 0)          \
    row("y != 0 ? sub_group_elect() : 0", item == first + (first % 3 == 0))                        \
    row("sub_group_ballot(y != 0).x & 0x7f", SOME(first, end).ballot & 0x7f)                  \
    row("sub_group_ballot_exclusive_scan(sub_group_ballot(y != 0))",                          \
        __builtin_popcount(SOME(first, item).ballot))                                         \
    row("sub_group_ballot_find_msb((uint4)UINT_MAX)", SUB_GROUP_SIZE - 1)                     \
    row("sub_group_any(y == 0) + sub_group_all(y != 0)", 1)                                   \
    row("sub_group_broadcast(x, 5)", X(first + 5))                                            \
    row("sub_group_shuffle_xor(x, 3)", X(item ^ 3))                                           \
    row("sub_group_clustered_rotate(x, -1, 8)", X((item & ~7) + ((item - 1) & 7)))

#define WORK_GROUP_FUNCTIONS(row)                                    \
    row("work_group_reduce_add(x)", ALL(first, end).sum)             \
    row("work_group_scan_exclusive_add(x)", ALL(first, item).sum)    \
    row("work_group_broadcast(x, 33)", X(first + 33))                \
    row("work_group_scan_inclusive_min(x)", ALL(first, item + 1).min) \
    row("work_group_any(id == 39) + 2 * work_group_all(id != 39)", first ? 2 : 1)
/* clang-format on */

#define ALL(from, to) combine(evaluation, from, to, false)
#define SOME(from, to) combine(evaluation, from, to, true)
#define X(item) *evaluation_input(evaluation, item)
#define ADD(expression, value) evaluation_add(evaluation, type, "%s", expression);
#define EXPECT(expression, value) evaluation_expect(evaluation, row++, item, value);

TEST(sub_groups_move_and_combine) {
    static const int tested[] = {UCHAR, INT, LONG, HALF, DOUBLE};
    for (size_t i = 0; i < G_N_ELEMENTS(tested); i++) {
        const Type *type = &types[tested[i]];
        g_autoptr(Evaluation) evaluation = start(type, GROUP);
        SUB_GROUP_FUNCTIONS(ADD)
        evaluation_run(evaluation);
        for (size_t item = 0; item < ITEMS; item++) {
            size_t first = item - item % GROUP % SUB_GROUP_SIZE, row = 0;
            size_t end = MIN(first + SUB_GROUP_SIZE, item - item % GROUP + GROUP);
            bool y = evaluation_input(evaluation, item)[1];
            SUB_GROUP_FUNCTIONS(EXPECT)
        }
    }
}

TEST(work_groups_combine) {
    /* The last group has more values than the scratch memory holds. */
    const struct {
        int type;
        size_t group;
    } tested[] = {{UINT, GROUP}, {FLOAT, GROUP}, {LONG, 7 * GROUP}};
    for (size_t i = 0; i < G_N_ELEMENTS(tested); i++) {
        const Type *type = &types[tested[i].type];
        size_t group = tested[i].group;
        g_autoptr(Evaluation) evaluation = start(type, group);
        WORK_GROUP_FUNCTIONS(ADD)
        evaluation_run(evaluation);
        for (size_t item = 0; item < 2 * group; item++) {
            size_t first = item - item % group, end = first + group, row = 0;
            WORK_GROUP_FUNCTIONS(EXPECT)
        }
    }
}
