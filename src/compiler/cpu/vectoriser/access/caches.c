/* Tells the processor what later packs will load, and which stores should go past the caches. */
#include "abi/processor.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/ir/address.h"

/* A buffer that is only written may be read by the next kernel, so the caches get more chance. */
enum { UNCACHED_BYTES = 16 << 20, STREAMED_BYTES = 32 << 20, MAIN_MEMORY_DISTANCE = 2048 };
enum { FOR_READING = 0, INTO_SECOND_CACHE = 2, INTO_FIRST_CACHE = 3, AS_DATA = 1 };

static double bytes_of_range(const Kernel *kernel, unsigned bytes_per_item) {
    double bytes = bytes_per_item;
    for (unsigned axis = 0; axis < 3; axis++)
        bytes *= (double)work_items_known_global_size(kernel, axis);
    return bytes;
}

/* 0 if prefetching does not pay. The processor foresees a few plain streams, but a loop visits too
 * many of them, shuffles crowd out later loads, and from main memory it does not look far enough
 * ahead. */
static unsigned distance_for(const Access *access, unsigned stride) {
    const Widener *widener = access->widener;
    const Loop *loop = flow_node_of(widener->shapes->flow, access->source)->loop;
    unsigned pack_bytes = widener->pack.parts * access->lanes * stride * access->element_bytes;
    if (!loop &&
        bytes_of_range(widener->kernel, pack_bytes / pack_width(widener->pack)) >= UNCACHED_BYTES)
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

/* Whether each pack's first lane is a whole number of registers into its buffer. */
static bool keeps_alignment(const Widener *widener, Value pointer) {
    uint64_t within_register = widener->kernel->target->register_bytes - 1;
    LinearAddress address = address_linearise(pointer);
    uint64_t offset = address.constant;
    for (unsigned i = 0; i < address.term_count; i++) {
        const Shape *term = widen_shape(widener, address.terms[i].value);
        uint64_t scale = address.terms[i].scale;
        if (~low_mask(term->low_count) * scale & within_register) return false;
        offset += term->low_bits * scale;
    }
    return !(offset & within_register);
}

/* Such a store spares reading the line first. That gains nothing if the kernel reads it anyway. */
bool access_can_stream(const Access *access) {
    const Widener *widener = access->widener;
    unsigned bytes = access->lanes * access->count * access->element_bytes;
    if (access->mask || widener->kernel->signals || !widener->shapes->options.assume ||
        ir_space(ir_address(access->source)) != SPACE_GLOBAL ||
        access->lanes * access->element_bytes < widener->kernel->target->register_bytes ||
        bytes * widener->pack.parts < CACHE_LINE ||
        !keeps_alignment(widener, ir_address(access->source)) ||
        bytes_of_range(widener->kernel, bytes / widener->pack.lanes) < STREAMED_BYTES)
        return false;
    FOR_EACH_IN_FUNCTION(load, widener->shapes->function) {
        if (ir_opcode(load) == LLVMLoad && ir_space(ir_address(load)) == SPACE_GLOBAL &&
            !alias_scopes_are_disjoint(load, access->source))
            return false;
    }
    return true;
}

/* The instruction needs an aligned address, and a buffer may start anywhere. */
void access_stream(const Access *access, Value address, Value stored) {
    Builder *builder = access->builder;
    unsigned bytes = access->widener->kernel->target->register_bytes;
    Value skew = LLVMBuildPtrToInt(builder, address, ir_int_type(builder, 64), "");
    skew = LLVMBuildAnd(builder, skew, ir_i64(builder, bytes - 1), "");
    Fork fork = ir_begin_fork(builder, LLVMBuildIsNull(builder, skew, ""));
    Value store = access_finish(access, LLVMBuildStore(builder, stored, address));
    LLVMSetAlignment(store, bytes);
    /* Or LLVM would merge the two stores again. */
    LLVMSetVolatile(store, true);
    LLVMMetadataRef one = LLVMValueAsMetadata(ir_i32(builder, 1));
    ir_set_metadata(store, STREAMED, LLVMMDNodeInContext2(LLVMGetBuilderContext(builder), &one, 1));
    ir_fork_rarely(builder, &fork);
    access_finish(access, LLVMBuildStore(builder, stored, address));
    ir_end_fork(builder, &fork);
}
