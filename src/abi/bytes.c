#include "abi/bytes.h"

#define XXH_INLINE_ALL
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FIELD_ALIGNMENT = 8 };

Digest digest_add(Digest earlier, Bytes bytes) {
    XXH128_hash_t part = XXH3_128bits(bytes.data, bytes.size);
    uint64_t both[] = {earlier.low, earlier.high, part.low64, part.high64};
    XXH128_hash_t whole = XXH3_128bits(both, sizeof both);
    return (Digest){whole.low64, whole.high64};
}

static size_t padding_after(size_t size) { return FIELD_ALIGNMENT - size % FIELD_ALIGNMENT; }

static void append(Writer *writer, const void *data, size_t size) {
    if (writer->failed || size == 0) return;
    if (size > writer->capacity - writer->size) {
        size_t capacity = 2 * writer->size + size + 1024;
        unsigned char *larger = realloc(writer->data, capacity);
        writer->failed = !larger;
        if (!larger) return;
        writer->data = larger;
        writer->capacity = capacity;
    }
    memcpy(writer->data + writer->size, data, size);
    writer->size += size;
}

void write_number(Writer *writer, uint64_t number) { append(writer, &number, sizeof number); }

void write_bytes(Writer *writer, Bytes bytes) {
    write_number(writer, bytes.size);
    append(writer, bytes.data, bytes.size);
    append(writer, &(uint64_t){0}, padding_after(bytes.size));
}

void write_string(Writer *writer, const char *text) {
    write_bytes(writer, (Bytes){text, strlen(text)});
}

void write_digest(Writer *writer, Digest digest) { append(writer, &digest, sizeof digest); }

void write_checksum(Writer *writer, Digest salt) {
    write_digest(writer, digest_add(salt, written(writer)));
}

static const Reader failed_reader = {.failed = true};

Reader reader_of_checksummed(Bytes bytes, Digest salt) {
    Digest checksum;
    if (bytes.size < sizeof checksum) return failed_reader;
    bytes.size -= sizeof checksum;
    memcpy(&checksum, (const char *)bytes.data + bytes.size, sizeof checksum);
    return digest_equal(checksum, digest_add(salt, bytes)) ? reader_of(bytes) : failed_reader;
}

static const unsigned char *take(Reader *reader, size_t size) {
    if (reader->failed || size > reader->left) {
        *reader = failed_reader;
        return NULL;
    }
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

uint64_t read_number(Reader *reader) {
    uint64_t number = 0;
    const unsigned char *data = take(reader, sizeof number);
    if (data) memcpy(&number, data, sizeof number);
    return number;
}

Bytes read_bytes(Reader *reader) {
    size_t size = read_number(reader);
    const unsigned char *data = take(reader, size);
    const unsigned char *padding = take(reader, padding_after(size));
    if (padding && *padding == 0) return (Bytes){data, size};
    *reader = failed_reader;
    return (Bytes){"", 0};
}

const char *read_string(Reader *reader) { return read_bytes(reader).data; }

Digest read_digest(Reader *reader) {
    uint64_t low = read_number(reader);
    return (Digest){low, read_number(reader)};
}

void read_value(Reader *reader, void *value, size_t size) {
    Bytes bytes = read_bytes(reader);
    if (bytes.size == size)
        memcpy(value, bytes.data, size);
    else
        *reader = failed_reader;
}
