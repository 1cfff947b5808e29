/* The folder that traced processes leave their sheets in (see abi/trace.h). */
#pragma once

#include "abi/trace.h"

#include <glib.h>

typedef void RecordReader(void *context, const TraceSheet *sheet, const TraceRecord *record);

typedef struct Spool {
    char *path;
    int lock;
    RecordReader *read;
    void *context;
    bool is_incomplete;
} Spool;

/* These two complain and return false if they fail. */
bool spool_open(Spool *spool, RecordReader *read, void *context);
/* Reads all that is left, and removes the folder. */
bool spool_close(Spool *spool);

/* Reads and removes the sheets that nobody writes to any more, so that a long run fills no disk. It
 * soon returns, and says whether more may be waiting. */
bool spool_drain(void *spool);

/* What a record says besides its name, such as "tuned, pack of 64 x 4...". The caller frees it. */
char *record_describe(const TraceRecord *record);
