/* A build tool: `pack OUTPUT INPUT.bc...` writes the library that library.h describes.
 *
 * LLVM's linker does the splitting. It copies a link-once function only where the destination
 * refers to it, so linking a file into a module of declarations yields just those functions and
 * whatever they call within that file. */
#include <glib.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <stdbool.h>

#include "builtins/library.h"

typedef struct Packer {
    GTree *entries;      /* From mangled name to LibraryEntry, with offsets into `modules`. */
    GByteArray *modules; /* Bitcode comes in whole 32-bit words, so each module stays aligned. */
} Packer;

static const char *name_of(LLVMValueRef value) { return LLVMGetValueName2(value, &(size_t){0}); }

static bool is_exported(LLVMValueRef function) {
    return !LLVMIsDeclaration(function) && LLVMGetLinkage(function) != LLVMInternalLinkage;
}

/* Reads the declarations now and each body when it is needed. */
static LLVMModuleRef open_module(LLVMContextRef context, const char *path) {
    LLVMMemoryBufferRef file;
    LLVMModuleRef module;
    char *message = "not bitcode";
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &message) ||
        LLVMGetBitcodeModuleInContext2(context, file, &module))
        g_error("%s: %s", path, message);
    return module;
}

/* Returns a table from each source name to an array of the functions that overload it. */
static GHashTable *group_overloads(LLVMModuleRef module) {
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (!is_exported(function)) continue;
        MangledName name = mangled_name_split(name_of(function));
        g_autofree char *base = g_strndup(name.base, name.base_length);
        if (!g_hash_table_contains(groups, base))
            g_hash_table_insert(groups, g_strdup(base), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, base), function);
    }
    return groups;
}

static LLVMMemoryBufferRef extract(LLVMContextRef context, const char *path, GPtrArray *overloads) {
    LLVMModuleRef source = open_module(context, path);
    for (LLVMValueRef function = LLVMGetFirstFunction(source); function;
         function = LLVMGetNextFunction(function)) {
        if (!is_exported(function)) continue;
        LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
        LLVMSetSection(function, "");
    }

    LLVMModuleRef part = LLVMModuleCreateWithNameInContext("", context);
    for (guint i = 0; i < overloads->len; i++) {
        LLVMValueRef function = overloads->pdata[i];
        LLVMAddFunction(part, name_of(function), LLVMGlobalGetValueType(function));
    }
    if (LLVMLinkModules2(part, source)) g_error("%s: cannot be split", path);
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(part);
    LLVMDisposeModule(part);
    return bitcode;
}

static void add_module(Packer *packer, GPtrArray *overloads, LLVMMemoryBufferRef bitcode) {
    LibraryEntry entry = {.module = packer->modules->len,
                          .module_size = LLVMGetBufferSize(bitcode)};
    g_byte_array_append(packer->modules, (const guint8 *)LLVMGetBufferStart(bitcode),
                        entry.module_size);
    for (guint i = 0; i < overloads->len; i++) {
        const char *name = name_of(overloads->pdata[i]);
        if (g_tree_lookup(packer->entries, name)) g_error("%s is defined twice", name);
        entry.is_elementwise = g_strcmp0(LLVMGetSection(overloads->pdata[i]), "elementwise") == 0;
        g_tree_insert(packer->entries, g_strdup(name), g_memdup2(&entry, sizeof entry));
    }
}

static void add_file(Packer *packer, const char *path) {
    LLVMContextRef context = LLVMContextCreate();
    g_autoptr(GHashTable) groups = group_overloads(open_module(context, path));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, groups);
    for (gpointer overloads; g_hash_table_iter_next(&iterator, NULL, &overloads);) {
        LLVMMemoryBufferRef bitcode = extract(context, path, overloads);
        add_module(packer, overloads, bitcode);
        LLVMDisposeMemoryBuffer(bitcode);
    }
    LLVMContextDispose(context);
}

/* The index comes first, then the modules, then the names. */
static GByteArray *lay_out(const Packer *packer) {
    uint32_t count = g_tree_nnodes(packer->entries);
    uint32_t index_size = sizeof(Library) + count * sizeof(LibraryEntry);
    GByteArray *library = g_byte_array_append(g_byte_array_new(), (guint8 *)&count, sizeof count);
    for (GTreeNode *node = g_tree_node_first(packer->entries); node;
         node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        LibraryEntry *entry = g_tree_node_value(node);
        entry->module += index_size;
        entry->name = index_size + packer->modules->len;
        g_byte_array_append(packer->modules, (const guint8 *)name, strlen(name) + 1);
        g_byte_array_append(library, (guint8 *)entry, sizeof *entry);
    }
    return g_byte_array_append(library, packer->modules->data, packer->modules->len);
}

static int compare_names(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return strcmp(left, right);
}

int main(int argc, char **argv) {
    g_autoptr(GTree) entries = g_tree_new_full(compare_names, NULL, g_free, g_free);
    g_autoptr(GByteArray) modules = g_byte_array_new();
    Packer packer = {entries, modules};
    for (int i = 2; i < argc; i++) add_file(&packer, argv[i]);

    g_autoptr(GByteArray) library = lay_out(&packer);
    GError *error = NULL;
    if (!g_file_set_contents(argv[1], (char *)library->data, library->len, &error))
        g_error("%s", error->message);
    return 0;
}
