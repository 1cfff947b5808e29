/* Checks that the library defines every overload that Clang declares for Sorrel's extensions.
 *
 * The names of the built-ins come from Clang's opencl-c.h. Kernels do not use that header, but a
 * table inside Clang, which declares a name's overloads when the name is first looked up. So each
 * name is called in a way that fits no overload, and the candidates are read from the syntax tree.
 */
#include "abi/extensions.h"
#include "builtins/library.h"
#include "compiler/builtins/link.h"
#include "support/fixture.h"

#include <clang-c/Index.h>
#include <llvm-c/Analysis.h>

static bool is_left_to_the_target(const char *name) {
    static const char *const primitives[] = {"get_global_id",
                                             "get_local_id",
                                             "get_group_id",
                                             "get_global_size",
                                             "get_local_size",
                                             "get_global_offset",
                                             "get_work_dim",
                                             "get_enqueued_local_size",
                                             "get_num_groups",
                                             "printf",
                                             NULL};
    MangledName parts = mangled_name_split(name);
    g_autofree char *base = g_strndup(parts.base, parts.base_length);
    return g_strv_contains(primitives, base) || g_str_has_prefix(base, "__sorrel_") ||
           g_str_has_prefix(base, "__ptx_") || g_str_has_prefix(base, "llvm.");
}

/* Clang declares these whatever the device has, and Sorrel has neither pipes nor nested kernels. */
static bool is_absent_feature(const char *name) {
    return g_regex_match_simple("reserveid|clkevent|ndrange|_queue|create_user_event", name, 0, 0);
}

static void add_name(GHashTable *names, CXString name) {
    g_hash_table_add(names, g_strdup(clang_getCString(name)));
    clang_disposeString(name);
}

static enum CXChildVisitResult collect_names(CXCursor cursor, CXCursor parent, void *names) {
    (void)parent;
    if (cursor.kind == CXCursor_FunctionDecl) add_name(names, clang_getCursorSpelling(cursor));
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult collect_overloads(CXCursor cursor, CXCursor parent, void *names) {
    (void)parent;
    CXCursor target = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr && target.kind == CXCursor_FunctionDecl)
        add_name(names, clang_Cursor_getMangling(target));
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(cursor); i++)
        add_name(names, clang_Cursor_getMangling(clang_getOverloadedDecl(cursor, i)));
    return CXChildVisit_Recurse;
}

typedef struct Dialect {
    const char *standard, *left_out; /* A feature, or NULL. */
} Dialect;

static GStrv clang_options(const Dialect *dialect) {
    g_autoptr(GString) options = g_string_new("-x cl -target spir64 -isystem " CLANG_HEADERS);
    g_autoptr(GString) enabled = g_string_new("-all");
    unsigned kinds = CAPABILITY_LANGUAGE_EXTENSION;
    if (!g_str_has_prefix(dialect->standard, "CL1.")) kinds |= CAPABILITY_LANGUAGE_FEATURE;
    for (const Capability *row = capabilities; row < capabilities + capability_count; row++) {
        if (!(row->kind & kinds) || g_strcmp0(row->name, dialect->left_out) == 0) continue;
        g_string_append_printf(enabled, ",+%s", row->name);
        g_string_append_printf(options, " -D%s", row->name);
    }
    g_string_append_printf(options, " -ferror-limit=0 -cl-std=%s -Xclang -cl-ext=%s",
                           dialect->standard, enabled->str);
    return g_strsplit(options->str, " ", 0);
}

static GHashTable *collect(const char *source, const Dialect *dialect, CXCursorVisitor visitor) {
    g_auto(GStrv) options = clang_options(dialect);
    struct CXUnsavedFile file = {"probe.cl", source, strlen(source)};
    CXIndex index = clang_createIndex(false, false);
    CXTranslationUnit unit = clang_parseTranslationUnit(index, file.Filename, (void *)options,
                                                        (int)g_strv_length(options), &file, 1, 0);
    assert_non_null(unit);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visitor, names);
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return names;
}

static void defines_every_overload(void **state) {
    const Dialect *dialect = *state;
    g_autoptr(GHashTable) names = collect("#include <opencl-c.h>", dialect, collect_names);
    g_autoptr(GString) probe = g_string_new("void probe(struct Nothing *n) {\n");
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, names);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);)
        g_string_append_printf(probe, "%s(n, n, n, n, n, n, n, n);\n", (char *)name);
    g_string_append(probe, "}");

    g_autoptr(GHashTable) overloads = collect(probe->str, dialect, collect_overloads);
    assert_in_range(g_hash_table_size(overloads), 10000, UINT_MAX);
    print_message("%u overloads\n", g_hash_table_size(overloads));
    int missing = 0;
    g_hash_table_iter_init(&iterator, overloads);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        if (builtins_define(name) || is_left_to_the_target(name) || is_absent_feature(name))
            continue;
        print_error("missing: %s\n", (char *)name);
        missing++;
    }
    assert_int_equal(missing, 0);
}

static void leaves_only_primitives_undefined(void **state) {
    (void)state;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMTypeRef any_type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    for (uint32_t i = 0; i < builtin_library.count; i++) {
        const char *name = (const char *)&builtin_library + builtin_library.entries[i].name;
        LLVMValueRef function = LLVMAddFunction(module, name, any_type);
        LLVMSetInitializer(LLVMAddGlobal(module, LLVMTypeOf(function), ""), function);
    }
    builtins_link(module);

    assert_false(LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        const char *name = LLVMGetValueName2(function, &(size_t){0});
        if (LLVMIsDeclaration(function) ? !is_left_to_the_target(name)
                                        : LLVMGetLinkage(function) != LLVMInternalLinkage)
            fail_msg("%s is not defined within the module", name);
    }
    LLVMContextDispose(context);
}

#define DIALECT(name, ...)                                                   \
    {                                                                        \
        name, defines_every_overload, NULL, NULL, &(Dialect) { __VA_ARGS__ } \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALECT("OpenCL C 1.1", "CL1.1", NULL),
        DIALECT("OpenCL C 1.2", "CL1.2", NULL),
        DIALECT("OpenCL C 2.0", "CL2.0", NULL),
        DIALECT("OpenCL C 3.0", "CL3.0", NULL),
        DIALECT("OpenCL C 3.0, named address spaces", "CL3.0", "__opencl_c_generic_address_space"),
        cmocka_unit_test(leaves_only_primitives_undefined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
