#include "cli/run/spool.h"

#include "abi/isa.h"
#include "terminal/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHEETS_AT_ONCE = 32 };

bool spool_open(Spool *spool, RecordReader *read, void *context) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_dir_make_tmp("sorrel-XXXXXX", &error);
    if (!path) return text_complain("%s", error->message);
    *spool = (Spool){g_canonicalize_filename(path, NULL),
                     open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), read, context, false};
    flock(spool->lock, LOCK_EX);
    return true;
}

static bool is_sound(const TraceRecord *record, size_t room) {
    return room > sizeof *record && record->size > sizeof *record && record->size <= room &&
           record->size % alignof(TraceRecord) == 0 && !((const char *)record)[record->size - 1] &&
           record->activity < ACTIVITY_COUNT && record->outcome <= OUTCOME_FAILED &&
           record->tier < TIER_COUNT && record->isa < ISA_PTX_END && record->isa != ISA_COUNT &&
           record->dimensions <= G_N_ELEMENTS(record->global_size) &&
           (!record->end || record->end >= record->start);
}

/* A program that overruns its memory may have written anything here. */
static bool read_sheet(const Spool *spool, int file) {
    g_autofree TraceSheet *sheet = g_malloc(TRACE_SHEET_SIZE);
    if (read(file, sheet, TRACE_SHEET_SIZE) != TRACE_SHEET_SIZE ||
        sheet->record_size != sizeof(TraceRecord) || sheet->used > TRACE_SHEET_SIZE)
        return false;
    sheet->program[sizeof sheet->program - 1] = '\0';
    for (size_t offset = sizeof *sheet; offset < sheet->used;) {
        const TraceRecord *record = (const TraceRecord *)((char *)sheet + offset);
        if (!is_sound(record, sheet->used - offset)) return false;
        spool->read(spool->context, sheet, record);
        offset += record->size;
    }
    return true;
}

/* A writer locks its file before it gives it a size. */
static bool is_finished(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && status.st_size && flock(file, LOCK_EX | LOCK_NB) == 0;
}

static bool take_sheets(Spool *spool, bool all) {
    unsigned taken = 0;
    g_autoptr(GDir) listing = g_dir_open(spool->path, 0, NULL);
    spool->is_incomplete |= !listing;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int file = openat(spool->lock, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (all || is_finished(file)) {
            spool->is_incomplete |= !read_sheet(spool, file);
            unlinkat(spool->lock, name, 0);
            taken++;
        }
        close(file);
        if (!all && taken == SHEETS_AT_ONCE) return true;
    }
    return false;
}

bool spool_drain(void *spool) { return take_sheets(spool, false); }

bool spool_close(Spool *spool) {
    flock(spool->lock, LOCK_UN); /* Processes that live on start no more sheets. */
    take_sheets(spool, true);
    close(spool->lock);
    rmdir(spool->path);
    g_free(spool->path);
    return !spool->is_incomplete ||
           text_complain("some records are missing, for lack of descriptors or of room in %s",
                         g_get_tmp_dir());
}

char *record_describe(const TraceRecord *record) {
    static const char *const outcomes[] = {[OUTCOME_CACHED] = "cached",
                                           [OUTCOME_FAILED] = "failed"};
    char code[CODE_DESCRIPTION_SIZE];
    const char *parts[4] = {0}, **next = parts;
    if (record->code.rows || record->activity >= ACTIVITY_CODE) *next++ = tier_name(record->tier);
    if (record->code.rows) *next++ = code_describe(&record->code, record->isa, code);
    *next = record->end ? outcomes[record->outcome] : "did not end";
    return g_strjoinv(", ", (char **)(uintptr_t)parts);
}
