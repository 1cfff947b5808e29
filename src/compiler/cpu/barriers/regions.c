/* Copies each region of the item function into a function of its own. */
#include "compiler/cpu/barriers/barriers.h"
#include "compiler/ir/passes.h"
#include "compiler/lower/checks.h"
#include "compiler/shim.h"

enum { POSITION_FINISHED = 0 };

typedef struct Copier {
    const Barriers *barriers;
    Region *region;
    Builder *builder;
    GHashTable *copies; /* Of parameters, blocks and instructions. */
    /* A value from before the barrier may be computed again by a loop, so it needs a variable. */
    GHashTable *variables;
    GHashTable *slot_of_access;
} Copier;

static Value parameter(const Copier *copier, Parameter index) {
    return LLVMGetParam(copier->region->scalar, index);
}

static Value slot_address(Copier *copier, const Slot *slot, Parameter shared_memory) {
    Builder *builder = copier->builder;
    if (slot->is_shared)
        return ir_byte_offset(builder, parameter(copier, shared_memory),
                              ir_i64(builder, slot->offset));
    Value item =
        LLVMBuildZExt(builder, parameter(copier, PARAMETER_ITEM), ir_int_type(builder, 64), "");
    return LLVMBuildInBoundsGEP2(builder, slot->type,
                                 item_memory_array(builder, copier->region->scalar, slot->offset),
                                 &item, 1, "");
}

static Value note_access(Copier *copier, Value access, const Slot *slot) {
    LLVMSetAlignment(access, 1);
    alias_scopes_mark_own(access);
    g_hash_table_insert(copier->slot_of_access, access, slot->is_taken);
    return access;
}

static Value load_slot(Copier *copier, const Slot *slot, Type type) {
    Value address = slot_address(copier, slot, PARAMETER_SHARED_BEFORE);
    Value value =
        note_access(copier, LLVMBuildLoad2(copier->builder, slot->type, address, ""), slot);
    return type == slot->type ? value : LLVMBuildIsNotNull(copier->builder, value, "");
}

static void store_slot(Copier *copier, const Slot *slot, Value value) {
    if (LLVMTypeOf(value) != slot->type)
        value = LLVMBuildSExt(copier->builder, value, slot->type, "");
    note_access(
        copier,
        LLVMBuildStore(copier->builder, value, slot_address(copier, slot, PARAMETER_SHARED_AFTER)),
        slot);
}

static Value current(Copier *copier, Value value) {
    Value variable = g_hash_table_lookup(copier->variables, value);
    if (variable) return ir_read(copier->builder, variable);
    return ir_mapped(copier->copies, value);
}

static Value copy_instruction(Copier *copier, Value instruction) {
    unsigned count = ir_input_count(instruction);
    g_autofree Value *inputs = g_new(Value, count);
    for (unsigned i = 0; i < count; i++)
        inputs[i] = current(copier, LLVMGetOperand(instruction, i));
    return ir_copy(copier->builder, instruction, inputs);
}

static void define(Copier *copier, Value value, Value copy) {
    g_hash_table_insert(copier->copies, value, copy);
    Value variable = g_hash_table_lookup(copier->variables, value);
    if (variable) LLVMBuildStore(copier->builder, copy, variable);
}

static void restore(Copier *copier, Value value) {
    if (!LLVMIsAInstruction(value) || g_hash_table_contains(copier->variables, value)) return;
    const Slot *slot = g_hash_table_lookup(copier->barriers->slot_of_value, value);
    for (unsigned i = 0; !slot && i < ir_input_count(value); i++)
        restore(copier, LLVMGetOperand(value, i));
    Value restored =
        slot ? load_slot(copier, slot, LLVMTypeOf(value)) : copy_instruction(copier, value);
    g_hash_table_insert(copier->variables, value, ir_variable(copier->builder, LLVMTypeOf(value)));
    define(copier, value, restored);
}

static void leave(Copier *copier, unsigned position) {
    if (copier->barriers->tracks_items)
        store_slot(copier, &copier->barriers->position, ir_i32(copier->builder, position));
    LLVMBuildRetVoid(copier->builder);
}

static void stop_at_barrier(Copier *copier, const Node *after) {
    const Barriers *barriers = copier->barriers;
    Builder *builder = copier->builder;
    unsigned next = 1;
    while (barriers->resumes[next].node != after) next++;
    const GPtrArray *kept = barriers->resumes[next].kept;
    for (unsigned i = 0; i < kept->len; i++)
        store_slot(copier, g_hash_table_lookup(barriers->slot_of_value, kept->pdata[i]),
                   current(copier, kept->pdata[i]));
    Value has_work =
        ir_byte_offset(builder, parameter(copier, PARAMETER_SHARED_AFTER), ir_i64(builder, next));
    alias_scopes_mark_own(
        LLVMBuildStore(builder, LLVMConstInt(ir_int_type(builder, 8), 1, false), has_work));
    copier->region->lowest_successor = MIN(copier->region->lowest_successor, next);
    leave(copier, next);
}

static Block copy_of_block(const Copier *copier, Block block) {
    Value copy = g_hash_table_lookup(copier->copies, LLVMBasicBlockAsValue(block));
    return copy ? LLVMValueAsBasicBlock(copy) : NULL;
}

static void create_blocks(Copier *copier, const Node *first) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, copier->barriers->shapes->flow->nodes[first->index]);
    while (stack->len) {
        const Node *node = g_ptr_array_steal_index(stack, stack->len - 1);
        if (copy_of_block(copier, node->block)) continue;
        g_hash_table_insert(copier->copies, LLVMBasicBlockAsValue(node->block),
                            LLVMBasicBlockAsValue(ir_new_block(copier->builder, "block")));
        for (unsigned s = 0; !node_ends_in_barrier(node) && s < node->successor_count; s++)
            g_ptr_array_add(stack, node->successors[s]);
    }
}

static void copy_block(Copier *copier, const Node *node) {
    LLVMPositionBuilderAtEnd(copier->builder, copy_of_block(copier, node->block));
    FOR_EACH_PHI(phi, node->block) {
        g_hash_table_insert(copier->copies, phi,
                            LLVMBuildPhi(copier->builder, LLVMTypeOf(phi), ""));
    }
    FOR_EACH_INSTRUCTION(instruction, node->block) {
        if (ir_calls(instruction, BARRIER)) {
            stop_at_barrier(copier, node->successors[0]);
            return;
        }
        if (ir_opcode(instruction) == LLVMRet)
            leave(copier, POSITION_FINISHED);
        else if (LLVMIsAPHINode(instruction))
            define(copier, instruction, g_hash_table_lookup(copier->copies, instruction));
        else
            define(copier, instruction, copy_instruction(copier, instruction));
    }
}

static void connect_phis(Copier *copier, const Node *node) {
    FOR_EACH_PHI(phi, node->block) {
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            Block from = copy_of_block(copier, LLVMGetIncomingBlock(phi, i));
            if (!from) continue;
            LLVMPositionBuilderBefore(copier->builder, LLVMGetBasicBlockTerminator(from));
            Value value = current(copier, LLVMGetIncomingValue(phi, i));
            LLVMAddIncoming(g_hash_table_lookup(copier->copies, phi), &value, &from, 1);
        }
    }
}

/* In a sound kernel the whole group waits at each barrier, which checked mode insists on. */
static void skip_unless(Copier *copier, Value waits_here, const Resume *resume) {
    Builder *builder = copier->builder;
    if (copier->barriers->kernel->facts->flags & FACT_CHECKED) {
        Value jump = LLVMGetBasicBlockTerminator(resume->node->dominator->block);
        check_arrival(builder, waits_here, LLVMGetPreviousInstruction(jump));
        return;
    }
    Block goes_on = ir_begin_if(builder, LLVMBuildNot(builder, waits_here, ""));
    LLVMBuildRetVoid(builder);
    LLVMPositionBuilderAtEnd(builder, goes_on);
}

static void enter(Copier *copier, unsigned index) {
    const Barriers *barriers = copier->barriers;
    const Resume *resume = &barriers->resumes[index];
    Builder *builder = copier->builder;
    for (Parameter i = 0; i < PARAMETER_COUNT; i++)
        g_hash_table_insert(copier->copies, LLVMGetParam(barriers->kernel->item, i),
                            parameter(copier, i));
    if (barriers->tracks_items && index > 0) {
        Value position = load_slot(copier, &barriers->position, barriers->position.type);
        skip_unless(copier, LLVMBuildICmp(builder, LLVMIntEQ, position, ir_i32(builder, index), ""),
                    resume);
    }
    for (unsigned i = 0; i < resume->live->len; i++) restore(copier, resume->live->pdata[i]);
    create_blocks(copier, resume->node);
    LLVMBuildBr(builder, copy_of_block(copier, resume->node->block));
}

static void drop_idle_stores(const Copier *copier) {
    FOR_EACH_IN_FUNCTION(store, copier->region->scalar) {
        if (ir_opcode(store) != LLVMStore) continue;
        void *slot = g_hash_table_lookup(copier->slot_of_access, store);
        Value value = LLVMGetOperand(store, 0);
        if (slot && ir_opcode(value) == LLVMLoad &&
            slot == g_hash_table_lookup(copier->slot_of_access, value))
            LLVMInstructionEraseFromParent(store);
    }
}

static void copy_region(const Barriers *barriers, unsigned index, Region *region) {
    g_autofree char *name = g_strdup_printf("sorrel.region%u", index);
    LLVMModuleRef module = barriers->kernel->module;
    region->scalar =
        item_function_new(module, name, LLVMVoidTypeInContext(LLVMGetModuleContext(module)));
    region->lowest_successor = index + 1;
    g_autoptr(Builder) builder = ir_builder_at_end(LLVMGetFirstBasicBlock(region->scalar));
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) slot_of_access = g_hash_table_new(NULL, NULL);
    Copier copier = {barriers, region, builder, copies, variables, slot_of_access};
    enter(&copier, index);
    const Flow *flow = barriers->shapes->flow;
    for (unsigned i = 0; i < flow->count; i++)
        if (copy_of_block(&copier, flow->nodes[i]->block)) copy_block(&copier, flow->nodes[i]);
    for (unsigned i = 0; i < flow->count; i++)
        if (copy_of_block(&copier, flow->nodes[i]->block)) connect_phis(&copier, flow->nodes[i]);
    passes_run_on(region->scalar, "mem2reg");
    drop_idle_stores(&copier);
    passes_run_on(region->scalar, "early-cse,simplifycfg,adce");
    flow_make_canonical(region->scalar);
}

void regions_cut(Kernel *kernel) {
    Value barrier = LLVMGetNamedFunction(kernel->module, BARRIER);
    if (!barrier || !LLVMGetFirstUse(barrier)) {
        g_array_append_val(kernel->regions, (Region){.scalar = kernel->item});
        return;
    }
    inductions_split(kernel);
    FOR_EACH_USE(use, barrier) shim_split_block(LLVMGetNextInstruction(LLVMGetUser(use)));
    g_autoptr(Barriers) barriers = barriers_new(kernel);
    g_array_set_size(kernel->regions, barriers->count);
    for (unsigned i = 0; i < barriers->count; i++)
        copy_region(barriers, i, kernel_region(kernel, i));
    LLVMDeleteFunction(kernel->item);
    kernel->item = NULL;
}
