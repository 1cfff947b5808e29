/* Has one block of threads run several neighbouring work-groups in step.
 *
 * Whatever depends on the group's id along one axis is done once for each group, and so is a local
 * array that such a value is stored in. All the rest is done once: a load that the groups have in
 * common then serves them all, and their own loads are under way together. This needs every branch
 * to be the same for all of them. */
#include "abi/rounding.h"
#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"
#include "compiler/ptx/kernel.h"
#include "compiler/shim.h"

enum {
    MAX_COPIES = 8,
    MAX_INSTRUCTIONS = 4000,
    MAX_LIVE_VALUES = 40,
    MIN_THREADS = 1 << 17, /* Fewer leave too little to switch between on a large GPU. */
};

/* What differs between the groups along one axis. */
typedef struct Spread {
    Value function;
    unsigned axis;
    GHashTable *copies; /* From each value that differs to an array of its copies, once made. */
    GPtrArray *pending;
    bool is_impossible;
    unsigned instructions;
    unsigned shared_loads, own_loads; /* In loops. The latter only from global memory. */
    unsigned narrow_stores;
    unsigned copy_count;
} Spread;

static bool differs(const Spread *spread, Value value) {
    return g_hash_table_contains(spread->copies, value);
}

static void add(Spread *spread, Value value) {
    if (differs(spread, value)) return;
    g_hash_table_insert(spread->copies, value, g_new0(Value, MAX_COPIES));
    g_ptr_array_add(spread->pending, value);
}

static void add_written_array(Value origin, void *data) {
    Spread *spread = data;
    if (LLVMIsAGlobalVariable(origin) && ir_space(origin) == SPACE_LOCAL)
        add(spread, origin);
    else if (ir_space(origin) != SPACE_GLOBAL)
        spread->is_impossible = true;
}

static bool is_group_id(const Spread *spread, Value call) {
    return grid_reads_register(call, "ctaid", spread->axis);
}

static bool is_opaque(Value instruction) {
    if (ir_opcode(instruction) != LLVMCall) return LLVMIsAAllocaInst(instruction);
    return LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) || LLVMIsAMemIntrinsic(instruction);
}

static void find_differences(Spread *spread) {
    FOR_EACH_IN_FUNCTION(instruction, spread->function) {
        spread->is_impossible |= is_opaque(instruction);
        if (is_group_id(spread, instruction) ||
            (ir_address(instruction) && !ir_is_plain_access(instruction)))
            add(spread, instruction);
    }
    while (spread->pending->len) {
        Value value = g_ptr_array_steal_index(spread->pending, spread->pending->len - 1);
        spread->is_impossible |= LLVMIsATerminatorInst(value) != NULL;
        spread->instructions++;
        spread->narrow_stores +=
            ir_opcode(value) == LLVMStore && ir_space(ir_address(value)) == SPACE_GLOBAL &&
            ir_size(ir_module(value), ir_accessed_type(value)) < sizeof(uint32_t);
        if (ir_address(value) && ir_opcode(value) != LLVMLoad)
            address_visit_origins(ir_address(value), add_written_array, spread);
        FOR_EACH_USE(use, value) {
            if (LLVMIsAInstruction(LLVMGetUser(use))) add(spread, LLVMGetUser(use));
        }
    }
}

static uint64_t shared_bytes(const Spread *spread, const GridKernel *kernel, unsigned copies) {
    g_autoptr(GPtrArray) arrays = shared_memory_arrays(kernel->module);
    uint64_t bytes = 0;
    for (unsigned i = 0; i < arrays->len; i++)
        bytes += shared_memory_size(kernel, arrays->pdata[i]) *
                 (differs(spread, arrays->pdata[i]) ? copies : 1);
    return bytes;
}

/* In pairs of registers. The copies of a local array lie a constant apart, so one address serves
 * them all. */
static unsigned room_for_copy(const Spread *spread, Value value) {
    Type type = LLVMTypeOf(value);
    if (!differs(spread, value) ||
        (ir_is(type, LLVMPointerTypeKind) && ir_space(value) == SPACE_LOCAL))
        return 0;
    return divide_up(ir_size(ir_module(value), type), sizeof(uint64_t));
}

/* Also counts the loads in loops. */
static unsigned most_live_values(Spread *spread) {
    g_autoptr(Flow) flow = flow_new(spread->function);
    g_autoptr(GPtrArray) live = flow_live_values(flow);
    unsigned most = 1;
    for (unsigned i = 0; i < flow->count; i++) {
        const GPtrArray *values = live->pdata[i];
        unsigned count = 0;
        for (unsigned j = 0; j < values->len; j++) count += room_for_copy(spread, values->pdata[j]);
        most = MAX(most, count);
        FOR_EACH_INSTRUCTION(load, flow->nodes[i]->block) {
            if (!flow->nodes[i]->loop || ir_opcode(load) != LLVMLoad) continue;
            if (differs(spread, load))
                spread->own_loads += ir_space(ir_address(load)) == SPACE_GLOBAL;
            else
                spread->shared_loads++;
        }
    }
    return most;
}

static unsigned choose_copy_count(Spread *spread, const GridKernel *kernel) {
    const CodeFacts *facts = kernel->facts;
    uint64_t groups = kernel->blocks[spread->axis];
    uint64_t threads = facts->global_size[0] * facts->global_size[1] * facts->global_size[2];
    if (spread->is_impossible || groups > grid_limit(spread->axis)) return 1;
    unsigned live = most_live_values(spread), copies = MAX_COPIES;
    while (copies > 1 &&
           (groups % copies || threads / copies < MIN_THREADS || copies * live > MAX_LIVE_VALUES ||
            copies * spread->instructions > MAX_INSTRUCTIONS ||
            shared_bytes(spread, kernel, copies) > MAX_SHARED_BYTES))
        copies--;
    return copies;
}

static Value *copies_of(const Spread *spread, Value value) {
    return g_hash_table_lookup(spread->copies, value);
}

static void copy_array(const Spread *spread, const GridKernel *kernel, Value array) {
    for (unsigned k = 1; k < spread->copy_count; k++)
        copies_of(spread, array)[k] =
            shared_memory_add_array(array, shared_memory_size(kernel, array));
}

/* The original serves the first group. The copies still have its operands. */
static void copy_instruction(const Spread *spread, Value instruction) {
    g_autoptr(Builder) builder = ir_builder_before(LLVMGetNextInstruction(instruction));
    Value *copies = copies_of(spread, instruction);
    for (unsigned k = 1; k < spread->copy_count; k++)
        LLVMInsertIntoBuilder(builder, copies[k] = LLVMInstructionClone(instruction));
}

static void connect_copies(const Spread *spread, Value instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        const Value *operands = copies_of(spread, LLVMGetOperand(instruction, i));
        for (unsigned k = 1; operands && k < spread->copy_count; k++)
            LLVMSetOperand(copies_of(spread, instruction)[k], i, operands[k]);
    }
}

static void number_groups(const Spread *spread, Value call) {
    g_autoptr(Builder) builder = ir_builder_before(call);
    Value block = ir_copy(builder, call, NULL);
    Value first = LLVMBuildNSWMul(builder, block, ir_int_like(call, spread->copy_count), "");
    for (unsigned k = spread->copy_count; k-- > 0;)
        ir_replace(k ? copies_of(spread, call)[k] : call,
                   LLVMBuildNSWAdd(builder, first, ir_int_like(call, k), ""));
}

static void copy_all(const Spread *spread, GridKernel *kernel) {
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    FOR_EACH_VARIABLE(array, kernel->module) {
        if (differs(spread, array)) copy_array(spread, kernel, array);
    }
    FOR_EACH_IN_FUNCTION(instruction, spread->function) {
        if (!differs(spread, instruction)) continue;
        copy_instruction(spread, instruction);
        g_ptr_array_add(originals, instruction);
    }
    for (unsigned i = 0; i < originals->len; i++) connect_copies(spread, originals->pdata[i]);
    for (unsigned i = 0; i < originals->len; i++)
        if (is_group_id(spread, originals->pdata[i])) number_groups(spread, originals->pdata[i]);
}

static bool coarsen_along(GridKernel *kernel, unsigned axis, bool must_share) {
    g_autoptr(GHashTable) copies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Spread spread = {.function = kernel->entry, .axis = axis, .copies = copies, .pending = pending};
    find_differences(&spread);
    spread.copy_count = choose_copy_count(&spread, kernel);
    if (spread.copy_count == 1 || (must_share && !spread.shared_loads)) return false;
    /* Unrolling keeps such a loop's loads under way too, and with less to hold in the caches. */
    if (spread.own_loads > 2 * spread.shared_loads) return false;
    /* Such stores share sectors, and are slower with those of other groups in between. */
    if (spread.narrow_stores > 1 && !spread.shared_loads) return false;
    copy_all(&spread, kernel);
    kernel->code.block_groups[axis] *= spread.copy_count;
    kernel->code.rows = spread.copy_count;
    return true;
}

/* An axis along which the groups share loads is best, and then the slowest. */
void coarsen_groups(GridKernel *kernel) {
    FOR_EACH_VARIABLE(variable, kernel->module) {
        if (ir_space(variable) == SPACE_LOCAL) shim_expand_constant_users(variable);
    }
    for (int must_share = true; must_share >= 0; must_share--) {
        for (unsigned axis = 3; axis-- > 0;)
            if (coarsen_along(kernel, axis, must_share)) return;
    }
}
