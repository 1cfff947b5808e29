/* Calls OpenCL C's built-in functions by the names that Clang mangles for them. The mangling is the
 * Itanium C++ ABI's, in which a compound type that has been seen is replaced by its number. */
#include "compiler/spirv/reader.h"

#include <string.h>

enum { MOST_ARGUMENTS = 6 };

typedef struct Mangler {
    Translation *t;
    const char *seen[3 * MOST_ARGUMENTS]; /* Spelled out in full. */
    unsigned count;
} Mangler;

/* A type's spelling in full, and as it is written after what came before. */
typedef struct Spelling {
    const char *full, *written;
} Spelling;

static Spelling compound(Mangler *mangler, const char *prefix, Spelling inner) {
    Translation *t = mangler->t;
    const char *full = spirv_print(t, "%s%s", prefix, inner.full);
    for (unsigned i = 0; i < mangler->count; i++)
        if (g_str_equal(mangler->seen[i], full))
            return (Spelling){full, i ? spirv_print(t, "S%X_", i - 1) : "S_"};
    mangler->seen[mangler->count++] = full;
    return (Spelling){full, spirv_print(t, "%s%s", prefix, inner.written)};
}

static Spelling named(Mangler *mangler, const char *name) {
    return compound(mangler, spirv_print(mangler->t, "%zu", strlen(name)), (Spelling){name, name});
}

static const char *handle_name(Translation *t, Type type) {
    static const char *const shapes[] = {
        [SpvDim1D] = "1d", [SpvDim2D] = "2d", [SpvDim3D] = "3d", [SpvDimBuffer] = "1d_buffer"};
    static const char *const accesses[] = {"ro", "wo", "rw"};
    if (portable_is_handle(type, EVENT_HANDLE)) return "ocl_event";
    if (portable_is_handle(type, SAMPLER_HANDLE)) return "ocl_sampler";
    ImageKind kind = portable_image_kind(type);
    return spirv_print(t, "ocl_image%s%s%s_%s", shapes[kind.shape], kind.arrayed ? "_array" : "",
                       kind.depth ? "_depth" : "", accesses[kind.access]);
}

static const char *scalar_code(Translation *t, Type type, bool is_unsigned) {
    static const char *const integers[][2] = {
        [8] = {"c", "h"}, [16] = {"s", "t"}, [32] = {"i", "j"}, [64] = {"l", "m"}};
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind: return "v";
    case LLVMHalfTypeKind: return "Dh";
    case LLVMFloatTypeKind: return "f";
    case LLVMDoubleTypeKind: return "d";
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > 1) return integers[LLVMGetIntTypeWidth(type)][is_unsigned];
        G_GNUC_FALLTHROUGH;
    default: spirv_fail(t, "OpenCL does not allow an operand of this type");
    }
}

static Spelling plain(Mangler *mangler, Type type, bool is_unsigned) {
    if (ir_is(type, LLVMTargetExtTypeKind)) return named(mangler, handle_name(mangler->t, type));
    const char *code = scalar_code(mangler->t, ir_element_type(type), is_unsigned);
    Spelling element = {code, code};
    if (ir_element_count(type) == 1) return element;
    return compound(mangler, spirv_print(mangler->t, "Dv%u_", ir_element_count(type)), element);
}

static Spelling mangle(Mangler *mangler, Argument argument) {
    if (!argument.pointee) return plain(mangler, LLVMTypeOf(argument.value), argument.is_unsigned);
    Spelling pointee = plain(mangler, argument.pointee, argument.is_unsigned);
    unsigned space = ir_space(argument.value);
    const char *qualifiers = spirv_print(mangler->t, "%s%.0u%s", space ? "U3AS" : "", space,
                                         argument.points_to_const ? "K" : "");
    return compound(mangler, "P", *qualifiers ? compound(mangler, qualifiers, pointee) : pointee);
}

Argument spirv_argument(Translation *t, const Instruction *in, unsigned index, char kind) {
    Argument argument = {
        .value = operand(t, in, index), .is_unsigned = kind == 'u', .points_to_const = kind == 'k'};
    if (ir_is(LLVMTypeOf(argument.value), LLVMPointerTypeKind))
        argument.pointee = spirv_pointee(t, operand_type(t, in, index));
    return argument;
}

Value spirv_call_symbol(Translation *t, const char *symbol, Type result, Value *values,
                        unsigned count) {
    Type types[MOST_ARGUMENTS];
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(values[i]);
    Type type = LLVMFunctionType(result, types, count, false);
    return ir_call(t->builder, spirv_import(t, symbol, type), values, count);
}

Value spirv_call(Translation *t, const char *name, Type result, const Argument *arguments,
                 unsigned count) {
    if (count > MOST_ARGUMENTS) spirv_fail(t, "it has too many operands");
    Type truth = ir_int_type(t->builder, 1), integer = ir_int_type(t->builder, 32);
    Mangler mangler = {.t = t};
    Value values[MOST_ARGUMENTS];
    const char *symbol = spirv_print(t, "_Z%zu%s%s", strlen(name), name, count ? "" : "v");
    for (unsigned i = 0; i < count; i++) {
        Argument argument = arguments[i];
        if (LLVMTypeOf(argument.value) == truth)
            argument = SIGNED(LLVMBuildZExt(t->builder, argument.value, integer, ""));
        values[i] = argument.value;
        symbol = spirv_print(t, "%s%s", symbol, mangle(&mangler, argument).written);
    }
    Value call = spirv_call_symbol(t, symbol, result == truth ? integer : result, values, count);
    return result == truth ? LLVMBuildIsNotNull(t->builder, call, "") : call;
}
