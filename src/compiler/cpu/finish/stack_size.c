/* Adds up an object's stack frames, from the section that LLVM writes about them. */
#include "compiler/cpu/finish/finish.h"

#include <llvm-c/Object.h>

/* Each function has an address, then its size in LEB128. */
static uint64_t add_entries(const char *next, uint64_t length) {
    uint64_t total = 0;
    for (const char *end = next + length; next < end; next++) {
        next += sizeof(uint64_t);
        unsigned shift = 0;
        for (; *next & 0x80; shift += 7) total += (uint64_t)(*next++ & 0x7f) << shift;
        total += (uint64_t)*next << shift;
    }
    return total;
}

uint64_t stack_size_of(LLVMMemoryBufferRef object) {
    char *message;
    LLVMBinaryRef binary = LLVMCreateBinary(object, NULL, &message);
    g_assert(binary);
    uint64_t size = 0;
    LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
    for (; !LLVMObjectFileIsSectionIteratorAtEnd(binary, section); LLVMMoveToNextSection(section))
        if (g_strcmp0(LLVMGetSectionName(section), ".stack_sizes") == 0)
            size += add_entries(LLVMGetSectionContents(section), LLVMGetSectionSize(section));
    LLVMDisposeSectionIterator(section);
    LLVMDisposeBinary(binary);
    return size;
}
