#include "assemble.h"

#include <spirv-tools/libspirv.h>

static const char preamble[] =
    "OpCapability Addresses OpCapability Kernel OpCapability Linkage OpCapability GenericPointer\n"
    "OpCapability Int8 OpCapability Int16 OpCapability Int64 OpCapability Int64Atomics\n"
    "OpCapability Float16 OpCapability Float64 OpCapability Vector16 OpCapability Groups\n"
    "OpCapability ImageBasic OpCapability ImageReadWrite OpCapability LiteralSampler\n"
    "OpCapability GroupNonUniformArithmetic OpCapability GroupNonUniformBallot\n"
    "OpCapability GroupNonUniformClustered OpCapability GroupNonUniformVote\n"
    "OpCapability GroupNonUniformShuffle OpCapability GroupNonUniformShuffleRelative\n"
    "OpCapability GroupNonUniformRotateKHR OpCapability SubgroupDispatch\n"
    "OpCapability BitInstructions OpCapability DotProduct OpCapability DotProductInput4x8Bit\n"
    "OpCapability DotProductInput4x8BitPacked OpCapability ExpectAssumeKHR\n"
    "OpCapability AtomicFloat32AddEXT OpCapability AtomicFloat32MinMaxEXT\n"
    "OpExtension \"SPV_KHR_bit_instructions\" OpExtension \"SPV_KHR_integer_dot_product\"\n"
    "OpExtension \"SPV_KHR_subgroup_rotate\" OpExtension \"SPV_KHR_expect_assume\"\n"
    "OpExtension \"SPV_EXT_shader_atomic_float_add\" OpExtension \"SPV_KHR_linkonce_odr\"\n"
    "OpExtension \"SPV_EXT_shader_atomic_float_min_max\"\n"
    "%std = OpExtInstImport \"OpenCL.std\"\n"
    "OpMemoryModel Physical64 OpenCL\n"
    "OpEntryPoint Kernel %test \"test\" %global_id\n";

static const char *const scalars[][2] = {
    {"bool", "Bool"},    {"u8", "Int 8 0"},   {"u16", "Int 16 0"}, {"u32", "Int 32 0"},
    {"u64", "Int 64 0"}, {"f16", "Float 16"}, {"f32", "Float 32"}, {"f64", "Float 64"},
};

typedef enum Section {
    MODE,
    NOTE,
    CONSTANT,
    GLOBAL,
    FUNCTION,
    VARIABLE,
    BODY,
    SECTION_COUNT
} Section;

static const char *const marks[SECTION_COUNT] = {
    [MODE] = "@mode ",
    [NOTE] = "@note ",
    [GLOBAL] = "@global ",
    [FUNCTION] = "@function ",
};

typedef struct Assembly {
    GString *sections[SECTION_COUNT];
    GString *parameter_types, *parameters;
    unsigned constants, checks;
} Assembly;

static void declare_type(GString *out, const char *name, const char *definition) {
    static const char *const spaces[][2] = {
        {"private", "Function"},         {"global", "CrossWorkgroup"}, {"local", "Workgroup"},
        {"constant", "UniformConstant"}, {"generic", "Generic"},       {"input", "Input"}};
    g_string_append_printf(out, "%%%s = OpType%s\n", name, definition);
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        g_string_append_printf(out, "%%%s_%s = OpTypePointer %s %%%s\n", spaces[i][0], name,
                               spaces[i][1], name);
}

/* %u32, %u32x4, %private_u32x4 and so on. */
static void declare_types(GString *out) {
    static const int widths[] = {2, 3, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        declare_type(out, scalars[i][0], scalars[i][1]);
        for (size_t j = 0; j < G_N_ELEMENTS(widths); j++) {
            g_autofree char *name = g_strdup_printf("%sx%d", scalars[i][0], widths[j]);
            g_autofree char *definition =
                g_strdup_printf("Vector %%%s %d", scalars[i][0], widths[j]);
            declare_type(out, name, definition);
        }
    }
    g_string_append(
        out, "%void = OpTypeVoid %true = OpConstantTrue %bool %false = OpConstantFalse %bool\n"
             "%global_id = OpVariable %input_u64x3 Input\n");
}

static unsigned add_scalar(Assembly *assembly, const char *type, const char *number) {
    GString *out = assembly->sections[CONSTANT];
    g_string_append_printf(out, "%%c%u = OpConstant %%%s ", assembly->constants, type);
    if (*type == 'u' && *number == '-') /* The assembler takes no negative number for these. */
        g_string_append_printf(out, "%" G_GUINT64_FORMAT "\n",
                               g_ascii_strtoull(number, NULL, 0) &
                                   UINT64_MAX >> (64 - g_ascii_strtoull(type + 1, NULL, 10)));
    else
        g_string_append_printf(out, "%s\n", number);
    return assembly->constants++;
}

static gboolean replace_constant(const GMatchInfo *match, GString *result, void *data) {
    Assembly *assembly = data;
    g_auto(GStrv) parts = g_match_info_fetch_all(match), numbers = g_strsplit(parts[3], ",", 0);
    g_autoptr(GString) members = g_string_new(NULL);
    for (char **number = numbers; *number; number++)
        g_string_append_printf(members, " %%c%u", add_scalar(assembly, parts[1], *number));
    if (*parts[2])
        g_string_append_printf(assembly->sections[CONSTANT],
                               "%%c%u = OpConstantComposite %%%s%s%s\n", assembly->constants++,
                               parts[1], parts[2], members->str);
    g_string_append_printf(result, "%%c%u", assembly->constants - 1);
    return false;
}

static char *with_constants(Assembly *assembly, const char *line) {
    g_autoptr(GRegex) constant = g_regex_new("\\b([uf]\\d+)(x\\d|)\\(([^)]*)\\)", 0, 0, NULL);
    return g_regex_replace_eval(constant, line, -1, 0, 0, replace_constant, assembly, NULL);
}

static void add_store(Assembly *assembly, unsigned slot, const char *type, const char *value) {
    g_autofree char *text =
        g_strdup_printf("%%at%1$u = OpPtrAccessChain %%global_u8 %%own u64(%2$u)\n%%to%1$u = "
                        "OpBitcast %%global_%3$s %%at%1$u\n"
                        "OpStore %%to%1$u %4$s\n",
                        slot, slot * WORK_ITEMS * SLOT_BYTES, type + 1, value);
    g_autofree char *expanded = with_constants(assembly, text);
    g_string_append(assembly->sections[BODY], expanded);
}

static void add_line(Assembly *assembly, const char *line, GPtrArray *checks) {
    Section section = strstr(line, "= OpVariable") ? VARIABLE : BODY;
    for (Section marked = 0; marked < SECTION_COUNT; marked++)
        if (marks[marked] && g_str_has_prefix(line, marks[marked])) section = marked;
    g_autofree char *text =
        with_constants(assembly, line + (marks[section] ? strlen(marks[section]) : 0));
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    if (section == BODY && strstr(text, "= OpFunctionParameter")) {
        g_string_append_printf(assembly->parameter_types, " %s", words[3]);
        g_string_append_printf(assembly->parameters, "%s\n", text);
        return;
    }
    g_string_append_printf(assembly->sections[section], "%s\n", text);
    const char *expected = strstr(text, "; = ");
    if (!expected) return;
    add_store(assembly, 2 * assembly->checks, words[3], words[0]);
    add_store(assembly, 2 * assembly->checks++ + 1, words[3], expected + strlen("; = "));
    if (checks) g_ptr_array_add(checks, g_strdup(line));
}

static char *join(Assembly *assembly) {
    GString *whole = g_string_new(preamble), **sections = assembly->sections;
    /* From SPIR-V 1.4 on, an entry point lists every global variable that it uses. */
    g_autoptr(GRegex) variable = g_regex_new("(%\\w+) = OpVariable", 0, 0, NULL);
    g_auto(GStrv) pieces = g_regex_split(variable, sections[GLOBAL]->str, 0);
    for (size_t i = 0; pieces[i] && pieces[i + 1]; i += 2)
        g_string_append_printf(whole, "%s\n", pieces[i + 1]);

    g_string_append_printf(whole, "%s%sOpDecorate %%global_id BuiltIn GlobalInvocationId\n",
                           sections[MODE]->str, sections[NOTE]->str);
    declare_types(whole);
    g_string_append_printf(
        whole,
        "%s%s%%test_type = OpTypeFunction %%void %%global_u8%s\n%s"
        "%%test = OpFunction %%void None %%test_type %%out = OpFunctionParameter %%global_u8\n%s"
        "%%entry = OpLabel\n%s%sOpReturn OpFunctionEnd\n",
        sections[CONSTANT]->str, sections[GLOBAL]->str, assembly->parameter_types->str,
        sections[FUNCTION]->str, assembly->parameters->str, sections[VARIABLE]->str,
        sections[BODY]->str);
    for (Section section = 0; section < SECTION_COUNT; section++)
        g_string_free(sections[section], true);
    return g_string_free(whole, false);
}

GBytes *assemble(const char *text, GPtrArray *checks) {
    g_autoptr(GString) types = g_string_new(NULL), parameters = g_string_new(NULL);
    Assembly assembly = {.parameter_types = types, .parameters = parameters};
    for (Section section = 0; section < SECTION_COUNT; section++)
        assembly.sections[section] = g_string_new(NULL);
    g_autofree char *body =
        g_strdup_printf("%%ids = OpLoad %%u64x3 %%global_id\n%%id64 = OpCompositeExtract %%u64 "
                        "%%ids 0\n%%id = OpUConvert %%u32 %%id64\n"
                        "%%own_offset = OpIMul %%u64 %%id64 u64(%d)\n%%own = OpPtrAccessChain "
                        "%%global_u8 %%out %%own_offset\n%s",
                        SLOT_BYTES, text);
    g_auto(GStrv) lines = g_strsplit(body, "\n", 0);
    for (char **line = lines; *line; line++) add_line(&assembly, *line, checks);

    g_autofree char *whole = join(&assembly);
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_4);
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    if (spvTextToBinary(context, whole, strlen(whole), &binary, &diagnostic) != SPV_SUCCESS)
        fail_msg("%s at: %.80s", diagnostic->error, whole + diagnostic->position.index);
    GBytes *module = g_bytes_new(binary->code, binary->wordCount * sizeof *binary->code);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return module;
}
