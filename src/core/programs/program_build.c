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

/* What one entry point was asked to do. */
typedef struct Order {
    Program *program;
    Selection devices;
    const char *options;
    BinaryType type;        /* To make of source or SPIR-V. */
    Program *const *inputs; /* The headers of a compile, or the parts of a link. */
    const char *const *input_names;
    cl_uint input_count;
    cl_int failure, bad_options; /* Its codes. */
} Order;

/* These two return the entry point's code, and leave the build a log unless memory is short. */

static cl_int take_binary(Build *build, Bytes bytes, const Order *order) {
    Binary binary;
    if (binary_read(bytes, &binary)) return order->failure;
    if (binary.type == BINARY_EXECUTABLE) {
        char *log;
        build->executable = executable_create(bytes, &log);
        if (!build->executable) {
            free(build->log);
            build->log = log;
            return order->failure;
        }
    }
    build->type = binary.type;
    build->binary = bytes;
    build->status = CL_BUILD_SUCCESS;
    return CL_SUCCESS;
}

static cl_int take_answer(Build *build, const Answer *answer, const Order *order) {
    build->log = answer->out_of_memory ? NULL : strdup(answer->reply.log);
    if (!build->log || !build->options) return CL_OUT_OF_HOST_MEMORY;
    if (answer->reply.status == REPLY_DONE) return take_binary(build, answer->reply.result, order);
    return answer->reply.status == REPLY_BAD_OPTIONS ? order->bad_options : order->failure;
}

/* An executable from this very compiler is ready as it is. */
static bool is_ready(Bytes bytes) {
    Binary binary;
    return !binary_read(bytes, &binary) && binary.type == BINARY_EXECUTABLE &&
           digest_equal(binary.compiler, worker_identity());
}

/* `*result` is NULL if memory is short. */
static cl_int make_build(const Order *order, const Target *target, const Writer *request,
                         Build **result) {
    Build *build = *result = build_create(target, CL_BUILD_ERROR);
    if (!build) return CL_OUT_OF_HOST_MEMORY;
    TraceSpan span = trace_begin_build();
    Answer answer = is_ready(target->binary)
                        ? (Answer){.reply = {REPLY_DONE, "", target->binary}, .was_cached = true}
                        : compiler_ask(request, (Bytes){0});
    build->storage = answer.storage;
    build->options = strdup(order->options);
    cl_int status = take_answer(build, &answer, order);
    trace_name_build(span, build->executable);
    trace_end(span, trace_outcome(status == CL_SUCCESS, answer.was_cached));
    return status;
}

static cl_int report_failure(const Build *build, cl_int status) {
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

static void write_compile(Writer *request, const Order *order) {
    const Program *program = order->program;
    write_number(request, program->origin == ORIGIN_IL ? REQUEST_IL : REQUEST_SOURCE);
    write_number(request, order->type);
    write_number(request, debug_settings()->checks);
    write_options(request, program, order->options);
    write_bytes(request, program_input(program));
    write_constants(request, program);
    for (cl_uint i = 0; program->origin == ORIGIN_SOURCE && i < order->input_count; i++) {
        write_string(request, order->input_names[i]);
        write_bytes(request, program_input(order->inputs[i]));
    }
}

/* False if there is nothing to do for the device. */
static bool write_request(Writer *request, const Order *order, const Target *target) {
    ProgramOrigin origin = order->program->origin;
    if (origin == ORIGIN_SOURCE || origin == ORIGIN_IL) {
        write_compile(request, order);
        return true;
    }
    write_number(request, REQUEST_LINK);
    /* The options of a binary's build were for its source. */
    write_options(request, order->program, origin == ORIGIN_LINK ? order->options : "");
    if (origin == ORIGIN_BINARY) write_bytes(request, target->binary);
    for (cl_uint i = 0; i < order->input_count; i++) {
        BUILD_REFERENCE input = program_serving_build(order->inputs[i], target->device, NULL);
        if (!input || !input->binary.size) return false;
        write_bytes(request, input->binary);
    }
    return true;
}

static bool are_alike(const Writer *request, const Writer *other) {
    return !request->failed && !other->failed && request->size == other->size &&
           memcmp(request->data, other->data, request->size) == 0;
}

/* A device shares the build of the one before it if their requests are alike, as most are. */
static cl_int carry_out(const Order *order) {
    BUILD_REFERENCE build = NULL;
    BUILD_REFERENCE first_failed = NULL;
    cl_int first_failure = CL_SUCCESS;
    Writer earlier = {0};
    FOR_EACH_TARGET(target, order->program) {
        Writer request = {0};
        if (!selection_has(order->devices, target) || !write_request(&request, order, target)) {
            free(request.data);
            continue;
        }
        if (!build || !are_alike(&request, &earlier)) {
            build_release(build);
            cl_int status = make_build(order, target, &request, &build);
            if (status && !first_failure) {
                first_failure = status;
                first_failed = build_retain(build);
            }
        }
        target_end_build(target, build);
        free(earlier.data);
        earlier = request;
    }
    free(earlier.data);
    return first_failure ? report_failure(first_failed, first_failure) : CL_SUCCESS;
}

cl_int program_build(Program *program, Selection devices, const char *options) {
    return carry_out(&(Order){program, devices, options, BINARY_EXECUTABLE,
                              .failure = CL_BUILD_PROGRAM_FAILURE,
                              .bad_options = CL_INVALID_BUILD_OPTIONS});
}

cl_int program_compile(Program *program, Selection devices, const char *options,
                       const char *const *header_names, Program *const *headers,
                       cl_uint header_count) {
    return carry_out(&(Order){program, devices, options, BINARY_OBJECT, headers, header_names,
                              header_count, CL_COMPILE_PROGRAM_FAILURE,
                              CL_INVALID_COMPILER_OPTIONS});
}

cl_int program_link(Program *program, const char *options, Program *const *inputs, cl_uint count) {
    return carry_out(&(Order){program, .options = options, .inputs = inputs, .input_count = count,
                              .failure = CL_LINK_PROGRAM_FAILURE,
                              .bad_options = CL_INVALID_LINKER_OPTIONS});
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
    Answer answer = compiler_ask(&request, (Bytes){0});
    free(request.data);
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
