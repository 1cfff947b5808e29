/* The NVIDIA pipeline: one list of passes from the portable module to PTX. */
#include "compiler/ptx/generate.h"

#include "abi/isa.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/passes.h"
#include "compiler/ptx/kernel.h"

#include <llvm-c/DebugInfo.h>
#include <stddef.h>

static const TargetFacts target = {.has_fma = true,
                                   .has_half_fma = true,
                                   .has_rounding = true,
                                   .has_approximations = true,
                                   .lanes_drift = true,
                                   .has_scopes = true,
                                   .conversions = CONVERSIONS_OF_BOTH_SIGNS,
                                   .sub_group_size = WARP_SIZE};

/* PTX 8.1, of CUDA 12.1, is the first to take more than 4 KiB of parameters. */
static LLVMTargetMachineRef machine_for(uint32_t isa) {
    static LLVMTargetMachineRef machines[ISA_PTX_END];
    if (machines[isa]) return machines[isa];
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return machines[isa] = LLVMCreateTargetMachine(
               LLVMGetTargetFromName("nvptx64"), "nvptx64-nvidia-cuda", isa_name(isa), "+ptx81",
               LLVMCodeGenLevelAggressive, LLVMRelocDefault, LLVMCodeModelDefault);
}

static void inline_all(GridKernel *kernel) {
    passes_use_target(NULL);
    LLVMStripModuleDebugInfo(kernel->module);
    variables_import(kernel->module);
    g_autoptr(GPtrArray) shared = globals_list_shared(kernel->module);
    if (!(kernel->facts->flags & FACT_ROUNDED_DIVISION)) arithmetic_loosen(kernel->module);
    entry_create(kernel);
    lower_inline(kernel->entry, &target);
    /* The answers to primitives call built-ins, which call primitives. */
    while (primitives_redirect(kernel->module)) lower_inline(kernel->entry, &target);
    globals_read_from_table(kernel, shared);
}

static void lower_primitives(GridKernel *kernel) {
    lower_handles(kernel->entry);
    lower_printf(kernel->entry, entry_read_address(kernel, offsetof(GridBlock, printf_buffer)));
    if (kernel->info->uses_printf) globals_gather_strings(kernel->module);
    lower_block_copies(kernel->entry);
    passes_run_on(kernel->entry, "sroa,early-cse,simplifycfg");
    atomics_choose_scopes(kernel->entry);
}

static void specialise(GridKernel *kernel) {
    grid_apply_facts(kernel);
    lower_known_arguments(kernel->entry, kernel->arguments, kernel->facts);
    passes_run_on(kernel->entry, INSTCOMBINE ",simplifycfg,early-cse");
    lower_spellings(kernel->entry);
    lower_alias_scopes(kernel->entry, kernel->arguments, kernel->info,
                       kernel->facts->flags & FACT_DISTINCT_BUFFERS);
    accesses_describe_buffers(kernel);
    accesses_mark_read_only(kernel->entry);
}

static void place_memory(GridKernel *kernel) {
    lower_large_alignments(kernel->entry);
    shared_memory_place(kernel);
    atomics_lower_updates(kernel->entry);
    lower_block_copies(kernel->entry);
    spaces_renumber(kernel->module, kernel->entry);
    LLVMTargetMachineRef machine = machine_for(kernel->facts->isa);
    backend_set_target(kernel->module, machine);
    passes_use_target(machine);
    passes_run(kernel->module, "globaldce");
    entry_finish(kernel);
}

/* Far enough that private arrays are registers, and needless bounds checks are gone. */
static void simplify(GridKernel *kernel) {
    if (kernel->facts->tier != TIER_TUNED) return;
    flow_make_reducible(kernel->entry);
    passes_run_on(kernel->entry, "infer-address-spaces,loop-mssa(licm,loop-rotate,"
                                 "licm),simplifycfg,loop-simplify");
    lower_unroll_requests(kernel->entry);
    passes_run_on(kernel->entry, INSTCOMBINE
                  ",loop(indvars),loop-unroll<O3;no-partial;no-peeling;no-runtime>,loop-mssa(licm),"
                  "sroa,gvn,sccp,correlated-propagation," INSTCOMBINE ",simplifycfg,adce");
    flow_make_reducible(kernel->entry);
    passes_run_on(kernel->entry, "loop-simplify");
}

static void regroup(GridKernel *kernel) {
    if (kernel->facts->tier == TIER_TUNED && kernel->blocks[0]) regroup_items(kernel);
}

static void coarsen(GridKernel *kernel) {
    if (kernel->facts->tier != TIER_TUNED) return;
    if (kernel->blocks[0]) coarsen_groups(kernel);
    loops_request_unrolling(kernel);
}

static void optimise(GridKernel *kernel) {
    if (kernel->facts->tier != TIER_ONE_LANE)
        passes_run(kernel->module, "function(infer-address-spaces),default<O3>");
    arithmetic_protect_wrapping(kernel->entry);
}

static const struct {
    const char *name;
    void (*run)(GridKernel *kernel);
} passes[] = {
    {"inline", inline_all},   {"primitives", lower_primitives}, {"specialise", specialise},
    {"memory", place_memory}, {"simplify", simplify},           {"regroup", regroup},
    {"coarsen", coarsen},     {"optimise", optimise},
};

const char *const *ptx_pass_names(void) {
    static const char *names[G_N_ELEMENTS(passes) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) names[i] = passes[i].name;
    return names;
}

static LLVMMemoryBufferRef emit(LLVMModuleRef module, uint32_t isa, GString *log) {
    if (!globals_point_in_circle(module))
        return backend_emit(module, machine_for(isa), LLVMAssemblyFile, log);
    g_string_append(log, "error: on a GPU, initialisers cannot make variables point in a circle\n");
    return NULL;
}

void ptx_generate_kernel(LLVMModuleRef module, const KernelInfo *info, const CodeFacts *facts,
                         Inspection *inspection, Generated *result) {
    g_autoptr(GString) log = g_string_new("");
    GridKernel kernel = {
        .module = module,
        .info = info,
        .facts = facts,
        .code = {
            .lanes = 1, .parts = 1, .rows = 1, .block_groups = {1, 1, 1}, .groups_abreast = 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(passes) && !log->len; i++) {
        passes[i].run(&kernel);
        backend_print_if_asked(module, inspection, passes[i].name);
        if (passes[i].run == place_memory || passes[i].run == coarsen) backend_verify(module, log);
    }
    if (!log->len) result->object = emit(module, facts->isa, log);
    if (result->object && inspection && inspection->assembly)
        g_string_append_len(inspection->listing, LLVMGetBufferStart(result->object),
                            LLVMGetBufferSize(result->object));
    result->info = kernel.code;
    g_string_append(result->log, log->str);
    LLVMDisposeModule(module);
}

void ptx_generate_variables(LLVMModuleRef module, uint32_t isa, Generated *result) {
    LLVMStripModuleDebugInfo(module);
    variables_export(module);
    globals_define_table(module);
    passes_use_target(NULL);
    passes_run(module, "globaldce");
    spaces_renumber(module, NULL);
    backend_set_target(module, machine_for(isa));
    result->object = emit(module, isa, result->log);
    LLVMDisposeModule(module);
}
