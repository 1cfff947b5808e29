/* Device queries. Each is a row: a constant, a field of the device, or a function. */
#include "abi/launch.h"
#include "abi/version.h"
#include "abi/worker.h"
#include "api/capabilities.h"
#include "api/entry.h"
#include "api/image_limits.h"
#include "api/platform.h"
#include "core/commands/queue.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stddef.h>
#include <stdio.h>

typedef struct Row Row;
struct Row {
    cl_device_info name;
    cl_int (*answer)(InfoRequest request, const Device *device, const Row *row);
    size_t size;
    const void *constant;
    size_t detail; /* A field's offset, or the kinds of capabilities. */
};

#define ANSWER(name)                                                                      \
    static cl_int name(InfoRequest request, __attribute__((unused)) const Device *device, \
                       __attribute__((unused)) const Row *row)

static CapabilityKind kinds(const Device *device, const Row *row) {
    return row->detail |
           (row->detail == CAPABILITY_EXTENSION ? device->traits.own_capabilities : 0);
}

ANSWER(constant) { return info_bytes(request, row->constant, row->size); }
ANSWER(field) { return info_bytes(request, (const char *)device + row->detail, row->size); }
ANSWER(words) { return info_capability_words(request, kinds(device, row)); }
ANSWER(versions) { return info_capability_versions(request, kinds(device, row)); }
ANSWER(pointers) { return info_capability_pointers(request, row->detail); }
ANSWER(device_name) { return info_string(request, device->traits.name); }
ANSWER(spirv_operands) { return INFO_ARRAY(request, spirv_capabilities, spirv_capability_count); }
ANSWER(partition) { return INFO_ARRAY(request, device->partition, device->partition_length); }

ANSWER(nvidia_field) {
    return device->traits.nvidia.major ? field(request, device, row) : info_unknown(row->name);
}

/* The constant holds the CPU's answer, and then an accelerator's. */
ANSWER(either) {
    return info_bytes(request, (const char *)row->constant + (device->accelerator ? row->size : 0),
                      row->size);
}

ANSWER(compute_units) {
    return INFO_VALUE(request, cl_uint,
                      device->accelerator ? device->traits.multiprocessors : device->cores.count);
}

ANSWER(max_sub_groups) {
    return INFO_VALUE(request, cl_uint,
                      device->traits.max_group_sizes[0] / device->traits.sub_group_size);
}

/* Clients key their caches of binaries on this, so it changes with every build of the compiler. */
ANSWER(driver_version) {
    char text[sizeof SORREL_VERSION + 16];
    (void)snprintf(text, sizeof text, "%s+%08x", SORREL_VERSION, (unsigned)worker_identity().low);
    return info_string(request, text);
}

ANSWER(driver_uuid) {
    cl_uchar uuid[CL_UUID_SIZE_KHR];
    device_make_uuid(OPENCL_VERSION_STRING, uuid);
    return info_bytes(request, uuid, sizeof uuid);
}

ANSWER(partition_schemes) {
    static const cl_device_partition_property schemes[] = {CL_DEVICE_PARTITION_EQUALLY,
                                                           CL_DEVICE_PARTITION_BY_COUNTS};
    return device->cores.count > 1 ? info_bytes(request, schemes, sizeof schemes)
                                   : INFO_VALUE(request, cl_device_partition_property, 0);
}

ANSWER(max_sub_devices) {
    return INFO_VALUE(request, cl_uint, device->cores.count > 1 ? device->cores.count : 0);
}

#define VALUE(query, Type, ...) {query, constant, sizeof(Type), &(const Type){__VA_ARGS__}, 0}
#define TEXT(query, text) {query, constant, sizeof(text), text, 0}
#define EMPTY(query) {query, constant, 0, NULL, 0}
#define FIELD(query, member) \
    {query, field, sizeof((Device *)NULL)->member, NULL, offsetof(Device, member)}
#define NVIDIA(query, member) \
    {query, nvidia_field, sizeof(cl_uint), NULL, offsetof(Device, traits.nvidia.member)}
#define EITHER(query, Type, cpu, accelerator) \
    {query, either, sizeof(Type), (const Type[]){cpu, accelerator}, 0}
#define LIST(query, form, kinds) {query, form, 0, NULL, kinds}
#define COMPUTED(query, function) {query, function, 0, NULL, 0}

/* Kernels are vectorised across work-items, so they need no vector types to be fast. */
#define VECTOR_WIDTHS(TYPE, log2_size)                          \
    VALUE(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##TYPE, cl_uint, 1), \
        FIELD(CL_DEVICE_NATIVE_VECTOR_WIDTH_##TYPE, traits.register_lanes[log2_size])

#define IEEE_754                                                                   \
    (CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | \
     CL_FP_ROUND_TO_INF | CL_FP_FMA)
#define ALL_ORDERS_AND_SCOPES                                             \
    (CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |    \
     CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP | \
     CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)
#define FLOAT_ATOMICS                                                              \
    (CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT | \
     CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT)

typedef cl_uchar Luid[CL_LUID_SIZE_KHR];
typedef cl_device_integer_dot_product_acceleration_properties_khr DotProductAcceleration;

static const Row rows[] = {
    /* Identity */
    FIELD(CL_DEVICE_TYPE, traits.type),
    COMPUTED(CL_DEVICE_NAME, device_name),
    TEXT(CL_DEVICE_VENDOR, "Sorrel"),
    FIELD(CL_DEVICE_VENDOR_ID, traits.vendor_id),
    VALUE(CL_DEVICE_PLATFORM, cl_platform_id, &the_platform),
    TEXT(CL_DEVICE_PROFILE, "FULL_PROFILE"),
    TEXT(CL_DEVICE_VERSION, OPENCL_VERSION_STRING),
    VALUE(CL_DEVICE_NUMERIC_VERSION, cl_version, OPENCL_NUMERIC_VERSION),
    COMPUTED(CL_DRIVER_VERSION, driver_version),
    TEXT(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"), /* None. */
    FIELD(CL_DEVICE_UUID, traits.uuid),
    COMPUTED(CL_DRIVER_UUID, driver_uuid),
    VALUE(CL_DEVICE_LUID_VALID, cl_bool, CL_FALSE),
    VALUE(CL_DEVICE_LUID, Luid, 0),
    VALUE(CL_DEVICE_NODE_MASK, cl_uint, 0),
    VALUE(CL_DEVICE_AVAILABLE, cl_bool, CL_TRUE),

    /* Languages and extensions */
    VALUE(CL_DEVICE_COMPILER_AVAILABLE, cl_bool, CL_TRUE),
    VALUE(CL_DEVICE_LINKER_AVAILABLE, cl_bool, CL_TRUE),
    LIST(CL_DEVICE_EXTENSIONS, words, CAPABILITY_EXTENSION),
    LIST(CL_DEVICE_EXTENSIONS_WITH_VERSION, versions, CAPABILITY_EXTENSION),
    TEXT(CL_DEVICE_OPENCL_C_VERSION, OPENCL_C_VERSION_STRING),
    VALUE(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, cl_version, OPENCL_C_NUMERIC_VERSION),
    LIST(CL_DEVICE_OPENCL_C_ALL_VERSIONS, versions, CAPABILITY_LANGUAGE_VERSION),
    LIST(CL_DEVICE_OPENCL_C_FEATURES, versions, CAPABILITY_LANGUAGE_FEATURE),
    LIST(CL_DEVICE_IL_VERSION, words, CAPABILITY_IL),
    LIST(CL_DEVICE_ILS_WITH_VERSION, versions, CAPABILITY_IL),
    LIST(CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS, pointers, CAPABILITY_SPIRV_INSTRUCTION_SET),
    LIST(CL_DEVICE_SPIRV_EXTENSIONS, pointers, CAPABILITY_SPIRV_EXTENSION),
    COMPUTED(CL_DEVICE_SPIRV_CAPABILITIES, spirv_operands),
    TEXT(CL_DEVICE_BUILT_IN_KERNELS, ""),
    EMPTY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
    VALUE(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool, CL_TRUE),

    /* Execution */
    COMPUTED(CL_DEVICE_MAX_COMPUTE_UNITS, compute_units),
    FIELD(CL_DEVICE_MAX_CLOCK_FREQUENCY, traits.megahertz),
    EITHER(CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield, CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL,
           CL_EXEC_KERNEL),
    VALUE(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3),
    FIELD(CL_DEVICE_MAX_WORK_GROUP_SIZE, traits.max_group_sizes[0]),
    FIELD(CL_DEVICE_MAX_WORK_GROUP_SIZES, traits.max_group_sizes),
    FIELD(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, traits.sub_group_size),
    VALUE(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool, CL_TRUE),
    VALUE(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, cl_bool, CL_TRUE),
    COMPUTED(CL_DEVICE_MAX_NUM_SUB_GROUPS, max_sub_groups),
    VALUE(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool, CL_FALSE),
    VALUE(CL_DEVICE_MAX_PARAMETER_SIZE, size_t, 4096),
    VALUE(CL_DEVICE_PRINTF_BUFFER_SIZE, size_t, PRINTF_BUFFER_SIZE),

    /* Arithmetic */
    VECTOR_WIDTHS(CHAR, 0),
    VECTOR_WIDTHS(SHORT, 1),
    VECTOR_WIDTHS(INT, 2),
    VECTOR_WIDTHS(LONG, 3),
    VECTOR_WIDTHS(HALF, 2), /* Computed as float. */
    VECTOR_WIDTHS(FLOAT, 2),
    VECTOR_WIDTHS(DOUBLE, 3),
    VALUE(CL_DEVICE_HALF_FP_CONFIG, cl_bitfield, IEEE_754),
    VALUE(CL_DEVICE_SINGLE_FP_CONFIG, cl_bitfield, IEEE_754 | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    VALUE(CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield, IEEE_754),
    VALUE(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES, cl_bitfield,
          CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
              CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),
    VALUE(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT, DotProductAcceleration, 0),
    VALUE(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED,
          DotProductAcceleration, 0),

    /* Memory */
    VALUE(CL_DEVICE_ADDRESS_BITS, cl_uint, 8 * sizeof(void *)),
    VALUE(CL_DEVICE_ENDIAN_LITTLE, cl_bool, CL_TRUE),
    EITHER(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, CL_TRUE, CL_FALSE),
    FIELD(CL_DEVICE_ERROR_CORRECTION_SUPPORT, traits.corrects_errors),
    FIELD(CL_DEVICE_GLOBAL_MEM_SIZE, traits.memory_size),
    FIELD(CL_DEVICE_MAX_MEM_ALLOC_SIZE, traits.max_allocation),
    VALUE(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type, CL_READ_WRITE_CACHE),
    FIELD(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, traits.cache_line),
    FIELD(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, traits.cache_size),
    EITHER(CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type, CL_GLOBAL, CL_LOCAL),
    FIELD(CL_DEVICE_LOCAL_MEM_SIZE, traits.local_memory_size),
    VALUE(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 16 << 20),
    VALUE(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 256),
    VALUE(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, size_t, 16 << 20),
    VALUE(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, size_t, 16 << 20),
    VALUE(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, 8 * MEMORY_ALIGNMENT),
    VALUE(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, MEMORY_ALIGNMENT),
    FIELD(CL_DEVICE_SVM_CAPABILITIES, traits.svm),

    /* Atomics */
    VALUE(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_bitfield, ALL_ORDERS_AND_SCOPES),
    VALUE(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, cl_bitfield,
          ALL_ORDERS_AND_SCOPES | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    VALUE(CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, 0),
    VALUE(CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, FLOAT_ATOMICS),
    VALUE(CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, FLOAT_ATOMICS),
    VALUE(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl_uint, CACHE_LINE),
    VALUE(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint, CACHE_LINE),
    VALUE(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, cl_uint, 0),

    /* Images */
    VALUE(CL_DEVICE_IMAGE_SUPPORT, cl_bool, CL_TRUE),
    VALUE(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint, 128),
    VALUE(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint, 128),
    VALUE(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint, 128),
    VALUE(CL_DEVICE_MAX_SAMPLERS, cl_uint, 128),
    VALUE(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, MAX_IMAGE_2D_SIZE),
    VALUE(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t, MAX_IMAGE_2D_SIZE),
    VALUE(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t, MAX_IMAGE_3D_SIZE),
    VALUE(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t, MAX_IMAGE_3D_SIZE),
    VALUE(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t, MAX_IMAGE_3D_SIZE),
    VALUE(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t, MAX_IMAGE_LAYERS),
    VALUE(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t, MAX_IMAGE_BUFFER_PIXELS),
    VALUE(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, cl_uint, 1),
    VALUE(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint, 1),

    /* Queues */
    VALUE(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, cl_bitfield, SUPPORTED_QUEUE_FLAGS),
    VALUE(CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t, 1),
    VALUE(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool, CL_TRUE),
    VALUE(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, cl_bitfield,
          CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR),
    VALUE(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, cl_bitfield,
          SUPPORTED_QUEUE_FLAGS),
    VALUE(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, cl_bitfield, 0),

    /* Sub-devices */
    FIELD(CL_DEVICE_PARENT_DEVICE, parent),
    FIELD(CL_DEVICE_REFERENCE_COUNT, object.handles),
    COMPUTED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, max_sub_devices),
    COMPUTED(CL_DEVICE_PARTITION_PROPERTIES, partition_schemes),
    COMPUTED(CL_DEVICE_PARTITION_TYPE, partition),
    VALUE(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_bitfield, 0),

    /* cl_nv_device_attribute_query */
    NVIDIA(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, major),
    NVIDIA(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, minor),
    NVIDIA(CL_DEVICE_REGISTERS_PER_BLOCK_NV, registers_per_block),
    NVIDIA(CL_DEVICE_WARP_SIZE_NV, warp_size),
    NVIDIA(CL_DEVICE_GPU_OVERLAP_NV, overlaps_copies),
    NVIDIA(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, limits_kernel_time),
    NVIDIA(CL_DEVICE_INTEGRATED_MEMORY_NV, is_integrated),

    /* Absent: device-side enqueue and pipes */
    VALUE(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, cl_bitfield, 0),
    VALUE(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl_bitfield, 0),
    VALUE(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, cl_uint, 0),
    VALUE(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, cl_uint, 0),
    VALUE(CL_DEVICE_MAX_ON_DEVICE_QUEUES, cl_uint, 0),
    VALUE(CL_DEVICE_MAX_ON_DEVICE_EVENTS, cl_uint, 0),
    VALUE(CL_DEVICE_PIPE_SUPPORT, cl_bool, CL_FALSE),
    VALUE(CL_DEVICE_MAX_PIPE_ARGS, cl_uint, 0),
    VALUE(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, cl_uint, 0),
    VALUE(CL_DEVICE_PIPE_MAX_PACKET_SIZE, cl_uint, 0),
};

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *size_ret) {
    ENTER(device, OBJECT_DEVICE);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->name == name)
            return row->answer((InfoRequest){size, value, size_ret}, device, row);
    return info_unknown(name);
}
