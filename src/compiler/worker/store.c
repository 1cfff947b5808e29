/* Processes share the cache without locks: an entry appears by a rename and carries a checksum.
 *
 * Listing a large cache is slow. So each write appends a byte per page to a tally file, and only
 * when that shows an eighth of the limit is the cache trimmed, to the other seven eighths. */
#include "compiler/worker/store.h"

#include "abi/rounding.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096, TALLY_SHARE = 8 };

typedef struct Entry {
    char *path;
    uint64_t bytes;
    time_t last_use;
} Entry;

/* An entry, or the temporary file of one whose writer was killed. */
static bool is_ours(const char *name) {
    return strspn(name, "0123456789abcdef") == CACHE_NAME_LENGTH;
}

static void clear_entry(void *entry) { g_free(((Entry *)entry)->path); }

static int compare_use(const void *left, const void *right) {
    time_t first = ((const Entry *)left)->last_use, second = ((const Entry *)right)->last_use;
    return (first > second) - (first < second);
}

static GArray *list_oldest_first(const char *directory) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        struct stat status;
        if (!is_ours(name) || lstat(path, &status) != 0) continue;
        Entry entry = {g_steal_pointer(&path), round_up(status.st_size, PAGE_BYTES),
                       MAX(status.st_atime, status.st_mtime)};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_use);
    return entries;
}

StoreUsage store_trim(const char *directory, uint64_t limit) {
    g_autoptr(GArray) entries = list_oldest_first(directory);
    StoreUsage usage = {.entries = entries->len};
    for (unsigned i = 0; i < entries->len; i++)
        usage.bytes += g_array_index(entries, Entry, i).bytes;
    for (unsigned i = 0; i < entries->len && (usage.bytes > limit || limit == 0); i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (unlink(entry->path) != 0 && errno != ENOENT) continue;
        usage.entries--;
        usage.bytes -= entry->bytes;
    }
    return usage;
}

/* Returns whether a trim is due, and if so starts the tally again. */
static bool tally(const char *directory, uint64_t limit, size_t size) {
    g_autofree char *path = g_build_filename(directory, "tally", NULL);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK, 0600);
    if (file < 0) return true;
    size_t pages = divide_up(size, PAGE_BYTES);
    g_autofree char *marks = g_malloc0(pages);
    bool due = write(file, marks, pages) < 0 ||
               (uint64_t)lseek(file, 0, SEEK_END) * PAGE_BYTES > limit / TALLY_SHARE;
    close(file);
    if (due) unlink(path);
    return due;
}

static bool is_private_directory(const char *directory) {
    struct stat status;
    return g_mkdir_with_parents(directory, 0700) == 0 && stat(directory, &status) == 0 &&
           status.st_uid == geteuid();
}

void store_put(const char *directory, uint64_t limit, Digest key, Bytes entry) {
    if (entry.size > limit / TALLY_SHARE || !is_private_directory(directory)) return;
    char path[CACHE_PATH_SIZE];
    cache_entry_path(directory, key, path);
    g_file_set_contents_full(path, entry.data, entry.size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
    if (tally(directory, limit, entry.size)) store_trim(directory, limit - limit / TALLY_SHARE);
}
