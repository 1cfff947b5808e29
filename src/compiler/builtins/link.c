/* Links built-ins into a portable module.
 *
 * What the program needs is first gathered in a module of its own, so that a function of the user's
 * with a built-in's name never stands in for that built-in inside the library. A built-in comes
 * either from the packed library or, if it is the vector overload of one that works element by
 * element, from the scalar overload. */
#include "compiler/builtins/link.h"

#include "builtins/library.h"
#include "compiler/builtins/elementwise.h"
#include "compiler/ir/ir.h"

#include <glib.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

enum { MAX_PARAMETERS = 4 }; /* Of the built-ins that work element by element. */

static const char *library_at(uint32_t offset) { return (const char *)&builtin_library + offset; }

static int compare_with_entry(const void *name, const void *entry) {
    return strcmp(name, library_at(((const LibraryEntry *)entry)->name));
}

static const LibraryEntry *find(const char *name) {
    return bsearch(name, builtin_library.entries, builtin_library.count, sizeof(LibraryEntry),
                   compare_with_entry);
}

/* Rewrites mangled parameters with each vector replaced by its element type, or returns NULL if
 * there is no vector. "Dv4_f" is a float4, and "S_" and "S0_" repeat the first and second vector.
 */
static char *element_parameters(const char *rest) {
    g_autoptr(GString) result = g_string_new(NULL);
    const char *elements[MAX_PARAMETERS];
    size_t vectors = 0;
    while (*rest) {
        size_t repeated = g_str_has_prefix(rest, "S_") ? 0 : 1;
        if (g_str_has_prefix(rest, "Dv") && strchr(rest, '_') && vectors < MAX_PARAMETERS) {
            rest = elements[vectors++] = strchr(rest, '_') + 1;
        } else if (g_str_has_prefix(rest, repeated ? "S0_" : "S_") && repeated < vectors) {
            g_string_append_len(result, elements[repeated], *elements[repeated] == 'D' ? 2 : 1);
            rest = strchr(rest, '_') + 1;
        } else {
            g_string_append_c(result, *rest++);
        }
    }
    return vectors ? g_strdup(result->str) : NULL;
}

/* The scalar overload that computes one element of the vector overload `name`, or NULL. */
static const LibraryEntry *find_element(const char *name) {
    MangledName vector = mangled_name_split(name);
    g_autofree char *parameters = element_parameters(vector.parameters);
    if (!parameters) return NULL;

    g_autoptr(GString) base = g_string_new_len(vector.base, (gssize)vector.base_length);
    if (g_str_has_prefix(base->str, "convert_")) { /* The one family with a width in its names. */
        size_t width_at = strcspn(base->str, "0123456789");
        g_string_erase(base, (gssize)width_at, (gssize)strspn(base->str + width_at, "0123456789"));
    }
    static const char *const suffixes[] = {"", "_element"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *scalar = g_strdup_printf("_Z%zu%s%s%s", base->len + strlen(suffixes[i]),
                                                  base->str, suffixes[i], parameters);
        const LibraryEntry *entry = find(scalar);
        if (entry && entry->is_elementwise) return entry;
    }
    return NULL;
}

bool builtins_define(const char *name) { return find(name) || find_element(name); }

/* Only the overloads that `module` declares are read and copied. */
static void link_entry(LLVMModuleRef module, const LibraryEntry *entry) {
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
        library_at(entry->module), entry->module_size, library_at(entry->name), false);
    LLVMModuleRef overloads;
    if (LLVMGetBitcodeModuleInContext2(LLVMGetModuleContext(module), bitcode, &overloads) ||
        LLVMLinkModules2(module, overloads))
        g_error("the built-in %s cannot be linked", library_at(entry->name));
}

/* New functions are appended, so one pass reaches them all. Linking replaces the declarations that
 * it satisfies, which is why the pass steps on from the last function that is settled. */
static void define_all(LLVMModuleRef module) {
    LLVMValueRef settled = NULL, function;
    while ((function = settled ? LLVMGetNextFunction(settled) : LLVMGetFirstFunction(module))) {
        const LibraryEntry *entry;
        if (LLVMIsDeclaration(function) && (entry = find(ir_name(function)))) {
            link_entry(module, entry);
            continue;
        }
        if (LLVMIsDeclaration(function) && (entry = find_element(ir_name(function))))
            elementwise_declare_scalar(function, library_at(entry->name));
        settled = function;
    }
    FOR_EACH_FUNCTION(vector, module) {
        const LibraryEntry *scalar =
            LLVMIsDeclaration(vector) ? find_element(ir_name(vector)) : NULL;
        if (scalar) elementwise_define(vector, library_at(scalar->name));
    }
}

void builtins_link(LLVMModuleRef module) {
    LLVMModuleRef needed = LLVMModuleCreateWithNameInContext("", LLVMGetModuleContext(module));
    g_autoptr(GHashTable) called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_FUNCTION(function, module) {
        const char *name = ir_name(function);
        if (!LLVMIsDeclaration(function) || !LLVMGetFirstUse(function) || !builtins_define(name))
            continue;
        LLVMAddFunction(needed, name, LLVMGlobalGetValueType(function));
        g_hash_table_add(called, g_strdup(name));
    }
    define_all(needed);

    FOR_EACH_FUNCTION(function, needed)
        if (!LLVMIsDeclaration(function) && !g_hash_table_contains(called, ir_name(function)))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMSetTarget(needed, LLVMGetTarget(module));
    LLVMSetDataLayout(needed, LLVMGetDataLayoutStr(module));
    if (LLVMLinkModules2(module, needed)) g_error("the built-ins cannot be linked");

    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, called);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        LLVMValueRef function = LLVMGetNamedFunction(module, name);
        if (!LLVMIsDeclaration(function)) LLVMSetLinkage(function, LLVMInternalLinkage);
    }
}
