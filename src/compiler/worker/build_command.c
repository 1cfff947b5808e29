/* `sorrel build`: takes a file down the same path as the library's requests, in this process and
 * with line tables, and reports what the back end made of each kernel. */
#include <errno.h>
#include <spirv/unified1/spirv.h>

#include "abi/file.h"
#include "abi/isa.h"
#include "abi/worker.h"
#include "compiler/frontend/build.h"
#include "compiler/ptx/generate.h"
#include "compiler/spirv/read.h"
#include "compiler/worker/code.h"
#include "compiler/worker/commands.h"
#include "compiler/worker/facts.h"
#include "compiler/worker/guard.h"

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
static int find_file(Command *command, char **words, int count) {
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (int i = 0; i < count; i++) {
        if (*words[i] == '-' || (i > 0 && options_expects_value(words[i - 1])))
            g_strv_builder_add(options, words[i]);
        else if (command->path)
            return command_trouble("one file at a time: '%s' or '%s'", command->path, words[i]);
        else
            command->path = words[i];
    }
    command->build_options = g_strv_builder_end(options);
    return command->path ? EXIT_SUCCESS : command_trouble("name a file to build; see --help");
}

static int parse_command(Command *command, int argc, char **argv) {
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
        g_strdup_printf("PASS is all, or one of %s.\nFor a GPU they are %s.", passes, gpu_passes);
    g_autoptr(GOptionContext) parser = g_option_context_new("FILE [BUILD-OPTION...]");
    g_option_context_set_summary(
        parser, "Compiles OpenCL C, SPIR-V or a program binary, and reports how each kernel is\n"
                "vectorised.\n"
                "Build options are those of clBuildProgram, such as -DN=8 or -cl-std=CL3.0.");
    g_option_context_set_description(parser, footer);
    g_option_context_add_main_entries(parser, entries, NULL);
    g_option_context_set_ignore_unknown_options(parser, TRUE);
    /* GLib would take the h of -cl-fast-relaxed-math for a call for help. */
    const char *const *words = (const char *const *)argv;
    g_option_context_set_help_enabled(parser, g_strv_contains(words, "-h") ||
                                                  g_strv_contains(words, "--help"));
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &error))
        return command_trouble("%s", error->message);
    const char *pass = command->print_after;
    bool is_gpu = facts->isa && isa_is_ptx(isa_from_name(facts->isa));
    if (pass && !g_str_equal(pass, "all") &&
        !g_strv_contains(is_gpu ? ptx_pass_names() : cpu_pass_names(), pass))
        return command_trouble("there is no pass '%s'. %s", pass, footer);
    return find_file(command, argv + 1, argc - 1);
}

static int finish(const Job *job) {
    command_print(stderr, "%s", job->log->str);
    if (job->status == REPLY_BAD_OPTIONS) return EXIT_TROUBLE;
    return job->status == REPLY_DONE ? EXIT_SUCCESS : EXIT_BUILD_FAILED;
}

static int build_file(Job *job, const Command *command) {
    g_auto(Options) options;
    if (!options_parse(job, command->build_options, STAGE_COMPILE, &options)) return finish(job);
    options.flags |= OPTION_LINE_TABLES;

    File file = file_read(command->path, MAX_SOURCE_BYTES);
    g_autofree char *data = file.data;
    if (file.error == EINVAL || (!file.error && !data))
        return command_trouble("%s is not a plain file", command->path);
    if (file.error) return command_trouble("%s: %s", command->path, g_strerror(file.error));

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
    command_print(stdout, "%s%s: ", isa_is_ptx(isa) ? "// " : "", kernel->name);
    if (isa_is_ptx(isa))
        printf("%u work-item%s a thread", code.rows, code.rows == 1 ? "" : "s");
    else if (code.lanes * code.parts * code.rows == 1)
        printf("one lane");
    else
        printf("pack of %u x %u (%u lanes a register)", code.lanes * code.parts, code.rows,
               code.lanes);
    printf(", %s%s\n", isa_name(isa), code.crosses_groups ? ", across work-groups" : "");
}

static int report_kernel(const Command *command, const Binary *binary, const KernelInfo *kernel,
                         const CodeFacts *facts) {
    g_autoptr(GString) remarks = g_string_new(NULL);
    g_autoptr(GString) listing = g_string_new(NULL);
    Inspection inspection = {command->print_after, command->assembly, remarks, listing};
    g_autoptr(Job) job = job_new();
    guard_restart_clock(worker_seconds());
    code_for_kernel(job, binary, kernel, *facts, &inspection);
    command_print(stdout, "%s", listing->str);
    if (job->status == REPLY_DONE) print_shape(kernel, facts->isa, written(&job->result));
    g_auto(GStrv) lines = g_strsplit(remarks->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line) command_print(stdout, "  %s\n", *line);
    fflush(stdout);
    return finish(job);
}

static int report_kernels(const Command *command, const Binary *binary, const Summary *summary,
                          const CodeFacts *common) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    bool found = false;
    int status = EXIT_SUCCESS;
    for (uint32_t i = 0; i < summary->kernel_count && status == EXIT_SUCCESS; i++) {
        const KernelInfo *kernel = &summary->kernels[i];
        if (command->kernel && !g_str_equal(command->kernel, kernel->name)) continue;
        found = true;
        CodeFacts facts = *common;
        status = facts_add_arguments(&command->facts, kernel, &facts, used);
        if (status == EXIT_SUCCESS) status = report_kernel(command, binary, kernel, &facts);
    }
    if (status != EXIT_SUCCESS) return status;
    if (!found && command->kernel)
        return command_trouble("%s has no kernel '%s'", command->path, command->kernel);
    if (!found) command_print(stdout, "%s has no kernels\n", command->path);
    for (char **given = command->facts.arguments; given && *given; given++)
        if (!g_hash_table_contains(used, *given))
            return command_trouble("--arg %s: give an argument's name, then = and a value", *given);
    return EXIT_SUCCESS;
}

int run_build(int argc, char **argv) {
    g_auto(Command) command = {0};
    g_autoptr(Job) job = job_new();
    CodeFacts facts;
    guard_restart_clock(worker_seconds());
    int status = parse_command(&command, argc, argv);
    if (status == EXIT_SUCCESS) status = facts_parse(&command.facts, &facts);
    if (status == EXIT_SUCCESS) status = build_file(job, &command);
    if (status != EXIT_SUCCESS) return status;

    Binary binary;
    Summary summary = {0};
    if (binary_read(written(&job->result), &binary) || !summary_read(binary.summary, &summary))
        status = command_trouble("out of memory");
    else
        status = report_kernels(&command, &binary, &summary, &facts);
    summary_free(&summary);
    return status;
}
