/* The sub-group functions, with the Khronos extensions to them. The primitives leave out work-items
 * that are not active, so the uniform functions are the non-uniform ones once all have gathered. */
#include "builtins/collective.h"

HELPER void gather(void) {
    if (__sorrel_lanes_drift()) __sorrel_sub_group_barrier();
}

/* Votes and ballots. A sub-group fits in the first word of a ballot. */

HELPER uint4 as_ballot(uint bits) { return (uint4)(bits, 0, 0, 0); }
HELPER uint own_bit(void) { return 1u << get_sub_group_local_id(); }
HELPER uint valid_bits(void) { return UINT_MAX >> (32 - get_max_sub_group_size()); }
HELPER uint first_active(void) { return __builtin_ctz(__sorrel_sub_group_ballot(true)); }

BUILTIN int sub_group_non_uniform_any(int predicate) {
    return __sorrel_sub_group_ballot(predicate) != 0;
}
BUILTIN int sub_group_non_uniform_all(int predicate) {
    return !sub_group_non_uniform_any(!predicate);
}
BUILTIN int sub_group_any(int predicate) {
    gather();
    return sub_group_non_uniform_any(predicate);
}
BUILTIN int sub_group_all(int predicate) { return !sub_group_any(!predicate); }
BUILTIN int sub_group_elect(void) { return get_sub_group_local_id() == first_active(); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return as_ballot(own_bit()); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return as_ballot(own_bit() - 1); }
BUILTIN uint4 get_sub_group_le_mask(void) { return as_ballot(2 * own_bit() - 1); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return as_ballot(valid_bits() & -own_bit()); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return as_ballot(valid_bits() & -2 * own_bit()); }

BUILTIN uint4 sub_group_ballot(int predicate) {
    return as_ballot(__sorrel_sub_group_ballot(predicate));
}
BUILTIN int sub_group_inverse_ballot(uint4 ballot) { return (ballot.x & own_bit()) != 0; }
BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint id) { return ballot.x >> id & 1; }
BUILTIN uint sub_group_ballot_bit_count(uint4 ballot) { return popcount(ballot.x & valid_bits()); }
BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot) {
    return popcount(ballot.x & get_sub_group_le_mask().x);
}
BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot) {
    return popcount(ballot.x & get_sub_group_lt_mask().x);
}
BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot) { return ctz(ballot.x & valid_bits()); }
BUILTIN uint sub_group_ballot_find_msb(uint4 ballot) { return 31 - clz(ballot.x & valid_bits()); }

/* Moving values between work-items, a word at a time. */

HELPER uint fetch_bits(uint bits, uint id) {
    return __sorrel_sub_group_shuffle(bits, id % __sorrel_sub_group_size());
}
HELPER uchar fetch_bits(uchar bits, uint id) { return fetch_bits((uint)bits, id); }
HELPER ushort fetch_bits(ushort bits, uint id) { return fetch_bits((uint)bits, id); }
HELPER ulong fetch_bits(ulong bits, uint id) {
    return (ulong)fetch_bits((uint)(bits >> 32), id) << 32 | fetch_bits((uint)bits, id);
}

#define DEFINE_MOVES(type)                                                                        \
    BUILTIN type sub_group_shuffle(type x, uint id) {                                             \
        return AS(type, fetch_bits(AS(UNSIGNED(type), x), id));                                   \
    }                                                                                             \
    ELEMENTWISE type sub_group_broadcast(type x, uint id) {                                       \
        gather();                                                                                 \
        return sub_group_shuffle(x, id);                                                          \
    }                                                                                             \
    ELEMENTWISE type sub_group_non_uniform_broadcast(type x, uint id) {                           \
        return sub_group_shuffle(x, id);                                                          \
    }                                                                                             \
    BUILTIN type sub_group_broadcast_first(type x) {                                              \
        return sub_group_shuffle(x, first_active());                                              \
    }                                                                                             \
    BUILTIN type sub_group_shuffle_xor(type x, uint mask) {                                       \
        return sub_group_shuffle(x, get_sub_group_local_id() ^ mask);                             \
    }                                                                                             \
    BUILTIN type sub_group_shuffle_up(type x, uint delta) {                                       \
        return sub_group_shuffle(x, get_sub_group_local_id() - delta);                            \
    }                                                                                             \
    BUILTIN type sub_group_shuffle_down(type x, uint delta) {                                     \
        return sub_group_shuffle(x, get_sub_group_local_id() + delta);                            \
    }                                                                                             \
    BUILTIN type sub_group_rotate(type x, int delta) { return sub_group_shuffle_down(x, delta); } \
    BUILTIN type sub_group_clustered_rotate(type x, int delta, uint cluster) {                    \
        uint id = get_sub_group_local_id();                                                       \
        return sub_group_shuffle(x, (id & -cluster) | ((id + delta) & (cluster - 1)));            \
    }                                                                                             \
    BUILTIN int sub_group_non_uniform_all_equal(type x) {                                         \
        return sub_group_non_uniform_all(x == sub_group_broadcast_first(x));                      \
    }
EACH_SCALAR(DEFINE_MOVES)

/* Reductions and scans. Small integers are combined as ints. */

#define DEFINE_COMBINERS(type, carrier)                                        \
    HELPER type reduce(int how, type x, type identity, uint cluster) {         \
        return __sorrel_sub_group_reduce_##carrier(how, x, identity, cluster); \
    }                                                                          \
    HELPER type scan(int how, type x, type identity, bool exclusive) {         \
        return __sorrel_sub_group_scan_##carrier(how, x, identity, exclusive); \
    }
DEFINE_COMBINERS(char, int)
DEFINE_COMBINERS(uchar, int)
DEFINE_COMBINERS(short, int)
DEFINE_COMBINERS(ushort, int)
DEFINE_COMBINERS(int, int)
DEFINE_COMBINERS(uint, int)
DEFINE_COMBINERS(long, long)
DEFINE_COMBINERS(ulong, long)
DEFINE_COMBINERS(half, half)
DEFINE_COMBINERS(float, float)
DEFINE_COMBINERS(double, double)

/* `first` is a statement, and `value` an expression of `x`. */
#define DEFINE_FAMILY(prefix, first, type, operation, how, identity, value)   \
    BUILTIN type prefix##_reduce_##operation(type x) {                        \
        first;                                                                \
        return reduce(how, value, (type)identity, __sorrel_sub_group_size()); \
    }                                                                         \
    BUILTIN type prefix##_scan_inclusive_##operation(type x) {                \
        first;                                                                \
        return scan(how, value, (type)identity, false);                       \
    }                                                                         \
    BUILTIN type prefix##_scan_exclusive_##operation(type x) {                \
        first;                                                                \
        return scan(how, value, (type)identity, true);                        \
    }

#define DEFINE_NON_UNIFORM(type, operation, how, identity, value)                        \
    DEFINE_FAMILY(sub_group_non_uniform, (void)0, type, operation, how, identity, value) \
    BUILTIN type sub_group_clustered_reduce_##operation(type x, uint cluster) {          \
        return reduce(how, value, (type)identity, cluster);                              \
    }

#define DEFINE_COMMON(type, operation, how, identity)                     \
    DEFINE_FAMILY(sub_group, gather(), type, operation, how, identity, x) \
    DEFINE_NON_UNIFORM(type, operation, how, identity, x)
EACH_COMMON_OPERATION(DEFINE_COMMON)
EACH_SCALAR(DEFINE_NON_UNIFORM, mul, COMBINE_MUL, 1, x)
EACH_INTEGER(DEFINE_NON_UNIFORM, and, COMBINE_AND, -1, x)
EACH_INTEGER(DEFINE_NON_UNIFORM, or, COMBINE_OR, 0, x)
EACH_INTEGER(DEFINE_NON_UNIFORM, xor, COMBINE_XOR, 0, x)
DEFINE_NON_UNIFORM(int, logical_and, COMBINE_AND, 1, x != 0)
DEFINE_NON_UNIFORM(int, logical_or, COMBINE_OR, 0, x != 0)
DEFINE_NON_UNIFORM(int, logical_xor, COMBINE_XOR, 0, x != 0)
