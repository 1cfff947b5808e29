#include "cpu/shape.h"

#include "abi/launch.h"
#include "core/numbers.h"

enum { CHOSEN_GROUP_SIZE = 256, GROUPS_PER_CORE = 4 };

static size_t choose_row(size_t size, size_t limit, bool must_divide) {
    size_t row = largest_divisor(size, limit, SUB_GROUP_SIZE);
    if (!row) row = largest_divisor(size, limit, 1);
    bool wastes_lanes = row < SUB_GROUP_SIZE && row < size;
    return wastes_lanes && !must_divide ? MIN(size, limit) : row;
}

void shape_choose_group_size(const Device *device, Range *range, bool must_divide) {
    size_t fair_size = volume(range->global) / (device->cores.count * GROUPS_PER_CORE);
    size_t limit = round_up(MIN(MAX(fair_size, 1), CHOSEN_GROUP_SIZE), SUB_GROUP_SIZE);
    range->local[0] = choose_row(range->global[0], limit, must_divide);
    for (int axis = 1; axis < 3; axis++) {
        limit /= range->local[axis - 1];
        range->local[axis] = largest_divisor(range->global[axis], limit, 1);
    }
}

/* So that other code can take over during a launch. */
static uint64_t round_for_larger_packs(uint64_t packs) {
    enum { MOST_PACKS_IN_ONE = 16 };
    uint64_t step = MOST_PACKS_IN_ONE;
    while (step > packs) step /= 2;
    return packs / step * step;
}

void shape_choose_tile_size(const CodeInfo *code, const uint64_t range[3], uint64_t wanted,
                            uint64_t tile[3]) {
    const uint64_t pack[3] = {(uint64_t)code->lanes * code->parts, code->rows, 1};
    /* The slowest axis is cut first, and a faster one only for the tiles that are still lacking. */
    for (int loop = 2; loop >= 0; loop--) {
        unsigned axis = code_axis(code->lane_axis, loop);
        uint64_t packs = divide_up(range[axis], pack[loop]);
        tile[axis] = MIN(round_for_larger_packs(MAX(packs / wanted, 1)) * pack[loop], range[axis]);
        wanted = divide_up(wanted, packs);
    }
}

bool shape_is_whole_packs(const CodeInfo *code, const uint64_t range[3], const uint64_t tile[3]) {
    uint64_t pack[3];
    shape_choose_tile_size(code, range, UINT64_MAX, pack);
    for (int axis = 0; axis < 3; axis++)
        if (tile[axis] < range[axis] && tile[axis] % pack[axis]) return false;
    return true;
}
