/* Chooses how packs lie in the range. */
#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/ir/passes.h"
#include "compiler/shim.h"

static bool is_used(const Kernel *kernel, const char *name) {
    Value function = LLVMGetNamedFunction(kernel->module, name);
    return function && LLVMGetFirstUse(function);
}

static bool work_items_cooperate(const Kernel *kernel) {
    FOR_EACH_VARIABLE(variable, kernel->module) {
        if (ir_space(variable) == SPACE_LOCAL && LLVMGetFirstUse(variable)) return true;
    }
    return is_used(kernel, BARRIER) || is_used(kernel, LOCAL_ARGUMENT_ADDRESS) ||
           is_used(kernel, GROUP_SCRATCH);
}

static bool asks_about_its_group(const Kernel *kernel) {
    return is_used(kernel, "_Z12get_local_idj") || is_used(kernel, "_Z12get_group_idj") ||
           is_used(kernel, LOCAL_LINEAR_ID) ||
           (is_used(kernel, "_Z14get_local_sizej") &&
            !(kernel->facts->flags & FACT_UNIFORM_GROUPS));
}

static bool is_taken_apart(Value id) {
    FOR_EACH_USE(use, id) {
        Value user = LLVMGetUser(use);
        LLVMOpcode opcode = ir_opcode(user);
        if (ir_is_division(user) || opcode == LLVMLShr || opcode == LLVMAnd ||
            (LLVMIsACastInst(user) && is_taken_apart(user)))
            return true;
    }
    return false;
}

/* Code that came from CUDA makes its global id of the group's and the local one. A trial shows
 * whether it has any other use for those. */
static bool only_adds_ids_up(const Kernel *kernel) {
    Kernel trial = *kernel;
    trial.item = shim_clone_function(kernel->item);
    work_items_answer(&trial, LAYOUT_ACROSS_GROUPS);
    passes_run_on(trial.item, INSTCOMBINE ",early-cse," INSTCOMBINE);
    bool is_whole = true;
    for (unsigned axis = 0; axis < 3; axis++)
        is_whole &= !is_taken_apart(LLVMGetParam(trial.item, PARAMETER_X + axis));
    LLVMDeleteFunction(trial.item);
    return is_whole;
}

static Layout choose_layout(const Kernel *kernel) {
    if (kernel->has_sub_groups) return LAYOUT_LINEAR;
    uint64_t width = work_items_known_size(kernel, 0);
    uint64_t items = width * work_items_known_size(kernel, 1) * work_items_known_size(kernel, 2);
    /* Ids taken apart by a power of two still have a constant pattern across the lanes. */
    bool has_pattern = items && is_power_of_two(width);
    if (kernel->facts->flags & FACT_SMALL_LAUNCH && !work_items_cooperate(kernel) &&
        (!asks_about_its_group(kernel) || (has_pattern && width <= kernel->lanes) ||
         (items && kernel->facts->tier == TIER_TUNED && only_adds_ids_up(kernel))))
        return LAYOUT_ACROSS_GROUPS;
    return has_pattern && width < kernel->lanes && items > width ? LAYOUT_LINEAR : LAYOUT_ROWS;
}

void layout_choose(Kernel *kernel) {
    FOR_EACH_IN_FUNCTION(call, kernel->item) {
        kernel->has_sub_groups |= ir_calls_prefix(call, SUB_GROUP_PREFIX);
    }
    kernel->lanes = kernel->has_sub_groups ? SUB_GROUP_SIZE : kernel->target->register_bytes / 4;
    work_items_answer(kernel, choose_layout(kernel));
}
