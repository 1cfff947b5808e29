#include "core/programs/program_build.h"

#include "abi/worker.h"
#include "core/compile/compiler.h"
#include "core/compile/lock.h"
#include "core/context.h"
#include "core/debug_settings.h"
#include "core/error.h"
#include "core/trace/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The codes of one entry point. */
typedef struct Codes {
    cl_int failure, bad_options;
} Codes;

static Answer ask(Writer *request) {
    Answer answer = compiler_ask(request, (Bytes){0});
    free(request->data);
    return answer;
}

/* These two return the entry point's code, and leave the build a log unless memory is short. */

static cl_int take_binary(Build *build, Bytes bytes, Codes codes) {
    Binary binary;
    if (binary_read(bytes, &binary)) return codes.failure;
    if (binary.type == BINARY_EXECUTABLE) {
        char *log;
        build->executable = executable_create(bytes, &log);
        if (!build->executable) {
            free(build->log);
            build->log = log;
            return codes.failure;
        }
    }
    build->type = binary.type;
    build->binary = bytes;
    build->status = CL_BUILD_SUCCESS;
    return CL_SUCCESS;
}

static cl_int take_answer(Build *build, const Answer *answer, Codes codes) {
    build->log = answer->out_of_memory ? NULL : strdup(answer->reply.log);
    if (!build->log || !build->options) return CL_OUT_OF_HOST_MEMORY;
    if (answer->reply.status == REPLY_DONE) return take_binary(build, answer->reply.result, codes);
    return answer->reply.status == REPLY_BAD_OPTIONS ? codes.bad_options : codes.failure;
}

/* Takes over the request. Without one, the program's input is the result. */
static cl_int carry_out(Program *program, const char *options, Writer *request, Codes codes) {
    TraceSpan span = trace_begin_build();
    Answer answer =
        request ? ask(request)
                : (Answer){.reply = {REPLY_DONE, "", program_input(program)}, .was_cached = true};
    BUILD_REFERENCE build = build_create(program, CL_BUILD_ERROR);
    cl_int status = CL_OUT_OF_HOST_MEMORY;
    if (build) {
        build->references++;
        build->storage = answer.storage;
        build->options = strdup(options);
        status = take_answer(build, &answer, codes);
    } else {
        free(answer.storage);
    }
    trace_name_build(span, build ? build->executable : NULL);
    trace_end(span, trace_outcome(status == CL_SUCCESS, answer.was_cached));
    program_end_build(program, build);
    if (status == CL_SUCCESS) return status;
    REQUIRE_ALLOCATED(build && build->log && build->options);
    const char *error = strstr(build->log, "error: "), *line = error ? error : build->log;
    while (line > build->log && line[-1] != '\n') line--;
    return fail(status, "%.*s (the build log has the rest)", (int)strcspn(line, "\n"), line);
}

static void write_constants(Writer *request, const Program *program) {
    compile_lock();
    for (size_t i = 0; i < program->constant_count; i++) {
        const ProgramConstant *constant = &program->constants[i];
        if (!constant->is_set) continue;
        write_number(request, constant->id);
        write_number(request, constant->size);
        write_number(request, constant->value);
    }
    compile_unlock();
}

static void write_options(Writer *request, const Program *program, const char *options) {
    char *all;
    if (asprintf(&all, "%s%s", program->object.context->accelerator ? INLINE_PTX_OPTION " " : "",
                 options) < 0) {
        request->failed = true;
        return;
    }
    write_string(request, all);
    free(all);
}

static Writer compile_request(const Program *program, BinaryType type, const char *options) {
    Writer request = {0};
    write_number(&request, program->origin == ORIGIN_IL ? REQUEST_IL : REQUEST_SOURCE);
    write_number(&request, type);
    write_number(&request, debug_settings()->checks);
    write_options(&request, program, options);
    write_bytes(&request, program_input(program));
    write_constants(&request, program);
    return request;
}

static Writer link_request(const Program *program, const char *options) {
    Writer request = {0};
    write_number(&request, REQUEST_LINK);
    write_options(&request, program, options);
    return request;
}

/* An executable from this very compiler is ready as it is. */
static bool is_ready(Bytes bytes) {
    Binary binary;
    return !binary_read(bytes, &binary) && binary.type == BINARY_EXECUTABLE &&
           digest_equal(binary.compiler, worker_identity());
}

cl_int program_build(Program *program, const char *options) {
    const Codes codes = {CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS};
    Writer request;
    if (program->origin != ORIGIN_BINARY) {
        request = compile_request(program, BINARY_EXECUTABLE, options);
    } else if (is_ready(program_input(program))) {
        return carry_out(program, options, NULL, codes);
    } else {
        request = link_request(program, ""); /* The options were for its source. */
        write_bytes(&request, program_input(program));
    }
    return carry_out(program, options, &request, codes);
}

cl_int program_compile(Program *program, const char *options, const char *const *header_names,
                       Program *const *headers, cl_uint header_count) {
    Writer request = compile_request(program, BINARY_OBJECT, options);
    for (cl_uint i = 0; program->origin == ORIGIN_SOURCE && i < header_count; i++) {
        write_string(&request, header_names[i]);
        write_bytes(&request, program_input(headers[i]));
    }
    return carry_out(program, options, &request,
                     (Codes){CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_COMPILER_OPTIONS});
}

cl_int program_link(Program *program, const char *options, Program *const *inputs, cl_uint count) {
    Writer request = link_request(program, options);
    for (cl_uint i = 0; i < count; i++) {
        BUILD_REFERENCE input = program_latest_build(inputs[i], NULL);
        write_bytes(&request, input->binary);
    }
    return carry_out(program, options, &request,
                     (Codes){CL_LINK_PROGRAM_FAILURE, CL_INVALID_LINKER_OPTIONS});
}

static cl_int adopt_constants(Program *program, const Answer *answer) {
    REQUIRE_ALLOCATED(!answer->out_of_memory);
    REQUIRE(answer->reply.status == REPLY_DONE, CL_INVALID_PROGRAM, "%s", answer->reply.log);
    Reader reader = reader_of(answer->reply.result);
    size_t count = reader.left / (2 * sizeof(uint64_t));
    ProgramConstant *constants = calloc(count + 1, sizeof *constants);
    REQUIRE_ALLOCATED(constants);
    for (size_t i = 0; i < count; i++) {
        constants[i].id = read_number(&reader);
        constants[i].size = read_number(&reader);
    }
    compile_lock();
    if (program->constants) {
        free(constants);
    } else {
        program->constants = constants;
        program->constant_count = count;
    }
    compile_unlock();
    return CL_SUCCESS;
}

static cl_int learn_constants(Program *program) {
    compile_lock();
    bool known = program->constants;
    compile_unlock();
    if (known) return CL_SUCCESS;
    Writer request = {0};
    write_number(&request, REQUEST_IL_CONSTANTS);
    write_bytes(&request, program_input(program));
    Answer answer = ask(&request);
    cl_int status = adopt_constants(program, &answer);
    free(answer.storage);
    return status;
}

cl_int program_set_constant(Program *program, uint32_t id, Bytes value) {
    TRY(learn_constants(program));
    ProgramConstant *constant = program->constants, *end = constant + program->constant_count;
    while (constant < end && constant->id != id) constant++;
    REQUIRE(constant < end, CL_INVALID_SPEC_ID, "the module has no constant with id %u", id);
    REQUIRE(value.size == constant->size && value.size <= sizeof constant->value, CL_INVALID_VALUE,
            "constant %u has %u bytes, not %zu", id, constant->size, value.size);
    compile_lock();
    memcpy(&constant->value, value.data, value.size);
    constant->is_set = true;
    compile_unlock();
    return CL_SUCCESS;
}
