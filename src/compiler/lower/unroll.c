#include "compiler/lower/lower.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"

void unroll_request(Block latch, unsigned count) {
    Value branch = LLVMGetBasicBlockTerminator(latch);
    LLVMContextRef context = LLVMGetValueContext(branch);
    const char *name = count ? "llvm.loop.unroll.count" : "llvm.loop.unroll.full";
    LLVMMetadataRef request[] = {
        LLVMMDStringInContext2(context, name, strlen(name)),
        LLVMValueAsMetadata(LLVMConstInt(LLVMInt32TypeInContext(context), count, false))};
    /* A loop's identifier is a node whose first operand is itself. */
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(context, NULL, 0),
                               LLVMMDNodeInContext2(context, request, count ? 2 : 1)};
    LLVMMetadataRef identifier = LLVMMDNodeInContext2(context, parts, G_N_ELEMENTS(parts));
    ir_set_metadata(branch, "llvm.loop", identifier);
    LLVMMetadataReplaceAllUsesWith(parts[0], identifier);
}

/* Larger arrays would not stay in registers anyway. */
enum { MAX_REGISTER_ARRAY_BYTES = 512 };

static bool indexes_small_private_array(Value access) {
    if (!ir_address(access)) return false;
    LinearAddress address = address_linearise(ir_address(access));
    return address.term_count && LLVMIsAAllocaInst(address.root) &&
           ir_size(ir_module(access), LLVMGetAllocatedType(address.root)) <=
               MAX_REGISTER_ARRAY_BYTES;
}

/* The loops whose counters an index is computed from. */
static void find_counting_loops(const Flow *flow, Value value, unsigned depth, GHashTable *loops) {
    enum { MAX_DEPTH = 8 };
    if (LLVMIsAPHINode(value) && node_is_header(flow_node_of(flow, value)))
        g_hash_table_add(loops, flow_node_of(flow, value)->loop);
    if (depth == MAX_DEPTH || !LLVMIsAInstruction(value)) return;
    if (!ir_is_pure(value) && !LLVMIsAPHINode(value)) return;
    for (unsigned i = 0; i < ir_input_count(value); i++)
        find_counting_loops(flow, LLVMGetOperand(value, i), depth + 1, loops);
}

void lower_unroll_private_loops(Value root) {
    g_autoptr(Flow) flow = flow_new(root);
    g_autoptr(GHashTable) loops = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN_FUNCTION(access, root) {
        if (indexes_small_private_array(access))
            find_counting_loops(flow, ir_address(access), 0, loops);
    }
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (node_is_header(node) && g_hash_table_contains(loops, node->loop))
            unroll_request(node->loop->last->block, 0);
    }
}
