/* A gather whose index follows from the work-item's id, as in scaling an image, tends to stay near
 * its first lane. Where a test shows that it does, the memory around that lane is a table. */
#include "compiler/cpu/vectoriser/access/tables.h"

enum { BYTES_BEFORE = 32, MAX_RUN = 4, LEAST_LANES = 16 };

static bool varies(Value instruction, const void *shapes) {
    return !shape_is_scalar(shape_of(shapes, instruction));
}

static gboolean is_access(void *instruction, G_GNUC_UNUSED void *same, G_GNUC_UNUSED void *data) {
    return ir_address(instruction) != NULL;
}

bool access_may_stay_near(const Shapes *shapes, Value load) {
    if (ir_opcode(load) != LLVMLoad || !ir_is_plain_access(load) ||
        !shapes->kernel->small_objects || shapes->kernel->target->permuted_registers < 2 ||
        shapes->options.pack.lanes < LEAST_LANES ||
        shape_of(shapes, ir_address(load))->spread != SPREAD_VARYING ||
        ir_space(ir_address(load)) == SPACE_PRIVATE)
        return false;
    unsigned count = access_run_length(load);
    if (count > MAX_RUN || ir_size(ir_module(load), LLVMTypeOf(load)) > count * WORD ||
        ir_is(LLVMTypeOf(load), LLVMVectorTypeKind) || access_expected_permutations(shapes, load))
        return false;
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    ir_collect_sources(sources, ir_address(load), varies, shapes);
    return !g_hash_table_find(sources, is_access, NULL);
}

/* Some lane must be on, to vouch for the memory. */
static Value all_that_are_on(const Access *access, Value holds) {
    Builder *builder = access->builder;
    Value bits = mask_bits(access->widener, holds);
    if (!access->mask) return mask_bits_are_all(access->widener, bits);
    Value on = mask_bits(access->widener, access->mask);
    return LLVMBuildAnd(
        builder, LLVMBuildICmp(builder, LLVMIntEQ, LLVMBuildAnd(builder, bits, on, ""), on, ""),
        LLVMBuildIsNotNull(builder, on, ""), "");
}

bool access_by_neighbours(Access *access, LaneAddresses addresses) {
    const Widener *widener = access->widener;
    Builder *builder = access->builder;
    if (!widener->shapes->options.looks_near || !addresses.base ||
        ir_element_type(LLVMTypeOf(addresses.indices)) != ir_int_type(builder, 32) ||
        !access_may_stay_near(widener->shapes, access->source))
        return false;
    unsigned unit = ir_size(widener->kernel->module, addresses.unit);
    unsigned run = access->count * access->element_bytes;
    if (unit < access->element_bytes) return false;

    Value indices = LLVMBuildFreeze(builder, addresses.indices, "");
    Value first =
        LLVMBuildSub(builder, LLVMBuildExtractElement(builder, indices, ir_i32(builder, 0), ""),
                     ir_i32(builder, BYTES_BEFORE / unit), "");
    indices = LLVMBuildSub(builder, indices, ir_splat(builder, first, access->lanes), "");
    Table table = {access, widener->kernel->target,
                   addresses_one(access->widener, addresses, first), run >= WORD ? 4 : 2};
    unsigned last = (table.register_count * table.target->register_bytes - run) / unit;
    Value are_near = all_that_are_on(
        access, LLVMBuildICmp(builder, LLVMIntULE, indices, ir_int_like(indices, last), ""));

    Fork fork =
        ir_begin_fork(builder, LLVMBuildAnd(builder, are_near, table_is_readable(&table), ""));
    Value found[MAX_RUN], bytes = LLVMBuildMul(builder, indices, ir_int_like(indices, unit), "");
    for (unsigned i = 0; i < access->count; i++)
        found[i] =
            table_elements(&table, LLVMBuildAdd(builder, bytes,
                                                ir_int_like(bytes, i * access->element_bytes), ""));
    ir_fork_rarely(builder, &fork);
    access_by_lanes(access, addresses);
    ir_end_fork(builder, &fork);
    for (unsigned i = 0; i < access->count; i++)
        access->components[i] = ir_fork_result(builder, &fork, found[i], access->components[i]);
    return true;
}
