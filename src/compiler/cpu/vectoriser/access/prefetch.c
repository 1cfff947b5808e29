/* Asks for the memory that later packs will load. The processor foresees that only for a few plain
 * streams: a loop visits too many of them, shuffles crowd out later loads, and from main memory it
 * does not look far enough ahead. */
#include "abi/processor.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/cpu/vectoriser/access/access.h"

enum { UNCACHED_BYTES = 16 << 20, MAIN_MEMORY_DISTANCE = 2048 };
enum { FOR_READING = 0, INTO_SECOND_CACHE = 2, INTO_FIRST_CACHE = 3, AS_DATA = 1 };

static bool outgrows_caches(const Kernel *kernel, unsigned bytes_per_item) {
    double bytes = bytes_per_item;
    for (unsigned axis = 0; axis < 3; axis++)
        bytes *= (double)work_items_known_global_size(kernel, axis);
    return bytes >= UNCACHED_BYTES;
}

/* 0 if prefetching does not pay. */
static unsigned distance_for(const Access *access, unsigned stride) {
    const Widener *widener = access->widener;
    const Loop *loop = flow_node_of(widener->shapes->flow, access->source)->loop;
    unsigned pack_bytes = widener->pack.parts * access->lanes * stride * access->element_bytes;
    if (!loop && outgrows_caches(widener->kernel, pack_bytes / pack_width(widener->pack)))
        return MAX(pack_bytes, MAIN_MEMORY_DISTANCE);
    /* What a nest of loops reads is mostly read again, and so is in the cache. */
    return stride > 1 || (loop && !loop->parent) ? pack_bytes : 0;
}

void access_prefetch(const Access *access, Value start, unsigned stride) {
    if (ir_space(start) != SPACE_GLOBAL || !access->widener->shapes->options.assume) return;
    Builder *builder = access->builder;
    unsigned distance = distance_for(access, stride);
    unsigned end = distance + access->lanes * stride * access->element_bytes;
    for (unsigned offset = distance; distance && offset < end; offset += CACHE_LINE)
        IR_INTRINSIC(
            builder, "llvm.prefetch", LLVMVoidTypeInContext(LLVMGetBuilderContext(builder)),
            ir_byte_offset(builder, start, ir_i64(builder, offset)), ir_i32(builder, FOR_READING),
            ir_i32(builder, stride == 1 ? INTO_SECOND_CACHE : INTO_FIRST_CACHE),
            ir_i32(builder, AS_DATA));
}
