/* What every sub-command of `sorrel` does alike, whether the command or the worker carries
 * it out. */
#pragma once

#include "terminal/text.h"

/* Exit statuses, as grep and diff use them. */
enum { STATUS_YES = 0, STATUS_NO = 1, STATUS_TROUBLE = 2 };

/* Complains, and yields STATUS_TROUBLE. */
#define usage_trouble(...) (text_complain(__VA_ARGS__), STATUS_TROUBLE)

typedef enum Operands {
    OPERANDS_ANYWHERE,
    OPERANDS_LAST,         /* The first ends our options. */
    OPERANDS_WITH_OPTIONS, /* Options that we do not know are operands too. */
} Operands;

/* What --help prints, and so the man page too. */
typedef struct Usage {
    const char *synopsis, *summary, *footer;
    /* Texts are best taken as file names, which GLib leaves as they are in any locale. */
    const GOptionEntry *options;
    Operands operands;
} Usage;

/* Takes the options out of `words`, which starts with the command's name and ends with NULL.
 * Returns the operands that are left in it, or complains and returns NULL. For --help, it exits. */
char **usage_parse(const Usage *usage, char **words);

/* Returns `status`, unless standard output could not be written. */
int usage_finish(int status);
