/* The one encoding of messages, cache entries and program binaries: a run of fields.
 *
 * A number is 8 bytes. A byte string is its size, its bytes and 1 to 8 zeros, so that every field
 * is aligned and a string can be used where it lies. Writers and readers remember a failure and go
 * on harmlessly, so that callers check once at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Bytes {
    const void *data;
    size_t size;
} Bytes;

#define BYTES_OF(value) ((Bytes){&(value), sizeof(value)})

typedef struct Digest {
    uint64_t low, high;
} Digest;

/* Hashes `bytes` on top of an earlier digest, or of NO_DIGEST. */
Digest digest_add(Digest earlier, Bytes bytes);
#define NO_DIGEST ((Digest){0, 0})

static inline bool digest_equal(Digest left, Digest right) {
    return left.low == right.low && left.high == right.high;
}

/* Starts zeroed. The owner frees `data`. */
typedef struct Writer {
    unsigned char *data;
    size_t size, capacity;
    bool failed; /* Memory ran out. */
} Writer;

void write_number(Writer *writer, uint64_t number);
void write_bytes(Writer *writer, Bytes bytes);
void write_string(Writer *writer, const char *text);
void write_digest(Writer *writer, Digest digest);
/* Ends the fields with their checksum, which `salt` goes into. */
void write_checksum(Writer *writer, Digest salt);

static inline Bytes written(const Writer *writer) { return (Bytes){writer->data, writer->size}; }

/* After a failure, numbers are 0 and strings are empty. */
typedef struct Reader {
    const unsigned char *next;
    size_t left;
    bool failed;
} Reader;

static inline Reader reader_of(Bytes bytes) { return (Reader){bytes.data, bytes.size, false}; }
/* Reads the fields before the checksum. It has already failed if that does not match. */
Reader reader_of_checksummed(Bytes bytes, Digest salt);

uint64_t read_number(Reader *reader);
Bytes read_bytes(Reader *reader);
const char *read_string(Reader *reader);
Digest read_digest(Reader *reader);
/* Copies a byte string that must have exactly this size. */
void read_value(Reader *reader, void *value, size_t size);
