/* Parses and validates a module, and checks that it is one for Sorrel's devices. */
#include "compiler/spirv/reader.h"

/* It defines a variable, so no other file of the worker can include it. */
#include "abi/extensions.h"

#include <spirv-tools/libspirv.h>
#include <spirv/unified1/OpenCL.std.h>

enum {
    HEADER_VERSION = 1,
    HEADER_BOUND = 3,
    HEADER_WORDS = 5,
    LARGEST_BOUND = 0x3FFFFF, /* The specification's universal limit. */
};

void spirv_fail(Translation *t, const char *format, ...) {
    g_string_append(t->log, "error: ");
    const Instruction *in = t->current;
    if (in && in->id)
        g_string_append_printf(t->log, "in SPIR-V's %%%u = Op%s: ", in->id,
                               spvOpcodeString(in->opcode));
    else if (in)
        g_string_append_printf(t->log, "in SPIR-V's Op%s: ", spvOpcodeString(in->opcode));
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(t->log, format, values);
    va_end(values);
    g_string_append_c(t->log, '\n');
    longjmp(t->failure, 1);
}

static bool supports_version(unsigned major, unsigned minor) {
    for (size_t i = 0; i < capability_count; i++)
        if (capabilities[i].kind == CAPABILITY_IL && capabilities[i].major == major &&
            capabilities[i].minor == minor)
            return true;
    return false;
}

static void check_header(Translation *t, Bytes il) {
    const uint32_t *words = il.data;
    if (il.size < HEADER_WORDS * sizeof *words || il.size % sizeof *words ||
        *words != SpvMagicNumber)
        spirv_fail(t, "this is not a binary SPIR-V module in the host's byte order");
    unsigned major = words[HEADER_VERSION] >> 16 & 0xff, minor = words[HEADER_VERSION] >> 8 & 0xff;
    if (!supports_version(major, minor))
        spirv_fail(t, "Sorrel does not support SPIR-V %u.%u", major, minor);
    t->bound = words[HEADER_BOUND];
    if (t->bound > LARGEST_BOUND)
        spirv_fail(t, "the SPIR-V module has %u ids, and the limit is %u", t->bound, LARGEST_BOUND);
}

typedef struct Parser {
    GArray *instructions;
    const uint32_t *next;      /* The instruction's words in the module itself. */
    GArray *checked;           /* The words that the validator gets. */
    GHashTable *integer_sizes; /* In words, by type. */
} Parser;

static void append_checked(Parser *parser, SpvOp opcode, const Instruction *in, unsigned zeros) {
    uint32_t words[] = {(3 + zeros) << SpvWordCountShift | opcode, in->type_id, in->id, 0, 0};
    g_array_append_vals(parser->checked, words, 3 + zeros);
}

/* Debian 12's validator predates two things that Clang emits: a null constant as the index of a
 * member, and a pointer to an array as printf's format. It is shown a plain zero for the first and
 * nothing of the second, which the reader checks for itself. */
static void show_to_validator(Parser *parser, const spv_parsed_instruction_t *parsed,
                              const Instruction *in) {
    if (in->opcode == SpvOpTypeInt)
        g_hash_table_insert(parser->integer_sizes, GUINT_TO_POINTER(in->id),
                            GUINT_TO_POINTER(in->operands[0] > 32 ? 2 : 1));
    unsigned size =
        GPOINTER_TO_UINT(g_hash_table_lookup(parser->integer_sizes, GUINT_TO_POINTER(in->type_id)));
    if (in->opcode == SpvOpConstantNull && size)
        append_checked(parser, SpvOpConstant, in, size);
    else if (in->set == SET_OPENCL && in->operands[1] == OpenCLstd_Printf)
        append_checked(parser, SpvOpUndef, in, 0);
    else
        g_array_append_vals(parser->checked, parsed->words, parsed->num_words);
}

static ExtendedSet extended_set(spv_ext_inst_type_t type) {
    switch (type) {
    case SPV_EXT_INST_TYPE_OPENCL_STD: return SET_OPENCL;
    case SPV_EXT_INST_TYPE_DEBUGINFO:
    case SPV_EXT_INST_TYPE_OPENCL_DEBUGINFO_100:
    case SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100:
    case SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN: return SET_WITHOUT_EFFECT;
    default: return SET_OTHER;
    }
}

static spv_result_t take_instruction(void *data, const spv_parsed_instruction_t *parsed) {
    Parser *parser = data;
    unsigned skipped = 1 + (parsed->type_id != 0) + (parsed->result_id != 0);
    Instruction in = {
        .opcode = parsed->opcode,
        .type_id = parsed->type_id,
        .id = parsed->result_id,
        .operands = parser->next + skipped,
        .count = parsed->num_words - skipped,
        .set = extended_set(parsed->ext_inst_type),
    };
    g_array_append_val(parser->instructions, in);
    parser->next += parsed->num_words;
    show_to_validator(parser, parsed, &in);
    return SPV_SUCCESS;
}

static void parse_and_validate(Translation *t, Bytes il) {
    const uint32_t *words = il.data;
    Parser parser = {g_array_new(false, false, sizeof(Instruction)), words + HEADER_WORDS,
                     g_array_new(false, false, sizeof *words), g_hash_table_new(NULL, NULL)};
    g_array_append_vals(parser.checked, words, HEADER_WORDS);

    /* The validator's OpenCL environments stop at SPIR-V 1.2. */
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_4);
    spv_diagnostic diagnostic = NULL;
    bool valid = spvBinaryParse(context, &parser, words, il.size / sizeof *words, NULL,
                                take_instruction, &diagnostic) == SPV_SUCCESS &&
                 spvValidateBinary(context, (void *)parser.checked->data, parser.checked->len,
                                   &diagnostic) == SPV_SUCCESS;
    char *fault =
        pool_adopt(t->pool, g_strdup(diagnostic ? diagnostic->error : "no reason is known"));
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    size_t count = parser.instructions->len;
    t->first = pool_adopt(t->pool, g_array_free(parser.instructions, false));
    t->end = t->first + count;
    g_array_unref(parser.checked);
    g_hash_table_unref(parser.integer_sizes);
    if (!valid) spirv_fail(t, "the SPIR-V module is invalid: %s", g_strchomp(fault));
}

static void check_capability(Translation *t, uint32_t capability) {
    for (size_t i = 0; i < spirv_capability_count; i++)
        if (spirv_capabilities[i] == capability) return;
    spirv_fail(t, "Sorrel does not have capability %u", capability);
}

static void prepend(Translation *t, GSList **list, Instruction *in) {
    GSList *link = POOL_NEW(t->pool, GSList, 1);
    *link = (GSList){in, *list};
    *list = link;
}

static void annotate(Translation *t, Instruction *in) {
    const uint32_t *operands = in->operands;
    switch (in->opcode) {
    case SpvOpCapability: check_capability(t, operands[0]); break;
    case SpvOpMemoryModel:
        if (operands[0] != SpvAddressingModelPhysical64 || operands[1] != SpvMemoryModelOpenCL)
            spirv_fail(t, "Sorrel's devices need the Physical64 and OpenCL models");
        break;
    case SpvOpName: spirv_definition(t, operands[0])->name = (const char *)&operands[1]; break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: prepend(t, &spirv_definition(t, operands[0])->modes, in); break;
    case SpvOpDecorate: prepend(t, &spirv_definition(t, operands[0])->decorations, in); break;
    case SpvOpGroupDecorate:
        for (unsigned i = 1; i < in->count; i++)
            for (GSList *link = spirv_definition(t, operands[0])->decorations; link;
                 link = link->next)
                prepend(t, &spirv_definition(t, operands[i])->decorations, link->data);
        break;
    default: break;
    }
}

void spirv_parse(Translation *t, Bytes il) {
    check_header(t, il);
    parse_and_validate(t, il);
    t->by_id = POOL_NEW(t->pool, Instruction *, t->bound);
    for (Instruction *in = t->first; in < t->end; in++) {
        if (in->id) t->by_id[in->id] = in;
    }
    for (Instruction *in = t->first; in < t->end; in++) {
        t->current = in;
        annotate(t, in);
    }
}
