#include "abi/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int read_contents(int descriptor, File *file) {
    size_t size = file->status.st_size;
    /* The name may have gone to another file since, and callers go by the owner. */
    if (fstat(descriptor, &file->status) != 0) return errno;
    file->data = malloc(size + 1);
    if (!file->data) return ENOMEM;
    while (file->size < size) {
        ssize_t count = read(descriptor, file->data + file->size, size - file->size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) file->size += count;
    }
    file->data[file->size] = 0;
    return 0;
}

static int read_path(const char *path, size_t max_size, File *file) {
    if (stat(path, &file->status) != 0) return errno;
    if (S_ISDIR(file->status.st_mode)) return 0;
    if (!S_ISREG(file->status.st_mode)) return EINVAL;
    if ((size_t)file->status.st_size > max_size) return EFBIG;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return errno;
    int error = read_contents(descriptor, file);
    close(descriptor);
    return error;
}

File file_read(const char *path, size_t max_size) {
    File file = {0};
    file.error = read_path(path, max_size, &file);
    return file;
}

Digest file_digest(const File *file) {
    Digest kind = {file->error, file->status.st_mode & S_IFMT};
    return digest_add(kind, (Bytes){file->data, file->size});
}
