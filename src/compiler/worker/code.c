#include "compiler/worker/code.h"

#include "compiler/cpu/generate.h"
#include "compiler/frontend/build.h"
#include "compiler/frontend/reach.h"
#include "compiler/ir/portable.h"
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

static bool has_assembly(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module) {
        FOR_EACH_IN_FUNCTION(call, function) {
            if (LLVMIsACallInst(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call))) return true;
        }
    }
    return portable_has_assembly(module);
}

/* A program is built once for all its devices, so a kernel may be meant for only one of them. */
static bool suits_device(Job *job, LLVMModuleRef module, const Binary *binary, const char *name,
                         Isa isa) {
    if (!isa_is_ptx(isa))
        return !(binary->flags & BINARY_INLINE_PTX && has_assembly(module)) ||
               job_error(job, "the CPU has no inline assembly");
    return !ir_text_attribute(LLVMGetNamedFunction(module, name), NEEDS_CPU_SUB_GROUPS) ||
           job_error(job, "the kernel asks for a size of sub-group that only the CPU has");
}

void code_for_kernel(Job *job, const Binary *binary, const KernelInfo *kernel, CodeFacts facts,
                     Inspection *inspection) {
    LLVMModuleRef module = extract(job, binary, kernel->name);
    if (!module || !suits_device(job, module, binary, kernel->name, facts.isa)) return;
    if (binary->flags & BINARY_RELAXED_MATH) ir_add_module_flag(module, RELAXED_MATH_FLAG);
    if (binary->flags & BINARY_UNOPTIMISED) facts.tier = TIER_ONE_LANE;
    if (binary->flags & BINARY_ROUNDED_DIVISION) facts.flags |= FACT_ROUNDED_DIVISION;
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
    (isa_is_ptx(isa) ? ptx_generate_variables : cpu_generate_variables)(module, isa, &code);
    write_code(job, &code);
}
