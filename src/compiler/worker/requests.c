#include "compiler/worker/requests.h"

#include "compiler/frontend/build.h"
#include "compiler/spirv/read.h"
#include "compiler/worker/code.h"

static bool well_formed(Job *job, bool condition) {
    return condition || job_error(job, "the request to the compiler is malformed");
}

static bool read_options(Job *job, Reader *request, OptionStage stage, Options *options) {
    g_auto(GStrv) words = options_split(read_string(request));
    return options_parse(job, words, stage, options);
}

static bool read_compile_options(Job *job, Reader *request, Options *options) {
    bool keeps_lines = read_number(request);
    if (!read_options(job, request, STAGE_COMPILE, options)) return false;
    if (keeps_lines) options->flags |= OPTION_LINE_TABLES;
    return true;
}

static void run_source(Job *job, Reader *request) {
    BinaryType type = read_number(request);
    g_auto(Options) options;
    if (!read_compile_options(job, request, &options)) return;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(SourceFile));
    do {
        SourceFile source = {.name = sources->len ? read_string(request) : "<source>"};
        source.text = read_bytes(request);
        g_array_append_val(sources, source);
    } while (request->left);
    if (well_formed(job, !request->failed))
        build_from_source(job, type, (void *)sources->data, sources->len, &options);
}

static void run_il(Job *job, Reader *request) {
    BinaryType type = read_number(request);
    g_auto(Options) options;
    if (!read_compile_options(job, request, &options)) return;
    Bytes il = read_bytes(request);
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(SpecConstant));
    while (request->left) {
        SpecConstant constant = {.id = read_number(request)};
        constant.size = read_number(request);
        constant.value = read_number(request);
        g_array_append_val(constants, constant);
    }
    if (well_formed(job, !request->failed)) build_from_il(job, type, il, constants, &options);
}

static void run_il_constants(Job *job, Reader *request) {
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(SpecConstant));
    if (!spirv_list_constants(read_bytes(request), constants, job->log)) job->status = REPLY_FAILED;
    for (unsigned i = 0; i < constants->len; i++) {
        write_number(&job->result, g_array_index(constants, SpecConstant, i).id);
        write_number(&job->result, g_array_index(constants, SpecConstant, i).size);
    }
}

static void run_link(Job *job, Reader *request) {
    g_auto(Options) options;
    if (!read_options(job, request, STAGE_LINK, &options)) return;
    g_autoptr(GArray) binaries = g_array_new(FALSE, FALSE, sizeof(Bytes));
    do {
        Bytes binary = read_bytes(request);
        g_array_append_val(binaries, binary);
    } while (request->left);
    if (well_formed(job, !request->failed))
        build_from_binaries(job, (void *)binaries->data, binaries->len, &options);
}

static void run_kernel(Job *job, Reader *request, Bytes executable) {
    read_digest(request);
    uint64_t index = read_number(request);
    CodeFacts facts;
    read_value(request, &facts, sizeof facts);
    Binary binary;
    Summary summary = {0};
    if (well_formed(job, !request->failed && !binary_read(executable, &binary) &&
                             summary_read(binary.summary, &summary) &&
                             index < summary.kernel_count))
        code_for_kernel(job, &binary, &summary.kernels[index], facts, NULL);
    summary_free(&summary);
}

static void run_variables(Job *job, Reader *request, Bytes executable) {
    read_digest(request);
    Isa isa = read_number(request);
    Binary binary;
    if (well_formed(job, !binary_read(executable, &binary))) code_for_variables(job, &binary, isa);
}

void request_run(Job *job, const Envelope *envelope) {
    Reader request = reader_of(envelope->request);
    switch (read_number(&request)) {
    case REQUEST_SOURCE: run_source(job, &request); break;
    case REQUEST_IL: run_il(job, &request); break;
    case REQUEST_IL_CONSTANTS: run_il_constants(job, &request); break;
    case REQUEST_LINK: run_link(job, &request); break;
    case REQUEST_KERNEL: run_kernel(job, &request, envelope->executable); break;
    case REQUEST_VARIABLES: run_variables(job, &request, envelope->executable); break;
    default: well_formed(job, false);
    }
}
