/* The SPIR-V reader. Instructions are tested by the checks in cases/, in the form that assemble.h
 * describes, and whatever needs the host's help is tested here. */
#include "assemble.h"
#include "checks.h"
#include "support/registry.h"

static void check_file(const char *name) {
    g_autofree char *path = g_strdup_printf(TEST_SOURCE_DIR "/cases/%s.spvasm", name), *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(Checked) checked = checked_new(text);
    build_and_check(checked, NULL, 0);
}

TEST(arithmetic) { check_file("arithmetic"); }
TEST(composites) { check_file("composites"); }
TEST(extended) { check_file("extended"); }
TEST(flow) { check_file("flow"); }

TEST(groups) {
    fixture_needs_cpu(); /* It asks for sub-groups of 16. */
    check_file("groups");
}

TEST(specialises_constants) {
    g_auto(Checked) checked =
        checked_new("@note OpDecorate %count SpecId 1\n"
                    "@note OpDecorate %scale SpecId 2\n"
                    "@note OpDecorate %enabled SpecId 3\n"
                    "@note OpDecorate %unset SpecId 4\n"
                    "@mode OpExecutionModeId %test LocalSizeId %items u32(1) u32(1)\n"
                    "@global %count = OpSpecConstant %u32 1\n"
                    "@global %scale = OpSpecConstant %f64 1\n"
                    "@global %enabled = OpSpecConstantFalse %bool\n"
                    "@global %unset = OpSpecConstant %u8 9\n"
                    "@global %items = OpSpecConstantOp %u32 IMul %count u32(4)\n"
                    "@global %rest = OpSpecConstantOp %f64 FRem %scale f64(2)\n"
                    "@global %both = OpSpecConstantComposite %f64x2 %scale %rest\n"
                    "@global %array = OpTypeArray %u32 %items\n"
                    "@global %shared_array = OpTypePointer Workgroup %array\n"
                    "@global %shared = OpVariable %shared_array Workgroup\n"
                    "%a = OpSizeOf %u32 %shared ; = u32(128)\n"
                    "%b = OpCopyObject %f64x2 %both ; = f64x2(2.5,0.5)\n"
                    "%c = OpSelect %u8 %enabled %unset u8(0) ; = u8(9)\n");
    cl_program program = checked.program;
    assert_cl(clSetProgramSpecializationConstant(program, 1, 4, &(cl_uint){8}));
    assert_cl(clSetProgramSpecializationConstant(program, 2, 8, &(cl_double){2.5}));
    assert_cl(clSetProgramSpecializationConstant(program, 3, 1, &(cl_uchar){2}));
    assert_cl_error(CL_INVALID_VALUE,
                    clSetProgramSpecializationConstant(program, 4, 4, &(cl_uint){0}));
    assert_cl_error(CL_INVALID_SPEC_ID,
                    clSetProgramSpecializationConstant(program, 5, 4, &(cl_uint){0}));
    build_and_check(checked, NULL, 0);
}

static cl_mem image_of(cl_channel_type type) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D_ARRAY, WORK_ITEMS, 2, .image_array_size = 3};
    cl_int status;
    cl_mem image = clCreateImage(fixture.context, CL_MEM_READ_WRITE,
                                 &(cl_image_format){CL_RGBA, type}, &shape, NULL, &status);
    assert_cl(status);
    assert_cl(clEnqueueFillImage(fixture.queue, image, (float[4]){0.5F, 1, 2, 3}, (size_t[3]){0},
                                 (size_t[]){WORK_ITEMS, 2, 3}, 0, NULL, NULL));
    return image;
}

TEST(uses_images) {
    g_auto(Checked) checked =
        checked_new("@global %image = OpTypeImage %void 2D 0 1 0 0 Unknown ReadWrite\n"
                    "@global %texture = OpTypeImage %void 2D 0 1 0 0 Unknown ReadOnly\n"
                    "@global %sampler = OpTypeSampler\n"
                    "@global %sampled = OpTypeSampledImage %texture\n"
                    "@global %bordered = OpConstantSampler %sampler Clamp 0 Linear\n"
                    "%signed = OpFunctionParameter %image\n"
                    "%unsigned = OpFunctionParameter %image\n"
                    "%floats = OpFunctionParameter %texture\n"
                    "%at = OpCompositeConstruct %u32x4 %id u32x3(1,2,0)\n"
                    "OpImageWrite %signed %at u32x4(-5,-200,200,3)\n"
                    "OpImageWrite %unsigned %at u32x4(-5,200,300,3)\n"
                    "OpBranch %written\n%written = OpLabel\n"
                    "%place = OpPhi %u32x4 %at %entry\n"
                    "%a = OpImageRead %u32x4 %signed %place ; = u32x4(-5,-128,127,3)\n"
                    "%b = OpImageRead %u32x4 %unsigned %place ; = u32x4(255,200,255,3)\n"
                    "%with = OpSampledImage %sampled %floats %bordered\n"
                    "%c = OpImageSampleExplicitLod %f32x4 %with f32x4(0,1,0,0) Lod f32(0) ; = "
                    "f32x4(0.25,0.5,1,1.5)\n"
                    "%d = OpImageQuerySizeLod %u64x3 %floats u32(0) ; = u64x3(32,2,3)\n"
                    "%e = OpImageQueryFormat %u32 %floats ; = u32(14)\n"
                    "%f = OpImageQueryOrder %u32 %floats ; = u32(5)\n");
    cl_mem images[] = {image_of(CL_SIGNED_INT8), image_of(CL_UNSIGNED_INT8), image_of(CL_FLOAT)};
    build_and_check(checked,
                    (FixtureArgument[]){VALUE(images[0]), VALUE(images[1]), VALUE(images[2])}, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) assert_cl(clReleaseMemObject(images[i]));
}

TEST(describes_and_passes_arguments) {
    g_auto(Checked) checked =
        checked_new("@mode OpEntryPoint Kernel %test \"alias\" %global_id\n"
                    "@mode OpExecutionMode %test LocalSize 32 1 1\n"
                    "@note OpName %out \"results\"\n"
                    "@note OpDecorate %by_pointer FuncParamAttr ByVal\n"
                    "@global %record = OpTypeStruct %u8 %f64\n"
                    "@global %private_record = OpTypePointer Function %record\n"
                    "%by_pointer = OpFunctionParameter %private_record\n"
                    "%by_value = OpFunctionParameter %record\n"
                    "%field = OpAccessChain %private_f64 %by_pointer u32(1)\n"
                    "%a = OpLoad %f64 %field ; = f64(2.5)\n"
                    "%b = OpCompositeExtract %f64 %by_value 1 ; = f64(2.5)\n");
    struct {
        cl_uchar tag;
        cl_double value;
    } record = {1, 2.5};
    build_and_check(checked, (FixtureArgument[]){VALUE(record), VALUE(record)}, 2);

    cl_kernel kernel = clCreateKernel(checked.program, "alias", NULL);
    char name[16];
    size_t size[3];
    assert_cl(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));
    assert_string_equal(name, "results");
    assert_cl(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size,
                                       size, NULL));
    assert_int_equal(size[0], 32);
    assert_cl(clReleaseKernel(kernel));
}

TEST(needs_uniform_groups_only_when_asked) {
    g_auto(Checked) checked = checked_new("");
    for (int uniform = false; uniform <= true; uniform++) {
        build_quietly(checked.program, uniform ? "-cl-uniform-work-group-size" : NULL);
        cl_kernel kernel = clCreateKernel(checked.program, "test", NULL);
        fixture_arguments(kernel, VALUE((cl_mem){NULL}));
        assert_cl_error(uniform ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS,
                        clEnqueueNDRangeKernel(fixture.queue, kernel, 1, NULL, &(size_t){5},
                                               &(size_t){2}, 0, NULL, NULL));
        assert_cl(clFinish(fixture.queue));
        assert_cl(clReleaseKernel(kernel));
    }
}

TEST(links_with_source) {
    g_auto(Checked) checked =
        checked_new("@note OpDecorate %twice LinkageAttributes \"twice\" Import\n"
                    "@note OpDecorate %step LinkageAttributes \"step_size\" Export\n"
                    "@global %step = OpVariable %constant_u32 UniformConstant u32(5)\n"
                    "@global %twice_type = OpTypeFunction %u32 %u32\n"
                    "@function %twice = OpFunction %u32 None %twice_type %x = OpFunctionParameter "
                    "%u32 OpFunctionEnd\n"
                    "%a = OpFunctionCall %u32 %twice u32(1) ; = u32(11)\n");
    const char *source =
        "extern constant int step_size; int twice(int x) { return x + 2 * step_size; }";
    cl_program parts[] = {checked.program,
                          clCreateProgramWithSource(fixture.context, 1, &source, NULL, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_cl(clCompileProgram(parts[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_int status;
    cl_program whole = clLinkProgram(fixture.context, 0, NULL, NULL, 2, parts, NULL, NULL, &status);
    assert_cl(status);
    run_checks(whole, checked.checks, NULL, 0);
    assert_cl(clReleaseProgram(whole));
    assert_cl(clReleaseProgram(parts[1]));
}

static void run_clang_case(cl_program program, float *results, size_t count) {
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    cl_mem out = fixture_buffer(NULL, count * sizeof *results);
    fixture_arguments(kernel, VALUE(out), LOCAL(WORK_ITEMS * sizeof(float)));
    fixture_launch(kernel, .global = {count}, .local = {WORK_ITEMS});
    fixture_read(out, results, count * sizeof *results);
    assert_cl(clReleaseMemObject(out));
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

TEST(runs_what_clang_emits_as_from_source) {
    enum { COUNT = 4 * WORK_ITEMS };
    float expected[COUNT], actual[COUNT];
    run_clang_case(
        fixture_program("#include \"" TEST_SOURCE_DIR "/cases/clang.cl\"", "-cl-std=CL3.0"),
        expected, COUNT);
    assert_true(expected[COUNT - 1] > 1);
    for (const char *level = "02"; *level; level++) {
        g_autofree char *path = g_strdup_printf(BUILD_DIR "/tests/spirv/clang-O%c.spv", *level);
        char *bytes;
        gsize size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_autoptr(GBytes) module = g_bytes_new_take(bytes, size);
        cl_program program = program_from_module(module);
        build_quietly(program, NULL);
        run_clang_case(program, actual, COUNT);
        assert_memory_equal(actual, expected, sizeof actual);
    }
}
