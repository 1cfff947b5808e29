#include "compiler/frontend/source.h"

#include "abi/binary.h"
#include "abi/extensions.h"
#include "abi/version.h"
#include "compiler/frontend/files.h"
#include "compiler/ir/ir.h"

#define PRELUDE_NAME "/<sorrel>/prelude.h"

/* Relaxed math would leave contraction to the code generator, whose choices vary with the width.
 * The first pragma has Clang decide it once. */
static const char prelude[] = "#include \"" BASE_HEADER_NAME "\"\n"
                              "#pragma OPENCL FP_CONTRACT ON\n"
                              "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";

static const char *const fixed_arguments[] = {
    "-triple=spir64-unknown-unknown",
    "-xcl",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-fdeclare-opencl-builtins",
    /* IR that is fit for optimising, with lifetimes and the bodies of inline functions. */
    "-O2",
    "-disable-llvm-passes",
    "-disable-llvm-verifier",
    "-ffp-contract=on",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",
    "-fdebug-compilation-dir=.",
    "-ferror-limit",
    "50",
    /* Programs must not take the portable module for the device. */
    "-U__SPIR__",
    "-U__SPIR64__",
    "-U__SPIR",
    "-U__SPIR64",
    "-DCL_VERSION_3_1=310",
    /* Shipped programs rely on what older compilers allowed. */
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
    /* Sound programs count the terminator in the source's length. */
    "-Wno-null-character",
};

G_GNUC_PRINTF(2, 3) static void add(GPtrArray *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_ptr_array_add(arguments, g_strdup_vprintf(format, values));
    va_end(values);
}

/* Clang knows OpenCL C 3.1 only as 3.0, from which it differs by extensions that became core. */
static void add_language(GPtrArray *arguments, unsigned language) {
    unsigned known = MIN(language, 300);
    add(arguments, "-cl-std=CL%u.%u", known / 100, known / 10 % 10);
    add(arguments, "-U__OPENCL_C_VERSION__");
    add(arguments, "-D__OPENCL_C_VERSION__=%u", language);
    add(arguments, "-D__OPENCL_VERSION__=%d%d0", OPENCL_VERSION_MAJOR, OPENCL_VERSION_MINOR);
}

/* Clang defines macros only for the names that it knows, and only in some versions. The
 * declarations of the built-ins need the features' macros from 2.0 on. */
static void add_capabilities(GPtrArray *arguments, unsigned language) {
    unsigned kinds =
        CAPABILITY_LANGUAGE_EXTENSION | (language >= 200 ? CAPABILITY_LANGUAGE_FEATURE : 0);
    g_autoptr(GString) enabled = g_string_new("-all");
    for (size_t i = 0; i < capability_count; i++) {
        if (!(capabilities[i].kind & kinds)) continue;
        g_string_append_printf(enabled, ",+%s", capabilities[i].name);
        add(arguments, "-D%s", capabilities[i].name);
    }
    add(arguments, "-cl-ext=%s", enabled->str);
}

static GPtrArray *clang_arguments(const char *name, bool has_headers, const Options *options) {
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_arguments); i++)
        add(arguments, "%s", fixed_arguments[i]);
    add(arguments, "-include%s", PRELUDE_NAME);
    if (options->flags & BINARY_INLINE_PTX) add(arguments, "-Dasm=__asm__");
    add_language(arguments, options->language);
    add_capabilities(arguments, options->language);
    if (options->flags & (BINARY_DEBUG | OPTION_LINE_TABLES)) {
        add(arguments, "-debug-info-kind=%s",
            options->flags & BINARY_DEBUG ? "limited" : "line-tables-only");
        add(arguments, "-dwarf-version=5");
        add(arguments, "-main-file-name");
        add(arguments, "%s", name);
    } else {
        add(arguments, "-discard-value-names");
    }
    /* Embedded headers lie in the working directory, and win over those of any other. */
    if (has_headers) add(arguments, "-I.");
    for (unsigned i = 0; i < options->clang_words->len; i++)
        add(arguments, "%s", (char *)options->clang_words->pdata[i]);
    add(arguments, "-I.");
    add(arguments, "%s%s", *name == '-' ? "./" : "", name);
    return arguments;
}

/* C leaves the one real definition of an `inline` function to another file, which kernels never
 * have. */
static void define_inline_functions(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        if (LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage)
            LLVMSetLinkage(function, LLVMInternalLinkage);
}

LLVMModuleRef source_compile(Job *job, const SourceFile *sources, size_t count,
                             const Options *options) {
    g_auto(Files) files;
    files_init(&files, job);
    files_supply(&files, PRELUDE_NAME, (Bytes){prelude, strlen(prelude)});
    files.has_ptx = options->flags & BINARY_INLINE_PTX;
    for (size_t i = 0; i < count; i++) files_supply(&files, sources[i].name, sources[i].text);

    g_autoptr(GPtrArray) arguments = clang_arguments(sources[0].name, count > 1, options);
    LLVMModuleRef module = shim_run_clang(job->context, (const char *const *)arguments->pdata,
                                          arguments->len, &files.host);
    job->used_clock |= files.host.used_clock;
    if (module)
        define_inline_functions(module);
    else
        job->status = files.host.rejected_arguments ? REPLY_BAD_OPTIONS : REPLY_FAILED;
    return module;
}
