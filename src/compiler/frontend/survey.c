#include "compiler/frontend/survey.h"

#include "abi/binary.h"
#include "compiler/builtins/link.h"
#include "compiler/frontend/reach.h"
#include "compiler/frontend/signature.h"
#include "compiler/ir/portable.h"
#include "compiler/shim.h"

/* What a target's compiler supplies besides the library of built-ins. */
static const char *const supplied_by_target[] = {
    "_Z12get_group_idj",
    "_Z12get_local_idj",
    "_Z12get_work_dimv",
    "_Z13get_global_idj",
    "_Z14get_local_sizej",
    "_Z14get_num_groupsj",
    "_Z15get_global_sizej",
    "_Z17get_global_offsetj",
    "_Z23get_enqueued_local_sizej",
    "__to_global",
    "__to_local",
    "__to_private",
    SAMPLER_FROM_BITS,
    "printf",
    NULL,
};

/* Every call is inlined, so a few lines can make a kernel of any size. */
#define MAX_MILLIONS_OF_INSTRUCTIONS 10

#define NO_ASSEMBLY "this device has no inline assembly"

typedef struct Visit {
    bool finished;
    uint64_t stack_size; /* With that of the deepest chain of calls. */
    uint64_t length;     /* In instructions, with every call inlined. */
} Visit;

typedef struct Survey {
    Job *job;
    Reach *reach;
    GHashTable *visits; /* From globals to Visit. */
    bool allows_assembly;
} Survey;

static uint64_t saturating_add(uint64_t left, uint64_t right) {
    return left + MIN(right, UINT64_MAX - left);
}

static void complain(Survey *survey, LLVMValueRef site, LLVMValueRef global, const char *fault) {
    const char *name = ir_name(global);
    if (g_str_has_prefix(name, KERNEL_BODY_PREFIX)) name += strlen(KERNEL_BODY_PREFIX);
    char *readable = shim_demangle(name);
    job_error_at(survey->job, site, "%s '%s' %s", LLVMIsAFunction(global) ? "function" : "variable",
                 readable, fault);
    free(readable);
}

static bool is_supplied(LLVMValueRef global) {
    return LLVMIsAFunction(global) &&
           (LLVMGetIntrinsicID(global) || g_strv_contains(supplied_by_target, ir_name(global)) ||
            builtins_define(ir_name(global)));
}

static void check_call(Survey *survey, LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee) && survey->allows_assembly) return;
    if (LLVMIsAInlineAsm(callee))
        job_error_at(survey->job, call, NO_ASSEMBLY);
    else if (!LLVMIsAFunction(callee))
        job_error_at(survey->job, call, "this device cannot call through a pointer or a block");
    else if (LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(callee))
        complain(survey, call, callee, "is declared with other types than it is defined with");
}

/* Returns the size of the function's private variables. */
static uint64_t check_body(Survey *survey, LLVMValueRef function) {
    uint64_t size = 0;
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (LLVMIsACallInst(instruction)) check_call(survey, instruction);
        if (!LLVMIsAAllocaInst(instruction)) continue;
        if (LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
            size = saturating_add(size, ir_variable_size(instruction));
        else
            complain(survey, instruction, function, "allocates memory at run time");
    }
    return size;
}

static uint64_t inlined_length(const Survey *survey, LLVMValueRef function) {
    uint64_t length = 0;
    FOR_EACH_IN_FUNCTION(instruction, function) {
        const Visit *callee =
            LLVMIsACallInst(instruction)
                ? g_hash_table_lookup(survey->visits, LLVMGetCalledValue(instruction))
                : NULL;
        length = saturating_add(length, callee ? MAX(callee->length, 1) : 1);
    }
    return length;
}

/* Reports each fault once, where it is first met. Returns the stack size. */
static uint64_t visit_global(Survey *survey, LLVMValueRef global, LLVMValueRef site) {
    Visit *visit = g_hash_table_lookup(survey->visits, global);
    if (visit && !visit->finished && LLVMIsAFunction(global))
        complain(survey, site, global, "is recursive, which OpenCL does not allow");
    if (visit) return visit->stack_size;
    visit = g_new0(Visit, 1);
    g_hash_table_insert(survey->visits, global, visit);

    if (LLVMIsDeclaration(global) && !is_supplied(global))
        complain(survey, site, global, "is used but not defined");
    uint64_t deepest = 0;
    const GArray *references = reach_references(survey->reach, global);
    for (unsigned i = 0; i < references->len; i++) {
        Reference reference = g_array_index(references, Reference, i);
        uint64_t size =
            visit_global(survey, reference.target, reference.site ? reference.site : site);
        deepest = MAX(deepest, size);
    }
    if (LLVMIsAFunction(global)) {
        visit->stack_size = saturating_add(check_body(survey, global), deepest);
        visit->length = inlined_length(survey, global);
    }
    visit->finished = true;
    return visit->stack_size;
}

static bool is_variable_in(LLVMValueRef global, unsigned space) {
    return LLVMIsAGlobalVariable(global) && !LLVMIsDeclaration(global) && ir_space(global) == space;
}

static void survey_kernel(Survey *survey, LLVMValueRef kernel, KernelInfo *info) {
    info->private_memory_size = visit_global(survey, kernel, NULL);
    const Visit *visit = g_hash_table_lookup(survey->visits, kernel);
    if (visit->length > MAX_MILLIONS_OF_INSTRUCTIONS * UINT64_C(1000000))
        complain(
            survey, NULL, kernel,
            "has more than " G_STRINGIFY(
                MAX_MILLIONS_OF_INSTRUCTIONS) " million instructions once its calls are inlined");
    g_autoptr(GHashTable) closure = g_hash_table_new(NULL, NULL);
    reach_add_closure(survey->reach, kernel, closure);
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, closure);
    for (void *global; g_hash_table_iter_next(&globals, &global, NULL);) {
        info->uses_printf |= g_str_equal(ir_name(global), "printf");
        if (is_variable_in(global, SPACE_LOCAL))
            info->local_memory_size =
                saturating_add(info->local_memory_size, ir_variable_size(global));
    }
}

static void survey_variables(Survey *survey, LLVMModuleRef module, Summary *summary) {
    FOR_EACH_VARIABLE(variable, module) {
        if (!is_variable_in(variable, SPACE_GLOBAL)) continue;
        /* Kernels import them by name. LLVM makes each name unique. */
        if (!*ir_name(variable)) ir_set_name(variable, "unnamed");
        visit_global(survey, variable, NULL);
        summary->has_variables = true;
        summary->variables_size =
            saturating_add(summary->variables_size, ir_variable_size(variable));
    }
}

bool survey_module(Job *job, LLVMModuleRef module, bool allows_assembly, Writer *summary) {
    g_autoptr(Reach) reach = reach_new();
    g_autoptr(GHashTable) visits = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    Survey survey = {job, reach, visits, allows_assembly};

    GArray *kernels = g_array_new(FALSE, FALSE, sizeof(KernelInfo));
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv) continue;
        if (LLVMIsDeclaration(function)) continue;
        KernelInfo info = {0};
        signature_describe(job, function, strings, &info);
        survey_kernel(&survey, function, &info);
        g_array_append_val(kernels, info);
    }
    Summary result = {.kernel_count = kernels->len};
    result.kernels = (void *)g_array_free(kernels, FALSE);
    survey_variables(&survey, module, &result);
    if (!allows_assembly && portable_has_assembly(module)) job_error(job, NO_ASSEMBLY);
    bool is_sound = job->status == REPLY_DONE;
    if (is_sound) summary_write(summary, &result);
    summary_free(&result);
    return is_sound;
}
