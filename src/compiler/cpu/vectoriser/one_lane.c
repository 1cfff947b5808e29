/* The reasons for which a region runs one work-item at a time. */
#include "compiler/cpu/vectoriser/choices.h"
#include "compiler/cpu/vectoriser/costs.h"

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

bool one_lane_is_better(const Kernel *kernel, const Shapes *shapes) {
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
