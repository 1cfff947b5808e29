/* Chooses each region's pack and widens it.
 *
 * More parts hide latency and spread the scalar work; more rows also share what does not depend on
 * y. Both are limited by the registers, by the size of the code and by the range. */
#include "compiler/cpu/vectoriser/access.h"
#include "compiler/cpu/vectoriser/costs.h"

enum {
    MAX_PARTS = 8,
    MAX_MASKED_SLOTS = 4,
    MAX_ROWS = 8,
    MAX_SLOTS = 16,
    PACKS_PER_CORE = 6,
    MAX_PACK_INSTRUCTIONS = 4000
};

static bool is_widened_type(Type type) {
    return !ir_is(type, LLVMVectorTypeKind) && !ir_is(type, LLVMTargetExtTypeKind);
}

/* Scalarising leaves a vector or a structure only in odd places, such as a volatile access. */
static Value find_obstacle(Value function) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        Type type =
            ir_address(instruction) ? ir_accessed_type(instruction) : LLVMTypeOf(instruction);
        LLVMOpcode opcode = ir_opcode(instruction);
        if (!is_widened_type(type) || opcode == LLVMAlloca ||
            (ir_is_aggregate(type) && opcode != LLVMCall && opcode != LLVMInsertValue))
            return instruction;
        for (unsigned i = 0; i < ir_input_count(instruction); i++)
            if (!is_widened_type(LLVMTypeOf(LLVMGetOperand(instruction, i)))) return instruction;
    }
    return NULL;
}

static bool changes_in(const Shapes *shapes, const Loop *loop, Value value) {
    return LLVMIsAInstruction(value) && loop_contains(loop, flow_node_of(shapes->flow, value));
}

/* A work-item that spins on a lock would wait forever for one in its own pack. A loop that retries
 * with what it has just read, or elsewhere, is no such wait. */
static Value find_spin(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(atomic, shapes->function) {
        LLVMOpcode opcode = ir_opcode(atomic);
        if ((opcode != LLVMAtomicCmpXchg && opcode != LLVMAtomicRMW) || !LLVMGetFirstUse(atomic))
            continue;
        if (opcode == LLVMAtomicRMW && LLVMGetAtomicRMWBinOp(atomic) != LLVMAtomicRMWBinOpXchg &&
            LLVMGetAtomicRMWBinOp(atomic) != LLVMAtomicRMWBinOpOr)
            continue;
        const Loop *loop = flow_node_of(shapes->flow, atomic)->loop;
        if (loop && shapes->divergence[loop->header->index].loop_diverges &&
            !changes_in(shapes, loop, ir_address(atomic)) &&
            !changes_in(shapes, loop, LLVMGetOperand(atomic, 1)))
            return atomic;
    }
    return NULL;
}

static bool is_tuned(const Kernel *kernel) { return kernel->facts->tier == TIER_TUNED; }

/* Where packs are the units that cores share out, there must be enough of them. */
static unsigned items_for_balance(const Kernel *kernel, unsigned packs_per_core) {
    double items =
        (double)kernel->extent[0] * (double)kernel->extent[1] * (double)kernel->extent[2];
    if (kernel->layout != LAYOUT_ACROSS_GROUPS || !items) return UINT16_MAX;
    return CLAMP(items / (packs_per_core * g_get_num_processors()), 1, UINT16_MAX);
}

void packs_choose_lanes(Kernel *kernel) {
    if (kernel->has_sub_groups) return;
    if (is_tuned(kernel) && !find_obstacle(kernel->item)) {
        g_autoptr(Shapes) shapes = shapes_new(
            kernel, kernel->item, (ShapeOptions){.pack = {kernel->lanes, 1, 1}, .assume = true});
        unsigned widest = costs_estimate(shapes).widest_bytes;
        kernel->lanes = kernel->target->register_bytes / widest;
    }
    if (kernel->extent[0]) kernel->lanes = MIN(kernel->lanes, next_power_of_two(kernel->extent[0]));
    kernel->lanes = MIN(kernel->lanes, next_power_of_two(items_for_balance(kernel, 1)));
    if (kernel->facts->tier == TIER_ONE_LANE) kernel->lanes = 1;
}

/* Leftovers run one register at a time, so they must be none or few. */
static bool suits_extent(uint64_t extent, unsigned step) {
    enum { STEPS_TO_HIDE_LEFTOVERS = 4 };
    return extent % step == 0 || extent >= (uint64_t)step * STEPS_TO_HIDE_LEFTOVERS;
}

/* Each slot has a mask of its own, and there are few registers for those. */
static bool masks_fit(const Shapes *shapes, unsigned slots) {
    for (unsigned i = 0; slots > MAX_MASKED_SLOTS && i < shapes->flow->count; i++)
        if (shapes->divergence[i].branch_diverges && shapes->flow->nodes[i]->loop) return false;
    return true;
}

static Pack choose_tuned_pack(const Kernel *kernel, Value function) {
    /* A larger pack takes longer to compile and wastes more where lanes diverge. */
    static const double worthwhile_gain = 1.04;
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, function, (ShapeOptions){.pack = {kernel->lanes, 1, 2}, .assume = true});
    Costs costs = costs_estimate(shapes);
    costs_count_registers(&costs);
    bool has_rows = kernel->extent[1] != 1 && LLVMGetFirstUse(LLVMGetParam(function, PARAMETER_Y));
    /* The wider a pack, the likelier it is to fail a run-time test. */
    unsigned most_parts =
        costs.tests_addresses ? 1 : MIN(MAX_PARTS, MAX_PACK_WIDTH / kernel->lanes);
    unsigned most_slots =
        MIN(MIN(MAX_SLOTS, items_for_balance(kernel, PACKS_PER_CORE) / kernel->lanes),
            MAX_PACK_INSTRUCTIONS / MAX(costs.vector_instructions, 1));
    Pack best = {kernel->lanes, 1, 1};
    double least = costs_of_pack(&costs, 1, 1);
    for (unsigned rows = 1; rows <= (has_rows ? MAX_ROWS : 1); rows *= 2) {
        for (unsigned parts = 1; parts <= most_parts && parts * rows <= most_slots; parts *= 2) {
            if (!suits_extent(kernel->extent[0], kernel->lanes * parts) ||
                !suits_extent(kernel->extent[1], rows) || !masks_fit(shapes, parts * rows))
                continue;
            double cost = costs_of_pack(&costs, parts, rows);
            for (unsigned slots = 1; slots < parts * rows; slots *= 2) cost *= worthwhile_gain;
            if (cost < least) least = cost, best = (Pack){kernel->lanes, parts, rows};
        }
    }
    return best;
}

/* Says why, if the region is better off at one lane. */
static bool prefers_one_lane(const Kernel *kernel, const Shapes *shapes) {
    if (kernel->has_sub_groups) return false;
    Value spin = find_spin(shapes);
    if (spin) {
        remark(kernel, spin, "one lane: the loop waits on an atomic exchange");
        return true;
    }
    Costs costs = costs_estimate(shapes);
    if (2 * kernel->lanes * costs.widest_bytes < kernel->target->register_bytes &&
        costs.longest_run == kernel->lanes) {
        remark(kernel, NULL,
               "one lane: the kernel's own vectors are longer than its few work-items");
        return true;
    }
    if (costs_of_pack(&costs, 2, 1) <= costs.one_lane) return false;
    FOR_EACH_IN_FUNCTION(access, shapes->function) {
        if (ir_address(access) && shape_of(shapes, ir_address(access))->spread == SPREAD_VARYING)
            remark(kernel, access,
                   "one lane: as a gather or scatter this would cost more than it saves");
    }
    return true;
}

static bool has_assumptions(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(instruction, shapes->function) {
        if (shape_is_assumed(shape_of(shapes, instruction))) return true;
    }
    return false;
}

static bool divides(unsigned step, uint64_t extent) {
    return step == 1 || (extent && extent % step == 0);
}

static void widen(Kernel *kernel, Region *region, Shapes *narrow) {
    bool needs_narrow = true;
    region->pack = narrow->options.pack;
    /* Sub-group operations take a sub-group for the whole pack. */
    if (is_tuned(kernel)) {
        if (!kernel->has_sub_groups) region->pack = choose_tuned_pack(kernel, region->scalar);
        g_autoptr(Shapes) shapes = shapes_new(kernel, region->scalar,
                                              (ShapeOptions){.pack = region->pack, .assume = true});
        if (!kernel->extent[0] || kernel->extent[0] >= kernel->lanes) {
            region->wide = widen_region(shapes, "sorrel.wide", false, true);
            needs_narrow = has_assumptions(shapes) ||
                           !divides(pack_width(region->pack), kernel->extent[0]) ||
                           !divides(region->pack.rows, kernel->extent[1]);
        } else {
            region->pack = narrow->options.pack;
        }
    }
    if (needs_narrow)
        region->narrow = widen_region(narrow, "sorrel.narrow",
                                      !divides(kernel->lanes, kernel->extent[0]), !region->wide);
}

static void vectorise(Kernel *kernel, Region *region) {
    region->pack = (Pack){1, 1, 1};
    if (kernel->lanes == 1) return;
    Value obstacle = find_obstacle(region->scalar);
    if (obstacle && kernel->has_sub_groups)
        g_string_append(kernel->log, "error: sub-group functions cannot be used in a kernel that "
                                     "has an operation with no vector form\n");
    if (obstacle) {
        remark(kernel, obstacle, "one lane: this operation has no vector form");
        return;
    }
    accesses_group(kernel, region->scalar);
    g_autoptr(Shapes) narrow =
        shapes_new(kernel, region->scalar, (ShapeOptions){.pack = {kernel->lanes, 1, 1}});
    if (!prefers_one_lane(kernel, narrow)) widen(kernel, region, narrow);
}

void regions_vectorise(Kernel *kernel) {
    for (unsigned i = 0; i < kernel->regions->len; i++) vectorise(kernel, kernel_region(kernel, i));
}
