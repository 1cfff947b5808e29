/* Finds out whether a loop's iterations can run side by side. */
#include "compiler/cpu/vectoriser/own_loops/own_loop.h"

#include "compiler/ir/address.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

/* Every store is compared with every access. */
enum { MAX_INSTRUCTIONS = 1000 };

bool own_loop_has(const OwnLoop *own, Value value) {
    const Node *node = LLVMIsAInstruction(value) ? flow_node_of(own->flow, value) : NULL;
    return node && loop_contains(own->loop, node);
}

static LLVMIntPredicate predicate_to_go_on(Value test, bool leaves_if_true) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    if (leaves_if_true) return predicate == LLVMIntEQ ? LLVMIntNE : 0;
    return predicate == LLVMIntULT || predicate == LLVMIntSLT ? predicate : 0;
}

static bool counts_by_one(const OwnLoop *own) {
    if (!LLVMIsAPHINode(own->counter) ||
        LLVMGetInstructionParent(own->counter) != own->loop->header->block)
        return false;
    Value next = ir_incoming(own->counter, own->loop->last->block);
    int64_t step;
    return ir_opcode(next) == LLVMAdd && LLVMGetOperand(next, 0) == own->counter &&
           ir_constant(LLVMGetOperand(next, 1), &step) && step == 1;
}

/* Takes the forms that LLVM gives a counted loop. */
static bool find_counter(OwnLoop *own) {
    const Node *latch = own->loop->last;
    if (latch->predecessor_count != 1 || latch->dominator->successor_count != 2 ||
        !LLVMIsATerminatorInst(LLVMGetFirstInstruction(latch->block)))
        return false;
    own->before = own->loop->header->dominator->block;
    own->exit_branch = LLVMGetBasicBlockTerminator(latch->dominator->block);
    bool leaves_if_true = LLVMGetSuccessor(own->exit_branch, 1) == latch->block;
    own->after = LLVMGetSuccessor(own->exit_branch, !leaves_if_true);
    Value test = LLVMGetCondition(own->exit_branch);
    if (loop_contains(own->loop, flow_node(own->flow, own->after)) || !LLVMIsAICmpInst(test))
        return false;
    own->goes_on = predicate_to_go_on(test, leaves_if_true);
    own->end = LLVMGetOperand(test, 1);
    Value tested = LLVMGetOperand(test, 0);
    own->lead = ir_opcode(tested) == LLVMAdd;
    own->counter = own->lead ? LLVMGetOperand(tested, 0) : tested;
    if (!own->goes_on || own_loop_has(own, own->end) || !counts_by_one(own) ||
        (own->lead && tested != ir_incoming(own->counter, latch->block)))
        return false;
    own->start = ir_incoming(own->counter, own->before);
    int64_t start, end;
    if (ir_constant(own->start, &start) && ir_constant(own->end, &end) && 0 <= start && start < end)
        own->trips = (uint64_t)(end - start) + 1 - own->lead;
    return LLVMGetIntTypeWidth(LLVMTypeOf(tested)) >= 32;
}

static bool has_other_exit(const OwnLoop *own, const Node *node) {
    for (unsigned i = 0; i < node->successor_count; i++)
        if (!loop_contains(own->loop, node->successors[i]) &&
            LLVMGetBasicBlockTerminator(node->block) != own->exit_branch)
            return true;
    return false;
}

static bool is_carried(const OwnLoop *own, Value instruction) {
    if (LLVMIsAPHINode(instruction) && flow_node_of(own->flow, instruction) == own->loop->header)
        return instruction != own->counter;
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        if (g_hash_table_contains(own->carried, LLVMGetOperand(instruction, i))) return true;
    return false;
}

static bool can_be_passed(Value value) {
    Type type = LLVMTypeOf(value);
    if (ir_is(type, LLVMIntegerTypeKind)) return LLVMGetIntTypeWidth(type) <= 8 * PASSED_BYTES;
    return !ir_is_aggregate(type) && !ir_is(type, LLVMVectorTypeKind);
}

/* The scalar loop has no branches, so what is carried must be harmless on any path. */
static bool can_be_split(const OwnLoop *own, Value instruction) {
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        if (!can_be_passed(LLVMGetOperand(instruction, i))) return false;
    if (!can_be_passed(instruction)) return false;
    if (LLVMIsAPHINode(instruction)) return true;
    if (g_hash_table_contains(own->carried, instruction))
        return ir_is_pure(instruction) && !ir_is_division(instruction);
    return ir_is_pure(instruction) || ir_is_plain_access(instruction) ||
           ir_opcode(instruction) == LLVMBr;
}

/* How far an address moves in an iteration; 0 if it does not move by the counter alone. */
static uint64_t stride_of(const OwnLoop *own, const LinearAddress *address) {
    int64_t stride = 0;
    for (unsigned i = 0; i < address->term_count; i++) {
        const struct AddressTerm *term = &address->terms[i];
        if (!own_loop_has(own, term->value)) continue;
        if (term->value != own->counter || stride) return 0;
        stride = term->scale;
    }
    return own_loop_has(own, address->root) ? 0 : ABS(stride);
}

/* Whether the two can touch the same byte only in the same iteration. */
static bool stay_in_iteration(const OwnLoop *own, Value store, Value access) {
    if (alias_scopes_are_disjoint(store, access)) return true;
    LinearAddress a = address_linearise(ir_address(store));
    LinearAddress b = address_linearise(ir_address(access));
    uint64_t a_size = ir_size(ir_module(store), ir_accessed_type(store));
    uint64_t b_size = ir_size(ir_module(store), ir_accessed_type(access));
    uint64_t distance = (uint64_t)MAX(a.constant, b.constant) - MIN(a.constant, b.constant);
    uint64_t stride = stride_of(own, &a);
    return address_same_terms(&a, &b) && distance < stride &&
           distance + MAX(a_size, b_size) <= stride;
}

static bool store_is_independent(const OwnLoop *own, Value store) {
    for (unsigned i = 0; i < own->instructions->len; i++) {
        Value access = own->instructions->pdata[i];
        if (ir_address(access) && !stay_in_iteration(own, store, access)) return false;
    }
    return true;
}

/* A sum is worth the trouble only in a loop that is known to be long. */
static bool is_beyond_llvm(const OwnLoop *own) {
    for (unsigned i = own->loop->header->index; i <= own->loop->last->index; i++) {
        FOR_EACH_INSTRUCTION(call, own->flow->nodes[i]->block) {
            if (ir_calls_prefix(call, "__sorrel_") || ir_calls_prefix(call, CONVERSION_FENCE))
                return true;
        }
    }
    FOR_EACH_PHI(phi, own->loop->header->block) {
        if (own->trips && LLVMCanValueUseFastMathFlags(phi)) return true;
    }
    return false;
}

bool own_loop_examine(OwnLoop *own, const Flow *flow, const Loop *loop) {
    *own = (OwnLoop){.flow = flow,
                     .loop = loop,
                     .instructions = g_ptr_array_new(),
                     .carried = g_hash_table_new(NULL, NULL)};
    if (!loop->is_innermost || !find_counter(own) || !is_beyond_llvm(own)) return false;
    for (unsigned i = loop->header->index; i < loop->last->index; i++) {
        if (has_other_exit(own, flow->nodes[i])) return false;
        FOR_EACH_INSTRUCTION(instruction, flow->nodes[i]->block) {
            g_ptr_array_add(own->instructions, instruction);
            if (is_carried(own, instruction)) g_hash_table_add(own->carried, instruction);
            if (!can_be_split(own, instruction)) return false;
        }
    }
    if (own->instructions->len > MAX_INSTRUCTIONS) return false;
    for (unsigned i = 0; i < own->instructions->len; i++) {
        Value store = own->instructions->pdata[i];
        if (ir_opcode(store) == LLVMStore && !store_is_independent(own, store)) return false;
    }
    return true;
}

void own_loop_clear(OwnLoop *own) {
    g_ptr_array_unref(own->instructions);
    g_hash_table_unref(own->carried);
}
