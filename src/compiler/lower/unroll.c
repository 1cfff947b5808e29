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
/* How many operations back an index is followed. */
enum { MAX_DEPTH = 10 };

static bool indexes_small_private_array(Value access) {
    if (!ir_address(access)) return false;
    LinearAddress address = address_linearise(ir_address(access));
    return address.term_count && LLVMIsAAllocaInst(address.root) &&
           ir_size(ir_module(access), LLVMGetAllocatedType(address.root)) <=
               MAX_REGISTER_ARRAY_BYTES;
}

/* The loops whose counters an index is computed from. */
static void find_counting_loops(const Flow *flow, Value value, unsigned depth, GHashTable *loops) {
    if (LLVMIsAPHINode(value) && node_is_header(flow_node_of(flow, value)))
        g_hash_table_add(loops, flow_node_of(flow, value)->loop);
    if (depth == MAX_DEPTH || !LLVMIsAInstruction(value)) return;
    if (!ir_is_pure(value) && !LLVMIsAPHINode(value)) return;
    for (unsigned i = 0; i < ir_input_count(value); i++)
        find_counting_loops(flow, LLVMGetOperand(value, i), depth + 1, loops);
}

/* Whether an index combines a counter with something else bit by bit, as sorting networks and FFTs
 * do. Only with a constant there do the lanes have a known pattern. */
static bool mixes_bits(Value index, unsigned depth) {
    if (!ir_is_pure(index) || depth == MAX_DEPTH) return false;
    LLVMOpcode opcode = ir_opcode(index);
    if ((opcode == LLVMXor || opcode == LLVMAnd) && !LLVMIsConstant(LLVMGetOperand(index, 1)))
        return true;
    for (unsigned i = 0; i < ir_input_count(index); i++)
        if (mixes_bits(LLVMGetOperand(index, i), depth + 1)) return true;
    return false;
}

static bool permutes_local_memory(Value access) {
    Value address = ir_address(access);
    return address && ir_space(address) == SPACE_LOCAL && mixes_bits(address, 0);
}

void lower_unroll_requests(Value root) {
    g_autoptr(Flow) flow = flow_new(root);
    g_autoptr(GHashTable) loops = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN_FUNCTION(access, root) {
        if (indexes_small_private_array(access) || permutes_local_memory(access))
            find_counting_loops(flow, ir_address(access), 0, loops);
    }
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (node_is_header(node) && g_hash_table_contains(loops, node->loop))
            unroll_request(node->loop->last->block, 0);
    }
}
