#include "compiler/worker/code.h"

#include "compiler/frontend/build.h"
#include "compiler/frontend/reach.h"
#include "compiler/ir/ir.h"
#include "compiler/ptx/generate.h"
#include "compiler/shim.h"

/* The bodies of the functions that `root` does not reach are never even read. */
static bool keep_only(LLVMModuleRef module, LLVMValueRef root) {
    g_autoptr(Reach) reach = reach_new();
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    if (root) reach_add_closure(reach, root, needed);

    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH_FUNCTION(function, module) {
        if (g_hash_table_contains(needed, function)) continue;
        shim_delete_body(function);
        if (!LLVMGetIntrinsicID(function)) g_ptr_array_add(others, function);
    }
    if (!shim_materialize_module(module)) return false;
    for (unsigned i = 0; i < others->len; i++)
        if (!LLVMGetFirstUse(others->pdata[i])) LLVMDeleteFunction(others->pdata[i]);
    return true;
}

static LLVMModuleRef extract(Job *job, const Binary *binary, const char *kernel_name) {
    LLVMModuleRef module = build_open_module(job, binary);
    LLVMValueRef kernel = module && kernel_name ? LLVMGetNamedFunction(module, kernel_name) : NULL;
    if (module && (kernel || !kernel_name) && keep_only(module, kernel)) return module;
    job_error(job, "the program's module is malformed");
    return NULL;
}

static void add_flag(Job *job, LLVMModuleRef module, const char *name) {
    LLVMValueRef one = LLVMConstInt(LLVMInt32TypeInContext(job->context), 1, false);
    LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(one));
}

static void write_code(Job *job, const Generated *code) {
    if (!code->object) {
        job->status = REPLY_FAILED;
        return;
    }
    write_bytes(&job->result, BYTES_OF(code->info));
    write_bytes(&job->result,
                (Bytes){LLVMGetBufferStart(code->object), LLVMGetBufferSize(code->object)});
    LLVMDisposeMemoryBuffer(code->object);
}

void code_for_kernel(Job *job, const Binary *binary, const KernelInfo *kernel, CodeFacts facts,
                     Inspection *inspection) {
    LLVMModuleRef module = extract(job, binary, kernel->name);
    if (!module) return;
    if (binary->flags & BINARY_RELAXED_MATH) add_flag(job, module, "sorrel.relaxed-math");
    if (binary->flags & BINARY_UNOPTIMISED) facts.tier = TIER_ONE_LANE;
    if (binary->flags & BINARY_DEBUG) facts.flags |= FACT_DEBUGGED;
    Generated code = {.log = job->log};
    (isa_is_ptx(facts.isa) ? ptx_generate_kernel : cpu_generate_kernel)(module, kernel, &facts,
                                                                        inspection, &code);
    write_code(job, &code);
}

void code_for_variables(Job *job, const Binary *binary, Isa isa) {
    LLVMModuleRef module = extract(job, binary, NULL);
    if (!module) return;
    Generated code = {.log = job->log};
    if (isa_is_ptx(isa))
        ptx_generate_variables(module, isa, &code);
    else
        cpu_generate_variables(module, &code);
    write_code(job, &code);
}
