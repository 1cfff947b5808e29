/* The reasons for which a region runs one work-item at a time. */
#include "compiler/cpu/vectoriser/choices.h"
#include "compiler/cpu/vectoriser/costs.h"
#include "compiler/ir/passes.h"
#include "compiler/shim.h"

static bool is_widened_type(Type type) {
    return !ir_is(type, LLVMVectorTypeKind) && !ir_is(type, LLVMTargetExtTypeKind);
}

/* Scalarising leaves a vector or a structure only in odd places, such as a volatile access. */
Value one_lane_obstacle(Value function) {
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

void one_lane_vectorise(Value function) {
    target_set_attributes(function);
    passes_run_on(function, INSTCOMBINE ",simplifycfg,loop-vectorize,slp-vectorizer");
}

/* Work-items that each read long runs may not need those transposed. Whether LLVM can keep them
 * whole shows only by trying. */
static bool is_better_within_item(const Kernel *kernel, Costs *across) {
    enum { LONG_RUN = 8 };
    if (kernel->facts->tier != TIER_TUNED || across->longest_run < MIN(LONG_RUN, kernel->lanes))
        return false;
    Value trial = shim_clone_function(across->shapes->function);
    one_lane_vectorise(trial);
    lower_spellings(trial);
    flow_make_canonical(trial);
    Shapes *shapes = shapes_new(kernel, trial, across->shapes->options);
    double within = costs_estimate(shapes).one_lane;
    shapes_free(shapes);
    LLVMDeleteFunction(trial);
    costs_count_registers(across);
    return within < costs_of_pack(across, 1, 1);
}

bool one_lane_is_better(const Kernel *kernel, const Shapes *shapes) {
    if (kernel->has_sub_groups) return false;
    Value spin = find_spin(shapes);
    if (spin) {
        remark(kernel, spin, "one lane: the loop waits on an atomic exchange");
        return true;
    }
    Costs costs = costs_estimate(shapes);
    if (is_better_within_item(kernel, &costs)) {
        remark(kernel, NULL, "one lane: each work-item's own data fills the vectors better");
        return true;
    }
    /* Several parts, because the estimate for one lane leaves latency out as well. */
    if (costs_of_pack(&costs, 4, 1) <= costs.one_lane) return false;
    bool gathers = false;
    FOR_EACH_IN_FUNCTION(access, shapes->function) {
        if (!ir_address(access) || shape_of(shapes, ir_address(access))->spread != SPREAD_VARYING)
            continue;
        remark(kernel, access,
               "one lane: as a gather or scatter this would cost more than it saves");
        gathers = true;
    }
    return gathers;
}
