/* Rewrites a counter that starts differently in each work-item, and steps alike in all, as its
 * start plus a common counter. Barriers in the loop then keep one number, and the shape is not
 * lost. */
#include "compiler/cpu/barriers/barriers.h"
#include "compiler/ir/passes.h"

static bool has_barrier(const Flow *flow, const Loop *loop) {
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        FOR_EACH_INSTRUCTION(call, flow->nodes[i]->block) {
            if (ir_calls(call, BARRIER)) return true;
        }
    }
    return false;
}

static void split(const Shapes *shapes, const Loop *loop, Value phi) {
    Block before = loop->header->dominator->block;
    Block latch = loop->last->block;
    Value next = ir_incoming(phi, latch);
    bool is_pointer = ir_opcode(next) == LLVMGetElementPtr;
    if (shape_is_scalar(shape_of(shapes, phi)) || (!is_pointer && ir_opcode(next) != LLVMAdd))
        return;
    unsigned own = LLVMGetOperand(next, 0) != phi;
    Value step = LLVMGetOperand(next, !own);
    if (LLVMGetOperand(next, own) != phi || (is_pointer && own) ||
        !shape_is_scalar(shape_of(shapes, step)))
        return;

    g_autoptr(Builder) builder = ir_builder_before(phi);
    Value common = LLVMBuildPhi(builder, LLVMTypeOf(step), "");
    LLVMPositionBuilderBefore(builder, next);
    Value common_next = LLVMBuildAdd(builder, common, step, "");
    LLVMAddIncoming(common, (Value[]){LLVMConstNull(LLVMTypeOf(step)), common_next},
                    (Block[]){before, latch}, 2);
    LLVMPositionBuilderBefore(builder, ir_first_after_phis(loop->header->block));
    Value start = ir_incoming(phi, before);
    Value whole = is_pointer ? ir_copy(builder, next, (Value[]){start, common})
                             : LLVMBuildAdd(builder, start, common, "");
    /* The phi stays until the analysis is gone, which would take a new value at its address for it.
     */
    LLVMReplaceAllUsesWith(phi, whole);
}

void inductions_split(Kernel *kernel) {
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, kernel->item, (ShapeOptions){.pack = {1, 1, 1}, .whole_group = true});
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        if (!node_is_header(node) || !has_barrier(shapes->flow, node->loop)) continue;
        FOR_EACH_PHI(phi, node->block) split(shapes, node->loop, phi);
    }
    passes_run_on(kernel->item, "dce");
}
