#include "compiler/cpu/vectoriser/flat/tuples.h"

#include <string.h>

static Tuple *tuple_of(const Tuples *tuples, Value value) {
    return g_hash_table_lookup(tuples->of_member, value);
}

static Tuple *tuple_with(const Tuples *tuples, const Value *members, unsigned count) {
    Tuple *tuple = tuple_of(tuples, members[0]);
    bool is_same = tuple && tuple->count == count &&
                   memcmp(tuple->members, members, count * sizeof *members) == 0;
    return is_same ? tuple : NULL;
}

unsigned tuple_input_count(const Tuple *tuple) {
    return tuple->access ? ir_opcode(tuple->access) == LLVMStore
                         : ir_input_count(tuple->members[0]);
}

TupleInput tuple_input(const Tuples *tuples, const Tuple *tuple, unsigned index) {
    TupleInput input = {0};
    for (unsigned i = 0; i < tuple->count; i++) {
        Value member = tuple->members[i];
        input.positions[i] = tuple->access ? 1 : index;
        if (LLVMIsAPHINode(member))
            input.positions[i] =
                ir_incoming_index(member, LLVMGetIncomingBlock(tuple->members[0], index));
        input.values[i] = LLVMGetOperand(member, input.positions[i]);
    }
    input.source = tuple_with(tuples, input.values, tuple->count);
    return input;
}

Tuple *tuple_web(Tuple *tuple) {
    while (tuple->web != tuple) tuple = tuple->web = tuple->web->web;
    return tuple;
}

static void add(Tuples *tuples, const Tuple *found) {
    Tuple *tuple = g_memdup2(found, sizeof *found);
    tuple->web = tuple;
    g_ptr_array_add(tuples->all, tuple);
    for (unsigned i = 0; i < tuple->count; i++)
        g_hash_table_insert(tuples->of_member, tuple->members[i], tuple);
}

static bool is_free_to_join(const Tuples *tuples, const Tuple *tuple, unsigned index, Value value) {
    for (unsigned i = 0; i < index; i++)
        if (tuple->members[i] == value) return false;
    return !tuple_of(tuples, value) &&
           LLVMGetInstructionParent(value) == LLVMGetInstructionParent(tuple->members[0]);
}

static void try_run(Tuples *tuples, Value access) {
    Tuple tuple = {.access = access, .count = ir_member_count(ir_accessed_type(access))};
    if (tuple.count != next_power_of_two(tuple.count)) return;
    FOR_EACH_USE(use, access) {
        Value part = LLVMGetUser(use);
        tuple.members[LLVMGetIndices(part)[0]] = part;
    }
    for (Value part = LLVMGetOperand(access, 0); ir_opcode(part) == LLVMInsertValue;
         part = LLVMGetOperand(part, 0))
        tuple.members[LLVMGetIndices(part)[0]] = part;
    for (unsigned i = 0; i < tuple.count; i++)
        if (!tuple.members[i]) return;
    if (ir_opcode(access) == LLVMLoad || tuple_input(tuples, &tuple, 0).source) add(tuples, &tuple);
}

/* Elsewhere a phi is written under a mask, which is for whole work-items. */
static bool is_unmasked_phi(const Shapes *shapes, Value value) {
    if (!LLVMIsAPHINode(value)) return false;
    const Node *node = flow_node_of(shapes->flow, value);
    return !shapes->divergence[node->index].is_join &&
           (node_is_header(node) || node->predecessor_count == 1);
}

static bool is_element_wise(const Shapes *shapes, Value instruction) {
    Type type = LLVMTypeOf(instruction);
    return !ir_is_aggregate(type) && !ir_is(type, LLVMPointerTypeKind) &&
           (ir_is_pure(instruction) || is_unmasked_phi(shapes, instruction));
}

static bool does_the_same(Value a, Value b) {
    return ir_opcode(a) == ir_opcode(b) && LLVMTypeOf(a) == LLVMTypeOf(b) &&
           LLVMGetICmpPredicate(a) == LLVMGetICmpPredicate(b) &&
           LLVMGetFCmpPredicate(a) == LLVMGetFCmpPredicate(b) &&
           (ir_opcode(a) != LLVMCall || LLVMGetCalledValue(a) == LLVMGetCalledValue(b));
}

/* How many inputs `other` shares with the first member; -1 if it cannot be member `index`. Inputs
 * that are no tuple must be at hand before the first member. */
static int likeness(const Tuples *tuples, const Tuple *tuple, unsigned index, Value other) {
    Value first = tuple->members[0];
    if (!does_the_same(first, other) || !is_free_to_join(tuples, tuple, index, other)) return -1;
    int shared = 0;
    for (unsigned i = 0; i < ir_input_count(first); i++) {
        Value model = LLVMGetOperand(first, i);
        Value input = LLVMGetOperand(other, i);
        const Tuple *source = tuple_of(tuples, model);
        if (source && source->count == tuple->count && source->members[0] == model &&
            source->members[index] == input)
            continue;
        if (source || tuple_of(tuples, input) ||
            tuples_position(tuples, input) >= tuples_position(tuples, first) ||
            (input != model && widen_needs_scalar_input(first, i)))
            return -1;
        shared += input == model;
    }
    return shared;
}

static Value find_member(const Tuples *tuples, const Tuple *tuple, const Tuple *source,
                         unsigned index) {
    Value best = NULL;
    int most = -1;
    FOR_EACH_USE(use, source->members[index]) {
        Value user = LLVMGetUser(use);
        if (tuples_position(tuples, user) < tuples_position(tuples, tuple->members[0])) continue;
        int shared = likeness(tuples, tuple, index, user);
        if (shared > most) best = user, most = shared;
    }
    return best;
}

/* What an operation accumulates into is a tuple too. */
static void try_loop_phis(Tuples *tuples, const Tuple *user, unsigned input) {
    Tuple tuple = {.count = user->count};
    for (unsigned i = 0; i < tuple.count; i++) {
        Value phi = tuple.members[i] = LLVMGetOperand(user->members[i], input);
        if (!is_unmasked_phi(tuples->shapes, phi) || !is_free_to_join(tuples, &tuple, i, phi))
            return;
    }
    add(tuples, &tuple);
}

static void try_operation(Tuples *tuples, Value first) {
    const Tuple *source = NULL;
    for (unsigned i = 0; !source && i < ir_input_count(first); i++)
        source = tuple_of(tuples, LLVMGetOperand(first, i));
    if (!source || !is_element_wise(tuples->shapes, first)) return;
    if (LLVMIsAPHINode(first) && LLVMCountIncoming(first) > 1) return;
    Tuple tuple = {.members = {first}, .count = source->count};
    for (unsigned i = 1; i < tuple.count; i++)
        if (!(tuple.members[i] = find_member(tuples, &tuple, source, i))) return;
    add(tuples, &tuple);
    for (unsigned i = 0; i < ir_input_count(first); i++) try_loop_phis(tuples, &tuple, i);
}

static void join_webs(const Tuples *tuples, Tuple *tuple) {
    for (unsigned i = 0; i < tuple_input_count(tuple); i++) {
        Tuple *source = tuple_input(tuples, tuple, i).source;
        if (source) tuple_web(source)->web = tuple_web(tuple);
    }
}

Tuples *tuples_find(const Shapes *shapes) {
    Tuples *tuples = g_new(Tuples, 1);
    *tuples =
        (Tuples){shapes, pool_new(), g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        FOR_EACH_INSTRUCTION(instruction, shapes->flow->nodes[i]->block) {
            g_ptr_array_add(order, instruction);
            g_hash_table_insert(tuples->positions, instruction, GUINT_TO_POINTER(order->len));
        }
    }
    for (unsigned i = 0; i < order->len; i++) {
        Value instruction = order->pdata[i];
        if (access_is_run(instruction))
            try_run(tuples, instruction);
        else if (!tuple_of(tuples, instruction))
            try_operation(tuples, instruction);
    }
    for (unsigned i = 0; i < tuples->all->len; i++) join_webs(tuples, tuples->all->pdata[i]);
    return tuples;
}

void tuples_free(Tuples *tuples) {
    g_ptr_array_unref(tuples->all);
    g_hash_table_unref(tuples->of_member);
    g_hash_table_unref(tuples->positions);
    g_free(tuples);
}
