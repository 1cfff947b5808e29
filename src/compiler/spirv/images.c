/* Images. A sampled image stands for its image alone: SPIR-V requires that it is used where it is
 * made, so its sampler is found in the instruction that made it. */
#include "compiler/spirv/reader.h"

#include <CL/cl.h>

static ImageKind kind_of(Translation *t, Value image) {
    if (!portable_is_handle(LLVMTypeOf(image), IMAGE_HANDLE))
        spirv_fail(t, "its operand is not an image");
    return portable_image_kind(LLVMTypeOf(image));
}

static unsigned axis_count(ImageKind kind) {
    return kind.shape == SpvDimBuffer ? 1 : kind.shape + 1;
}

/* OpenCL C has four coordinates where three are needed. */
static Argument coordinates(Translation *t, const Instruction *in, ImageKind kind) {
    unsigned count = axis_count(kind) + kind.arrayed;
    Value position = spirv_resize(t, operand(t, in, 1), count == 3 ? 4 : count);
    Type type = LLVMTypeOf(position);
    if (ir_is(ir_element_type(type), LLVMIntegerTypeKind))
        position = LLVMBuildIntCast2(t->builder, position,
                                     ir_shaped_like(ir_int_type(t->builder, 32), type), true, "");
    return SIGNED(position);
}

static const char *texel_suffix(Type type) {
    Type element = ir_element_type(type);
    return ir_is(element, LLVMHalfTypeKind) ? "h" : ir_is(element, LLVMIntegerTypeKind) ? "i" : "f";
}

static Value sampler_of(Translation *t, const Instruction *in) {
    do in = spirv_definition(t, in->operands[0]);
    while (in->opcode == SpvOpCopyObject);
    if (in->opcode != SpvOpSampledImage)
        spirv_fail(t, "its image does not come from an OpSampledImage");
    return operand(t, in, 1);
}

/* The image's format decides how an integer is extended, so read_imagei serves for both signs. */
static Value read_texel(Translation *t, Instruction *in) {
    Value image = operand(t, in, 0);
    ImageKind kind = kind_of(t, image);
    Type type = result_type(t, in), element = ir_element_type(type);
    Type texel = kind.depth ? element : LLVMVectorType(element, 4);
    const char *name = spirv_print(t, "read_image%s", texel_suffix(type));
    Value value = in->opcode == SpvOpImageRead
                      ? SPIRV_CALL(t, name, texel, SIGNED(image), coordinates(t, in, kind))
                      : SPIRV_CALL(t, name, texel, SIGNED(image), SIGNED(sampler_of(t, in)),
                                   coordinates(t, in, kind));
    return spirv_resize(t, value, ir_element_count(type));
}

static Value ask(Translation *t, Value image, const char *name, unsigned bits) {
    return SPIRV_CALL(t, name, ir_int_type(t->builder, bits), SIGNED(image));
}

static void write_as(Translation *t, const Instruction *in, const char *suffix) {
    Value image = operand(t, in, 0);
    ImageKind kind = kind_of(t, image);
    Argument texel = {.value = spirv_resize(t, operand(t, in, 2), kind.depth ? 1 : 4),
                      .is_unsigned = *suffix == 'u'};
    SPIRV_CALL(t, spirv_print(t, "write_image%s", suffix), LLVMVoidTypeInContext(t->context),
               SIGNED(image), coordinates(t, in, kind), texel);
}

/* An integer has no sign in SPIR-V, so the format decides how it saturates. */
static Value write_texel(Translation *t, Instruction *in) {
    const char *suffix = texel_suffix(LLVMTypeOf(operand(t, in, 2)));
    if (*suffix != 'i') {
        write_as(t, in, suffix);
        return NULL;
    }
    Value format = ask(t, operand(t, in, 0), "get_image_channel_data_type", 32);
    Block signed_way =
        ir_begin_if(t->builder, LLVMBuildICmp(t->builder, LLVMIntUGE, format,
                                              ir_i32(t->builder, CL_UNSIGNED_INT8), ""));
    Block done = ir_new_block(t->builder, "");
    write_as(t, in, "ui");
    LLVMBuildBr(t->builder, done);
    LLVMPositionBuilderAtEnd(t->builder, signed_way);
    write_as(t, in, "i");
    ir_continue_in(t->builder, done);
    return NULL;
}

static Value size(Translation *t, Instruction *in) {
    static const char *const extents[] = {"get_image_width", "get_image_height", "get_image_depth"};
    Value image = operand(t, in, 0);
    unsigned axes = axis_count(kind_of(t, image));
    Type type = result_type(t, in);
    Value sizes = LLVMGetPoison(LLVMVectorType(ir_element_type(type), 4));
    for (unsigned i = 0; i < ir_element_count(type); i++) {
        Value extent =
            i < axes ? ask(t, image, extents[i], 32) : ask(t, image, "get_image_array_size", 64);
        extent = LLVMBuildIntCast2(t->builder, extent, ir_element_type(type), false, "");
        sizes = LLVMBuildInsertElement(t->builder, sizes, extent, ir_i32(t->builder, i), "");
    }
    return spirv_resize(t, sizes, ir_element_count(type));
}

/* SPIR-V has the API's values in the same order, counted from 0. */
static Value format(Translation *t, Instruction *in) {
    Value value = LLVMBuildSub(t->builder, ask(t, operand(t, in, 0), in->rule->name, 32),
                               ir_i32(t->builder, in->rule->code), "");
    return LLVMBuildIntCast2(t->builder, value, result_type(t, in), false, "");
}

static Value image_itself(Translation *t, Instruction *in) { return operand(t, in, 0); }

const Rule spirv_image_rules[] = {
    {SpvOpSampledImage, image_itself},
    {SpvOpImage, image_itself},
    {SpvOpImageRead, read_texel},
    {SpvOpImageSampleExplicitLod, read_texel},
    {SpvOpImageWrite, write_texel},
    {SpvOpImageQuerySize, size},
    {SpvOpImageQuerySizeLod, size},
    {SpvOpImageQueryFormat, format, CL_SNORM_INT8, "get_image_channel_data_type"},
    {SpvOpImageQueryOrder, format, CL_R, "get_image_channel_order"},
    {0},
};
