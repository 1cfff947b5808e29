/* How the library and the compiler worker talk: one message each way over a socket.
 *
 * A reply depends only on its request, the compiler and the files that the reply lists. So the
 * cache is simply a map from requests to replies, which the worker writes and the library reads. */
#pragma once

#include "abi/bytes.h"

/* The build option that the library adds for a program that has an NVIDIA device. */
#define INLINE_PTX_OPTION "-cl-nv-inline-ptx"

#define WORKER_NAME "sorrel-compiler"
enum { WORKER_SOCKET = 3 };

enum {
    MAX_SOURCE_MIB = 64, /* For source, each header, and SPIR-V. */
    MAX_SOURCE_BYTES = MAX_SOURCE_MIB << 20,
    MAX_MESSAGE_BYTES = 1 << 30,
};

/* A request's first field. The comments list the others, then the reply's result. */
typedef enum RequestKind {
    /* BinaryType, whether to keep lines, options, source, then each embedded header's name and text
       -> a binary. */
    REQUEST_SOURCE,
    /* The same first three, SPIR-V, then each constant's id, size and value -> a binary. */
    REQUEST_IL,
    /* SPIR-V -> each specialisation constant's id and size. */
    REQUEST_IL_CONSTANTS,
    /* Options, then binaries -> a binary. */
    REQUEST_LINK,
    /* The executable's digest, a kernel's index, CodeFacts -> CodeInfo, an object file. */
    REQUEST_KERNEL,
    /* The executable's digest, an Isa -> the same, with the program-scope variables in it. */
    REQUEST_VARIABLES,
} RequestKind;

/* A message to the worker: a request, and what it needs that is no part of the cache's key. */
typedef struct Envelope {
    Bytes request;
    Bytes executable;
    const char *working_directory;
    const char *cache_directory; /* Empty without a cache. */
    uint64_t cache_limit;
    uint64_t seconds; /* Of processor time that the worker may take; 0 for its default. */
} Envelope;

typedef enum ReplyStatus { REPLY_DONE, REPLY_FAILED, REPLY_BAD_OPTIONS } ReplyStatus;

typedef struct Reply {
    ReplyStatus status;
    const char *log;
    Bytes result;
    Bytes files; /* Each path that the compiler tried, and the file_digest of what it found. */
} Reply;

/* What is read points into the bytes. An envelope from another release is refused, since after an
 * upgrade a running program's library would get code that is laid out for the new one. */
void envelope_write(Writer *writer, const Envelope *envelope);
bool envelope_read(Bytes bytes, Envelope *envelope);
void reply_write(Writer *writer, const Reply *reply);
bool reply_read(Reader reader, Reply *reply);

/* Neither raises SIGPIPE. If the peer left without reading all that it was sent, errno is EPIPE or
 * ECONNRESET. The caller frees `message->data`, whatever the outcome. */
bool message_send(int socket, Bytes message);
bool message_receive(int socket, Writer *message);
