/* A thread waits hundreds of cycles for each load from global memory, unless it has started several
 * at once. So short inner loops are unrolled further than LLVM would, most of all those
 * that read such memory. */
#include "compiler/ptx/kernel.h"

#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"

enum { MAX_COPIES = 16, MAX_UNROLLED_SIZE = 400, MAX_LOADS_IN_FLIGHT = 32 };

static unsigned useful_copies(const Flow *flow, const Loop *loop) {
    unsigned size = 0, loads = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        FOR_EACH_INSTRUCTION(instruction, flow->nodes[i]->block) {
            if (ir_opcode(instruction) == LLVMCall && !ir_is_pure(instruction)) return 1;
            size++;
            loads += ir_opcode(instruction) == LLVMLoad &&
                     ir_space(ir_address(instruction)) == SPACE_GLOBAL;
        }
    }
    unsigned copies = loads ? MAX_COPIES : MAX_COPIES / 2;
    while (copies > 1 &&
           (copies * size > MAX_UNROLLED_SIZE || copies * loads > MAX_LOADS_IN_FLIGHT))
        copies /= 2;
    return copies;
}

static bool has_own_request(Block latch) {
    Value branch = LLVMGetBasicBlockTerminator(latch);
    return LLVMGetMetadata(branch, ir_metadata_kind(branch, "llvm.loop"));
}

void loops_request_unrolling(Value function) {
    g_autoptr(Flow) flow = flow_new(function);
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (!node_is_header(node) || !node->loop->is_innermost) continue;
        unsigned copies = useful_copies(flow, node->loop);
        Block latch = node->loop->last->block;
        if (copies > 1 && !has_own_request(latch)) unroll_request(latch, copies);
    }
}
