/* Finds the buffers that a kernel only adds to, as it does to a histogram. No work-item can tell
 * when its addition arrives, so the runtime may give each thread a copy (see cpu/sums.h). Each such
 * addition gets a second form, without a lock, for the launches in which it does. */
#include "abi/launch.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/ir/address.h"

#include <stddef.h>

enum { MAX_SUMMED_ARGUMENTS = 64 };

/* Sets of arguments, by index. */
typedef struct Origins {
    const Kernel *kernel;
    uint64_t arguments;
    unsigned count;
} Origins;

static void note_origin(Value origin, void *data) {
    Origins *origins = data;
    const Kernel *kernel = origins->kernel;
    const KernelArgument *argument =
        argument_behind(origin, LLVMGetParam(kernel->item, PARAMETER_ARGUMENTS), kernel->info);
    origins->count++;
    if (argument && argument->kind == ARGUMENT_GLOBAL &&
        argument - kernel->info->arguments < MAX_SUMMED_ARGUMENTS)
        origins->arguments |= UINT64_C(1) << (argument - kernel->info->arguments);
}

static Origins origins_of(const Kernel *kernel, Value pointer) {
    Origins origins = {kernel, 0, 0};
    address_visit_origins(pointer, note_origin, &origins);
    return origins;
}

static bool has_size(Value update, size_t size) {
    return ir_size(ir_module(update), LLVMTypeOf(update)) == size;
}

/* The one argument to which an instruction only adds, as a set; else 0. */
static uint64_t summed_by(const Kernel *kernel, Value update) {
    if (ir_opcode(update) != LLVMAtomicRMW || LLVMGetFirstUse(update) ||
        LLVMGetOrdering(update) != LLVMAtomicOrderingMonotonic)
        return 0;
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(update);
    if (operation != LLVMAtomicRMWBinOpAdd && operation != LLVMAtomicRMWBinOpSub) return 0;
    /* Clang's built-ins take other sizes too, which the runtime cannot total. */
    if (!has_size(update, sizeof(uint32_t)) && !has_size(update, sizeof(uint64_t))) return 0;
    Origins origins = origins_of(kernel, ir_address(update));
    return origins.count == 1 ? origins.arguments : 0;
}

static uint64_t used_otherwise(const Kernel *kernel) {
    uint64_t used = 0;
    FOR_EACH_IN_FUNCTION(user, kernel->item) {
        if (address_is_derived(user) || summed_by(kernel, user)) continue;
        for (unsigned i = 0; i < ir_input_count(user); i++)
            if (ir_is(LLVMTypeOf(LLVMGetOperand(user, i)), LLVMPointerTypeKind))
                used |= origins_of(kernel, LLVMGetOperand(user, i)).arguments;
    }
    return used;
}

static void add_unlocked_form(const Kernel *kernel, Value update, uint64_t argument) {
    g_autoptr(Builder) builder = ir_builder_before(update);
    Block rest = ir_cut_before(builder, update);
    Value copied = item_launch_field(builder, LLVMGetParam(kernel->item, PARAMETER_LAUNCH),
                                     offsetof(LaunchBlock, copied_sums), ir_int_type(builder, 64));
    Block locked = ir_begin_if(
        builder, LLVMBuildIsNotNull(
                     builder, LLVMBuildAnd(builder, copied, ir_i64(builder, argument), ""), ""));
    Value inputs[] = {ir_address(update), LLVMGetOperand(update, 1)};
    LLVMSetAtomicSingleThread(ir_copy(builder, update, inputs), true);
    LLVMBuildBr(builder, rest);
    LLVMPositionBuilderAtEnd(builder, locked);
    ir_move_before(update, LLVMBuildBr(builder, rest));
}

void sums_find(Kernel *kernel) {
    g_autoptr(GPtrArray) updates = ir_instructions_with(kernel->item, LLVMAtomicRMW);
    uint64_t ints = 0, longs = 0;
    for (unsigned i = 0; i < updates->len; i++) {
        bool is_long = has_size(updates->pdata[i], sizeof(uint64_t));
        *(is_long ? &longs : &ints) |= summed_by(kernel, updates->pdata[i]);
    }
    if (!ints && !longs) return;
    uint64_t summed = (ints ^ longs) & ~used_otherwise(kernel);
    kernel->code.sums = (Sums){ints & summed, longs & summed};
    for (unsigned i = 0; i < updates->len; i++) {
        uint64_t argument = summed & summed_by(kernel, updates->pdata[i]);
        if (argument) add_unlocked_form(kernel, updates->pdata[i], argument);
    }
}
