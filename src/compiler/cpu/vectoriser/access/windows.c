/* Covers the elements that a register's lanes touch with windows of one register each. Consecutive
 * lanes need one window and no shuffle; float4 data needs four, and a transposition. */
#include "abi/rounding.h"
#include "compiler/cpu/vectoriser/access/access.h"

enum { MAX_WINDOWS = 2 * MAX_COMPONENTS, MAX_SHUFFLED_WINDOWS = 4 };

typedef struct Windows {
    unsigned count;
    unsigned stride; /* A power of two if lane i starts at element i * stride; else 0. */
    int64_t first_byte, last_element;
    int64_t starts[MAX_WINDOWS]; /* In elements from `first_byte`, as is the next. */
    int64_t lane_starts[MAX_LANES];
} Windows;

/* The least element from `from` on that some lane touches; -1 if there is none. */
static int64_t next_touched(const Windows *windows, unsigned lanes, unsigned count, int64_t from) {
    int64_t least = -1;
    for (unsigned lane = 0; lane < lanes; lane++) {
        int64_t start = windows->lane_starts[lane];
        if (start + count > from && (least < 0 || MAX(start, from) < least))
            least = MAX(start, from);
    }
    return least;
}

static bool find_windows(Windows *windows, const int64_t *offsets, unsigned lanes,
                         unsigned element_bytes, unsigned count) {
    OffsetRange range = offsets_range(offsets, lanes);
    *windows =
        (Windows){.first_byte = range.least,
                  .last_element = (range.greatest - range.least) / element_bytes + count - 1};
    for (unsigned lane = 0; lane < lanes; lane++) {
        if ((offsets[lane] - range.least) % element_bytes) return false;
        windows->lane_starts[lane] = (offsets[lane] - range.least) / element_bytes;
    }
    int64_t stride = windows->lane_starts[1];
    if (offsets_have_stride(windows->lane_starts, lanes, stride) && stride >= count &&
        stride <= MIN(lanes, MAX(MAX_SHUFFLED_WINDOWS, 2 * count)) && is_power_of_two(stride))
        windows->stride = stride;
    for (int64_t start = 0; start >= 0;
         start = next_touched(windows, lanes, count, start + lanes)) {
        if (!windows->stride && windows->count == MAX_SHUFFLED_WINDOWS) return false;
        windows->starts[windows->count++] = start;
    }
    return true;
}

bool windows_suit(const int64_t *offsets, unsigned lanes, unsigned element_bytes, unsigned count) {
    Windows windows;
    return find_windows(&windows, offsets, lanes, element_bytes, count);
}

/* The lanes, as bits, that touch an element. */
static uint64_t lanes_touching(const Access *access, const Windows *windows, int64_t element) {
    uint64_t lanes = 0;
    for (unsigned lane = 0; lane < access->lanes; lane++)
        if ((uint64_t)(element - windows->lane_starts[lane]) < access->count)
            lanes |= UINT64_C(1) << lane;
    return lanes;
}

/* Which elements of a window to access; NULL for all. */
static Value window_mask(const Access *access, const Windows *windows, unsigned window) {
    Builder *builder = access->builder;
    if (windows->stride == 1) return access->mask;
    Type type = ir_int_type(builder, access->mask ? MAX(access->lanes, 32) : 1);
    Value elements[MAX_LANES];
    bool all = !access->mask;
    for (unsigned i = 0; i < access->lanes; i++) {
        int64_t element = windows->starts[window] + i;
        uint64_t lanes = lanes_touching(access, windows, element);
        /* A gap between two elements that are read lies in the same object, so it may be read. */
        bool wanted = lanes || (!access->is_store && element < windows->last_element);
        elements[i] = LLVMConstInt(type, access->mask ? lanes : wanted, false);
        all &= wanted;
    }
    Value constant = LLVMConstVector(elements, access->lanes);
    if (!access->mask) return all ? NULL : constant;
    Value on = LLVMBuildZExt(builder, mask_bits(access->widener, access->mask), type, "");
    return LLVMBuildIsNotNull(
        builder, LLVMBuildAnd(builder, ir_splat(builder, on, access->lanes), constant, ""), "");
}

static Value masked_intrinsic(Builder *builder, Type type, Value address, Value mask,
                              Value stored) {
    if (stored)
        return IR_INTRINSIC(builder, "llvm.masked.store",
                            LLVMVoidTypeInContext(LLVMGetBuilderContext(builder)), stored, address,
                            mask);
    return IR_INTRINSIC(builder, "llvm.masked.load", type, address, mask, LLVMConstNull(type));
}

/* Without the instruction, a masked access takes a branch for each lane. One copy of that serves
 * all accesses of a type. */
static Value call_masked_routine(Builder *builder, Type type, Value address, Value mask,
                                 Value stored) {
    LLVMModuleRef module = ir_builder_module(builder);
    char *type_name = LLVMPrintTypeToString(type);
    g_autofree char *name = g_strdup_printf("sorrel.%s.%s", stored ? "store" : "load", type_name);
    LLVMDisposeMessage(type_name);
    unsigned lanes = LLVMGetVectorSize(type);
    Value arguments[] = {LLVMBuildPointerCast(builder, address, ir_pointer_type(builder, 0), ""),
                         LLVMBuildBitCast(builder, mask, ir_int_type(builder, lanes), ""), stored};
    unsigned count = stored ? 3 : 2;
    Value routine = LLVMGetNamedFunction(module, name);
    if (routine) return ir_call(builder, routine, arguments, count);

    LLVMContextRef context = LLVMGetBuilderContext(builder);
    Type types[] = {LLVMTypeOf(arguments[0]), LLVMTypeOf(arguments[1]), type};
    routine = LLVMAddFunction(
        module, name,
        LLVMFunctionType(stored ? LLVMVoidTypeInContext(context) : type, types, count, false));
    LLVMSetLinkage(routine, LLVMInternalLinkage);
    ir_add_attribute(routine, LLVMAttributeFunctionIndex, "nounwind", 0);
    g_autoptr(Builder) inside =
        ir_builder_at_end(LLVMAppendBasicBlockInContext(context, routine, ""));
    Value result =
        masked_intrinsic(inside, type, LLVMGetParam(routine, 0),
                         LLVMBuildBitCast(inside, LLVMGetParam(routine, 1), LLVMTypeOf(mask), ""),
                         stored ? LLVMGetParam(routine, 2) : NULL);
    if (stored)
        LLVMBuildRetVoid(inside);
    else
        LLVMBuildRet(inside, result);
    return ir_call(builder, routine, arguments, count);
}

/* Unlike a masked store, this can be forwarded to a load that follows. It has no alias scopes, as
 * it may write back bytes of a neighbouring variable. */
static Value blend_in(Builder *builder, Value address, Value mask, Value stored) {
    Value old = LLVMBuildLoad2(builder, LLVMTypeOf(stored), address, "");
    Value store = LLVMBuildStore(builder, LLVMBuildSelect(builder, mask, stored, old, ""), address);
    LLVMSetAlignment(old, 1);
    LLVMSetAlignment(store, 1);
    /* Or LLVM would make a masked store of it again. */
    LLVMSetVolatile(store, true);
    return store;
}

static Value move_vector(const Access *access, Value address, Value mask, Value stored) {
    Builder *builder = access->builder;
    Type type = LLVMVectorType(access->element, access->lanes);
    if (mask && stored && access->is_padded) return blend_in(builder, address, mask, stored);
    if (!mask || access->is_padded)
        return access_finish(access, stored ? LLVMBuildStore(builder, stored, address)
                                            : LLVMBuildLoad2(builder, type, address, ""));
    if (LLVMIsConstant(mask) ||
        target_supports(access->widener->kernel->target->masked_access_from, access->element_bytes))
        return access_finish(access, masked_intrinsic(builder, type, address, mask, stored));

    Fork fork = ir_begin_fork(builder,
                              mask_bits_are_all(access->widener, mask_bits(access->widener, mask)));
    Value whole = move_vector(access, address, NULL, stored);
    ir_fork_rarely(builder, &fork);
    Value partial = call_masked_routine(builder, type, address, mask, stored);
    ir_end_fork(builder, &fork);
    return stored ? NULL : ir_fork_result(builder, &fork, whole, partial);
}

static Value window_address(const Access *access, const Windows *windows, Value base,
                            unsigned window) {
    int64_t bytes = windows->first_byte + windows->starts[window] * access->element_bytes;
    return ir_byte_offset(access->builder, base, ir_i64(access->builder, bytes));
}

static Value load_window(const Access *access, const Windows *windows, Value base,
                         unsigned window) {
    Value address = window_address(access, windows, base, window);
    int64_t start = windows->starts[window];
    int64_t second = next_touched(windows, access->lanes, access->count, start + 1);
    if (access->mask || (second >= 0 && second < start + access->lanes))
        return move_vector(access, address, window_mask(access, windows, window), NULL);
    Value only =
        access_finish(access, LLVMBuildLoad2(access->builder, access->element, address, ""));
    return ir_splat(access->builder, only, access->lanes);
}

static void load_windows(Access *access, const Windows *windows, Value base) {
    Value vectors[MAX_WINDOWS];
    for (unsigned window = 0; window < windows->count; window++)
        vectors[window] = load_window(access, windows, base, window);
    if (windows->stride)
        access_prefetch(access, window_address(access, windows, base, 0), windows->stride);
    if (windows->stride) deinterleave(access->builder, vectors, windows->stride);
    for (unsigned component = 0; component < access->count; component++) {
        int picks[MAX_LANES];
        for (unsigned lane = 0; !windows->stride && lane < access->lanes; lane++) {
            int64_t element = windows->lane_starts[lane] + component;
            unsigned window = 0;
            while (element >= windows->starts[window] + access->lanes) window++;
            picks[lane] = window * access->lanes + element - windows->starts[window];
        }
        access->components[component] =
            windows->stride ? vectors[component]
                            : pick_elements(access->builder, vectors, windows->count, picks);
    }
}

static Value shuffled_window(const Access *access, const Windows *windows, unsigned window) {
    int picks[MAX_LANES];
    for (unsigned i = 0; i < access->lanes; i++) {
        int64_t element = windows->starts[window] + i;
        uint64_t lanes = lanes_touching(access, windows, element);
        unsigned last = lanes ? 63 - __builtin_clzll(lanes) : 0;
        picks[i] =
            lanes ? (int)((element - windows->lane_starts[last]) * access->lanes + last) : -1;
    }
    return pick_elements(access->builder, access->components, access->count, picks);
}

static void store_windows(const Access *access, const Windows *windows, Value base) {
    Value vectors[MAX_WINDOWS];
    for (unsigned i = 0; i < windows->count; i++) {
        if (!windows->stride)
            vectors[i] = shuffled_window(access, windows, i);
        else if (i < access->count)
            vectors[i] = access->components[i];
        else
            vectors[i] = LLVMGetPoison(LLVMTypeOf(vectors[0]));
    }
    if (windows->stride) interleave(access->builder, vectors, windows->stride);
    bool streams = windows->stride == access->count && access_can_stream(access);
    for (unsigned window = 0; window < windows->count; window++) {
        Value address = window_address(access, windows, base, window);
        if (streams)
            access_stream(access, address, vectors[window]);
        else
            move_vector(access, address, window_mask(access, windows, window), vectors[window]);
    }
}

static bool lanes_overlap(const Access *access, const Windows *windows) {
    for (unsigned lane = 0; lane < access->lanes; lane++)
        if (lanes_touching(access, windows, windows->lane_starts[lane]) != UINT64_C(1) << lane)
            return true;
    return false;
}

bool access_by_windows(Access *access, Value base, const int64_t *offsets) {
    Windows windows;
    if (!find_windows(&windows, offsets, access->lanes, access->element_bytes, access->count))
        return false;
    /* Which of several lanes writes an element would depend on the mask. */
    if (access->is_store && access->mask && lanes_overlap(access, &windows)) return false;
    if (access->is_store)
        store_windows(access, &windows, base);
    else
        load_windows(access, &windows, base);
    return true;
}
