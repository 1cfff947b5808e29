/* A sheet is unmapped once it is full and its last record has ended, and the reader then takes it
 * away. No descriptor is kept, since the application may close any. */
#include "core/trace/sheet.h"

#include "core/numbers.h"
#include "core/threads/sync.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool trace_is_on;

static char folder_path[PATH_MAX];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TraceSheet *current;
static bool has_stopped;

static TraceSheet *map_new_file(int folder) {
    char name[64];
    (void)snprintf(name, sizeof name, "%016" PRIx64 "-%d", clock_now(), getpid());
    int file = openat(folder, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) return NULL;
    /* With its blocks allocated, a full disk cannot raise SIGBUS. */
    void *memory = flock(file, LOCK_EX) == 0 && posix_fallocate(file, 0, TRACE_SHEET_SIZE) == 0
                       ? mmap(NULL, TRACE_SHEET_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    if (memory == MAP_FAILED) return NULL;
    madvise(memory, TRACE_SHEET_SIZE, MADV_DONTFORK);
    return memory;
}

static TraceSheet *create_sheet(void) {
    int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return NULL;
    has_stopped = flock(folder, LOCK_SH | LOCK_NB) == 0; /* The reader has gone. */
    TraceSheet *sheet = has_stopped ? NULL : map_new_file(folder);
    close(folder);
    if (!sheet) return NULL;
    (void)snprintf(sheet->program, sizeof sheet->program, "%s", program_invocation_short_name);
    sheet->process = getpid();
    sheet->record_size = sizeof(TraceRecord);
    sheet->writers = 1;
    sheet->used = sizeof *sheet;
    return sheet;
}

/* A blank file tells the reader that records are lost. This way of making one takes
 * no descriptor. */
static void give_up(void) {
    char path[PATH_MAX + sizeof "/lost"];
    (void)snprintf(path, sizeof path, "%s/lost", folder_path);
    mknod(path, S_IFREG | 0600, 0);
    has_stopped = true;
}

void trace_sheet_release(TraceSheet *sheet) {
    if (sheet && atomic_fetch_sub(&sheet->writers, 1) == 1) munmap(sheet, TRACE_SHEET_SIZE);
}

TraceSpan trace_sheet_add(const TraceRecord *head, const char *name, size_t room) {
    if (!trace_is_on) return (TraceSpan){0};
    size_t size = round_up(sizeof *head + room + 1, alignof(TraceRecord));
    pthread_mutex_lock(&lock);
    if (!has_stopped && (!current || current->used + size > TRACE_SHEET_SIZE)) {
        trace_sheet_release(current);
        if (!(current = create_sheet()) && !has_stopped) give_up();
    }
    TraceSpan span = {.sheet = current};
    if (current) {
        span.record = memcpy((char *)current + current->used, head, sizeof *head);
        memcpy(span.record->name, name, strnlen(name, room));
        span.record->size = size;
        span.record->start = clock_now();
        current->writers++;
        current->used += size;
    }
    pthread_mutex_unlock(&lock);
    return span;
}

static void forget_sheet(void) {
    pthread_mutex_init(&lock, NULL);
    current = NULL;
}

__attribute__((constructor)) static void start_if_asked(void) {
    const char *path = secure_getenv(TRACE_VARIABLE);
    trace_is_on = path && *path && snprintf(folder_path, PATH_MAX, "%s", path) < PATH_MAX;
    if (trace_is_on) pthread_atfork(NULL, NULL, forget_sheet);
}
