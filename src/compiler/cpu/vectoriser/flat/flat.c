/* Spares element-wise work on a work-item's own vectors its transpositions.
 *
 * The four registers of a float4 usually hold one component each. If all components are treated
 * alike, the registers may as well be flat: hold the elements in the order of memory. The code is
 * the same either way, so this pass only marks loads and stores as flat, and converts what else
 * enters or leaves their web of tuples. */
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/flat/tuples.h"

#include <math.h>

#define FLAT_MARK "sorrel.flat"

typedef struct Flattener {
    Tuples *tuples;
    Costs costs;
    GHashTable *inner_uses; /* Those by which one tuple feeds another. */
} Flattener;

bool access_is_flat(Value access) { return ir_metadata(access, FLAT_MARK); }

static double frequency_at(const Flattener *flattener, Value instruction) {
    const Flow *flow = flattener->tuples->shapes->flow;
    return flattener->costs.blocks[flow_node_of(flow, instruction)->index].frequency;
}

static Value place_for_input(const Tuple *tuple, unsigned index) {
    Value first = tuple->members[0];
    return LLVMIsAPHINode(first) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(first, index))
                                 : first;
}

static Value place_for_results(const Tuples *tuples, const Tuple *tuple) {
    Value last = tuple->members[0];
    if (LLVMIsAPHINode(last)) return ir_first_after_phis(LLVMGetInstructionParent(last));
    for (unsigned i = 1; i < tuple->count; i++)
        if (tuples_position(tuples, tuple->members[i]) > tuples_position(tuples, last))
            last = tuple->members[i];
    return LLVMGetNextInstruction(last);
}

static bool is_repeated(const TupleInput *input, unsigned count) {
    for (unsigned i = 1; i < count; i++)
        if (input->values[i] != input->values[0]) return false;
    return true;
}

static bool needs_conversion(const Shapes *shapes, const TupleInput *input, unsigned count) {
    return !input->source &&
           !(is_repeated(input, count) && shape_is_scalar(shape_of(shapes, input->values[0])));
}

/* As a share of a transposition. What is known before the pack starts leaves the driver's loops. */
static double conversion_cost(const Shapes *shapes, const TupleInput *input, unsigned count) {
    static const double repeated_share = 0.5;
    for (unsigned i = 0; i < count; i++) {
        const Shape *shape = shape_of(shapes, input->values[i]);
        if (!shape_is_scalar(shape) || !shape->is_early)
            return is_repeated(input, count) ? repeated_share : 1;
    }
    return 0;
}

static void weigh_inputs(Flattener *flattener, Tuple *tuple) {
    const Shapes *shapes = flattener->tuples->shapes;
    if (tuple->access) tuple_web(tuple)->gain += frequency_at(flattener, tuple->access);
    for (unsigned index = 0; index < tuple_input_count(tuple); index++) {
        TupleInput input = tuple_input(flattener->tuples, tuple, index);
        for (unsigned i = 0; input.source && i < tuple->count; i++)
            g_hash_table_add(flattener->inner_uses,
                             LLVMGetOperandUse(tuple->members[i], input.positions[i]));
        if (needs_conversion(shapes, &input, tuple->count))
            tuple_web(tuple)->gain -= conversion_cost(shapes, &input, tuple->count) *
                                      frequency_at(flattener, place_for_input(tuple, index));
    }
}

typedef struct OuterUse {
    Value user;
    unsigned position, member;
} OuterUse;

static GArray *outer_uses_of(const Flattener *flattener, const Tuple *tuple) {
    GArray *uses = g_array_new(false, false, sizeof(OuterUse));
    if (tuple->access && ir_opcode(tuple->access) == LLVMStore) return uses;
    for (unsigned i = 0; i < tuple->count; i++) {
        FOR_EACH_USE(use, tuple->members[i]) {
            if (g_hash_table_contains(flattener->inner_uses, use)) continue;
            OuterUse outer = {LLVMGetUser(use), ir_use_position(use), i};
            g_array_append_val(uses, outer);
        }
    }
    return uses;
}

static void weigh_results(const Flattener *flattener, Tuple *tuple) {
    const Tuples *tuples = flattener->tuples;
    g_autoptr(GArray) uses = outer_uses_of(flattener, tuple);
    Value place = place_for_results(tuples, tuple);
    if (uses->len) tuple_web(tuple)->gain -= frequency_at(flattener, place);
    for (unsigned i = 0; i < uses->len; i++) {
        Value user = g_array_index(uses, OuterUse, i).user;
        if (!LLVMIsAPHINode(user) && tuples_position(tuples, user) < tuples_position(tuples, place))
            tuple_web(tuple)->gain = -INFINITY;
    }
}

/* Only the widener makes anything of the call. At one lane there is nothing to reorder. */
static void convert(Value place, const char *name, Value *values, unsigned count) {
    g_autoptr(Builder) builder = ir_builder_before(place);
    Type type = LLVMArrayType2(LLVMTypeOf(values[0]), count);
    Value identity =
        LLVMAddFunction(ir_module(place), name, LLVMFunctionType(type, &type, 1, false));
    ir_mark_pure(identity);
    ir_mark_for_inlining(identity);
    g_autoptr(Builder) inside = ir_builder_at_end(
        LLVMAppendBasicBlockInContext(LLVMGetTypeContext(type), identity, "entry"));
    LLVMBuildRet(inside, LLVMGetParam(identity, 0));

    Value all = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++) all = LLVMBuildInsertValue(builder, all, values[i], i, "");
    all = ir_call(builder, identity, &all, 1);
    for (unsigned i = 0; i < count; i++) values[i] = LLVMBuildExtractValue(builder, all, i, "");
}

static void convert_results(const Flattener *flattener, const Tuple *tuple) {
    g_autoptr(GArray) uses = outer_uses_of(flattener, tuple);
    if (!uses->len) return;
    Tuple converted = *tuple;
    convert(place_for_results(flattener->tuples, tuple), FROM_FLAT, converted.members,
            tuple->count);
    for (unsigned i = 0; i < uses->len; i++) {
        const OuterUse *use = &g_array_index(uses, OuterUse, i);
        LLVMSetOperand(use->user, use->position, converted.members[use->member]);
    }
}

static void convert_inputs(const Flattener *flattener, const Tuple *tuple) {
    if (tuple->access)
        ir_set_metadata(tuple->access, FLAT_MARK,
                        LLVMMDNodeInContext2(LLVMGetValueContext(tuple->access), NULL, 0));
    for (unsigned index = 0; index < tuple_input_count(tuple); index++) {
        TupleInput input = tuple_input(flattener->tuples, tuple, index);
        if (!needs_conversion(flattener->tuples->shapes, &input, tuple->count)) continue;
        convert(place_for_input(tuple, index), TO_FLAT, input.values, tuple->count);
        for (unsigned i = 0; i < tuple->count; i++)
            LLVMSetOperand(tuple->members[i], input.positions[i], input.values[i]);
    }
}

static bool has_runs(Value function) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (access_is_run(instruction)) return true;
    }
    return false;
}

void flat_vectors_choose(const Kernel *kernel, Value function) {
    if (!has_runs(function)) return;
    g_autoptr(Shapes) shapes = shapes_of_register(kernel, function);
    g_autoptr(Tuples) tuples = tuples_find(shapes);
    g_autoptr(GHashTable) inner_uses = g_hash_table_new(NULL, NULL);
    Flattener flattener = {tuples, costs_estimate(shapes), inner_uses};
    Tuple **all = (Tuple **)tuples->all->pdata;
    unsigned count = tuples->all->len;
    for (unsigned i = 0; i < count; i++) weigh_inputs(&flattener, all[i]);
    for (unsigned i = 0; i < count; i++) weigh_results(&flattener, all[i]);
    for (unsigned i = 0; i < count; i++)
        if (tuple_web(all[i])->gain > 0) convert_results(&flattener, all[i]);
    for (unsigned i = 0; i < count; i++)
        if (tuple_web(all[i])->gain > 0) convert_inputs(&flattener, all[i]);
}

void widen_flat_conversion(Widener *widener, Value call) {
    Builder *builder = widener->builder;
    unsigned count = ir_member_count(LLVMTypeOf(call));
    Value *results = widen_define(widener, call);
    for (unsigned slot = 0; slot < slot_count(widener, widen_shape(widener, call)->by_row);
         slot++) {
        Value all = widen_vector(widener, LLVMGetOperand(call, 0), slot);
        Value vectors[MAX_COMPONENTS];
        for (unsigned i = 0; i < count; i++)
            vectors[i] = LLVMBuildExtractValue(builder, all, i, "");
        (ir_calls_prefix(call, TO_FLAT) ? interleave : deinterleave)(builder, vectors, count);
        for (unsigned i = 0; i < count; i++)
            all = LLVMBuildInsertValue(builder, all, vectors[i], i, "");
        results[slot] = all;
    }
}
