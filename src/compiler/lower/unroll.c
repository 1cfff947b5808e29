#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"
#include "compiler/lower/lower.h"
#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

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
enum { MAX_DEPTH = 7 };

static bool indexes_small_private_array(Value access) {
    if (!ir_address(access)) return false;
    LinearAddress address = address_linearise(ir_address(access));
    return address.term_count && LLVMIsAAllocaInst(address.root) &&
           ir_size(ir_module(access), LLVMGetAllocatedType(address.root)) <=
               MAX_REGISTER_ARRAY_BYTES;
}

static bool reads_constant_table(Value load) {
    if (ir_opcode(load) != LLVMLoad) return false;
    Value table = LLVMIsAGlobalVariable(address_linearise(ir_address(load)).root);
    return table && LLVMIsGlobalConstant(table);
}

/* Whether an instruction becomes a constant once its inputs are. */
static bool would_fold(Value instruction, G_GNUC_UNUSED const void *data) {
    return ir_is_pure(instruction) || LLVMIsAPHINode(instruction) ||
           reads_constant_table(instruction);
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

static bool counts_with(const Node *header, GHashTable *sources) {
    FOR_EACH_PHI(phi, header->block) {
        if (g_hash_table_contains(sources, phi)) return true;
    }
    return false;
}

/* LLVM obeys a request whatever the size of the result. Inner loops have the first claim. */
static void request_within_budget(Value root, GHashTable *sources) {
    enum { MAX_NEST_INSTRUCTIONS = 12000, GUESSED_TRIPS = 4 };
    g_autoptr(Flow) flow = flow_new(root);
    g_autofree Block *headers = g_new(Block, flow->count);
    g_autofree unsigned *trips = g_new(unsigned, flow->count);
    g_autofree uint64_t *sizes = g_new0(uint64_t, flow->count); /* By a loop's header. */
    unsigned loops = 0;
    for (unsigned i = 0; i < flow->count; i++)
        if (node_is_header(flow->nodes[i])) headers[loops++] = flow->nodes[i]->block;
    shim_trip_counts(root, headers, trips, loops);
    for (unsigned i = flow->count; i-- > 0;) {
        const Node *node = flow->nodes[i];
        const Loop *loop = node->loop;
        if (!loop) continue;
        FOR_EACH_INSTRUCTION(instruction, node->block) sizes[loop->header->index]++;
        if (node != loop->header) continue;
        /* The count may become a constant once an outer loop is unrolled. */
        unsigned count = trips[--loops];
        uint64_t unrolled = sizes[i] * (count ? count : GUESSED_TRIPS);
        if (unrolled <= MAX_NEST_INSTRUCTIONS && counts_with(node, sources)) {
            unroll_request(loop->last->block, 0);
            sizes[i] = unrolled;
        }
        if (loop->parent) sizes[loop->parent->header->index] += sizes[i];
    }
}

void lower_unroll_requests(Value root) {
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN_FUNCTION(access, root) {
        if (indexes_small_private_array(access) || permutes_local_memory(access))
            ir_collect_sources(sources, ir_address(access), would_fold, NULL);
    }
    if (g_hash_table_size(sources)) request_within_budget(root, sources);
}
