/* Looks elements up in registers, where all lanes index one small table such as an S-box. */
#include "compiler/cpu/vectoriser/access/tables.h"

#include "abi/rounding.h"
#include "compiler/ir/address.h"
#include "compiler/shim.h"

enum { SMALLEST_PAGE = 4096 };

static Value table_register(const Table *table, unsigned index) {
    Builder *builder = table->access->builder;
    unsigned bytes = table->target->register_bytes;
    Value address = ir_byte_offset(builder, table->base,
                                   ir_i64(builder, MIN(index, table->register_count - 1) * bytes));
    Type type = LLVMVectorType(ir_int_type(builder, 8 * WORD), bytes / WORD);
    return access_finish(table->access, LLVMBuildLoad2(builder, type, address, ""));
}

/* In the `count` registers from `first` on, a power of two. */
static Value look_up(const Table *table, Value words, unsigned first, unsigned count) {
    Builder *builder = table->access->builder;
    if (count <= table->target->permuted_registers)
        return table->target->permute(builder, table_register(table, first),
                                      table_register(table, first + 1), words);
    unsigned half = count / 2;
    Value lower = look_up(table, words, first, half);
    if (first + half >= table->register_count) return lower;
    Value bit = ir_int_like(words, half * table->target->register_bytes / WORD);
    return LLVMBuildSelect(builder,
                           LLVMBuildIsNull(builder, LLVMBuildAnd(builder, words, bit, ""), ""),
                           lower, look_up(table, words, first + half, half), "");
}

Value table_elements(const Table *table, Value bytes) {
    const Access *access = table->access;
    Builder *builder = access->builder;
    Value words = LLVMBuildUDiv(builder, bytes, ir_int_like(bytes, WORD), "");
    unsigned step = table->target->register_bytes / WORD;
    unsigned count = MAX(1, access->lanes / step);
    Value found[MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        found[i] = look_up(table, ir_slice(builder, words, i * step, step), 0,
                           next_power_of_two(table->register_count));
    words = ir_slice(builder, ir_concatenate(builder, found, count), 0, access->lanes);
    return access_part_of_words(access, words, bytes);
}

/* How far from the base the lanes can reach; UINT64_MAX if that is not known to be near. */
static uint64_t reach_of(const Access *access, LaneAddresses addresses) {
    LLVMModuleRef module = access->widener->kernel->module;
    uint64_t greatest = shim_greatest_value(addresses.indices);
    uint64_t reach = greatest < SMALLEST_PAGE
                         ? greatest * ir_size(module, addresses.unit) + access->element_bytes
                         : UINT64_MAX;
    Value variable = LLVMIsAGlobalVariable(address_strip_casts(addresses.base));
    return variable ? MIN(reach, ir_variable_size(variable)) : reach;
}

unsigned access_expected_permutations(const Shapes *shapes, Value access) {
    const Target *target = shapes->kernel->target;
    if (ir_opcode(access) != LLVMLoad || access_is_run(access)) return 0;
    LinearAddress address = address_linearise(ir_address(access));
    uint64_t reach = ir_size(ir_module(access), LLVMTypeOf(access));
    if (reach > WORD || ir_space(address.root) == SPACE_PRIVATE ||
        !shape_is_scalar(shape_of(shapes, address.root)))
        return 0;
    for (unsigned i = 0; i < address.term_count; i++) {
        const struct AddressTerm *term = &address.terms[i];
        if (shape_is_scalar(shape_of(shapes, term->value))) continue;
        reach += MIN(shim_greatest_value(term->value), SMALLEST_PAGE) *
                 MIN((uint64_t)term->scale, SMALLEST_PAGE);
    }
    if (reach > target->largest_table) return 0;
    return (reach - 1) / (target->permuted_registers * target->register_bytes) + 1;
}

/* The table may be shorter than its indices allow. But some lane reads from it, so it can be read
 * whole if it lies in one page. Local memory has its margin instead. */
Value table_is_readable(const Table *table) {
    Builder *builder = table->access->builder;
    if (ir_space(table->base) == SPACE_LOCAL) return LLVMConstAllOnes(ir_int_type(builder, 1));
    unsigned bytes = table->register_count * table->target->register_bytes;
    Value variable = LLVMIsAGlobalVariable(address_strip_casts(table->base));
    if (variable && !LLVMIsDeclaration(variable))
        LLVMSetAlignment(variable, MAX(LLVMGetAlignment(variable), next_power_of_two(bytes)));
    Value start = LLVMBuildPtrToInt(builder, table->base, ir_int_type(builder, 64), "");
    start = LLVMBuildAnd(builder, start, ir_i64(builder, SMALLEST_PAGE - 1), "");
    return LLVMBuildICmp(builder, LLVMIntULE, start, ir_i64(builder, SMALLEST_PAGE - bytes), "");
}

bool access_by_table(Access *access, LaneAddresses addresses) {
    const Widener *widener = access->widener;
    Builder *builder = access->builder;
    Table table = {access, widener->kernel->target, addresses.base, 0};
    if (access->is_store || access->count > 1 || !table.base || access->element_bytes > WORD ||
        ir_space(table.base) == SPACE_PRIVATE ||
        (widener->mask.by_row && widen_shape(widener, access->source)->by_row))
        return false;
    uint64_t unit = ir_size(widener->kernel->module, addresses.unit);
    uint64_t reach = reach_of(access, addresses);
    unsigned register_bytes = table.target->register_bytes;
    if (unit < access->element_bytes || !reach || reach > table.target->largest_table) return false;
    table.register_count = round_up(reach, register_bytes) / register_bytes;

    Fork fork = ir_begin_fork(builder, table_is_readable(&table));
    Value bytes = LLVMBuildIntCast2(builder, LLVMBuildFreeze(builder, addresses.indices, ""),
                                    widen_type(widener, ir_int_type(builder, 8 * WORD)), false, "");
    bytes = LLVMBuildMul(builder, bytes, ir_int_like(bytes, unit), "");
    Value found = table_elements(&table, bytes);
    ir_fork_rarely(builder, &fork);
    access_by_lanes(access, addresses);
    ir_end_fork(builder, &fork);
    access->components[0] = ir_fork_result(builder, &fork, found, access->components[0]);
    return true;
}
