/* The work-group functions.
 *
 * Work-items or sub-groups leave their parts in the first half of the scratch memory. Between two
 * barriers, the first sub-group writes results to the second half, from which everyone then reads.
 * The next function can start at once: it writes there only after its own first barrier. */
#include "builtins/collective.h"
#include "builtins/work_item.h"

#define CAPACITY(type) (GROUP_SCRATCH_BYTES / 2 / sizeof(type))
#define PARTS(type) ((local type *)__sorrel_group_scratch())
#define RESULTS(type) (PARTS(type) + CAPACITY(type))

#define UNROLLED_IF_KNOWN _Pragma("clang loop unroll(full)")

#define LEAVE_TOTAL(type, value)                                                    \
    do {                                                                            \
        type total = value;                                                         \
        if (get_sub_group_local_id() == 0) PARTS(type)[get_sub_group_id()] = total; \
    } while (0)

/* Combining across a sub-group costs most. Where every value fits, that is needed only once. */
#define DEFINE_REDUCTION(type, name, how, across_sub_group, identity)                             \
    HELPER type name(type x) {                                                                    \
        bool all_fit = work_group_size() <= CAPACITY(type);                                       \
        if (all_fit)                                                                              \
            PARTS(type)[__sorrel_local_linear_id()] = x;                                          \
        else                                                                                      \
            LEAVE_TOTAL(type, across_sub_group(x));                                               \
        __sorrel_barrier();                                                                       \
        if (get_sub_group_id() == 0) {                                                            \
            uint count = all_fit ? work_group_size() : get_num_sub_groups();                      \
            type column = identity;                                                               \
            UNROLLED_IF_KNOWN for (uint row = 0; row < count; row += __sorrel_sub_group_size()) { \
                uint i = row + get_sub_group_local_id();                                          \
                if (i < count) column = combine(how, column, PARTS(type)[i]);                     \
            }                                                                                     \
            *RESULTS(type) = across_sub_group(column);                                            \
        }                                                                                         \
        __sorrel_barrier();                                                                       \
        return *RESULTS(type);                                                                    \
    }
#define DEFINE_REDUCE(type, operation, how, identity)                                       \
    DEFINE_REDUCTION(type, reduce_##operation, how, sub_group_reduce_##operation, identity) \
    BUILTIN type work_group_reduce_##operation(type x) { return reduce_##operation(x); }
EACH_COMMON_OPERATION(DEFINE_REDUCE)

/* A vote is much quicker than a maximum, and all ones is what a vector comparison gives. */
DEFINE_REDUCTION(int, vote, COMBINE_OR, sub_group_any, 0)
BUILTIN int work_group_any(int predicate) { return vote(predicate ? -1 : 0); }
BUILTIN int work_group_all(int predicate) { return !work_group_any(!predicate); }

/* `through` is the scan within the sub-group, up to and with this work-item. */
#define DEFINE_SCAN(type, operation, how, identity, kind, through)                 \
    BUILTIN type work_group_scan_##kind##_##operation(type x) {                    \
        type within = sub_group_scan_##kind##_##operation(x);                      \
        LEAVE_TOTAL(type, sub_group_broadcast(through, get_sub_group_size() - 1)); \
        __sorrel_barrier();                                                        \
        if (__sorrel_local_linear_id() == 0) {                                     \
            type running = identity;                                               \
            for (uint i = 0; i < get_num_sub_groups(); i++) {                      \
                RESULTS(type)[i] = running;                                        \
                running = combine(how, running, PARTS(type)[i]);                   \
            }                                                                      \
        }                                                                          \
        __sorrel_barrier();                                                        \
        return combine(how, RESULTS(type)[get_sub_group_id()], within);            \
    }
#define DEFINE_SCANS(type, operation, how, identity)               \
    DEFINE_SCAN(type, operation, how, identity, inclusive, within) \
    DEFINE_SCAN(type, operation, how, identity, exclusive, combine(how, within, x))
EACH_COMMON_OPERATION(DEFINE_SCANS)

#define DEFINE_BROADCAST(type)                                                    \
    BUILTIN type work_group_broadcast(type value, size_t x) {                     \
        if (__sorrel_local_linear_id() == x) *PARTS(type) = value;                \
        __sorrel_barrier();                                                       \
        value = *PARTS(type);                                                     \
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
