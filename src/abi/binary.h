/* The program binary: a portable module, and a summary of it that saves the library from asking.
 *
 * The outer fields never change: magic, format version, type, flags, module, the identity of the
 * compiler that wrote it, summary, checksum. The summary is private to that one compiler; any other
 * links the module again to make its own. */
#pragma once

#include "abi/bytes.h"
#include "abi/kernel.h"

/* The values of cl_program_binary_type. */
typedef enum BinaryType {
    BINARY_OBJECT = 1,
    BINARY_LIBRARY = 2,
    BINARY_EXECUTABLE = 4,
} BinaryType;

enum {
    BINARY_RELAXED_MATH = 1 << 0,
    BINARY_UNOPTIMISED = 1 << 1,
    BINARY_DEBUG = 1 << 2,
    BINARY_ARGUMENT_INFO = 1 << 3,
    BINARY_INLINE_PTX = 1 << 4,
    BINARY_ROUNDED_DIVISION = 1 << 5,
};

typedef struct Binary {
    BinaryType type;
    uint64_t flags;
    Bytes module;
    Digest compiler;
    Bytes summary; /* Empty but for executables. */
} Binary;

typedef struct Summary {
    bool has_variables; /* At program scope, in the global address space. */
    uint64_t variables_size;
    uint32_t kernel_count;
    KernelInfo *kernels;
} Summary;

void binary_write(Writer *writer, const Binary *binary);
/* Returns NULL, or what is wrong with the bytes. The result points into them. */
const char *binary_read(Bytes bytes, Binary *binary);

void summary_write(Writer *writer, const Summary *summary);
/* Fails if the bytes are malformed or memory is short. Names point into the bytes. Whatever the
 * outcome, summary_free releases the rest. */
bool summary_read(Bytes bytes, Summary *summary);
void summary_free(Summary *summary);
