/* The reasons for which a region runs one work-item at a time. */
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/vectorise.h"
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/ir/passes.h"
#include "compiler/shim.h"

/* Scalarising leaves a vector or a structure only in odd places, such as a volatile access. */
Value one_lane_obstacle(const Kernel *kernel, Value function) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        LLVMOpcode opcode = ir_opcode(instruction);
        Type type =
            ir_address(instruction) ? ir_accessed_type(instruction) : LLVMTypeOf(instruction);
        if (opcode == LLVMAlloca || ir_touches(instruction, LLVMTargetExtTypeKind) ||
            (ir_is_aggregate(type) && opcode != LLVMCall && opcode != LLVMInsertValue) ||
            (ir_touches(instruction, LLVMVectorTypeKind) &&
             !(kernel->keeps_vectors && joined_form_exists(instruction, kernel->lanes))))
            return instruction;
    }
    return NULL;
}

typedef struct Spin {
    const Flow *flow;
    const Loop *loop;
    Value access;
} Spin;

static bool is_in_loop(Value instruction, const void *data) {
    const Spin *spin = data;
    return loop_contains(spin->loop, flow_node_of(spin->flow, instruction));
}

static gboolean may_change(void *instruction, G_GNUC_UNUSED void *same, void *data) {
    const Spin *spin = data;
    if (LLVMIsAPHINode(instruction))
        return LLVMGetInstructionParent(instruction) == spin->loop->header->block;
    Value address = ir_address(instruction);
    return address && (!ir_is_plain_access(instruction) || address == ir_address(spin->access));
}

/* Whether `value` follows from an earlier iteration, or from what the access finds in memory. */
static bool progresses(Spin spin, Value value) {
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    ir_collect_sources(sources, value, is_in_loop, &spin);
    return g_hash_table_find(sources, may_change, &spin);
}

static bool may_take_lock(Value access) {
    if (ir_opcode(access) != LLVMAtomicRMW) return ir_opcode(access) == LLVMAtomicCmpXchg;
    return LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpXchg ||
           LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpOr;
}

static bool only_reads(Value access) {
    return ir_opcode(access) == LLVMLoad || LLVMIsNull(LLVMGetOperand(access, 1));
}

/* A work-item that spins on a lock, or until its turn comes, would wait forever for one in its own
 * pack. A loop that retries with what it has just read, or elsewhere, is no such wait. */
static bool is_spin(const Shapes *shapes, Value access) {
    if (!ir_address(access) || ir_is_plain_access(access) || !LLVMGetFirstUse(access)) return false;
    const Loop *loop = flow_node_of(shapes->flow, access)->loop;
    Spin spin = {shapes->flow, loop, access};
    if (!loop || !shapes->divergence[loop->header->index].loop_diverges ||
        progresses(spin, ir_address(access)))
        return false;
    if (may_take_lock(access)) return !progresses(spin, LLVMGetOperand(access, 1));
    return only_reads(access) && !LLVMIsAPHINode(LLVMGetFirstInstruction(loop->header->block));
}

void one_lane_leave_to_llvm(const Target *target, Value function) {
    target_set_attributes(target, function);
    passes_run_on(function, INSTCOMBINE ",simplifycfg,loop-vectorize,slp-vectorizer");
}

/* Work-items that each read long runs may not need those transposed. Whether LLVM can keep them
 * whole shows only by trying. */
static bool is_better_within_item(const Kernel *kernel, Costs *across) {
    enum { LONG_RUN = 8 };
    if (kernel->facts->tier != TIER_TUNED || across->longest_run < MIN(LONG_RUN, kernel->lanes))
        return false;
    /* The trial is slow, and cannot win against vectors that are used well. */
    if (across->one_lane >= costs_of_pack(across, 4, 1) * kernel->lanes / 2) return false;
    Value trial = shim_clone_function(across->shapes->function);
    one_lane_leave_to_llvm(kernel->target, trial);
    lower_spellings(trial);
    flow_make_canonical(trial);
    Shapes *shapes = shapes_new(kernel, trial, across->shapes->options);
    double within = costs_estimate(shapes).one_lane;
    shapes_free(shapes);
    LLVMDeleteFunction(trial);
    costs_count_registers(across);
    return within < costs_of_pack(across, 1, 1);
}

bool one_lane_is_needed(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(access, shapes->function) {
        if (!is_spin(shapes, access)) continue;
        remark(shapes->kernel, access, "one lane: the loop waits for another work-item");
        return true;
    }
    return false;
}

static bool has_divergent_loop(const Shapes *shapes) {
    for (unsigned i = 0; i < shapes->flow->count; i++)
        if (shapes->divergence[i].loop_diverges) return true;
    return false;
}

/* Returns whether there are any. */
static bool remark_on_gathers(const Shapes *shapes) {
    bool any = false;
    FOR_EACH_IN_FUNCTION(access, shapes->function) {
        if (!ir_address(access) || !costs_goes_by_lanes(shapes, access)) continue;
        remark(shapes->kernel, access,
               "one lane: as a gather or scatter this would cost more than it saves");
        any = true;
    }
    return any;
}

Verdict one_lane_weigh(const Kernel *kernel, const Shapes *shapes) {
    /* Estimates do not know how long lanes wait for each other, or what misses the cache. */
    static const double doubt_about_loops = 6, doubt = 2.5, least_cycles = 2;
    if (kernel->has_sub_groups) return (Verdict){0};
    if (one_lane_is_needed(shapes)) return (Verdict){.is_one_lane = true};
    Costs costs = costs_estimate(shapes);
    if (!kernel->keeps_vectors && is_better_within_item(kernel, &costs)) {
        remark(kernel, NULL, "one lane: each work-item's own data fills the vectors better");
        return (Verdict){.is_one_lane = true, .is_in_doubt = true};
    }
    /* The estimate for one lane leaves latency out as well. */
    for (unsigned i = 0; i < shapes->flow->count; i++) costs.blocks[i].latency = 0;
    double gain = costs.one_lane / costs_of_pack(&costs, 4, 1) *
                  costs_share_of_lanes_used(kernel, kernel->lanes);
    if (gain < 1 && !kernel->keeps_vectors && remark_on_gathers(shapes))
        return (Verdict){.is_one_lane = true, .is_in_doubt = true};
    bool loops = has_divergent_loop(shapes);
    return (Verdict){.is_in_doubt = costs.one_lane >= least_cycles &&
                                    gain < (loops ? doubt_about_loops : doubt),
                     .lanes_wait = loops};
}
