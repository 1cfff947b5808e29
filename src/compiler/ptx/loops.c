/* A thread waits hundreds of cycles for each load from global memory, unless it has started several
 * at once. So short inner loops are unrolled further than LLVM would, most of all those that read
 * such memory, and in a launch that has too few warps to hide the waits. */
#include "abi/rounding.h"
#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"
#include "compiler/ptx/kernel.h"

enum { MAX_COPIES = 16, MAX_UNROLLED_SIZE = 400, MAX_LOADS_IN_FLIGHT = 32, SPARSE_FACTOR = 4 };

/* Of a large GPU. With so few warps on each, a thread can have 128 registers. */
enum { MULTIPROCESSORS = 128, FEW_WARPS = 16 };

/* Tells the assembler to spend registers, if the launch is sparse, and says whether it is. */
static bool declare_if_sparse(const GridKernel *kernel) {
    const uint64_t *blocks = kernel->blocks;
    uint64_t resident = divide_up(blocks[0] * blocks[1] * blocks[2], MULTIPROCESSORS);
    if (!resident || resident * divide_up(grid_block_size(kernel), WARP_SIZE) > FEW_WARPS)
        return false;
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, resident);
    LLVMAddTargetDependentFunctionAttr(kernel->entry, "nvvm.minctasm", text);
    return true;
}

static unsigned useful_copies(const Flow *flow, const Loop *loop, unsigned factor) {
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
    while (copies > 1 && (copies * size > factor * MAX_UNROLLED_SIZE ||
                          copies * loads > factor * MAX_LOADS_IN_FLIGHT))
        copies /= 2;
    return copies;
}

void loops_request_unrolling(const GridKernel *kernel) {
    unsigned factor = declare_if_sparse(kernel) ? SPARSE_FACTOR : 1;
    g_autoptr(Flow) flow = flow_new(kernel->entry);
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (!node_is_header(node) || !node->loop->is_innermost) continue;
        unsigned copies = useful_copies(flow, node->loop, factor);
        Block latch = node->loop->last->block;
        bool has_own_request = ir_metadata(LLVMGetBasicBlockTerminator(latch), "llvm.loop");
        if (copies > 1 && !has_own_request) unroll_request(latch, copies);
    }
}
