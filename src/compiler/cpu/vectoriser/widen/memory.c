/* Chooses how each load and store is carried out, from the shape of its address. */
#include "abi/launch.h"
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/ir/address.h"

/* No other thread can see local or private memory, so `volatile` there asks nothing more. */
static bool stays_volatile(Value access) {
    unsigned space = ir_space(ir_address(access));
    return LLVMGetVolatile(access) && space != SPACE_LOCAL && space != SPACE_PRIVATE;
}

Value access_finish(const Access *access, Value instruction) {
    alias_scopes_copy(instruction, access->source);
    if (ir_address(instruction)) {
        LLVMSetAlignment(instruction, 1);
        LLVMSetVolatile(instruction, stays_volatile(access->source));
        return instruction;
    }
    /* LLVM splits a gather whose elements may be misaligned, though x86 does not mind. */
    ir_add_attribute(instruction, access->is_store + 1, "align", access->element_bytes);
    return instruction;
}

static Access access_for(Widener *widener, Value source, unsigned slot) {
    Type type = ir_accessed_type(source);
    bool is_group = ir_is_aggregate(type);
    Access access = {
        .widener = widener,
        .builder = widener->builder,
        .source = source,
        .is_store = ir_opcode(source) == LLVMStore,
        .element = is_group ? LLVMGetElementType(type) : type,
        .count = is_group ? ir_member_count(type) : 1,
        .lanes = widener->pack.lanes,
        .mask = mask_slot(widener, widener->mask, widen_shape(widener, source)->by_row, slot),
    };
    access.element_bytes = ir_size(widener->kernel->module, access.element);
    if (!access.is_store) return access;
    Value stored = widen_vector(widener, LLVMGetOperand(source, 0), slot);
    for (unsigned i = 0; i < access.count; i++)
        access.components[i] =
            is_group ? LLVMBuildExtractValue(access.builder, stored, i, "") : stored;
    if (access_is_flat(source)) deinterleave(access.builder, access.components, access.count);
    return access;
}

static Value loaded_value(Access *access) {
    Type type = widen_type(access->widener, LLVMTypeOf(access->source));
    if (!ir_is_aggregate(type)) return access->components[0];
    if (access_is_flat(access->source))
        interleave(access->builder, access->components, access->count);
    Value group = LLVMGetPoison(type);
    for (unsigned i = 0; i < access->count; i++)
        group = LLVMBuildInsertValue(access->builder, group, access->components[i], i, "");
    return group;
}

static void remark_on_lanes(const Access *access, const Shape *address) {
    if (!access->widener->makes_remarks) return;
    g_autofree char *text =
        g_strconcat(access->is_store ? "scatter" : "gather",
                    address->is_guarded ? " if a run-time test of the addresses fails"
                    : address->spread == SPREAD_VARYING ? ""
                                                        : " with a constant stride",
                    NULL);
    remark(access->widener->kernel, access->source, text);
}

/* Some lane of the block is on, and its address is valid. The others are then within the margin of
 * the thread's memory, unless they are in another row. */
static bool is_padded(const Widener *widener, Value pointer) {
    const Shape *address = widen_shape(widener, pointer);
    OffsetRange range = offsets_range(address->offsets, pack_width(widener->pack));
    if (range.greatest - range.least > MEMORY_MARGIN / 2) return false;
    if (address->by_row && widener->mask.by_row) return false;
    return ir_space(pointer) == SPACE_LOCAL ||
           address_linearise(pointer).root ==
               LLVMGetParam(widener->shapes->function, PARAMETER_ITEM_MEMORY);
}

static Value access_slot(Widener *widener, Value source, unsigned slot, bool trust_shape) {
    Value pointer = ir_address(source);
    const Shape *address = widen_shape(widener, pointer);
    Access access = access_for(widener, source, slot);
    access.is_padded = trust_shape && is_padded(widener, pointer);
    if (ir_is(access.element, LLVMVectorTypeKind)) {
        access_joined(&access, slot, trust_shape);
        return access.is_store ? NULL : access.components[0];
    }
    bool is_done = trust_shape &&
                   access_by_windows(&access, widen_base(widener, pointer, slot_row(widener, slot)),
                                     address->offsets + slot % widener->pack.parts * access.lanes);
    if (!is_done && shape_is_scalar(address) && access.count == 1) {
        /* A lone work-item writing its group's result, as a rule. */
        serial_slot(widener, source, slot);
    } else if (!is_done) {
        LaneAddresses addresses = addresses_of(widener, pointer, slot, trust_shape);
        if (address->spread == SPREAD_VARYING && access_by_table(&access, addresses))
            return loaded_value(&access);
        remark_on_lanes(&access, address);
        if (!access_by_neighbours(&access, addresses)) access_by_lanes(&access, addresses);
    }
    return access.is_store ? NULL : loaded_value(&access);
}

static void access_guarded(Widener *widener, Value source) {
    Builder *builder = widener->builder;
    unsigned count = slot_count(widener, widen_shape(widener, source)->by_row);
    Value *vectors = widen_define(widener, source);
    Value *gathered = POOL_NEW(widener->pool, Value, count);
    Fork fork = ir_begin_fork(builder, widen_guard(widener, ir_address(source)));
    for (unsigned slot = 0; slot < count; slot++)
        vectors[slot] = access_slot(widener, source, slot, true);
    ir_fork_rarely(builder, &fork);
    for (unsigned slot = 0; slot < count; slot++)
        gathered[slot] = access_slot(widener, source, slot, false);
    ir_end_fork(builder, &fork);
    for (unsigned slot = 0; ir_opcode(source) == LLVMLoad && slot < count; slot++)
        vectors[slot] = ir_fork_result(builder, &fork, vectors[slot], gathered[slot]);
}

static void access_along_rows(Widener *widener, Value source) {
    Value pointer = ir_address(source);
    const Shape *address = widen_shape(widener, pointer);
    Value *vectors = widen_define(widener, source);
    Pack pack = widener->pack;
    for (unsigned part = 0; part < pack.parts; part++) {
        Access access = access_for(widener, source, part);
        access.count = pack.rows;
        for (unsigned row = 0; access.is_store && row < pack.rows; row++)
            access.components[row] =
                widen_vector(widener, LLVMGetOperand(source, 0), row * pack.parts + part);
        if (address->spread == SPREAD_VARYING ||
            !access_by_windows(&access, widen_base(widener, pointer, 0),
                               address->offsets + part * pack.lanes))
            access_by_lanes(&access, addresses_of(widener, pointer, part, true));
        for (unsigned row = 0; row < pack.rows; row++)
            vectors[row * pack.parts + part] = access.components[row];
    }
}

/* The plan runs this block only if some lane is on, but that may be in another row. */
static void access_uniformly(Widener *widener, Value source) {
    bool by_row = widen_shape(widener, source)->by_row;
    Value *bases = widen_define(widener, source);
    unsigned position = ir_address_position(source);
    for (unsigned row = 0; row < row_count(widener, by_row); row++) {
        Value inputs[2] = {widen_base(widener, LLVMGetOperand(source, 0), row)};
        Value address = widen_base(widener, ir_address(source), row);
        if (by_row && widener->mask.by_row)
            address =
                LLVMBuildSelect(widener->builder, mask_any_in_row(widener, widener->mask, row),
                                address, widen_dump(widener, LLVMTypeOf(address)), "");
        inputs[position] = address;
        bases[row] = ir_copy(widener->builder, source, inputs);
        ir_set_metadata(bases[row], "noundef", NULL);
    }
}

static void access_each_slot(Widener *widener, Value source) {
    bool trust_shape = widen_shape(widener, ir_address(source))->spread != SPREAD_VARYING;
    Value *vectors = widen_define(widener, source);
    for (unsigned slot = 0; slot < slot_count(widener, widen_shape(widener, source)->by_row);
         slot++)
        vectors[slot] = access_slot(widener, source, slot, trust_shape);
}

/* Only a plain access of a whole register can be volatile, not a masked one or a gather. */
static void widen_volatile(Widener *widener, Value source) {
    const Shape *address = widen_shape(widener, ir_address(source));
    int64_t size = ir_size(widener->kernel->module, ir_accessed_type(source));
    if (widener->pack.lanes > 1 && !widener->mask.slots && address->spread == SPREAD_OFFSET &&
        !address->is_guarded &&
        offsets_have_stride(address->offsets, pack_width(widener->pack), size))
        access_each_slot(widener, source);
    else
        widen_serially(widener, source);
}

void widen_access(Widener *widener, Value access) {
    const Shape *address = widen_shape(widener, ir_address(access));
    Value data = ir_opcode(access) == LLVMStore ? LLVMGetOperand(access, 0) : access;
    if (stays_volatile(access)) {
        widen_volatile(widener, access);
    } else if (shape_is_scalar(address) && shape_is_scalar(widen_shape(widener, data))) {
        access_uniformly(widener, access);
    } else if (widener->pack.lanes == 1) {
        widen_serially(widener, access);
    } else if (address->is_guarded) {
        access_guarded(widener, access);
    } else if (!widener->mask.by_row && access_runs_along_rows(widener->shapes, access)) {
        access_along_rows(widener, access);
    } else {
        access_each_slot(widener, access);
    }
}
