/* Splits the loops that own_loop.h describes. The parallel part reads its inputs, which are the
 * same for all iterations, at SHARED_BEFORE, and the first lane's counter in GROUP. It leaves its
 * outputs at SHARED_AFTER, each as an array with an element for each lane. */
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/own_loops/own_loop.h"
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/ir/passes.h"
#include "compiler/shim.h"

/* Each trial copies the whole region. */
enum { MAX_TRIALS = 8 };

typedef struct Split {
    const OwnLoop *own;
    Kernel kernel; /* As if the iterations were its work-items. */
    Value region;
    GPtrArray *inputs, *outputs;
    GHashTable *paths; /* For a block with carried phis, a phi that numbers its predecessors. */
} Split;

static bool is_carried(const Split *split, Value value) {
    return g_hash_table_contains(split->own->carried, value);
}

static bool has_partial_pack(const Split *split) {
    return !split->own->trips || split->own->trips % split->kernel.lanes;
}

static unsigned place_in(GPtrArray *values, Value value) {
    unsigned place = values->len;
    if (!g_ptr_array_find(values, value, &place)) g_ptr_array_add(values, value);
    return place;
}

static void need_output(Split *split, Value value) {
    if (own_loop_has(split->own, value) && !is_carried(split, value))
        place_in(split->outputs, value);
}

static void need_path(Split *split, Value phi) {
    Node *node = flow_node_of(split->own->flow, phi);
    if (node == split->own->loop->header || g_hash_table_contains(split->paths, node)) return;
    g_autoptr(Builder) builder = ir_builder_before(phi);
    Value path = LLVMBuildPhi(builder, ir_int_type(builder, 32), "path");
    for (unsigned i = 0; i < node->predecessor_count; i++)
        LLVMAddIncoming(path, &(Value){ir_i32(builder, i)}, &node->predecessors[i]->block, 1);
    g_hash_table_insert(split->paths, node, path);
    need_output(split, path);
}

static void find_outputs(Split *split) {
    const OwnLoop *own = split->own;
    for (unsigned i = 0; i < own->instructions->len; i++) {
        Value instruction = own->instructions->pdata[i];
        if (!is_carried(split, instruction)) continue;
        if (LLVMIsAPHINode(instruction)) need_path(split, instruction);
        for (unsigned k = 0; k < ir_input_count(instruction); k++)
            need_output(split, LLVMGetOperand(instruction, k));
    }
    FOR_EACH_PHI(phi, own->after)
        need_output(split, ir_incoming(phi, LLVMGetInstructionParent(own->exit_branch)));
}

static Value input_address(Builder *builder, Value inputs, unsigned place) {
    return ir_byte_offset(builder, inputs, ir_i64(builder, (int64_t)place * PASSED_BYTES));
}

/* Vectors of truth values have no form in memory. */
static Type output_type(Builder *builder, Value output) {
    Type type = LLVMTypeOf(output);
    return type == ir_int_type(builder, 1) ? ir_int_type(builder, 32) : type;
}

static Value output_address(const Split *split, Builder *builder, Value outputs, unsigned place,
                            Value lane) {
    Value array = input_address(builder, outputs, place * split->kernel.lanes);
    Value index = LLVMBuildSExt(builder, lane, ir_int_type(builder, 64), "");
    return LLVMBuildInBoundsGEP2(builder, output_type(builder, split->outputs->pdata[place]), array,
                                 &index, 1, "");
}

/* The parallel part. */

/* From the instructions of a function to those of its clone. */
static GHashTable *pair_instructions(Value function, Value clone) {
    GHashTable *twins = g_hash_table_new(NULL, NULL);
    Value twin = ir_first_instruction(clone);
    FOR_EACH_IN_FUNCTION(instruction, function) {
        g_hash_table_insert(twins, instruction, twin);
        twin = ir_next_in_function(twin);
    }
    return twins;
}

static void read_inputs(Split *split, Builder *entry, Value instruction, Value twin) {
    Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(entry));
    for (unsigned i = 0; i < ir_input_count(instruction); i++) {
        Value input = LLVMGetOperand(instruction, i);
        if (!LLVMIsAArgument(input) &&
            (!LLVMIsAInstruction(input) || own_loop_has(split->own, input)))
            continue;
        Value address = input_address(entry, LLVMGetParam(function, PARAMETER_SHARED_BEFORE),
                                      place_in(split->inputs, input));
        LLVMSetOperand(twin, i, LLVMBuildLoad2(entry, LLVMTypeOf(input), address, ""));
    }
}

static void write_output(const Split *split, Value function, unsigned place, Value twin) {
    g_autoptr(Builder) builder =
        ir_builder_before(LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(twin)));
    LLVMBuildStore(builder, LLVMBuildZExtOrBitCast(builder, twin, output_type(builder, twin), ""),
                   output_address(split, builder, LLVMGetParam(function, PARAMETER_SHARED_AFTER),
                                  place, LLVMGetParam(function, PARAMETER_ITEM)));
}

/* A clone of the region in which nothing can be reached but one iteration. */
static Value outline_iteration(Split *split) {
    const OwnLoop *own = split->own;
    Value function = shim_clone_function(split->region);
    g_autoptr(GHashTable) twins = pair_instructions(split->region, function);
    g_autoptr(Builder) entry = ir_builder_at_end(LLVMInsertBasicBlockInContext(
        LLVMGetValueContext(function), LLVMGetFirstBasicBlock(function), "iteration"));
    ir_remove_attribute(function, PARAMETER_X + 1, "range");
    ir_remove_attribute(function, PARAMETER_GROUP + 1, "range");
    for (unsigned i = 0; i < own->instructions->len; i++) {
        Value instruction = own->instructions->pdata[i];
        if (!is_carried(split, instruction))
            read_inputs(split, entry, instruction, g_hash_table_lookup(twins, instruction));
    }
    for (unsigned i = 0; i < split->outputs->len; i++)
        write_output(split, function, i, g_hash_table_lookup(twins, split->outputs->pdata[i]));

    Value counter = g_hash_table_lookup(twins, own->counter);
    Block header = LLVMGetInstructionParent(counter);
    Value x = LLVMBuildIntCast2(entry, LLVMGetParam(function, PARAMETER_X), LLVMTypeOf(counter),
                                true, "");
    Value first = LLVMBuildIntCast2(entry, LLVMGetParam(function, PARAMETER_GROUP),
                                    LLVMTypeOf(counter), true, "");
    ir_replace(counter, LLVMBuildAdd(entry, x, first, ""));
    FOR_EACH_PHI(phi, header) ir_replace(phi, LLVMGetPoison(LLVMTypeOf(phi)));
    LLVMBuildBr(entry, header);
    Value exit_branch = g_hash_table_lookup(twins, own->exit_branch);
    g_autoptr(Builder) end = ir_builder_before(exit_branch);
    LLVMBuildRetVoid(end);
    LLVMInstructionEraseFromParent(exit_branch);
    passes_run_on(function, "unreachableblockelim,adce,early-cse");
    flow_make_canonical(function);
    return function;
}

/* NULL unless vectors gain clearly more than the scalar loop costs. */
static Value widen_iterations(Split *split) {
    static const double required_gain = 2, carried_cycles = 0.5;
    const Kernel *kernel = &split->kernel;
    Value iteration = outline_iteration(split);
    accesses_group(kernel, iteration);
    Shapes *shapes = shapes_of_register(kernel, iteration);
    Costs costs = costs_estimate(shapes);
    /* Several parts, because the estimate for one lane leaves latency out as well. */
    double cost =
        costs_of_pack(&costs, 4, 1) + carried_cycles * g_hash_table_size(split->own->carried);
    Value wide = NULL;
    if (cost * required_gain <= costs.one_lane)
        wide = widen_region(shapes, "sorrel.iterations", has_partial_pack(split), true);
    shapes_free(shapes);
    LLVMDeleteFunction(iteration);
    return wide;
}

/* The scalar part. `copies` has the values of its current iteration. */

static Value copy_carried(const Split *split, Builder *builder, GHashTable *copies, Value carried) {
    if (!LLVMIsAPHINode(carried)) return ir_copy_mapped(builder, carried, copies);
    const Node *node = flow_node_of(split->own->flow, carried);
    Value path = ir_mapped(copies, g_hash_table_lookup(split->paths, node));
    Value chosen = NULL;
    for (unsigned i = 0; i < node->predecessor_count; i++) {
        Value value = ir_mapped(copies, ir_incoming(carried, node->predecessors[i]->block));
        Value is_taken = LLVMBuildICmp(builder, LLVMIntEQ, path, ir_i32(builder, i), "");
        chosen = chosen ? LLVMBuildSelect(builder, is_taken, value, chosen, "") : value;
    }
    return chosen;
}

/* `variables` holds the carried phis of the header, and the phis after the loop. */
static void carry_once(const Split *split, Builder *builder, GHashTable *variables, Value outputs,
                       Value lane) {
    const OwnLoop *own = split->own;
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < split->outputs->len; i++) {
        Value output = split->outputs->pdata[i];
        Value stored = LLVMBuildLoad2(builder, output_type(builder, output),
                                      output_address(split, builder, outputs, i, lane), "");
        g_hash_table_insert(copies, output,
                            LLVMBuildTruncOrBitCast(builder, stored, LLVMTypeOf(output), ""));
    }
    for (unsigned i = 0; i < own->instructions->len; i++) {
        Value carried = own->instructions->pdata[i];
        if (!is_carried(split, carried)) continue;
        Value variable = g_hash_table_lookup(variables, carried);
        g_hash_table_insert(copies, carried,
                            variable ? ir_read(builder, variable)
                                     : copy_carried(split, builder, copies, carried));
    }
    FOR_EACH_PHI(phi, own->loop->header->block) {
        if (phi != own->counter)
            LLVMBuildStore(builder, ir_mapped(copies, ir_incoming(phi, own->loop->last->block)),
                           g_hash_table_lookup(variables, phi));
    }
    FOR_EACH_PHI(phi, own->after) {
        Value last = ir_incoming(phi, LLVMGetInstructionParent(own->exit_branch));
        LLVMBuildStore(builder, ir_mapped(copies, last), g_hash_table_lookup(variables, phi));
    }
}

static GHashTable *declare_variables(const OwnLoop *own, Builder *builder) {
    GHashTable *variables = g_hash_table_new(NULL, NULL);
    FOR_EACH_PHI(phi, own->loop->header->block) {
        Value variable = ir_variable(builder, LLVMTypeOf(phi));
        LLVMBuildStore(builder, ir_incoming(phi, own->before), variable);
        g_hash_table_insert(variables, phi, variable);
    }
    FOR_EACH_PHI(phi, own->after)
        g_hash_table_insert(variables, phi, ir_variable(builder, LLVMTypeOf(phi)));
    return variables;
}

static Value passing_area(Builder *builder, unsigned count) {
    Type type = LLVMArrayType2(ir_int_type(builder, 8 * PASSED_BYTES), count);
    Value area = ir_variable(builder, type);
    LLVMBuildMemSet(builder, area, LLVMConstNull(ir_int_type(builder, 8)), LLVMSizeOf(type), 1);
    return area;
}

/* The body runs once before the first test. */
static Value trip_count(const OwnLoop *own, Builder *builder) {
    Value tested = LLVMBuildAdd(builder, own->start, ir_int_like(own->start, own->lead), "");
    Value more =
        LLVMBuildSelect(builder, LLVMBuildICmp(builder, own->goes_on, tested, own->end, ""),
                        LLVMBuildSub(builder, own->end, tested, ""), ir_int_like(tested, 0), "");
    return LLVMBuildAdd(builder,
                        LLVMBuildZExtOrBitCast(builder, more, ir_int_type(builder, 64), ""),
                        ir_i64(builder, 1), "");
}

/* The old loop is left where nothing reaches it. */
static void replace_loop(const Split *split, Value wide) {
    const OwnLoop *own = split->own;
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(own->before));
    g_autoptr(Builder) builder = ir_builder_at_end(own->before);
    g_autoptr(GHashTable) variables = declare_variables(own, builder);
    Value inputs = passing_area(builder, split->inputs->len);
    Value outputs = passing_area(builder, split->outputs->len * split->kernel.lanes);
    for (unsigned i = 0; i < split->inputs->len; i++)
        LLVMBuildStore(builder, split->inputs->pdata[i], input_address(builder, inputs, i));

    Value zero = ir_i32(builder, 0), lanes = ir_i64(builder, split->kernel.lanes);
    Value trips = trip_count(own, builder);
    CountedLoop pack = ir_begin_loop(builder, ir_i64(builder, 0), trips, lanes);
    Value left = LLVMBuildSub(builder, trips, pack.index, "");
    Value active = has_partial_pack(split)
                       ? IR_INTRINSIC(builder, "llvm.umin", LLVMTypeOf(left), left, lanes)
                       : lanes;
    active = LLVMBuildTrunc(builder, active, LLVMTypeOf(zero), "");
    Value arguments[PARAMETER_COUNT];
    LLVMGetParams(split->region, arguments);
    arguments[PARAMETER_SHARED_BEFORE] = inputs;
    arguments[PARAMETER_SHARED_AFTER] = outputs;
    arguments[PARAMETER_GROUP] =
        LLVMBuildAdd(builder, pack.index,
                     LLVMBuildSExtOrBitCast(builder, own->start, LLVMTypeOf(trips), ""), "");
    arguments[PARAMETER_X] = zero;
    arguments[PARAMETER_ITEM] = zero;
    arguments[PARAMETER_ACTIVE] = active;
    ir_call(builder, wide, arguments, PARAMETER_COUNT);
    CountedLoop lane = ir_begin_loop(builder, zero, active, ir_i32(builder, 1));
    carry_once(split, builder, variables, outputs, lane.index);
    ir_end_loop(builder, lane);
    ir_end_loop(builder, pack);

    Block end = LLVMGetInsertBlock(builder);
    FOR_EACH_PHI(phi, own->after)
        LLVMAddIncoming(phi, &(Value){ir_read(builder, g_hash_table_lookup(variables, phi))}, &end,
                        1);
    LLVMBuildBr(builder, own->after);
}

static bool split_loop(const Kernel *kernel, Value region, const OwnLoop *own) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    Split split = {own, *kernel, region, inputs, outputs, paths};
    split.kernel.lanes = kernel->target->register_bytes / sizeof(float);
    split.kernel.extent[0] = 0;
    split.kernel.extent[1] = split.kernel.extent[2] = 1;
    find_outputs(&split);
    Value wide = widen_iterations(&split);
    if (!wide) return false;
    remark(kernel, own->exit_branch, "the iterations of this loop are the lanes");
    ir_mark_for_inlining(wide);
    replace_loop(&split, wide);
    return true;
}

void own_loops_split(const Kernel *kernel, Value region) {
    g_autoptr(Flow) flow = flow_new(region);
    bool any = false;
    for (unsigned i = 0, trials = 0; i < flow->count && trials < MAX_TRIALS; i++) {
        if (!node_is_header(flow->nodes[i])) continue;
        g_auto(OwnLoop) own;
        if (!own_loop_examine(&own, flow, flow->nodes[i]->loop) ||
            (own.trips && own.trips < kernel->target->register_bytes / sizeof(float)))
            continue;
        trials++;
        any |= split_loop(kernel, region, &own);
    }
    if (!any) return;
    passes_run_on(region, "unreachableblockelim");
    passes_run(kernel->module, "always-inline");
    passes_run_on(region, "sroa");
}
