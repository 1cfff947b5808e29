/* Deals work-items out to threads in another way, where the plain one would waste much of the GPU.
 *
 * Small work-groups run abreast in one block, so that they fill its warps. If their work-items
 * cooperate, no group spans two warps: a barrier then holds up only the group's own lanes, and each
 * local array gets a slot for each group. Where memory is adjacent along y or z, warps run along
 * that axis. The block becomes one row of threads, from whose numbers the ids are computed. */
#include "abi/rounding.h"
#include "compiler/ptx/kernel.h"

enum { MIN_BLOCKS = 512, BANKS_BYTES = 128 };

#define BLOCK_BARRIER "llvm.nvvm.barrier.cta."

typedef struct Layout {
    unsigned group_size;
    bool cooperates;
    unsigned fast_axis;     /* Of the work-items within a group. */
    unsigned axis, abreast; /* Of the groups within a block. */
} Layout;

/* Sub-group functions and inline PTX see which threads share a warp. */
static bool sees_warps(Value function) {
    FOR_EACH_IN_FUNCTION(call, function) {
        if (ir_opcode(call) != LLVMCall || ir_calls_prefix(call, BLOCK_BARRIER)) continue;
        if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)) ||
            (ir_calls_prefix(call, "llvm.nvvm.") && !ir_is_pure(call)))
            return true;
    }
    return false;
}

/* Volatile accesses count, as old kernels use them in place of barriers within a warp. */
static bool cooperates(const GridKernel *kernel) {
    FOR_EACH_IN_FUNCTION(instruction, kernel->entry) {
        if (ir_calls_prefix(instruction, BLOCK_BARRIER) ||
            (ir_address(instruction) && LLVMGetVolatile(instruction)))
            return true;
    }
    return shared_memory_total(kernel) > 0;
}

static unsigned count_threads(const Layout *layout, unsigned abreast) {
    if (!layout->cooperates || abreast == 1) return abreast * layout->group_size;
    unsigned per_warp = WARP_SIZE / layout->group_size;
    return abreast / per_warp * WARP_SIZE + abreast % per_warp * layout->group_size;
}

/* The lanes that a row of groups takes. A multiprocessor holds no more blocks of one warp than of
 * two. */
static uint64_t count_lanes(const Layout *layout, uint64_t groups, unsigned abreast) {
    return divide_up(groups, abreast) *
           MAX(round_up(count_threads(layout, abreast), WARP_SIZE), 2 * WARP_SIZE);
}

static unsigned choose_abreast(const GridKernel *kernel, const Layout *layout) {
    uint64_t groups = kernel->blocks[layout->axis];
    if (groups > grid_limit(layout->axis) || (layout->cooperates && layout->group_size > WARP_SIZE))
        return 1;
    uint64_t most = MIN(kernel->blocks[0] * kernel->blocks[1] * kernel->blocks[2] / MIN_BLOCKS,
                        MAX_SHARED_BYTES / (shared_memory_total(kernel) + BANKS_BYTES));
    unsigned best = 1;
    uint64_t to_beat = count_lanes(layout, groups, 1) * 9 / 10;
    for (unsigned abreast = 2;
         abreast <= most && count_threads(layout, abreast) <= SMALL_BLOCK_SIZE; abreast++) {
        uint64_t lanes = count_lanes(layout, groups, abreast);
        if (lanes >= to_beat) continue;
        best = abreast;
        to_beat = lanes + lanes / 32; /* Fewer blocks are worth a few idle lanes. */
    }
    return best;
}

static Layout choose_layout(const GridKernel *kernel) {
    const uint64_t *local = kernel->facts->local_size;
    Layout layout = {local[0] * local[1] * local[2], cooperates(kernel), .abreast = 1};
    unsigned best_axis = strides_best_axis(kernel);
    if (!layout.cooperates && local[best_axis] > 1) layout.fast_axis = best_axis;
    for (unsigned i = 0; i < 3 && layout.abreast == 1; i++) {
        layout.axis = (best_axis + i) % 3;
        layout.abreast = choose_abreast(kernel, &layout);
    }
    return layout;
}

/* Where a thread stands in its block. */
typedef struct Position {
    Value slot, item; /* The group, and the work-item in it. */
    Value is_needed;
    Value peers; /* The group's lanes, if it cooperates. */
} Position;

static Position locate_thread(Builder *builder, const Layout *layout) {
    Value thread = grid_read_register(builder, "tid", 0, count_threads(layout, layout->abreast));
    Value size = ir_i32(builder, layout->group_size);
    if (!layout->cooperates)
        return (Position){LLVMBuildUDiv(builder, thread, size, ""),
                          LLVMBuildURem(builder, thread, size, ""),
                          LLVMConstAllOnes(ir_int_type(builder, 1)), NULL};
    Value per_warp = ir_i32(builder, WARP_SIZE / layout->group_size);
    Value warp = LLVMBuildUDiv(builder, thread, ir_i32(builder, WARP_SIZE), "");
    Value lane = LLVMBuildURem(builder, thread, ir_i32(builder, WARP_SIZE), "");
    Value place = LLVMBuildUDiv(builder, lane, size, "");
    Value first_lanes = ir_i32(builder, (int32_t)(UINT32_MAX >> (WARP_SIZE - layout->group_size)));
    return (Position){
        LLVMBuildAdd(builder, LLVMBuildMul(builder, warp, per_warp, ""), place, ""),
        LLVMBuildURem(builder, lane, size, ""),
        LLVMBuildICmp(builder, LLVMIntULT, place, per_warp, ""),
        LLVMBuildShl(builder, first_lanes, LLVMBuildMul(builder, place, size, ""), "")};
}

static void split_item(Builder *builder, const GridKernel *kernel, const Layout *layout, Value item,
                       Value ids[3]) {
    for (unsigned i = 0; i < 3; i++) {
        unsigned axis = code_axis(layout->fast_axis, i);
        Value size = ir_i32(builder, (int64_t)kernel->facts->local_size[axis]);
        ids[axis] = LLVMBuildURem(builder, item, size, "");
        item = LLVMBuildUDiv(builder, item, size, "");
    }
}

/* The slots of a warp start in different banks. */
static Value slot_of_array(Builder *builder, const GridKernel *kernel, const Layout *layout,
                           Value array, Value slot) {
    Value slots = array, stride;
    if (LLVMIsDeclaration(array)) {
        stride =
            entry_read_field(builder, kernel, offsetof(GridBlock, shared_size), LLVMTypeOf(slot));
    } else {
        uint64_t skew =
            round_up(layout->group_size * sizeof(float), MAX(LLVMGetAlignment(array), 1));
        uint64_t bytes = round_up(shared_memory_size(kernel, array), BANKS_BYTES) + skew;
        slots = shared_memory_add_array(array, bytes * layout->abreast);
        stride = ir_i32(builder, (int64_t)bytes);
    }
    Value offset = LLVMBuildNUWMul(builder, slot, stride, "");
    return ir_byte_offset(builder, slots,
                          LLVMBuildZExt(builder, offset, ir_int_type(builder, 64), ""));
}

static void give_out_slots(Builder *builder, const GridKernel *kernel, const Layout *layout,
                           Value slot) {
    g_autoptr(GPtrArray) arrays = shared_memory_arrays(kernel->module);
    for (unsigned i = 0; i < arrays->len; i++) {
        Value array = arrays->pdata[i];
        globals_replace(array, slot_of_array(builder, kernel, layout, array, slot));
    }
}

static void rewrite_body(Value first, const Layout *layout, const Value ids[3], Value group,
                         Value peers) {
    FOR_EACH(Value, call, first, ir_next_in_function) {
        if (ir_calls_prefix(call, BLOCK_BARRIER)) {
            g_autoptr(Builder) builder = ir_builder_before(call);
            ir_replace(call,
                       IR_INTRINSIC(builder, "llvm.nvvm.bar.warp.sync", LLVMTypeOf(call), peers));
        } else if (grid_reads_register(call, "ctaid", layout->axis)) {
            ir_replace(call, group);
        } else {
            unsigned axis = 0;
            while (axis < 3 && !grid_reads_register(call, "tid", axis)) axis++;
            if (axis < 3) ir_replace(call, ids[axis]);
        }
    }
}

static void apply_layout(GridKernel *kernel, const Layout *layout) {
    uint64_t groups = kernel->blocks[layout->axis];
    uint64_t blocks = kernel->blocks[layout->axis] = divide_up(groups, layout->abreast);
    /* Stack variables must stay in the first block. */
    Value first = ir_gather_variables(kernel->entry), ids[3];
    g_autoptr(Builder) builder = ir_builder_before(first);
    Position position = locate_thread(builder, layout);
    split_item(builder, kernel, layout, position.item, ids);
    give_out_slots(builder, kernel, layout, position.slot);
    Value block = grid_read_register(builder, "ctaid", layout->axis, blocks);
    Value group = LLVMBuildNUWAdd(
        builder, LLVMBuildNUWMul(builder, block, ir_i32(builder, layout->abreast), ""),
        position.slot, "");
    if (groups % layout->abreast)
        position.is_needed = LLVMBuildAnd(
            builder, position.is_needed,
            LLVMBuildICmp(builder, LLVMIntULT, group, ir_i32(builder, (int64_t)groups), ""), "");

    Block body = ir_cut_before(builder, first), idle = ir_new_block(builder, "idle");
    LLVMBuildCondBr(builder, position.is_needed, body, idle);
    LLVMPositionBuilderAtEnd(builder, idle);
    LLVMBuildRetVoid(builder);
    rewrite_body(first, layout, ids, group, position.peers);
}

void regroup_items(GridKernel *kernel) {
    if (sees_warps(kernel->entry)) return;
    Layout layout = choose_layout(kernel);
    if (layout.abreast == 1 && layout.fast_axis == 0) return;
    apply_layout(kernel, &layout);
    kernel->code.block_groups[layout.axis] = kernel->code.groups_abreast = layout.abreast;
    kernel->code.block_threads = count_threads(&layout, layout.abreast);
    entry_limit_block_size(kernel);
}
