/* Unrolls loops in which each work-item walks along a row of its own. Several steps can then be
 * read as one run for each lane, where each step alone would be a gather. */
#include "compiler/cpu/shapes/shapes.h"
#include "compiler/cpu/vectoriser/vectorise.h"
#include "compiler/ir/address.h"
#include "compiler/ir/passes.h"

enum { RUN_BYTES = 32, MAX_STEPS = 16, MAX_UNROLLED_INSTRUCTIONS = 600 };

static int64_t constant_step(const Loop *loop, Value phi) {
    if (!LLVMIsAPHINode(phi) || LLVMGetInstructionParent(phi) != loop->header->block) return 0;
    Value next = ir_incoming(phi, loop->last->block);
    bool is_pointer = ir_opcode(next) == LLVMGetElementPtr && LLVMGetNumOperands(next) == 2;
    int64_t step;
    if ((!is_pointer && ir_opcode(next) != LLVMAdd) || LLVMGetOperand(next, 0) != phi ||
        !ir_constant(LLVMGetOperand(next, 1), &step))
        return 0;
    return is_pointer ? step * address_step(next) : step;
}

/* How far an address moves in an iteration, as far as the loop's counters show. */
static int64_t bytes_per_iteration(const Loop *loop, Value pointer) {
    LinearAddress address = address_linearise(pointer);
    int64_t bytes = constant_step(loop, address.root);
    for (unsigned i = 0; i < address.term_count; i++)
        bytes += constant_step(loop, address.terms[i].value) * address.terms[i].scale;
    return bytes;
}

static unsigned steps_to_unroll(const Shapes *shapes, const Loop *loop) {
    unsigned steps = 0;
    unsigned size = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        FOR_EACH_INSTRUCTION(access, shapes->flow->nodes[i]->block) {
            size++;
            if (ir_calls(access, BARRIER)) return 0;
            if (!ir_is_plain_access(access)) continue;
            const Shape *address = shape_of(shapes, ir_address(access));
            int64_t bytes = ir_size(ir_module(access), ir_accessed_type(access));
            bool is_far_apart =
                address->spread == SPREAD_VARYING || ABS(address->offsets[1]) > bytes;
            if (is_far_apart && ABS(bytes_per_iteration(loop, ir_address(access))) == bytes)
                steps = MAX(steps, MIN(RUN_BYTES / bytes, MAX_STEPS));
        }
    }
    while (steps * size > MAX_UNROLLED_INSTRUCTIONS) steps /= 2;
    return steps;
}

void strided_loops_unroll(Kernel *kernel) {
    g_autoptr(Shapes) shapes = shapes_of_register(kernel, kernel->item);
    bool any = false;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        if (!node_is_header(node) || !node->loop->is_innermost ||
            shapes->divergence[i].loop_diverges)
            continue;
        unsigned steps = steps_to_unroll(shapes, node->loop);
        if (steps > 1) unroll_request(node->loop->last->block, steps);
        any |= steps > 1;
    }
    if (any)
        passes_run_on(kernel->item,
                      "simplifycfg,loop-unroll<no-partial;no-runtime;no-peeling>," INSTCOMBINE
                      ",simplifycfg");
}
