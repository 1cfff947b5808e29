#include "compiler/frontend/files.h"

#include "abi/file.h"
#include "compiler/frontend/mending.h"
#include "compiler/guard.h"

/* Of the preprocessor, besides one for each byte of the files. */
#define MAX_MILLIONS_OF_STEPS 10

__asm__(".pushsection .rodata\n"
        "base_header: .incbin \"" BASE_HEADER_PATH "\"\n"
        ".byte 0\n"
        ".popsection");
extern const char base_header[];

typedef struct Entry {
    int error;
    ShimFile file;
    char *text;
} Entry;

static void free_entry(void *entry) {
    g_free(((Entry *)entry)->text);
    g_free(entry);
}

static void set_text(Files *files, Entry *entry, Bytes text) {
    files->steps_left += text.size;
    GString *decoded = mend_encoding(text);
    if (files->has_ptx) decoded = mend_ptx_outputs(decoded);
    entry->file.size = decoded->len;
    entry->file.text = entry->text = g_string_free(decoded, FALSE);
}

/* NULL if the path has one already. Its device number is 0, which no disk has. */
static Entry *add_supplied(Files *files, const char *path) {
    if (g_hash_table_contains(files->supplied, path)) return NULL;
    Entry *entry = g_new0(Entry, 1);
    entry->file.inode = g_hash_table_size(files->supplied);
    g_hash_table_insert(files->supplied, g_strdup(path), entry);
    return entry;
}

/* A made-up working directory keeps the result the same in every real one. */
static char *canonical(const char *path) { return g_canonicalize_filename(path, "/<a>/<b>/<c>"); }

void files_supply(Files *files, const char *name, Bytes text) {
    g_autofree char *path = canonical(name);
    Entry *entry = add_supplied(files, path);
    if (entry) set_text(files, entry, text);
}

/* Clang asks for a file's directory before it asks for the file. */
static bool holds_supplied(Files *files, const char *directory) {
    size_t length = strlen(directory);
    GHashTableIter paths;
    g_hash_table_iter_init(&paths, files->supplied);
    for (char *path; g_hash_table_iter_next(&paths, (void **)&path, NULL);)
        if (g_str_has_prefix(path, directory) && path[length] == '/') return true;
    return false;
}

static Entry *read_from_disk(Files *files, const char *path) {
    File file = file_read(path, MAX_SOURCE_BYTES);
    write_string(&files->job->files, path);
    write_digest(&files->job->files, file_digest(&file));

    Entry *entry = g_new0(Entry, 1);
    entry->error = file.error;
    entry->file.is_directory = S_ISDIR(file.status.st_mode);
    entry->file.device = file.status.st_dev;
    entry->file.inode = file.status.st_ino;
    if (file.data) set_text(files, entry, (Bytes){file.data, file.size});
    free(file.data);
    g_hash_table_insert(files->tried, g_strdup(path), entry);
    return entry;
}

static int open_file(ClangHost *host, const char *path, ShimFile *file) {
    Files *files = (Files *)host;
    g_autofree char *full_path = canonical(path);
    Entry *entry = g_hash_table_lookup(files->supplied, full_path);
    if (!entry && holds_supplied(files, full_path)) {
        entry = add_supplied(files, full_path);
        entry->file.is_directory = true;
    }
    if (!entry) entry = g_hash_table_lookup(files->tried, path);
    if (!entry) entry = read_from_disk(files, path);
    *file = entry->file;
    return entry->error;
}

static void append_to_log(ClangHost *host, const char *text, size_t size) {
    g_string_append_len(((Files *)host)->job->log, text, size);
}

static void count_step(ClangHost *host) {
    if (!((Files *)host)->steps_left--)
        guard_give_up("error: macros and #include expand the source by more than " G_STRINGIFY(
            MAX_MILLIONS_OF_STEPS) " million tokens\n");
}

void files_init(Files *files, Job *job) {
    *files = (Files){
        .host = {.open = open_file, .log = append_to_log, .step = count_step},
        .steps_left = MAX_MILLIONS_OF_STEPS * UINT64_C(1000000),
        .job = job,
        .supplied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry),
        .tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry),
    };
    files_supply(files, BASE_HEADER_NAME, (Bytes){base_header, strlen(base_header)});
}

void files_clear(Files *files) {
    g_hash_table_unref(files->supplied);
    g_hash_table_unref(files->tried);
}
