/* What is known of the grid that a kernel runs in, and the registers that place a thread in it. */
#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/ptx/kernel.h"

#include <stddef.h>
#include <string.h>

#define REGISTER_PREFIX "llvm.nvvm.read.ptx.sreg."

/* Zero means unknown. */
typedef struct Axis {
    uint64_t global_size, local_size, group_count;
    uint64_t block_size; /* Known only if every work-group has it. */
} Axis;

static Axis known_axis(const CodeFacts *facts, unsigned index) {
    if (facts->work_dim && index >= facts->work_dim) return (Axis){1, 1, 1, 1};
    Axis axis = {facts->global_size[index], facts->local_size[index], 0, 0};
    if (axis.global_size && axis.local_size)
        axis.group_count = divide_up(axis.global_size, axis.local_size);
    if (facts->flags & FACT_UNIFORM_GROUPS) axis.block_size = axis.local_size;
    return axis;
}

static bool takes_one_grid(const CodeFacts *facts, unsigned index) {
    uint64_t groups = known_axis(facts, index).group_count;
    if (!groups && facts->flags & FACT_SMALL_LAUNCH) groups = SMALL_LAUNCH_MAX_ID;
    return facts->flags & FACT_UNIFORM_GROUPS && groups && groups <= grid_limit(index);
}

static void know(CodeFacts *words, size_t field, unsigned index, uint64_t value, bool is_known) {
    size_t first = (field + index * sizeof value) / sizeof *words->argument_words;
    if (!is_known) return;
    words->known_words |= UINT64_C(3) << first;
    memcpy(&words->argument_words[first], &value, sizeof value);
}

/* The grid block is folded just as an argument block is. */
static void fold_grid_block(const GridKernel *kernel) {
    const CodeFacts *facts = kernel->facts;
    CodeFacts words = {0};
    know(&words, offsetof(GridBlock, work_dim), 0, facts->work_dim, facts->work_dim);
    for (unsigned i = 0; i < 3; i++) {
        Axis axis = known_axis(facts, i);
        know(&words, offsetof(GridBlock, global_size), i, axis.global_size, axis.global_size);
        know(&words, offsetof(GridBlock, local_size), i, axis.local_size, axis.local_size);
        know(&words, offsetof(GridBlock, group_count), i, axis.group_count, axis.group_count);
        know(&words, offsetof(GridBlock, global_offset), i, 0, facts->flags & FACT_ZERO_OFFSET);
        know(&words, offsetof(GridBlock, first_group), i, 0, takes_one_grid(facts, i));
    }
    lower_known_arguments(kernel->entry, kernel->grid, &words);
}

static void limit_result(Value call, uint64_t first, uint64_t end) {
    if (end == first + 1) LLVMReplaceAllUsesWith(call, ir_int_like(call, first));
    Value bounds[] = {ir_int_like(call, first), ir_int_like(call, end)};
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(bounds[0]), LLVMValueAsMetadata(bounds[1])};
    ir_set_metadata(call, "range", LLVMMDNodeInContext2(LLVMGetValueContext(call), range, 2));
}

static void limit_register(const CodeFacts *facts, Value call, unsigned index) {
    Axis axis = known_axis(facts, index);
    if (grid_reads_register(call, "tid", index) && axis.local_size)
        limit_result(call, 0, axis.local_size);
    else if (grid_reads_register(call, "ntid", index) && axis.block_size)
        limit_result(call, axis.block_size, axis.block_size + 1);
    else if (grid_reads_register(call, "ctaid", index) && axis.group_count)
        limit_result(call, 0, MIN(axis.group_count, MAX_GRID_WIDTH));
}

Value grid_read_register(Builder *builder, const char *name, unsigned axis, uint64_t end) {
    g_autofree char *intrinsic = g_strdup_printf(REGISTER_PREFIX "%s.%c", name, "xyz"[axis]);
    Value call = ir_intrinsic(builder, intrinsic, ir_int_type(builder, 32), NULL, 0);
    limit_result(call, 0, end);
    return call;
}

bool grid_reads_register(Value call, const char *name, unsigned axis) {
    if (!ir_calls_prefix(call, REGISTER_PREFIX)) return false;
    const char *rest = ir_callee(call) + strlen(REGISTER_PREFIX);
    return g_str_has_prefix(rest, name) && rest[strlen(name) + 1] == "xyz"[axis];
}

static void count_blocks(GridKernel *kernel) {
    const uint32_t needed = FACT_UNIFORM_GROUPS | FACT_SMALL_LAUNCH | FACT_SMALL_LOCAL_ARGUMENTS;
    bool is_known = (kernel->facts->flags & needed) == needed;
    for (unsigned i = 0; i < 3; i++)
        is_known &= kernel->facts->global_size[i] && kernel->facts->local_size[i];
    for (unsigned i = 0; is_known && i < 3; i++)
        kernel->blocks[i] = known_axis(kernel->facts, i).group_count;
}

void grid_apply_facts(GridKernel *kernel) {
    count_blocks(kernel);
    FOR_EACH_IN_FUNCTION(call, kernel->entry) {
        if (ir_calls(call, "__ptx_grid"))
            ir_replace(call, kernel->grid);
        else if (ir_calls(call, "__ptx_is_small_launch"))
            ir_replace(call, ir_int_like(call, !!(kernel->facts->flags & FACT_SMALL_LAUNCH)));
        else if (ir_calls_prefix(call, REGISTER_PREFIX))
            for (unsigned axis = 0; axis < 3; axis++) limit_register(kernel->facts, call, axis);
    }
    lower_spellings(kernel->entry);
    fold_grid_block(kernel);
}

uint64_t grid_block_size(const GridKernel *kernel) {
    if (kernel->code.block_threads) return kernel->code.block_threads;
    uint64_t size = 1;
    for (unsigned i = 0; i < 3; i++) size *= known_axis(kernel->facts, i).local_size;
    if (size) return size;
    return kernel->facts->flags & FACT_SMALL_GROUPS ? SMALL_BLOCK_SIZE : MAX_BLOCK_SIZE;
}
