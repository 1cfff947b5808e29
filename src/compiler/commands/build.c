/* `sorrel build`: takes a file down the same path as the library's requests, in this process and
 * with line tables, and reports what the back end made of each kernel. */
#include "compiler/frontend/build.h"

#include "abi/file.h"
#include "abi/isa.h"
#include "abi/worker.h"
#include "compiler/commands/commands.h"
#include "compiler/commands/facts.h"
#include "compiler/cpu/generate.h"
#include "compiler/guard.h"
#include "compiler/ptx/generate.h"
#include "compiler/spirv/read.h"
#include "compiler/worker/code.h"

#include <errno.h>
#include <spirv/unified1/spirv.h>

typedef struct Command {
    char *kernel, *print_after;
    gboolean assembly;
    FactOptions facts;
    const char *path;
    GStrv build_options;
} Command;

static void clear_command(Command *command) {
    g_free(command->kernel);
    g_free(command->print_after);
    g_free(command->facts.isa);
    g_free(command->facts.tier);
    g_free(command->facts.local);
    g_free(command->facts.global);
    g_strfreev(command->facts.arguments);
    g_strfreev(command->build_options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, clear_command)

/* What is left after our own options: the file, among those of clBuildProgram. */
static int find_file(Command *command, char **words) {
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (int i = 0; words[i]; i++) {
        if (*words[i] == '-' || (i > 0 && options_expects_value(words[i - 1])))
            g_strv_builder_add(options, words[i]);
        else if (command->path)
            return usage_trouble("one file at a time: '%s' or '%s'", command->path, words[i]);
        else
            command->path = words[i];
    }
    command->build_options = g_strv_builder_end(options);
    return command->path ? STATUS_YES : usage_trouble("name a file to build; see --help");
}

static int parse_command(Command *command, char **words) {
    FactOptions *facts = &command->facts;
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"kernel", 0, 0, text, &command->kernel, "Only this kernel", "NAME"},
        {"print-after", 0, 0, text, &command->print_after, "Print the IR after a pass", "PASS"},
        {"assembly", 0, 0, flag, &command->assembly, "Print the assembly", NULL},
        {"isa", 0, 0, text, &facts->isa, ISA_NAMES, "ISA"},
        {"tier", 0, 0, text, &facts->tier, "one-lane, quick or (the default) tuned", "TIER"},
        {"local", 0, 0, text, &facts->local, "Assume this work-group size", "X,Y,Z"},
        {"global", 0, 0, text, &facts->global, "Assume this global size", "X,Y,Z"},
        {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &facts->arguments,
         "Assume a scalar argument's value", "NAME=VALUE"},
        {"checked", 0, 0, flag, &facts->checked, "Add the checks of SORREL_CHECK=1", NULL},
        {"distinct-buffers", 0, 0, flag, &facts->distinct_buffers, "Assume no buffers overlap",
         NULL},
        {"any-launch", 0, 0, flag, &facts->any_launch,
         "Allow for huge ranges, offsets and partial groups", NULL},
        {0},
    };
    g_autofree char *passes = g_strjoinv(", ", (char **)(uintptr_t)cpu_pass_names());
    g_autofree char *gpu_passes = g_strjoinv(", ", (char **)(uintptr_t)ptx_pass_names());
    g_autofree char *footer =
        g_strdup_printf("PASS is all, or one of %s. For a GPU they are %s.", passes, gpu_passes);
    const Usage usage = {
        "FILE [BUILD-OPTION...]",
        "Compile OpenCL C, SPIR-V or a program binary, and report how each kernel is vectorised.\n"
        "Build options are those of clBuildProgram, such as -DN=8 or -cl-std=CL3.0.",
        footer, entries, OPERANDS_WITH_OPTIONS};
    char **operands = usage_parse(&usage, words);
    if (!operands) return STATUS_TROUBLE;
    const char *pass = command->print_after;
    bool is_gpu = facts->isa && isa_is_ptx(isa_from_name(facts->isa));
    if (pass && !g_str_equal(pass, "all") &&
        !g_strv_contains(is_gpu ? ptx_pass_names() : cpu_pass_names(), pass))
        return usage_trouble("there is no pass '%s'. %s", pass, footer);
    return find_file(command, operands);
}

static int finish(const Job *job) {
    text_print(stderr, "%s", job->log->str);
    if (job->status == REPLY_BAD_OPTIONS) return STATUS_TROUBLE;
    return job->status == REPLY_DONE ? STATUS_YES : STATUS_NO;
}

static int build_file(Job *job, const Command *command) {
    g_auto(Options) options;
    if (!options_parse(job, command->build_options, STAGE_COMPILE, &options)) return finish(job);
    options.flags |= OPTION_LINE_TABLES;

    File file = file_read(command->path, MAX_SOURCE_BYTES);
    g_autofree char *data = file.data;
    if (file.error == EINVAL || (!file.error && !data))
        return usage_trouble("%s is not a plain file", command->path);
    if (file.error) return usage_trouble("%s: %s", command->path, g_strerror(file.error));

    SourceFile source = {command->path, {data, file.size}};
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(SpecConstant));
    if (!binary_read(source.text, &(Binary){0}))
        build_from_binaries(job, &source.text, 1, &options);
    else if (file.size >= sizeof SpvMagicNumber &&
             !memcmp(data, &SpvMagicNumber, sizeof SpvMagicNumber))
        build_from_il(job, BINARY_EXECUTABLE, source.text, constants, &options);
    else
        build_from_source(job, BINARY_EXECUTABLE, &source, 1, &options);
    return finish(job);
}

static void print_shape(const KernelInfo *kernel, Isa isa, Bytes result) {
    Reader reader = reader_of(result);
    CodeInfo code = {0};
    read_value(&reader, &code, sizeof code);
    text_print(stdout, "%s%s: %s\n", isa_is_ptx(isa) ? "// " : "", kernel->name,
               code_describe(&code, isa, (char[CODE_DESCRIPTION_SIZE]){0}));
}

static int report_kernel(const Command *command, const Binary *binary, const KernelInfo *kernel,
                         const CodeFacts *facts) {
    g_autoptr(GString) remarks = g_string_new(NULL);
    g_autoptr(GString) listing = g_string_new(NULL);
    Inspection inspection = {command->print_after, command->assembly, remarks, listing};
    g_autoptr(Job) job = job_new();
    guard_restart_clock(worker_seconds());
    code_for_kernel(job, binary, kernel, *facts, &inspection);
    text_print(stdout, "%s", listing->str);
    if (job->status == REPLY_DONE) print_shape(kernel, facts->isa, written(&job->result));
    g_auto(GStrv) lines = g_strsplit(remarks->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line) text_print(stdout, "  %s\n", *line);
    fflush(stdout);
    return finish(job);
}

static int report_kernels(const Command *command, const Binary *binary, const Summary *summary,
                          const CodeFacts *common) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    bool found = false;
    int status = STATUS_YES;
    for (uint32_t i = 0; i < summary->kernel_count && status == STATUS_YES; i++) {
        const KernelInfo *kernel = &summary->kernels[i];
        if (command->kernel && !g_str_equal(command->kernel, kernel->name)) continue;
        found = true;
        CodeFacts facts = *common;
        status = facts_add_arguments(&command->facts, kernel, &facts, used);
        if (status == STATUS_YES) status = report_kernel(command, binary, kernel, &facts);
    }
    if (status != STATUS_YES) return status;
    if (!found && command->kernel)
        return usage_trouble("%s has no kernel '%s'", command->path, command->kernel);
    if (!found) text_print(stdout, "%s has no kernels\n", command->path);
    for (char **given = command->facts.arguments; given && *given; given++)
        if (!g_hash_table_contains(used, *given))
            return usage_trouble("--arg %s: give an argument's name, then = and a value", *given);
    return STATUS_YES;
}

int command_build(char **words) {
    g_auto(Command) command = {0};
    g_autoptr(Job) job = job_new();
    CodeFacts facts;
    guard_restart_clock(worker_seconds());
    int status = parse_command(&command, words);
    if (status == STATUS_YES) status = facts_parse(&command.facts, &facts);
    if (status == STATUS_YES) status = build_file(job, &command);
    if (status != STATUS_YES) return status;

    Binary binary;
    Summary summary = {0};
    if (binary_read(written(&job->result), &binary) || !summary_read(binary.summary, &summary))
        status = usage_trouble("out of memory");
    else
        status = report_kernels(&command, &binary, &summary, &facts);
    summary_free(&summary);
    return status;
}
