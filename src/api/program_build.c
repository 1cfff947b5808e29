/* The entry points that build, compile and link. Each has finished when it returns. */
#include "core/programs/program_build.h"

#include "api/program.h"
#include "core/compile/workers.h"
#include "core/context.h"

typedef void(CL_CALLBACK *BuildNotify)(cl_program program, void *user_data);

static cl_int check_notify(BuildNotify notify, const void *user_data) {
    REQUIRE(notify || !user_data, CL_INVALID_VALUE, "user_data is given without a callback");
    return CL_SUCCESS;
}

static cl_int check_devices_in_program(Program *program, cl_uint count,
                                       const cl_device_id *devices) {
    TRY(check_devices_in_context(program->object.context, count, devices));
    for (cl_uint i = 0; i < count; i++)
        REQUIRE(program_target(program, devices[i]), CL_INVALID_DEVICE,
                "device %u is not one of the program's", i);
    return CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, BuildNotify notify, void *user_data) {
    ENTER(program, OBJECT_PROGRAM);
    TRY(check_notify(notify, user_data));
    TRY(check_devices_in_program(program, num_devices, device_list));
    REQUIRE(program->origin != ORIGIN_LINK, CL_INVALID_OPERATION,
            "the program comes from clLinkProgram");
    Selection devices = {num_devices, device_list};
    TRY(program_begin_build(program, devices));
    cl_int status = program_build(program, devices, options ? options : "");
    if (notify) notify(program, user_data);
    return status;
}

static cl_int check_headers(const Program *program, cl_uint count, const cl_program *headers,
                            const char **names) {
    REQUIRE(!headers == !count && !names == !count, CL_INVALID_VALUE,
            "input_headers, header_include_names and num_input_headers disagree");
    for (cl_uint i = 0; i < count; i++) {
        TRY(check_member(program->object.context, headers[i], OBJECT_PROGRAM));
        REQUIRE(names[i], CL_INVALID_VALUE, "header %u has no name", i);
        REQUIRE(headers[i]->origin == ORIGIN_SOURCE, CL_INVALID_OPERATION,
                "header %u has no source", i);
    }
    return CL_SUCCESS;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        BuildNotify notify, void *user_data) {
    ENTER(program, OBJECT_PROGRAM);
    TRY(check_notify(notify, user_data));
    TRY(check_devices_in_program(program, num_devices, device_list));
    TRY(check_headers(program, num_input_headers, input_headers, header_include_names));
    REQUIRE(program->origin == ORIGIN_SOURCE || program->origin == ORIGIN_IL, CL_INVALID_OPERATION,
            "the program has neither source nor SPIR-V");
    Selection devices = {num_devices, device_list};
    TRY(program_begin_build(program, devices));
    cl_int status = program_compile(program, devices, options ? options : "", header_include_names,
                                    input_headers, num_input_headers);
    if (notify) notify(program, user_data);
    return status;
}

/* Either all of them have a binary for the device, or none has. */
static cl_int check_link_inputs(const Device *device, cl_uint count, const cl_program *inputs,
                                bool *are_there) {
    for (cl_uint i = 0; i < count; i++) {
        bool building;
        BUILD_REFERENCE build = program_serving_build(inputs[i], device, &building);
        cl_program_binary_type type = build ? build->type : CL_PROGRAM_BINARY_TYPE_NONE;
        if (i == 0) *are_there = type;
        REQUIRE(!building, CL_INVALID_OPERATION, "input %u is still being compiled", i);
        REQUIRE(type != BINARY_EXECUTABLE && *are_there == (type != 0), CL_INVALID_OPERATION,
                "input %u is neither a compiled object nor a library for one of the devices",
                type && !*are_there ? 0 : i);
    }
    return CL_SUCCESS;
}

static cl_int create_for_link(Context *context, Selection devices, cl_uint input_count,
                              const cl_program *inputs, Program **program) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    TRY(check_devices_in_context(context, devices.count, devices.devices));
    REQUIRE(input_count > 0 && inputs, CL_INVALID_VALUE, "there are no input programs");
    for (cl_uint i = 0; i < input_count; i++) TRY(check_member(context, inputs[i], OBJECT_PROGRAM));
    REQUIRE_ALLOCATED(*program = program_create(context, devices, ORIGIN_LINK, NULL, 0, NULL));
    bool has_work = false;
    FOR_EACH_TARGET(target, *program) {
        bool are_there;
        TRY(check_link_inputs(target->device, input_count, inputs, &are_there));
        has_work |= are_there;
    }
    REQUIRE(has_work, CL_INVALID_OPERATION, "no input is compiled for any of the devices");
    return CL_SUCCESS;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *input_programs, BuildNotify notify, void *user_data,
                         cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Program *program = NULL;
    cl_int status = check_notify(notify, user_data);
    if (status == CL_SUCCESS)
        status = create_for_link(context, (Selection){num_devices, device_list}, num_input_programs,
                                 input_programs, &program);
    if (status == CL_SUCCESS)
        status = program_link(program, options ? options : "", input_programs, num_input_programs);
    if (errcode_ret) *errcode_ret = status;

    /* A link that could begin yields its program, which has the log. */
    if (status != CL_SUCCESS && status != CL_LINK_PROGRAM_FAILURE) {
        if (program) object_drop_handle(program);
        return NULL;
    }
    if (notify) notify(program, user_data);
    return program;
}

cl_int clUnloadCompiler(void) {
    workers_dismiss_idle();
    return CL_SUCCESS;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
    ERROR_SCOPE(__func__, platform);
    TRY(check_handle(platform, OBJECT_PLATFORM));
    return clUnloadCompiler();
}
