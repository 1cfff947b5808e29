#include "abi/binary.h"

#include <stdlib.h>

static const uint64_t magic = 0x1a0a4c4552524f53; /* "SORREL\n\x1a" */
enum { FORMAT_VERSION = 1 };

void binary_write(Writer *writer, const Binary *binary) {
    write_number(writer, magic);
    write_number(writer, FORMAT_VERSION);
    write_number(writer, binary->type);
    write_number(writer, binary->flags);
    write_bytes(writer, binary->module);
    write_digest(writer, binary->compiler);
    write_bytes(writer, binary->summary);
    write_checksum(writer, NO_DIGEST);
}

const char *binary_read(Bytes bytes, Binary *binary) {
    Reader start = reader_of(bytes);
    if (read_number(&start) != magic) return "it is not one of Sorrel's";

    Reader reader = reader_of_checksummed(bytes, NO_DIGEST);
    if (reader.failed) return "it is damaged or cut short";
    read_number(&reader);
    if (read_number(&reader) > FORMAT_VERSION) return "it comes from a later release of Sorrel";
    uint64_t type = read_number(&reader);
    binary->type = type;
    binary->flags = read_number(&reader);
    binary->module = read_bytes(&reader);
    binary->compiler = read_digest(&reader);
    binary->summary = read_bytes(&reader);
    bool known_type = type == BINARY_OBJECT || type == BINARY_LIBRARY || type == BINARY_EXECUTABLE;
    return reader.failed || !known_type ? "it is malformed" : NULL;
}

static void write_argument(Writer *writer, const KernelArgument *argument) {
    write_number(writer, argument->kind);
    write_number(writer, argument->offset);
    write_number(writer, argument->size);
    write_number(writer, argument->image_type);
    write_number(writer, argument->access_qualifier);
    write_number(writer, argument->type_qualifiers);
    write_string(writer, argument->name);
    write_string(writer, argument->type_name);
}

static void read_argument(Reader *reader, KernelArgument *argument) {
    argument->kind = read_number(reader);
    argument->offset = read_number(reader);
    argument->size = read_number(reader);
    argument->image_type = read_number(reader);
    argument->access_qualifier = read_number(reader);
    argument->type_qualifiers = read_number(reader);
    argument->name = read_string(reader);
    argument->type_name = read_string(reader);
}

static void write_kernel(Writer *writer, const KernelInfo *kernel) {
    write_string(writer, kernel->name);
    write_string(writer, kernel->attributes);
    write_number(writer, kernel->argument_block_size);
    write_bytes(writer, BYTES_OF(kernel->required_group_size));
    write_number(writer, kernel->local_memory_size);
    write_number(writer, kernel->private_memory_size);
    write_number(writer, kernel->needs_uniform_groups);
    write_number(writer, kernel->uses_printf);
    write_number(writer, kernel->argument_count);
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        write_argument(writer, &kernel->arguments[i]);
}

/* Reads a count and makes room for that many items, which the bytes left must be able to hold. */
static void *read_array(Reader *reader, uint32_t *count, size_t item_size) {
    uint64_t claimed = read_number(reader);
    void *items = claimed <= reader->left / sizeof claimed ? calloc(claimed + 1, item_size) : NULL;
    *count = items ? claimed : 0;
    reader->failed |= !items;
    return items;
}

static void read_kernel(Reader *reader, KernelInfo *kernel) {
    kernel->name = read_string(reader);
    kernel->attributes = read_string(reader);
    kernel->argument_block_size = read_number(reader);
    read_value(reader, kernel->required_group_size, sizeof kernel->required_group_size);
    kernel->local_memory_size = read_number(reader);
    kernel->private_memory_size = read_number(reader);
    kernel->needs_uniform_groups = read_number(reader);
    kernel->uses_printf = read_number(reader);
    kernel->arguments = read_array(reader, &kernel->argument_count, sizeof *kernel->arguments);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        KernelArgument *argument = &kernel->arguments[i];
        read_argument(reader, argument);
        reader->failed |= argument->kind > ARGUMENT_SAMPLER ||
                          (uint64_t)argument->offset + argument->size > kernel->argument_block_size;
    }
}

void summary_write(Writer *writer, const Summary *summary) {
    write_number(writer, summary->has_variables);
    write_number(writer, summary->variables_size);
    write_number(writer, summary->kernel_count);
    for (uint32_t i = 0; i < summary->kernel_count; i++) write_kernel(writer, &summary->kernels[i]);
}

bool summary_read(Bytes bytes, Summary *summary) {
    Reader reader = reader_of(bytes);
    summary->has_variables = read_number(&reader);
    summary->variables_size = read_number(&reader);
    summary->kernels = read_array(&reader, &summary->kernel_count, sizeof *summary->kernels);
    for (uint32_t i = 0; i < summary->kernel_count; i++) read_kernel(&reader, &summary->kernels[i]);
    return !reader.failed;
}

void summary_free(Summary *summary) {
    for (uint32_t i = 0; i < summary->kernel_count; i++) free(summary->kernels[i].arguments);
    free(summary->kernels);
    *summary = (Summary){0};
}
