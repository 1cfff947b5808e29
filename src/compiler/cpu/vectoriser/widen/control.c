/* Emits blocks and branches by the plan. Phis and masks become variables, which each edge writes
 * under its mask and their block reads; LLVM turns them back into SSA afterwards. */

#include "compiler/cpu/shapes/plan.h"
#include "compiler/cpu/vectoriser/widen/widen.h"

typedef struct Control {
    Widener *widener;
    Builder *builder;
    const Step *steps;
    Block *blocks;          /* By node index, as are the next two. */
    Mask *masks;            /* The lanes that are on. */
    Value **mask_variables; /* The lanes that have arrived so far. */
    GHashTable *phi_variables;
} Control;

static Value *new_variables(Control *control, Type type, unsigned count) {
    Value *variables = POOL_NEW(control->widener->pool, Value, count);
    for (unsigned i = 0; i < count; i++) variables[i] = ir_variable(control->builder, type);
    return variables;
}

static bool is_varying(const Widener *widener, Value value) {
    return widen_shape(widener, value)->spread == SPREAD_VARYING;
}

static unsigned piece_count(const Widener *widener, Value phi) {
    bool by_row = widen_shape(widener, phi)->by_row;
    return is_varying(widener, phi) ? slot_count(widener, by_row) : row_count(widener, by_row);
}

static void declare_variables(Control *control, const Node *node) {
    Widener *widener = control->widener;
    const Step *step = &control->steps[node->index];
    FOR_EACH_PHI(phi, node->block) {
        Type type =
            is_varying(widener, phi) ? widen_type(widener, LLVMTypeOf(phi)) : LLVMTypeOf(phi);
        g_hash_table_insert(control->phi_variables, phi,
                            new_variables(control, type, piece_count(widener, phi)));
    }
    if (step->mask_source != node || node->index == 0) return;
    Type type = widen_type(widener, ir_int_type(control->builder, 1));
    unsigned count = slot_count(widener, step->mask_by_row);
    Value *variables = control->mask_variables[node->index] = new_variables(control, type, count);
    for (unsigned i = 0; i < count; i++)
        LLVMBuildStore(control->builder, LLVMConstNull(type), variables[i]);
}

/* Emptying a variable readies it for the next iteration, and ends its live range. */
static Value take(Control *control, Value variable, Value (*empty)(Type)) {
    Value value = ir_read(control->builder, variable);
    LLVMBuildStore(control->builder, empty(LLVMTypeOf(value)), variable);
    return value;
}

static void enter(Control *control, const Node *node) {
    Widener *widener = control->widener;
    const Step *step = &control->steps[node->index];
    Value *variables = control->mask_variables[node->index];
    if (variables) {
        Mask mask = control->masks[node->index] = mask_new(widener, step->mask_by_row);
        for (unsigned i = 0; i < slot_count(widener, mask.by_row); i++)
            mask.slots[i] = take(control, variables[i], LLVMConstNull);
    }
    widener->mask = control->masks[step->mask_source->index];
    FOR_EACH_PHI(phi, node->block) {
        Value *pieces = widen_define(widener, phi);
        variables = g_hash_table_lookup(control->phi_variables, phi);
        for (unsigned i = 0; i < piece_count(widener, phi); i++)
            pieces[i] = take(control, variables[i], LLVMGetUndef);
    }
    if (!step->skip_to) return;
    Block body = ir_new_block(control->builder, "on");
    Value is_empty = LLVMBuildNot(control->builder, mask_any(widener, widener->mask), "");
    Value test =
        LLVMBuildCondBr(control->builder, is_empty, control->blocks[step->skip_to->index], body);
    if (node_is_unlikely(node)) ir_mark_unlikely_false(test);
    LLVMPositionBuilderAtEnd(control->builder, body);
}

/* A vector is written for all lanes of the block, not only those of the edge. The others will
 * either write it again on their own edge or never come to the phi, and the edge's mask is often
 * not needed for anything else. */
static void write_phi(Control *control, Value phi, Value incoming, Mask edge, bool must_blend) {
    Widener *widener = control->widener;
    Value *variables = g_hash_table_lookup(control->phi_variables, phi);
    bool varies = is_varying(widener, phi);
    Mask mask = varies ? widener->mask : edge;
    for (unsigned i = 0; i < piece_count(widener, phi); i++) {
        Value value =
            varies ? widen_vector(widener, incoming, i) : widen_base(widener, incoming, i);
        if (must_blend && mask.slots) {
            Value taken = varies ? mask_slot(widener, mask, widen_shape(widener, phi)->by_row, i)
                                 : mask_any(widener, mask);
            value = joined_select(control->builder, taken, value,
                                  ir_read(control->builder, variables[i]));
        }
        LLVMBuildStore(control->builder, value, variables[i]);
    }
}

static void take_edge(Control *control, const Node *from, const Node *to, Mask mask,
                      bool may_be_empty) {
    Widener *widener = control->widener;
    bool must_blend = widener->shapes->divergence[to->index].is_join ||
                      (may_be_empty && to->predecessor_count > 1);
    FOR_EACH_PHI(phi, to->block) {
        Value incoming = ir_incoming(phi, from->block);
        if (!LLVMIsUndef(incoming)) write_phi(control, phi, incoming, mask, must_blend);
    }
    Value *variables = control->mask_variables[to->index];
    bool by_row = control->steps[to->index].mask_by_row;
    for (unsigned i = 0; variables && i < slot_count(widener, by_row); i++) {
        Value arrived = LLVMBuildOr(control->builder, mask_vector(widener, mask, by_row, i),
                                    ir_read(control->builder, variables[i]), "");
        LLVMBuildStore(control->builder, arrived, variables[i]);
    }
}

static void go_to(Control *control, const Node *node) {
    if (node)
        LLVMBuildBr(control->builder, control->blocks[node->index]);
    else
        LLVMBuildRet(control->builder, LLVMConstAllOnes(ir_int_type(control->builder, 1)));
}

static void branch_uniformly(Control *control, const Node *node, Value branch) {
    Widener *widener = control->widener;
    Block sides[2] = {ir_new_block(control->builder, "yes"), ir_new_block(control->builder, "no")};
    Value copy = LLVMBuildCondBr(control->builder, widen_base(widener, LLVMGetCondition(branch), 0),
                                 sides[0], sides[1]);
    unsigned weights = ir_metadata_kind(branch, "prof");
    LLVMSetMetadata(copy, weights, LLVMGetMetadata(branch, weights));
    for (unsigned s = 0; s < 2; s++) {
        LLVMPositionBuilderAtEnd(control->builder, sides[s]);
        take_edge(control, node, node->successors[s], widener->mask, false);
        go_to(control, control->steps[node->index].next[s]);
    }
}

static void leave(Control *control, const Node *node) {
    Widener *widener = control->widener;
    const Step *step = &control->steps[node->index];
    Value branch = LLVMGetBasicBlockTerminator(node->block);
    if (step->next[1]) {
        branch_uniformly(control, node, branch);
        return;
    }
    bool diverges = node->successor_count == 2;
    for (unsigned s = 0; s < node->successor_count; s++) {
        Mask mask = diverges ? mask_where(widener, widener->mask, LLVMGetCondition(branch), s == 0)
                             : widener->mask;
        take_edge(control, node, node->successors[s], mask, diverges || step->may_be_empty);
    }
    go_to(control, step->next[0]);
}

static Mask active_lanes(Widener *widener) {
    Builder *builder = widener->builder;
    unsigned lanes = widener->pack.lanes;
    Value active = ir_splat(builder, LLVMGetParam(widener->function, PARAMETER_ACTIVE), lanes);
    Mask mask = mask_new(widener, false);
    for (unsigned part = 0; part < widener->pack.parts; part++) {
        Value numbers[MAX_LANES];
        for (unsigned lane = 0; lane < lanes; lane++)
            numbers[lane] = ir_i32(builder, part * lanes + lane);
        mask.slots[part] =
            LLVMBuildICmp(builder, LLVMIntSLT, LLVMConstVector(numbers, lanes), active, "");
    }
    return mask;
}

static void start(Control *control, bool is_partial) {
    Widener *widener = control->widener;
    Builder *builder = control->builder;
    const Flow *flow = widener->shapes->flow;
    for (unsigned i = 0; i < flow->count; i++) {
        control->blocks[i] = ir_new_block(builder, "block");
        declare_variables(control, flow->nodes[i]);
    }
    if (is_partial) control->masks[0] = active_lanes(widener);
    widen_parameters(widener);
    Value assumptions_hold = widen_assumptions(widener);
    if (!assumptions_hold) {
        go_to(control, flow->nodes[0]);
        return;
    }
    Block refuse = ir_new_block(builder, "refuse");
    ir_mark_unlikely_false(LLVMBuildCondBr(builder, assumptions_hold, control->blocks[0], refuse));
    LLVMPositionBuilderAtEnd(builder, refuse);
    LLVMBuildRet(builder, LLVMConstNull(LLVMTypeOf(assumptions_hold)));
}

Value widen_region(Shapes *shapes, const char *name, bool is_partial, bool makes_remarks) {
    LLVMModuleRef module = shapes->kernel->module;
    Value function =
        item_function_new(module, name, LLVMInt1TypeInContext(LLVMGetModuleContext(module)));
    g_autoptr(Builder) builder = ir_builder_at_end(LLVMGetFirstBasicBlock(function));
    g_autoptr(GHashTable) forms = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) phi_variables = g_hash_table_new(NULL, NULL);
    Widener widener = {.kernel = shapes->kernel,
                       .shapes = shapes,
                       .pack = shapes->options.pack,
                       .builder = builder,
                       .function = function,
                       .forms = forms,
                       .makes_remarks = makes_remarks,
                       .pool = shapes->pool};
    unsigned count = shapes->flow->count;
    Control control = {.widener = &widener,
                       .builder = builder,
                       .steps = plan_new(shapes),
                       .blocks = POOL_NEW(widener.pool, Block, count),
                       .masks = POOL_NEW(widener.pool, Mask, count),
                       .mask_variables = POOL_NEW(widener.pool, Value *, count),
                       .phi_variables = phi_variables};
    start(&control, is_partial);
    for (unsigned i = 0; i < count; i++) {
        const Node *node = shapes->flow->nodes[i];
        LLVMPositionBuilderAtEnd(builder, control.blocks[i]);
        enter(&control, node);
        for (Value instruction = ir_first_after_phis(node->block);
             !LLVMIsATerminatorInst(instruction); instruction = LLVMGetNextInstruction(instruction))
            widen_instruction(&widener, instruction);
        leave(&control, node);
    }
    plan_free(shapes, control.steps);
    return function;
}
