/* Builds the entry point: loops over tiles, over the regions of each, and over the packs of each.
 */
#include "abi/launch.h"
#include "compiler/cpu/prepare/prepare.h"

#include <stddef.h>

enum { ENTRY_LAUNCH, ENTRY_FIRST, ENTRY_END, ENTRY_LOCAL_ARGUMENTS, ENTRY_SCRATCH, ENTRY_COUNT };

typedef struct Driver {
    Kernel *kernel;
    Builder *builder;
    Value parameters[PARAMETER_COUNT];
    Value first[3], end[3]; /* The tile, as values of X, Y and Z. */
} Driver;

static bool has_barriers(const Kernel *kernel) { return kernel->regions->len > 1; }

static Value field(const Driver *driver, size_t offset, unsigned axis) {
    return item_launch_field(driver->builder, driver->parameters[PARAMETER_LAUNCH],
                             offset + axis * sizeof(uint64_t), ir_int_type(driver->builder, 64));
}

static Value add(const Driver *driver, Value a, Value b) {
    return LLVMBuildNSWAdd(driver->builder, a, b, "");
}

static Value multiply(const Driver *driver, Value a, Value b) {
    return LLVMBuildNSWMul(driver->builder, a, b, "");
}

static Value minimum(const Driver *driver, Value a, Value b) {
    return LLVMBuildSelect(driver->builder, LLVMBuildICmp(driver->builder, LLVMIntULT, a, b, ""), a,
                           b, "");
}

static Value pad_to(const Driver *driver, Value value, unsigned power_of_two) {
    return LLVMBuildAnd(driver->builder, add(driver, value, ir_int_like(value, power_of_two - 1)),
                        ir_int_like(value, -(int64_t)power_of_two), "");
}

/* Builds no loop where one step is known to be enough. */
static CountedLoop begin_steps(const Driver *driver, Value first, Value end, unsigned step) {
    int64_t from;
    int64_t to;
    if (ir_constant(first, &from) && ir_constant(end, &to) && to - from <= step)
        return (CountedLoop){.index = first};
    return ir_begin_loop(driver->builder, first, end, ir_int_like(first, step));
}

static void end_steps(const Driver *driver, CountedLoop loop) {
    if (loop.head) ir_end_loop(driver->builder, loop);
}

/* Without barriers only the running pack needs item memory. With them the whole group does. */
static void locate_items(Driver *driver, Pack pack) {
    Builder *builder = driver->builder;
    Value *parameters = driver->parameters;
    if (has_barriers(driver->kernel)) {
        Value row = add(driver, multiply(driver, parameters[PARAMETER_Z], driver->end[1]),
                        parameters[PARAMETER_Y]);
        parameters[PARAMETER_ITEM] =
            add(driver, multiply(driver, row, parameters[PARAMETER_ITEM_PITCH]),
                parameters[PARAMETER_X]);
    } else {
        parameters[PARAMETER_ITEM] = ir_i32(builder, 0);
        parameters[PARAMETER_ITEM_PITCH] = ir_i32(builder, pack_width(pack));
        parameters[PARAMETER_ITEM_COUNT] = ir_i32(builder, pack_width(pack) * pack.rows);
    }
    Value count =
        LLVMBuildZExt(builder, parameters[PARAMETER_ITEM_COUNT], ir_int_type(builder, 64), "");
    parameters[PARAMETER_ITEM_MEMORY_END] =
        ir_byte_offset(builder, parameters[PARAMETER_ITEM_MEMORY],
                       multiply(driver, count, ir_i64(builder, driver->kernel->item_bytes)));
}

/* Beside much code a call costs nothing, while LLVM would hoist more out of the driver's loops than
 * registers hold, in time that grows with the square of the code. */
static bool is_worth_inlining(const Kernel *kernel, Value function) {
    enum { MAX_INLINED_REGIONS = 48, MAX_INLINED_INSTRUCTIONS = 2500 };
    return kernel->regions->len <= MAX_INLINED_REGIONS &&
           ir_instruction_count(function) <= MAX_INLINED_INSTRUCTIONS;
}

static Value run_pack(Driver *driver, Value function, Pack pack, Value x, Value y) {
    driver->parameters[PARAMETER_X] = x;
    driver->parameters[PARAMETER_Y] = y;
    driver->parameters[PARAMETER_ACTIVE] = LLVMBuildSub(driver->builder, driver->end[0], x, "");
    locate_items(driver, pack);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    if (driver->kernel->subprogram || is_worth_inlining(driver->kernel, function))
        ir_mark_for_inlining(function);
    return ir_call(driver->builder, function, driver->parameters, PARAMETER_COUNT);
}

static void run_narrowly(Driver *driver, const Region *region, const Value first[2],
                         const Value end[2]) {
    Pack pack = {region->pack.lanes, 1, 1};
    CountedLoop y = begin_steps(driver, first[1], end[1], 1);
    CountedLoop x = begin_steps(driver, first[0], end[0], pack.lanes);
    run_pack(driver, region->narrow, pack, x.index, y.index);
    end_steps(driver, x);
    end_steps(driver, y);
}

static void run_wide_or_fall_back(Driver *driver, const Region *region, const Value first[2]) {
    Builder *builder = driver->builder;
    unsigned size[2] = {pack_width(region->pack), region->pack.rows};
    Value past[2];
    Value is_whole = LLVMConstAllOnes(ir_int_type(builder, 1));
    for (unsigned axis = 0; axis < 2; axis++) {
        past[axis] = add(driver, first[axis], ir_i32(builder, size[axis]));
        uint64_t extent = driver->kernel->extent[axis];
        if (size[axis] > 1 && (!extent || extent % size[axis]) && (axis || !region->wide_is_masked))
            is_whole = LLVMBuildAnd(
                builder, LLVMBuildICmp(builder, LLVMIntULE, past[axis], driver->end[axis], ""),
                is_whole, "");
    }
    Block fall_back = ir_begin_likely(builder, is_whole);
    Block done = ir_new_block(builder, "packed");
    ir_mark_unlikely_false(
        LLVMBuildCondBr(builder, run_pack(driver, region->wide, region->pack, first[0], first[1]),
                        done, fall_back));
    LLVMPositionBuilderAtEnd(builder, fall_back);
    run_narrowly(driver, region, first,
                 (Value[]){minimum(driver, past[0], driver->end[0]),
                           minimum(driver, past[1], driver->end[1])});
    ir_continue_in(builder, done);
}

static void run_region(Driver *driver, const Region *region) {
    CountedLoop z = begin_steps(driver, driver->first[2], driver->end[2], 1);
    driver->parameters[PARAMETER_Z] = z.index;
    if (region->wide) {
        CountedLoop y = begin_steps(driver, driver->first[1], driver->end[1], region->pack.rows);
        CountedLoop x =
            begin_steps(driver, driver->first[0], driver->end[0], pack_width(region->pack));
        if (region->narrow)
            run_wide_or_fall_back(driver, region, (Value[]){x.index, y.index});
        else
            run_pack(driver, region->wide, region->pack, x.index, y.index);
        end_steps(driver, x);
        end_steps(driver, y);
    } else {
        run_narrowly(driver, region, driver->first, driver->end);
    }
    end_steps(driver, z);
}

/* Always goes on with the first region that has work. */
static void run_regions(Driver *driver) {
    Builder *builder = driver->builder;
    const Kernel *kernel = driver->kernel;
    unsigned count = kernel->regions->len;
    Value before = driver->parameters[PARAMETER_SHARED_BEFORE];
    Value after = driver->parameters[PARAMETER_SHARED_AFTER];
    Value size = ir_i64(builder, kernel->shared_bytes);
    Value idle = LLVMConstNull(ir_int_type(builder, 8));
    g_autofree Block *checks = g_new(Block, count + 1);
    for (unsigned i = 1; i <= count; i++) checks[i] = ir_new_block(builder, "schedule");
    LLVMBuildMemSet(builder, after, idle, size, 1);
    for (unsigned i = 0; i < count; i++) {
        if (i > 0) {
            Value flag = ir_byte_offset(builder, after, ir_i64(builder, i));
            Block run = ir_new_block(builder, "region");
            LLVMBuildCondBr(builder,
                            LLVMBuildIsNotNull(
                                builder, LLVMBuildLoad2(builder, LLVMTypeOf(idle), flag, ""), ""),
                            run, checks[i + 1]);
            LLVMPositionBuilderAtEnd(builder, run);
            LLVMBuildStore(builder, idle, flag);
            LLVMBuildMemCpy(builder, before, 1, after, 1, size);
        }
        run_region(driver, kernel_region(kernel, i));
        LLVMBuildBr(builder, checks[kernel_region(kernel, i)->lowest_successor]);
        LLVMPositionBuilderAtEnd(builder, checks[i + 1]);
    }
}

static void find_bounds(Driver *driver, unsigned axis, Value tile) {
    Builder *builder = driver->builder;
    const Kernel *kernel = driver->kernel;
    Type word = ir_int_type(builder, 32);
    Value full = field(driver, offsetof(LaunchBlock, tile_size), axis);
    Value origin = multiply(driver, tile, full);
    Value left =
        LLVMBuildSub(builder, field(driver, offsetof(LaunchBlock, global_size), axis), origin, "");
    Value size = LLVMBuildTrunc(builder, minimum(driver, full, left), word, "");
    bool crosses_groups = kernel->layout == LAYOUT_ACROSS_GROUPS;
    uint64_t known = crosses_groups ? 0 : work_items_known_size(kernel, axis);
    if (known) size = ir_i32(builder, known);
    driver->parameters[PARAMETER_GROUP + axis] = tile;
    driver->parameters[PARAMETER_SIZE + axis] = size;
    bool is_flat = work_items_known_global_size(kernel, axis) == 1;
    unsigned loop = code_axis(kernel->lane_axis, axis);
    driver->first[loop] =
        crosses_groups && !is_flat ? LLVMBuildTrunc(builder, origin, word, "") : ir_i32(builder, 0);
    driver->end[loop] = is_flat ? ir_i32(builder, 1) : add(driver, driver->first[loop], size);
}

static void run_tile(Driver *driver, const Value tile[3]) {
    Builder *builder = driver->builder;
    const Kernel *kernel = driver->kernel;
    for (unsigned axis = 0; axis < 3; axis++) find_bounds(driver, axis, tile[axis]);
    for (unsigned axis = 1; kernel->layout == LAYOUT_LINEAR && axis < 3; axis++) {
        driver->end[0] = multiply(driver, driver->end[0], driver->end[axis]);
        driver->end[axis] = ir_i32(builder, 1);
    }
    if (!has_barriers(kernel)) {
        run_region(driver, kernel_region(kernel, 0));
        return;
    }
    /* The extra lanes keep the arrays of a power-of-two group from sharing cache sets. */
    Value pitch = pad_to(driver, driver->end[0], kernel->lanes);
    Value items = multiply(driver, pitch, multiply(driver, driver->end[1], driver->end[2]));
    driver->parameters[PARAMETER_ITEM_PITCH] = pitch;
    driver->parameters[PARAMETER_ITEM_COUNT] =
        add(driver, pad_to(driver, items, MAX_LANES), ir_i32(builder, MAX_LANES));
    run_regions(driver);
}

static void run_tiles(Driver *driver) {
    Builder *builder = driver->builder;
    Value entry = driver->kernel->driver;
    Value counts[3];
    Value variables[3];
    Value rest = LLVMGetParam(entry, ENTRY_FIRST);
    for (unsigned axis = 0; axis < 3; axis++) {
        counts[axis] = field(driver, offsetof(LaunchBlock, tile_count), axis);
        variables[axis] = ir_variable(builder, LLVMTypeOf(rest));
        LLVMBuildStore(builder, axis < 2 ? LLVMBuildURem(builder, rest, counts[axis], "") : rest,
                       variables[axis]);
        rest = LLVMBuildUDiv(builder, rest, counts[axis], "");
    }
    CountedLoop loop = ir_begin_loop(builder, LLVMGetParam(entry, ENTRY_FIRST),
                                     LLVMGetParam(entry, ENTRY_END), ir_i64(builder, 1));
    Value tile[3];
    Value carry = ir_i64(builder, 1);
    for (unsigned axis = 0; axis < 3; axis++) {
        tile[axis] = ir_read(builder, variables[axis]);
        Value next = add(driver, tile[axis], carry);
        Value wraps = LLVMBuildICmp(builder, LLVMIntEQ, next, counts[axis], "");
        LLVMBuildStore(builder, LLVMBuildSelect(builder, wraps, ir_i64(builder, 0), next, ""),
                       variables[axis]);
        carry = LLVMBuildZExt(builder, wraps, LLVMTypeOf(carry), "");
    }
    run_tile(driver, tile);
    ir_end_loop(builder, loop);
}

/* Lets LLVM read arguments ahead of the loops. */
static void promise(Builder *builder, Value load, const char *property, uint64_t amount) {
    LLVMMetadataRef number = LLVMValueAsMetadata(ir_i64(builder, amount));
    ir_set_metadata(load, property,
                    LLVMMDNodeInContext2(LLVMGetBuilderContext(builder), &number, 1));
}

static void pass_memory(Driver *driver) {
    Builder *builder = driver->builder;
    const Kernel *kernel = driver->kernel;
    Value *parameters = driver->parameters;
    Value scratch = LLVMGetParam(kernel->driver, ENTRY_SCRATCH);
    Type local = ir_pointer_type(builder, SPACE_LOCAL);
    parameters[PARAMETER_LAUNCH] = LLVMGetParam(kernel->driver, ENTRY_LAUNCH);
    parameters[PARAMETER_ARGUMENTS] =
        item_launch_field(builder, parameters[PARAMETER_LAUNCH], offsetof(LaunchBlock, arguments),
                          ir_pointer_type(builder, SPACE_CONSTANT));
    promise(builder, parameters[PARAMETER_ARGUMENTS], "dereferenceable",
            kernel->info->argument_block_size);
    promise(builder, parameters[PARAMETER_ARGUMENTS], "align", ARGUMENT_ALIGNMENT);
    parameters[PARAMETER_LOCAL_ARGUMENTS] = LLVMBuildPointerCast(
        builder, LLVMGetParam(kernel->driver, ENTRY_LOCAL_ARGUMENTS), local, "");
    parameters[PARAMETER_LOCAL_VARIABLES] = LLVMBuildPointerCast(builder, scratch, local, "");
    parameters[PARAMETER_ITEM_MEMORY] =
        ir_byte_offset(builder, scratch, ir_i64(builder, kernel->local_bytes));
    Type shared = LLVMArrayType2(ir_int_type(builder, 8), kernel->shared_bytes);
    parameters[PARAMETER_SHARED_BEFORE] = ir_variable(builder, shared);
    parameters[PARAMETER_SHARED_AFTER] = ir_variable(builder, shared);
}

static void describe_code(Kernel *kernel) {
    Pack largest = {1, 1, 1};
    for (unsigned i = 0; i < kernel->regions->len; i++) {
        Pack pack = kernel_region(kernel, i)->pack;
        if (pack_width(pack) * pack.rows > pack_width(largest) * largest.rows) largest = pack;
    }
    CodeInfo *code = &kernel->code;
    code->lanes = largest.lanes;
    code->parts = largest.parts;
    code->rows = largest.rows;
    code->lane_axis = kernel->lane_axis;
    code->crosses_groups = kernel->layout == LAYOUT_ACROSS_GROUPS;
    code->scratch_fixed = kernel->local_bytes;
    if (has_barriers(kernel))
        code->scratch_per_item = kernel->item_bytes;
    else
        code->scratch_fixed += kernel->item_bytes * pack_width(largest) * largest.rows;
}

void driver_build(Kernel *kernel) {
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    Type pointer = LLVMPointerTypeInContext(context, 0);
    Type index = LLVMInt64TypeInContext(context);
    Type types[ENTRY_COUNT] = {pointer, index, index, pointer, pointer};
    kernel->driver = LLVMAddFunction(
        kernel->module, KERNEL_ENTRY_SYMBOL,
        LLVMFunctionType(LLVMVoidTypeInContext(context), types, ENTRY_COUNT, false));
    ir_add_attribute(kernel->driver, LLVMAttributeFunctionIndex, "nounwind", 0);
    ir_add_attribute(kernel->driver, ENTRY_LAUNCH + 1, "dereferenceable", sizeof(LaunchBlock));
    ir_add_attribute(kernel->driver, ENTRY_LAUNCH + 1, "align", _Alignof(LaunchBlock));
    g_autoptr(Builder) builder =
        ir_builder_at_end(LLVMAppendBasicBlockInContext(context, kernel->driver, "entry"));
    describe_code(kernel);
    /* Rows are padded to the lanes that the runtime is told of. */
    if (kernel->code.lanes == 1) kernel->lanes = 1;
    Driver driver = {.kernel = kernel, .builder = builder};
    pass_memory(&driver);
    run_tiles(&driver);
    LLVMBuildRetVoid(builder);
    for (unsigned i = 0; i < kernel->regions->len; i++)
        LLVMSetLinkage(kernel_region(kernel, i)->scalar, LLVMInternalLinkage);
}
