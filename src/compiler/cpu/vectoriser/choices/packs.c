/* Chooses the kernel's lanes and each region's pack.
 *
 * More parts hide latency and spread the scalar work; more rows also share what does not depend on
 * y. Both are limited by the registers, by the size of the code and by the range. */

#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/vectorise.h"

#include <math.h>

enum {
    MAX_MASKED_SLOTS = 4,
    MAX_ROWS = 8,
    STEPS_TO_HIDE_LEFTOVERS = 4,
    PACKS_PER_CORE = 6,
    PACKS_IN_LONG_ROW = 12,
    MAX_PACK_INSTRUCTIONS = 4000
};

/* Where packs are the units that cores share out, there must be enough of them. */
static unsigned items_for_balance(const Kernel *kernel, unsigned packs_per_core) {
    if (kernel->facts->flags & FACT_FEW_ITEMS) return 1;
    double items =
        (double)kernel->extent[0] * (double)kernel->extent[1] * (double)kernel->extent[2];
    if (kernel->layout != LAYOUT_ACROSS_GROUPS || !items) return UINT16_MAX;
    return CLAMP(items / (packs_per_core * MAX(kernel->facts->cores, 1)), 1, UINT16_MAX);
}

unsigned packs_most_lanes(const Kernel *kernel) {
    if (kernel->facts->tier == TIER_ONE_LANE) return 1;
    uint64_t items = MIN(MAX_LANES, items_for_balance(kernel, 1));
    return next_power_of_two(kernel->extent[0] ? MIN(items, kernel->extent[0]) : items);
}

void packs_choose_lanes(Kernel *kernel) {
    if (kernel->has_sub_groups) return;
    if (kernel->keeps_vectors && kernel->facts->tier == TIER_QUICK)
        kernel->lanes =
            packs_are_cheap_to_compile(kernel, kernel->item) ? own_vectors_lanes(kernel) : 1;
    if (!kernel->keeps_vectors && kernel->facts->tier == TIER_TUNED &&
        !one_lane_obstacle(kernel, kernel->item)) {
        g_autoptr(Shapes) shapes = shapes_new(
            kernel, kernel->item, (ShapeOptions){.pack = {kernel->lanes, 1, 1}, .assume = true});
        unsigned widest = costs_estimate(shapes).widest_bytes;
        kernel->lanes = kernel->target->register_bytes / widest;
    }
    kernel->lanes = MIN(kernel->lanes, packs_most_lanes(kernel));
}

/* Leftovers run one register at a time, so they must be none or few. */
static bool suits_extent(uint64_t extent, unsigned step) {
    return extent % step == 0 || extent >= (uint64_t)step * STEPS_TO_HIDE_LEFTOVERS;
}

/* Each window of a strided access would need a mask of its own. */
static bool has_strided_access(const Kernel *kernel, Value function) {
    g_autoptr(Shapes) shapes = shapes_of_register(kernel, function);
    FOR_EACH_IN_FUNCTION(access, function) {
        const Shape *address = ir_address(access) ? shape_of(shapes, ir_address(access)) : NULL;
        if (address && address->spread == SPREAD_OFFSET &&
            !offsets_have_stride(address->offsets, kernel->lanes,
                                 ir_size(kernel->module, ir_accessed_type(access))))
            return true;
    }
    return false;
}

typedef struct Choice {
    Pack pack;
    double cost;
    unsigned most_slots;
    bool may_mask; /* The last pack of a short row, which then has no leftovers. */
} Choice;

static bool masks_leftovers(const Kernel *kernel, const Choice *choice, unsigned width) {
    return choice->may_mask && !suits_extent(kernel->extent[0], width);
}

/* What a row costs for each work-item in it. */
static double cost_in_row(const Kernel *kernel, const Choice *choice, const Costs *costs,
                          unsigned parts, unsigned rows) {
    static const double masking_factor = 1.1;
    unsigned width = kernel->lanes * parts;
    double cost = costs_of_pack(costs, parts, rows);
    if (!masks_leftovers(kernel, choice, width)) return cost;
    return cost * masking_factor / costs_share_of_lanes_used(kernel, width);
}

/* Rows that take turns at a branch would leave each other idle. */
static bool rows_take_turns(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(branch, shapes->function) {
        if (ir_opcode(branch) == LLVMBr && LLVMIsConditional(branch) &&
            shape_of(shapes, LLVMGetCondition(branch))->alternates)
            return true;
    }
    return false;
}

/* Each slot has a mask of its own, and there are few registers for those. */
static bool masks_fit(const Shapes *shapes, unsigned slots) {
    for (unsigned i = 0; slots > MAX_MASKED_SLOTS && i < shapes->flow->count; i++)
        if (shapes->divergence[i].branch_diverges && shapes->flow->nodes[i]->loop) return false;
    return true;
}

/* Tries each number of rows. Returns whether more parts are worth trying too. */
static bool try_parts(const Kernel *kernel, Value function, unsigned parts, Choice *best) {
    /* A larger pack takes longer to compile and wastes more where lanes diverge. */
    static const double worthwhile_gain = 1.04;
    /* What differs between work-items shows only in a pack of two. */
    Pack sample = {kernel->lanes, kernel->lanes * parts == 1 ? 2 : parts, 2};
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, function, (ShapeOptions){.pack = sample, .assume = true});
    Costs costs = costs_estimate(shapes);
    /* The wider a pack, the likelier it is to fail a run-time test, which it mostly does at the
     * ends of a row. */
    bool has_long_rows = kernel->extent[1] > 1 &&
                         kernel->extent[0] >= (uint64_t)pack_width(sample) * PACKS_IN_LONG_ROW;
    if (parts > 1 && kernel->lanes > 1 && costs.tests_addresses && !has_long_rows) return false;
    costs_count_registers(&costs);
    bool has_rows = kernel->extent[1] != 1 &&
                    LLVMGetFirstUse(LLVMGetParam(function, PARAMETER_Y)) &&
                    !rows_take_turns(shapes);
    unsigned most_slots =
        MIN(best->most_slots, MAX_PACK_INSTRUCTIONS / MAX(costs.vector_instructions, 1));
    most_slots = MIN(most_slots, items_for_balance(kernel, PACKS_PER_CORE) / kernel->lanes);
    for (unsigned rows = 1; rows <= (has_rows ? MAX_ROWS : 1) && parts * rows <= most_slots;
         rows *= 2) {
        if (!suits_extent(kernel->extent[1], rows) || !masks_fit(shapes, parts * rows)) continue;
        double cost = cost_in_row(kernel, best, &costs, parts, rows);
        for (unsigned slots = 1; slots < parts * rows; slots *= 2) cost *= worthwhile_gain;
        if (cost < best->cost) best->pack = (Pack){kernel->lanes, parts, rows}, best->cost = cost;
    }
    return 2 * parts <= most_slots;
}

static bool may_try(const Kernel *kernel, const Choice *choice, unsigned parts) {
    unsigned width = kernel->lanes * parts;
    if (parts > MAX_PARTS || width > MAX_PACK_WIDTH) return false;
    if (masks_leftovers(kernel, choice, width)) return parts == 1 || width / 2 < kernel->extent[0];
    return parts == 1 || suits_extent(kernel->extent[0], width);
}

void packs_choose(const Kernel *kernel, Region *region, unsigned most_slots) {
    Choice best = {{kernel->lanes, 1, 1}, INFINITY, most_slots, false};
    best.may_mask = kernel->target->has_mask_registers && kernel->lanes > 1 &&
                    !kernel->has_sub_groups && !suits_extent(kernel->extent[0], MAX_PACK_WIDTH) &&
                    !has_strided_access(kernel, region->scalar);
    /* Sub-group operations take a sub-group for the whole pack. */
    for (unsigned parts = 1; !kernel->has_sub_groups && may_try(kernel, &best, parts); parts *= 2)
        if (!try_parts(kernel, region->scalar, parts, &best)) break;
    region->pack = best.pack;
    region->wide_is_masked = masks_leftovers(kernel, &best, pack_width(best.pack));
}

bool packs_are_cheap_to_compile(const Kernel *kernel, Value function) {
    enum { MAX_INSTRUCTIONS = 250 };
    return kernel->facts->tier == TIER_QUICK && !kernel->has_sub_groups &&
           !(kernel->facts->flags & (FACT_CHECKED | FACT_DEBUGGED)) &&
           ir_instruction_count(function) <= MAX_INSTRUCTIONS;
}

/* Estimates mean little for a loop that also waits for memory or for other lanes. */
static bool loops_only_compute(const Shapes *shapes) {
    bool has_loop = false;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        if (!node->loop) continue;
        if (shapes->divergence[i].branch_diverges) return false;
        FOR_EACH_INSTRUCTION(access, node->block) {
            if (ir_address(access) && !shape_is_scalar(shape_of(shapes, ir_address(access))))
                return false;
        }
        has_loop = true;
    }
    return has_loop;
}

bool packs_choose_quickly(Kernel *kernel, Region *region) {
    enum { MAX_INSTRUCTIONS = 500 };
    static const double gain_for_doubling = 1.3;
    if (!packs_are_cheap_to_compile(kernel, region->scalar)) return false;
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, region->scalar, (ShapeOptions){.pack = {kernel->lanes, 2, 1}});
    if (!loops_only_compute(shapes)) return false;
    Costs costs = costs_estimate(shapes);
    costs_count_registers(&costs);
    unsigned parts = 1;
    while (may_try(kernel, &(Choice){0}, 2 * parts) &&
           2 * parts * costs.vector_instructions <= MAX_INSTRUCTIONS &&
           2 * parts * kernel->lanes <= items_for_balance(kernel, PACKS_PER_CORE) &&
           costs_of_pack(&costs, 2 * parts, 1) * gain_for_doubling <=
               costs_of_pack(&costs, parts, 1))
        parts *= 2;
    region->pack.parts = parts;
    kernel->code.only_computes = kernel->regions->len == 1;
    return parts > 1;
}
