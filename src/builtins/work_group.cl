/* The work-group functions.
 *
 * Each sub-group leaves its total in the first half of the scratch memory. Between two barriers,
 * one work-item writes the running totals to the second half, from which everyone then reads. The
 * next function can start at once: it writes to the second half only after its own first barrier.
 */
#include "builtins/collective.h"

#define SUB_GROUP_TOTALS(type) ((local type *)__sorrel_group_scratch())
#define RUNNING_TOTALS(type) (SUB_GROUP_TOTALS(type) + GROUP_SCRATCH_BYTES / 2 / sizeof(type))

#define DEFINE_ADD(type) \
    HELPER type combine_add(type x, type y) { return (UNSIGNED(type))x + y; }
EACH_INTEGER(DEFINE_ADD)
#define DEFINE_FLOAT_ADD(type) \
    HELPER type combine_add(type x, type y) { return x + y; }
EACH_FLOAT(DEFINE_FLOAT_ADD)
#define combine_min __builtin_elementwise_min
#define combine_max __builtin_elementwise_max

#define DEFINE_FAMILY(type, operation, how, identity)                                          \
    HELPER void accumulate_##operation(type x) {                                               \
        type total = sub_group_reduce_##operation(x);                                          \
        if (get_sub_group_local_id() == 0) SUB_GROUP_TOTALS(type)[get_sub_group_id()] = total; \
        __sorrel_barrier();                                                                    \
        if (__sorrel_local_linear_id() == 0) {                                                 \
            type running = identity;                                                           \
            for (uint i = 0; i < get_num_sub_groups(); i++)                                    \
                (RUNNING_TOTALS(type))[i] = running =                                          \
                    combine_##operation(running, SUB_GROUP_TOTALS(type)[i]);                   \
        }                                                                                      \
        __sorrel_barrier();                                                                    \
    }                                                                                          \
    BUILTIN type work_group_reduce_##operation(type x) {                                       \
        accumulate_##operation(x);                                                             \
        return RUNNING_TOTALS(type)[get_num_sub_groups() - 1];                                 \
    }                                                                                          \
    DEFINE_SCAN(type, operation, identity, inclusive)                                          \
    DEFINE_SCAN(type, operation, identity, exclusive)

#define DEFINE_SCAN(type, operation, identity, kind)                                      \
    BUILTIN type work_group_scan_##kind##_##operation(type x) {                           \
        accumulate_##operation(x);                                                        \
        type before =                                                                     \
            get_sub_group_id() ? RUNNING_TOTALS(type)[get_sub_group_id() - 1] : identity; \
        return combine_##operation(before, sub_group_scan_##kind##_##operation(x));       \
    }
EACH_COMMON_OPERATION(DEFINE_FAMILY)

BUILTIN int work_group_any(int predicate) { return work_group_reduce_max(predicate != 0); }
BUILTIN int work_group_all(int predicate) { return work_group_reduce_min(predicate != 0); }

#define DEFINE_BROADCAST(type)                                                    \
    BUILTIN type work_group_broadcast(type value, size_t x) {                     \
        if (__sorrel_local_linear_id() == x) *SUB_GROUP_TOTALS(type) = value;     \
        __sorrel_barrier();                                                       \
        value = *SUB_GROUP_TOTALS(type);                                          \
        __sorrel_barrier();                                                       \
        return value;                                                             \
    }                                                                             \
    BUILTIN type work_group_broadcast(type value, size_t x, size_t y) {           \
        return work_group_broadcast(value, y * get_local_size(0) + x);            \
    }                                                                             \
    BUILTIN type work_group_broadcast(type value, size_t x, size_t y, size_t z) { \
        return work_group_broadcast(value, x, z * get_local_size(1) + y);         \
    }
EACH_SCALAR(DEFINE_BROADCAST)
