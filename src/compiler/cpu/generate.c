/* The CPU pipeline: one list of passes from the portable module to an object file. */
#include "compiler/cpu/generate.h"

#include "abi/launch.h"
#include "compiler/cpu/finish/finish.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/cpu/vectoriser/vectorise.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/passes.h"
#include "compiler/lower/checks.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>
#include <stddef.h>
#include <string.h>

static bool is_quick(const Kernel *kernel) { return kernel->facts->tier != TIER_TUNED; }

static bool is_checked(const Kernel *kernel) { return kernel->facts->flags & FACT_CHECKED; }

/* LICM's time grows with the cube of the number of loops in a row, which only generated code has.
 */
static void hoist_from_loops(Value function) {
    enum { MAX_BLOCKS = 600 };
    if (LLVMCountBasicBlocks(function) <= MAX_BLOCKS) passes_run_on(function, "loop-mssa(licm)");
    passes_run_on(function, "simplifycfg,adce");
}

static void inline_all(Kernel *kernel) {
    LLVMTargetMachineRef machine = target_machine(kernel->target, is_quick(kernel));
    passes_use_target(NULL);
    variables_import(kernel->module);
    item_wrap_kernel(kernel);
    if (kernel->facts->flags & FACT_DEBUGGED) debug_info_mark_variables(kernel);
    if (is_checked(kernel)) lower_checks_prepare(kernel->module);
    lower_inline(kernel->item, &kernel->target->facts);
    backend_set_target(kernel->module, machine);
    passes_use_target(machine);
}

static void lower_primitives(Kernel *kernel) {
    Value item = kernel->item;
    lower_handles(item);
    if (is_checked(kernel))
        lower_checks(item, LLVMGetParam(item, PARAMETER_ARGUMENTS), kernel->info,
                     kernel->facts->flags & FACT_CONFINED);
    g_autoptr(Builder) builder = ir_builder_before(ir_first_instruction(item));
    lower_printf(item, item_launch_field(builder, LLVMGetParam(item, PARAMETER_LAUNCH),
                                         offsetof(LaunchBlock, printf_buffer),
                                         ir_pointer_type(builder, 0)));
    passes_run_on(item, "early-cse,simplifycfg");
    address_spaces_resolve(kernel);
    layout_choose(kernel);
    own_vectors_choose(kernel);
}

static void scalarise(Kernel *kernel) {
    lower_block_copies(kernel->item);
    passes_run_on(kernel->item, "expand-reductions");
    if (!kernel->keeps_vectors) own_vectors_scalarise(kernel->item);
}

static void specialise(Kernel *kernel) {
    Value arguments = LLVMGetParam(kernel->item, PARAMETER_ARGUMENTS);
    uint32_t flags = kernel->facts->flags;
    debug_info_hold_variables(kernel);
    lower_spellings(kernel->item);
    lower_known_arguments(kernel->item, arguments, kernel->facts);
    undefined_promote_variables(kernel->item);
    passes_run_on(kernel->item, INSTCOMBINE ",simplifycfg");
    undefined_fold_conversions(kernel->item);
    bool origins_are_known =
        lower_alias_scopes(kernel->item, arguments, kernel->info, flags & FACT_DISTINCT_BUFFERS);
    FOR_EACH_IN_FUNCTION(access, kernel->item)
        kernel->signals |= ir_address(access) && !ir_is_plain_access(access);
    kernel->small_objects = origins_are_known && flags & FACT_SMALL_LAUNCH;
    if (kernel->facts->tier != TIER_ONE_LANE && !is_checked(kernel)) sums_find(kernel);
}

static void simplify_fully(Kernel *kernel) {
    Value item = kernel->item;
    flow_make_reducible(item);
    passes_run_on(item, "loop-simplify");
    lower_unroll_requests(item);
    passes_run_on(item, INSTCOMBINE ",loop(indvars,loop-deletion,loop-unroll-full)");
    undefined_fold_conversions(item);
    undefined_promote_variables(item);
    passes_run_on(item, "gvn<no-pre;no-load-pre>,sccp," INSTCOMBINE
                        ",correlated-propagation,simplifycfg,dse");
    /* Only now may the last index of an array have become a constant. */
    undefined_promote_variables(item);
    retries_outline(kernel);
    hoist_from_loops(item);
    flow_make_canonical(item);
    lower_spellings(item);
}

static void optimise(Kernel *kernel) {
    Value item = kernel->item;
    if (kernel->facts->tier == TIER_ONE_LANE) return;
    passes_run_on(item, "loop(loop-rotate)");
    hoist_from_loops(item);
    if (is_quick(kernel)) {
        passes_run_on(item, "early-cse<memssa>");
        return;
    }
    simplify_fully(kernel);
    if (kernel->keeps_vectors) {
        own_vectors_settle(kernel);
        if (kernel->keeps_vectors) return;
        scalarise(kernel);
        simplify_fully(kernel);
    }
    lane_axis_choose(kernel);
    if (packs_most_lanes(kernel) > 1) strided_loops_unroll(kernel);
}

static void place_memory(Kernel *kernel) {
    /* Turning arrays into registers may have brought vectors back. */
    scalarise(kernel);
    lower_large_alignments(kernel->item);
    lower_spellings(kernel->item);
    local_memory_place(kernel);
    private_memory_place(kernel);
    if (kernel->item_bytes) {
        passes_run_on(kernel->item, INSTCOMBINE);
        hoist_from_loops(kernel->item);
    }
    lower_spellings(kernel->item);
    flow_make_canonical(kernel->item);
    if (is_checked(kernel)) lower_checks_gather(kernel->item);
    packs_choose_lanes(kernel);
}

/* A buffer on the application's own memory may have any alignment. */
static void forget_alignment(Value function) {
    FOR_EACH_IN_FUNCTION(access, function) {
        if (ir_address(access) && !LLVMIsAtomic(access) && !ir_metadata(access, STREAMED) &&
            ir_space(ir_address(access)) != SPACE_PRIVATE)
            LLVMSetAlignment(access, 1);
    }
}

static void lower_for_target(Kernel *kernel) {
    for (unsigned i = 0; i < kernel->regions->len; i++) {
        const Region *region = kernel_region(kernel, i);
        if (region->pack.lanes == 1 && !is_quick(kernel) && !kernel->keeps_vectors)
            one_lane_leave_to_llvm(kernel->target, region->scalar);
        Value used[] = {region->wide, region->narrow};
        for (size_t f = 0; f < G_N_ELEMENTS(used); f++) {
            if (!used[f]) continue;
            faults_lower(used[f]);
            divisions_lower(kernel->target, used[f]);
            atomics_lower(used[f]);
            forget_alignment(used[f]);
            kernel->target->architecture->lower_primitives(used[f]);
        }
    }
    if (!kernel->subprogram) LLVMStripModuleDebugInfo(kernel->module);
}

static void clean_up(Kernel *kernel) {
    passes_run(kernel->module,
               "globaldce,always-inline,globaldce,ipsccp<no-func-spec>,deadargelim");
    FOR_EACH_FUNCTION(function, kernel->module) {
        if (LLVMIsDeclaration(function)) continue;
        passes_run_on(function, is_quick(kernel) ? "sroa,early-cse,simplifycfg"
                                                 : "sroa,early-cse<memssa>,simplifycfg," INSTCOMBINE
                                                   ",loop(loop-rotate)");
        /* A short region costs less than the loop that runs it for each pack of its group. */
        if (!is_quick(kernel) && kernel->has_sub_groups && kernel->regions->len > 1)
            passes_run_on(function,
                          "loop(loop-unroll-full),early-cse<memssa>," INSTCOMBINE ",simplifycfg");
        hoist_from_loops(function);
        flow_return_where_unreachable(function);
        if (!kernel->target->has_mask_registers) wide_masks_carry(kernel->target, function);
        target_set_attributes(kernel->target, function);
    }
    if (kernel->subprogram) debug_info_attach(kernel);
}

static const struct {
    const char *name;
    void (*run)(Kernel *kernel);
} passes[] = {
    {"inline", inline_all},     {"primitives", lower_primitives}, {"scalarise", scalarise},
    {"specialise", specialise}, {"optimise", optimise},           {"memory", place_memory},
    {"regions", regions_cut},   {"vectorise", regions_vectorise}, {"target", lower_for_target},
    {"driver", driver_build},   {"clean-up", clean_up},
};

const char *const *cpu_pass_names(void) {
    static const char *names[G_N_ELEMENTS(passes) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) names[i] = passes[i].name;
    return names;
}

static LLVMMemoryBufferRef emit(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                LLVMCodeGenFileType kind, GString *log) {
    ir_add_module_flag(module, "RtLibUseGOT");
    return backend_emit(module, machine, kind, log);
}

static void list_assembly(const Kernel *kernel, LLVMTargetMachineRef machine) {
    LLVMModuleRef copy = LLVMCloneModule(kernel->module);
    LLVMMemoryBufferRef text = emit(copy, machine, LLVMAssemblyFile, kernel->log);
    if (text)
        g_string_append_len(kernel->inspection->listing, LLVMGetBufferStart(text),
                            LLVMGetBufferSize(text));
    LLVMDisposeMemoryBuffer(text);
    LLVMDisposeModule(copy);
}

void cpu_generate_kernel(LLVMModuleRef module, const KernelInfo *info, const CodeFacts *facts,
                         Inspection *inspection, Generated *result) {
    g_autoptr(GArray) regions = g_array_new(false, true, sizeof(Region));
    g_autoptr(GString) log = g_string_new("");
    Kernel kernel = {.module = module,
                     .info = info,
                     .facts = facts,
                     .target = target_for(facts->isa),
                     .inspection = inspection,
                     .log = log,
                     .regions = regions};
    for (size_t i = 0; i < G_N_ELEMENTS(passes) && !log->len; i++) {
        passes[i].run(&kernel);
        backend_print_if_asked(module, inspection, passes[i].name);
        if (passes[i].run == driver_build) backend_verify(module, log);
    }
    LLVMTargetMachineRef machine = target_machine(kernel.target, is_quick(&kernel));
    if (!log->len && inspection && inspection->assembly) list_assembly(&kernel, machine);
    result->object = log->len ? NULL : emit(module, machine, LLVMObjectFile, log);
    result->info = kernel.code;
    if (result->object) result->info.stack_size = stack_size_of(result->object);
    g_string_append(result->log, log->str);
    LLVMDisposeModule(module);
}

void cpu_generate_variables(LLVMModuleRef module, uint32_t isa, Generated *result) {
    LLVMTargetMachineRef machine = target_machine(target_for(isa), true);
    variables_export(module);
    LLVMStripModuleDebugInfo(module);
    backend_set_target(module, machine);
    passes_use_target(machine);
    passes_run(module, "globaldce");
    result->object = emit(module, machine, LLVMObjectFile, result->log);
    LLVMDisposeModule(module);
}
