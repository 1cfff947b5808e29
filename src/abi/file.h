/* Reads whole files, in the same way for the compiler and for the check of its cached results. */
#pragma once

#include "abi/bytes.h"

#include <sys/stat.h>

typedef struct File {
    int error; /* An errno value. Devices and pipes give EINVAL, and what is too large EFBIG. */
    struct stat status;
    char *data; /* Followed by a zero byte; NULL for a directory. The caller frees it. */
    size_t size;
} File;

File file_read(const char *path, size_t max_size);

/* Differs whenever a compiler could tell two results of file_read apart. */
Digest file_digest(const File *file);
