/* The sub-group primitives on warps. A whole warp combines values in five steps; any other set of
 * its threads takes them one at a time. */
#include "builtins/collective.h"
#include "builtins/ptx/grid.h"

uint active_lanes(void) __asm("llvm.nvvm.activemask");
PURE_PRIMITIVE uint own_lane(void) __asm("llvm.nvvm.read.ptx.sreg.laneid");
void meet(uint lanes) __asm("llvm.nvvm.bar.warp.sync");
uint vote(uint lanes, bool predicate) __asm("llvm.nvvm.vote.ballot.sync");
uint exchange(uint lanes, uint value, uint source, uint last) __asm("llvm.nvvm.shfl.sync.idx.i32");

#define WHOLE_WARP 0xffffffffu

HELPER uint first_lanes(uint count) { return WHOLE_WARP >> (WARP_SIZE - count); }

HELPER uint fetch(uint lanes, uint x, uint source) {
    return exchange(lanes, x, source, WARP_SIZE - 1);
}
HELPER ushort fetch(uint lanes, ushort x, uint source) { return fetch(lanes, (uint)x, source); }
HELPER ulong fetch(uint lanes, ulong x, uint source) {
    return (ulong)fetch(lanes, (uint)(x >> 32), source) << 32 | fetch(lanes, (uint)x, source);
}

void __ptx_sub_group_barrier(void) { meet(first_lanes(get_sub_group_size())); }
uint __ptx_sub_group_ballot(bool predicate) { return vote(active_lanes(), predicate); }
uint __ptx_sub_group_shuffle(uint value, uint source) {
    return fetch(active_lanes(), value, source);
}

#define FETCH(type, lanes, x, source) AS(type, fetch(lanes, AS(UNSIGNED(type), x), source))

#define DEFINE_COMBINERS(type)                                                                  \
    HELPER type combine_in_turn(int how, type x, type total, uint lanes, uint wanted) {         \
        for (uint left = lanes; left; left &= left - 1) {                                       \
            type other = FETCH(type, lanes, x, __builtin_ctz(left));                            \
            if (wanted & left & -left) total = combine(how, total, other);                      \
        }                                                                                       \
        return total;                                                                           \
    }                                                                                           \
    type __ptx_sub_group_reduce_##type(int how, type x, type identity, uint cluster) {          \
        uint lanes = active_lanes(), own = own_lane();                                          \
        cluster = __builtin_elementwise_min(cluster, (uint)WARP_SIZE);                          \
        if (lanes != WHOLE_WARP)                                                                \
            return combine_in_turn(how, x, identity, lanes,                                     \
                                   first_lanes(cluster) << (own & -cluster));                   \
        UNROLLED for (uint gap = 1; gap < WARP_SIZE; gap *= 2) {                                \
            if (gap < cluster) x = combine(how, x, FETCH(type, WHOLE_WARP, x, own ^ gap));      \
        }                                                                                       \
        return x;                                                                               \
    }                                                                                           \
    type __ptx_sub_group_scan_##type(int how, type x, type identity, bool exclusive) {          \
        uint lanes = active_lanes(), own = own_lane();                                          \
        if (lanes != WHOLE_WARP)                                                                \
            return combine_in_turn(how, x, identity, lanes, first_lanes(own + 1) >> exclusive); \
        UNROLLED for (uint gap = 1; gap < WARP_SIZE; gap *= 2) {                                \
            type before = FETCH(type, WHOLE_WARP, x, own - gap);                                \
            if (own >= gap) x = combine(how, before, x);                                        \
        }                                                                                       \
        if (!exclusive) return x;                                                               \
        x = FETCH(type, WHOLE_WARP, x, own - 1);                                                \
        return own ? x : identity;                                                              \
    }
DEFINE_COMBINERS(int)
DEFINE_COMBINERS(long)
EACH_FLOAT(DEFINE_COMBINERS)
