#include "compiler/frontend/build.h"

#include "abi/worker.h"
#include "compiler/frontend/survey.h"
#include "compiler/ir/portable.h"
#include "compiler/shim.h"
#include "compiler/spirv/read.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>

static bool write_binary(Job *job, LLVMModuleRef module, BinaryType type, uint64_t flags) {
    Writer summary = {0};
    bool sound = type != BINARY_EXECUTABLE ||
                 survey_module(job, module, flags & BINARY_INLINE_PTX, &summary);
    if (sound) {
        LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
        Binary binary = {
            .type = type,
            .flags = flags & BINARY_FLAGS,
            .module = {LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode)},
            .compiler = worker_identity(),
            .summary = written(&summary),
        };
        binary_write(&job->result, &binary);
        LLVMDisposeMemoryBuffer(bitcode);
    }
    free(summary.data);
    return sound;
}

void build_from_source(Job *job, BinaryType type, const SourceFile *sources, size_t count,
                       const Options *options) {
    LLVMModuleRef module = source_compile(job, sources, count, options);
    if (!module || write_binary(job, module, type, options->flags)) return;
    if (options->flags & (BINARY_DEBUG | OPTION_LINE_TABLES)) return;

    /* Only a failed build pays for the line tables that give its faults a position. */
    Options with_lines = *options;
    with_lines.flags |= OPTION_LINE_TABLES;
    g_string_truncate(job->log, 0);
    build_from_source(job, type, sources, count, &with_lines);
}

static bool verify(Job *job, LLVMModuleRef module) {
    char *fault;
    bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &fault);
    if (broken) job_error(job, "the program is malformed: %s", fault);
    LLVMDisposeMessage(fault);
    return !broken;
}

/* As Clang does for source. */
static void require_uniform_groups(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        LLVMAddTargetDependentFunctionAttr(function, UNIFORM_GROUPS_ATTRIBUTE, "true");
}

void build_from_il(Job *job, BinaryType type, Bytes il, const GArray *constants,
                   const Options *options) {
    LLVMModuleRef module = spirv_read(job->context, il, constants, job->log);
    if (module && options->flags & OPTION_UNIFORM_GROUPS) require_uniform_groups(module);
    if (!module)
        job->status = REPLY_FAILED;
    else if (verify(job, module))
        write_binary(job, module, type, options->flags | BINARY_ARGUMENT_INFO);
}

LLVMModuleRef build_open_module(Job *job, const Binary *binary) {
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
        binary->module.data, binary->module.size, "program", false);
    LLVMModuleRef module;
    if (!LLVMGetBitcodeModuleInContext2(job->context, bitcode, &module)) return module;
    LLVMDisposeMemoryBuffer(bitcode);
    return NULL;
}

static LLVMModuleRef read_module(Job *job, Bytes bytes, uint64_t *flags) {
    Binary binary;
    const char *fault = binary_read(bytes, &binary);
    LLVMModuleRef module = fault ? NULL : build_open_module(job, &binary);
    if (module && shim_materialize_module(module)) {
        *flags = binary.flags;
        return module;
    }
    job_error(job, "a binary cannot be linked: %s", fault ? fault : "its module is malformed");
    return NULL;
}

void build_from_binaries(Job *job, const Bytes *binaries, size_t count, const Options *options) {
    LLVMModuleRef whole = NULL;
    uint64_t in_all = BINARY_FLAGS, in_any = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t flags;
        LLVMModuleRef part = read_module(job, binaries[i], &flags);
        if (!part || (whole && LLVMLinkModules2(whole, part))) return;
        if (!whole) whole = part;
        in_all &= flags;
        in_any |= flags;
    }
    /* Math is relaxed only if every part was compiled to allow it. */
    uint64_t flags =
        (in_all & BINARY_RELAXED_MATH) |
        ((in_any | options->flags) & (BINARY_UNOPTIMISED | BINARY_DEBUG | BINARY_ARGUMENT_INFO |
                                      BINARY_INLINE_PTX | BINARY_ROUNDED_DIVISION));
    BinaryType type = options->flags & OPTION_CREATE_LIBRARY ? BINARY_LIBRARY : BINARY_EXECUTABLE;
    if (verify(job, whole)) write_binary(job, whole, type, flags);
}
