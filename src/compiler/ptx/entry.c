/* The entry function: its parameters, and what is known of the grid that it runs in. */
#include "abi/launch.h"
#include "builtins/library.h"
#include "compiler/builtins.h"
#include "compiler/ir/address.h"
#include "compiler/ptx/kernel.h"

#include <stddef.h>
#include <string.h>

#define REGISTER_PREFIX "llvm.nvvm.read.ptx.sreg."

static uint64_t parameter_size(const GridKernel *kernel, unsigned index) {
    return index == 0 ? sizeof(GridBlock) : MAX(kernel->info->argument_block_size, 1);
}

void entry_create(GridKernel *kernel) {
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    Type pointer = LLVMPointerTypeInContext(context, SPACE_PRIVATE);
    Type type =
        LLVMFunctionType(LLVMVoidTypeInContext(context), (Type[]){pointer, pointer}, 2, false);
    kernel->entry = LLVMAddFunction(kernel->module, "sorrel.entry", type);
    kernel->grid = LLVMGetParam(kernel->entry, 0);
    kernel->arguments = LLVMGetParam(kernel->entry, 1);
    ir_add_attribute(kernel->entry, LLVMAttributeFunctionIndex, "nounwind", 0);
    ir_add_attribute(kernel->entry, LLVMAttributeFunctionIndex, "convergent", 0);
    for (unsigned i = 0; i < 2; i++) {
        ir_add_attribute(kernel->entry, i + 1, "dereferenceable", parameter_size(kernel, i));
        ir_add_attribute(kernel->entry, i + 1, "align", ARGUMENT_ALIGNMENT);
    }
    LLVMAppendBasicBlockInContext(context, kernel->entry, "entry");
    lower_kernel_call(kernel->entry, kernel->arguments, kernel->info);
}

Value entry_read_field(Builder *builder, const GridKernel *kernel, size_t offset, Type type) {
    return ir_load_invariant(builder, type,
                             ir_byte_offset(builder, kernel->grid, ir_i64(builder, offset)),
                             _Alignof(GridBlock));
}

Value entry_read_address(const GridKernel *kernel, size_t offset) {
    g_autoptr(Builder) builder = ir_builder_before(ir_first_instruction(kernel->entry));
    return entry_read_field(builder, kernel, offset, ir_pointer_type(builder, SPACE_GLOBAL));
}

bool entry_redirect_primitives(const GridKernel *kernel) {
    bool found = false;
    static const char prefix[] = "__sorrel_";
    FOR_EACH_FUNCTION(function, kernel->module) {
        const char *name = LLVMGetValueName2(function, &(size_t){0});
        MangledName parts =
            mangled_name_split(g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name);
        g_autofree char *answer = g_strdup_printf("__ptx_%.*s", (int)parts.base_length, parts.base);
        if (!LLVMIsDeclaration(function) || !builtins_define(answer)) continue;
        LLVMSetValueName2(function, answer, strlen(answer));
        found = true;
    }
    return found;
}

/* Zero means unknown. */
typedef struct Axis {
    uint64_t global_size, local_size, group_count;
    uint64_t block_size; /* Known only if every work-group has it. */
} Axis;

static Axis known_axis(const CodeFacts *facts, unsigned index) {
    if (facts->work_dim && index >= facts->work_dim) return (Axis){1, 1, 1, 1};
    Axis axis = {facts->global_size[index], facts->local_size[index], 0, 0};
    if (axis.global_size && axis.local_size)
        axis.group_count = (axis.global_size - 1) / axis.local_size + 1;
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

static void limit_register(const CodeFacts *facts, Value call) {
    static const char prefix[] = REGISTER_PREFIX;
    const char *name = ir_calls_prefix(call, prefix) ? ir_callee(call) + strlen(prefix) : "";
    if (!strchr(name, '.')) return;
    Axis axis = known_axis(facts, strchr(name, '.')[1] - 'x');
    if (g_str_has_prefix(name, "tid.") && axis.local_size)
        limit_result(call, 0, axis.local_size);
    else if (g_str_has_prefix(name, "ntid.") && axis.block_size)
        limit_result(call, axis.block_size, axis.block_size + 1);
    else if (g_str_has_prefix(name, "ctaid.") && axis.group_count)
        limit_result(call, 0, MIN(axis.group_count, MAX_GRID_WIDTH));
}

Value entry_read_register(Builder *builder, const char *name, unsigned axis, uint64_t end) {
    g_autofree char *intrinsic = g_strdup_printf(REGISTER_PREFIX "%s.%c", name, "xyz"[axis]);
    Value call = ir_intrinsic(builder, intrinsic, ir_int_type(builder, 32), NULL, 0);
    limit_result(call, 0, end);
    return call;
}

bool entry_reads_register(Value call, const char *name, unsigned axis) {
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

void entry_apply_launch_facts(GridKernel *kernel) {
    count_blocks(kernel);
    FOR_EACH_IN_FUNCTION(call, kernel->entry) {
        if (ir_calls(call, "__ptx_grid"))
            ir_replace(call, kernel->grid);
        else if (ir_calls(call, "__ptx_is_small_launch"))
            ir_replace(call, ir_int_like(call, !!(kernel->facts->flags & FACT_SMALL_LAUNCH)));
        else
            limit_register(kernel->facts, call);
    }
    lower_spellings(kernel->entry);
    fold_grid_block(kernel);
}

uint64_t entry_block_size(const GridKernel *kernel) {
    if (kernel->code.block_threads) return kernel->code.block_threads;
    uint64_t size = 1;
    for (unsigned i = 0; i < 3; i++) size *= known_axis(kernel->facts, i).local_size;
    if (size) return size;
    return kernel->facts->flags & FACT_SMALL_GROUPS ? SMALL_BLOCK_SIZE : MAX_BLOCK_SIZE;
}

/* The assembler then uses no more registers than let such a block run. */
void entry_limit_block_size(const GridKernel *kernel) {
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, entry_block_size(kernel));
    LLVMAddTargetDependentFunctionAttr(kernel->entry, "nvvm.maxntid", text);
}

void entry_finish(const GridKernel *kernel) {
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    unsigned by_value = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    for (unsigned i = 0; i < 2; i++) {
        uint64_t words = (parameter_size(kernel, i) - 1) / sizeof(uint64_t) + 1;
        Type type = LLVMArrayType2(LLVMInt64TypeInContext(context), words);
        LLVMAddAttributeAtIndex(kernel->entry, i + 1,
                                LLVMCreateTypeAttribute(context, by_value, type));
    }
    entry_limit_block_size(kernel);
    LLVMSetFunctionCallConv(kernel->entry, LLVMPTXKernelCallConv);
    LLVMSetValueName2(kernel->entry, KERNEL_ENTRY_SYMBOL, strlen(KERNEL_ENTRY_SYMBOL));
}
