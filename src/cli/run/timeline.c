/* Events are written as they come and in no order, so a trace of any length needs no memory. The
 * format's "threads" are our tracks, on each of which events must not overlap. */
#include "cli/run/timeline.h"

#include "cli/json.h"
#include "cli/run/spool.h"
#include "terminal/text.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const categories[ACTIVITY_COUNT] = {
    [ACTIVITY_LAUNCH] = "kernel",
    [ACTIVITY_TRANSFER] = "transfer",
    [ACTIVITY_BUILD] = "build",
    [ACTIVITY_CODE] = "code",
    [ACTIVITY_BACKGROUND_CODE] = "background code",
};

struct Timeline {
    const char *path;
    FILE *file;
    uint64_t origin;
    GHashTable *tracks; /* Their numbers, by process, queue and thread. */
};

static bool take_over(int file, const char *path) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return true;
    /* As in `sorrel run --trace ./solver test`. Some file systems call every file executable. */
    if (status.st_size && status.st_mode & S_IXUSR && !g_str_has_suffix(path, ".json"))
        return text_complain("%s is a program; --trace takes the name of a file to write", path);
    /* The ranks of an MPI job may all have been given one name. */
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return text_complain("another run is writing %s; give each a file of its own", path);
    return ftruncate(file, 0) == 0 || text_complain("cannot write %s: %s", path, g_strerror(errno));
}

Timeline *timeline_open(const char *path, uint64_t origin) {
    FILE *file = fopen(path, "ae");
    if (!file) {
        text_complain("cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!take_over(fileno(file), path)) {
        fclose(file);
        return NULL;
    }
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){path, file, origin,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", file);
    return timeline;
}

bool timeline_close(Timeline *timeline) {
    fputs("\n]}\n", timeline->file);
    bool failed = ferror(timeline->file);
    failed |= fclose(timeline->file) != 0;
    if (failed) text_complain("cannot write %s: %s", timeline->path, g_strerror(errno));
    g_hash_table_unref(timeline->tracks);
    g_free(timeline);
    return !failed;
}

static void write_text(FILE *file, const char *key, const char *text) {
    g_autoptr(json_t) string = text_json(text);
    fprintf(file, "\"%s\":", key);
    json_dumpf(string, file, JSON_ENCODE_ANY);
}

static void write_label(FILE *file, const char *kind, unsigned process, unsigned track,
                        const char *name) {
    fprintf(file, "\n{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%u,\"tid\":%u,\"args\":{", kind, process,
            track);
    write_text(file, "name", name);
    fputs("}},", file);
}

static char *track_name(const TraceRecord *record) {
    if (!record->queue)
        return g_strdup_printf(record->activity == ACTIVITY_BACKGROUND_CODE
                                   ? "Background compiles, thread %u"
                                   : "Thread %u",
                               record->thread);
    GString *name = g_string_new(NULL);
    g_string_printf(name, "Queue %u on ", record->queue);
    if (record->site)
        g_string_append_printf(name, "GPU %u", record->site - 1);
    else
        g_string_append(name, "the CPU");
    if (record->thread) g_string_append_printf(name, ", thread %u", record->thread);
    return g_string_free(name, false);
}

static unsigned find_track(Timeline *timeline, const TraceSheet *sheet, const TraceRecord *record) {
    g_autofree char *key =
        g_strdup_printf("%u %u %u", sheet->process, record->queue, record->thread);
    unsigned track = GPOINTER_TO_UINT(g_hash_table_lookup(timeline->tracks, key));
    if (track) return track;
    track = g_hash_table_size(timeline->tracks) + 1;
    g_hash_table_insert(timeline->tracks, g_steal_pointer(&key), GUINT_TO_POINTER(track));
    g_autofree char *name = track_name(record);
    write_label(timeline->file, "process_name", sheet->process, track, sheet->program);
    write_label(timeline->file, "thread_name", sheet->process, track, name);
    return track;
}

static void write_microseconds(FILE *file, const char *key, uint64_t nanoseconds) {
    fprintf(file, "\"%s\":%" PRIu64 ".%03" PRIu64 ",", key, nanoseconds / 1000, nanoseconds % 1000);
}

static void write_size(FILE *file, const char *key, const uint64_t *size, unsigned dimensions) {
    fprintf(file, "\"%s\":\"%" PRIu64, key, size[0]);
    for (unsigned axis = 1; axis < dimensions; axis++) fprintf(file, " x %" PRIu64, size[axis]);
    fputs("\",", file);
}

void timeline_add(Timeline *timeline, const TraceSheet *sheet, const TraceRecord *record) {
    FILE *file = timeline->file;
    if (g_hash_table_size(timeline->tracks)) fputc(',', file);
    unsigned track = find_track(timeline, sheet, record);
    fprintf(file, "\n{\"ph\":\"%c\",\"cat\":\"%s\",\"pid\":%u,\"tid\":%u,", record->end ? 'X' : 'B',
            categories[record->activity], sheet->process, track);
    write_microseconds(file, "ts", record->start - timeline->origin);
    if (record->end) write_microseconds(file, "dur", record->end - record->start);
    write_text(file, "name", record->name);

    fputs(",\"args\":{", file);
    if (record->dimensions) {
        write_size(file, "global", record->global_size, record->dimensions);
        write_size(file, "local", record->local_size, record->dimensions);
    }
    if (record->bytes) fprintf(file, "\"bytes\":%" PRIu64 ",", record->bytes);
    g_autofree char *detail = record_describe(record);
    write_text(file, "detail", detail);
    fputs("}}", file);
}
