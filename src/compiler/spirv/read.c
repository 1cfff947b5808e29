/* Drives the translation; reader.h says how it works. */
#include "compiler/spirv/reader.h"

static const char triple[] = "spir64-unknown-unknown";
static const char data_layout[] =
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

/* What parse.c and kernels.c deal with, and hints that Sorrel has no use for. */
static const SpvOp passed_over[] = {
    SpvOpNop,
    SpvOpCapability,
    SpvOpExtension,
    SpvOpExtInstImport,
    SpvOpMemoryModel,
    SpvOpEntryPoint,
    SpvOpExecutionMode,
    SpvOpExecutionModeId,
    SpvOpString,
    SpvOpSource,
    SpvOpSourceContinued,
    SpvOpSourceExtension,
    SpvOpName,
    SpvOpMemberName,
    SpvOpModuleProcessed,
    SpvOpLine,
    SpvOpNoLine,
    SpvOpDecorate,
    SpvOpDecorateId,
    SpvOpDecorateString,
    SpvOpMemberDecorate,
    SpvOpMemberDecorateString,
    SpvOpDecorationGroup,
    SpvOpGroupDecorate,
    SpvOpGroupMemberDecorate,
    SpvOpTypeForwardPointer,
    SpvOpLoopMerge,
    SpvOpSelectionMerge,
    SpvOpLifetimeStart,
    SpvOpLifetimeStop,
    SpvOpAssumeTrueKHR,
};

static const Rule *const rule_sets[] = {
    spirv_arithmetic_rules, spirv_atomic_rules,   spirv_composite_rules, spirv_constant_rules,
    spirv_conversion_rules, spirv_extended_rules, spirv_flow_rules,      spirv_group_rules,
    spirv_image_rules,      spirv_memory_rules,   spirv_type_rules,      spirv_variable_rules,
};

const char *spirv_print(Translation *t, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return pool_adopt(t->pool, text);
}

static const Rule *find_rule(SpvOp opcode) {
    enum { OPCODE_LIMIT = 1 << 13 };
    static const Rule nothing, *rules[OPCODE_LIMIT];
    if (!rules[SpvOpNop]) {
        for (size_t i = 0; i < G_N_ELEMENTS(passed_over); i++) rules[passed_over[i]] = &nothing;
        for (size_t i = 0; i < G_N_ELEMENTS(rule_sets); i++)
            for (const Rule *rule = rule_sets[i]; rule->opcode; rule++) rules[rule->opcode] = rule;
    }
    return (unsigned)opcode < OPCODE_LIMIT ? rules[opcode] : NULL;
}

Value spirv_translate(Translation *t, Instruction *in) {
    const Instruction *user = t->current;
    t->current = in;
    in->rule = find_rule(in->opcode);
    if (!in->rule) spirv_fail(t, "Sorrel does not support this instruction");
    Value value = in->rule->translate ? in->rule->translate(t, in) : NULL;
    /* The validator leaves some types unchecked, and LLVM would not notice until too late. */
    if (value && in->type_id && in->opcode != SpvOpFunction &&
        LLVMTypeOf(value) != result_type(t, in))
        spirv_fail(t, "its operands do not suit its result type");
    t->current = user;
    return value;
}

static Value translate_in_prologue(Translation *t, Instruction *in) {
    Block block = LLVMGetInsertBlock(t->builder);
    LLVMPositionBuilderAtEnd(t->builder, t->prologue);
    in->value = spirv_translate(t, in);
    in->owner = t->function;
    LLVMPositionBuilderAtEnd(t->builder, block);
    return in->value;
}

Value spirv_value(Translation *t, uint32_t id) {
    Instruction *in = spirv_definition(t, id);
    if (in->owner && in->owner != t->function) return translate_in_prologue(t, in);
    if (!in->value || !in->type_id || in->opcode == SpvOpFunction)
        spirv_fail(t, "%%%u is not a value here", id);
    return in->value;
}

Type spirv_type(Translation *t, uint32_t id) {
    Instruction *in = spirv_definition(t, id);
    if (!in->type && in->opcode == SpvOpTypePointer) spirv_translate(t, in);
    if (!in->type) spirv_fail(t, "%%%u is not a type", id);
    return in->type;
}

/* What stands outside functions is built in a scratch function, where the builder folds it to a
 * constant. What does not fold (a built-in variable, a sampler, an OpSpecConstantOp that takes a
 * call) is built again by each function that uses it. Returns the first function's instruction. */
static Instruction *translate_declarations(Translation *t) {
    Type type = LLVMFunctionType(LLVMVoidTypeInContext(t->context), NULL, 0, false);
    Value scratch = t->function = LLVMAddFunction(t->module, "", type);
    t->prologue = LLVMAppendBasicBlockInContext(t->context, scratch, "");
    LLVMPositionBuilderAtEnd(t->builder, t->prologue);

    Instruction *in = t->first;
    for (; in < t->end && in->opcode != SpvOpFunction; in++) {
        in->value = spirv_translate(t, in);
        if (in->value && !LLVMIsConstant(in->value)) in->owner = scratch;
    }
    return in;
}

static void translate_module(Translation *t) {
    t->module = LLVMModuleCreateWithNameInContext("", t->context);
    LLVMSetTarget(t->module, triple);
    LLVMSetDataLayout(t->module, data_layout);

    Instruction *first_function = translate_declarations(t);
    Value scratch = t->function;
    spirv_add_kernels(t);
    for (Instruction *in = first_function; in < t->end; in++) in->value = spirv_translate(t, in);
    LLVMDeleteFunction(scratch);
}

static void list_constants(Translation *t, GArray *constants) {
    for (Instruction *in = t->first; in < t->end; in++) {
        const uint32_t *id = spirv_decoration(in, SpvDecorationSpecId);
        if (!id || in->opcode == SpvOpDecorationGroup) continue;
        t->current = in;
        SpecConstant constant = {.id = *id, .size = spirv_constant_size(t, in)};
        g_array_append_val(constants, constant);
    }
}

/* Lists the constants if `listed` is not NULL, and otherwise translates. */
static bool run(Translation *t, Bytes il, GArray *listed) {
    g_autoptr(Pool) pool = t->pool = pool_new();
    g_autoptr(GPtrArray) phis = t->phis = g_ptr_array_new();
    if (setjmp(t->failure)) return false;
    spirv_parse(t, il);
    if (listed)
        list_constants(t, listed);
    else
        translate_module(t);
    return true;
}

bool spirv_list_constants(Bytes il, GArray *constants, GString *log) {
    return run(&(Translation){.log = log}, il, constants);
}

LLVMModuleRef spirv_read(LLVMContextRef context, Bytes il, const GArray *constants, GString *log) {
    g_autoptr(Builder) builder = LLVMCreateBuilderInContext(context);
    Translation t = {.log = log, .constants = constants, .context = context, .builder = builder};
    return run(&t, il, NULL) ? t.module : NULL;
}
