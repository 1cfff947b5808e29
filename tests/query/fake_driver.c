/* A small OpenCL driver that misbehaves in the way that its file's name says: a copy named hang.so
 * hangs. Under any other name it is a sound OpenCL 3.0 driver with the four devices of `models`. */
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
#define GIB ((cl_ulong)1 << 30)

enum { MANY_PLATFORMS = 20, MANY_DEVICES = 100, LONG_STRING = 100000, MODEL_COUNT = 4 };

static const struct Model {
    const char *name;
    cl_device_type type;
    cl_bool unified;
    cl_uint units;
    cl_ulong memory;
    const char *extensions;
} models[MODEL_COUNT] = {
    {"Processor", CL_DEVICE_TYPE_CPU, true, 64, 32 * GIB, "cl_khr_fp64 cl_khr_fp16"},
    {"Integrated", CL_DEVICE_TYPE_GPU, true, 96, 2 * GIB, "cl_khr_fp16"},
    {"Small card", CL_DEVICE_TYPE_GPU, false, 10, 4 * GIB, "cl_khr_fp64"},
    {"Large card", CL_DEVICE_TYPE_GPU, false, 80, 4 * GIB - 1,
     " cl_khr_fp64_like  cl_khr_device_uuid cl_khr_pci_bus_info "},
};

typedef struct Handle {
    const cl_icd_dispatch *dispatch;
} Handle;

static Handle platforms[MANY_PLATFORMS], devices[MANY_DEVICES];
static char fault[64], long_string[LONG_STRING + 1];
EXPORT atomic_int fake_device_queries;

static bool is(const char *name) { return strcmp(fault, name) == 0; }

typedef struct Reply {
    size_t room;
    void *value;
    size_t *size;
} Reply;

static cl_int give(Reply reply, const void *value, size_t size) {
    if (reply.value && reply.room < size) return CL_INVALID_VALUE;
    if (reply.value) memcpy(reply.value, value, size);
    if (reply.size) *reply.size = size;
    return CL_SUCCESS;
}

#define GIVE(type, ...) give(reply, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static cl_int give_text(Reply reply, const char *text) {
    return give(reply, text, strlen(text) + 1);
}

EXPORT cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                                size_t param_value_size, void *param_value,
                                size_t *param_value_size_ret) {
    (void)platform;
    Reply reply = {param_value_size, param_value, param_value_size_ret};
    switch (param_name) {
    case CL_PLATFORM_NAME: return give_text(reply, fault);
    case CL_PLATFORM_VERSION: return give_text(reply, "OpenCL 1.2 fake");
    case CL_PLATFORM_EXTENSIONS: return give_text(reply, "cl_khr_icd");
    default: return give_text(reply, "FAKE");
    }
}

static cl_int give_handles(Handle *all, cl_uint count, cl_uint room, void *handles,
                           cl_uint *found) {
    for (cl_uint i = 0; handles && i < count && i < room; i++) ((Handle **)handles)[i] = &all[i];
    if (found) *found = count;
    return CL_SUCCESS;
}

static cl_int get_platforms(cl_uint room, cl_platform_id *handles, cl_uint *found) {
    if (is("no-hardware")) return CL_PLATFORM_NOT_FOUND_KHR;
    return give_handles(platforms, is("many-platforms") ? MANY_PLATFORMS : 1, room, handles, found);
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *handles, cl_uint *found) {
    (void)platform;
    if (is("no-list")) return CL_OUT_OF_RESOURCES;
    /* An old driver leaves its custom device out of "all"; a new one gives it both times. */
    if (type == CL_DEVICE_TYPE_CUSTOM && (is("old") || is("many-devices")))
        return give_handles(&devices[1], 1, room, handles, found);
    if (type != CL_DEVICE_TYPE_ALL || is("no-devices") || is("many-platforms"))
        return CL_DEVICE_NOT_FOUND;
    cl_uint count = is("many-devices") ? MANY_DEVICES : is("sound") ? MODEL_COUNT : 1;
    return give_handles(devices, count, room, handles, found);
}

static cl_int answer(const struct Model *model, cl_device_info name, Reply reply) {
    switch (name) {
    case CL_DEVICE_NAME: return give_text(reply, model->name);
    case CL_DEVICE_VERSION: return give_text(reply, is("old") ? "OpenCL 1.2 r4.5" : "OpenCL 3.0 ");
    case CL_DRIVER_VERSION: return give_text(reply, "580.65.06");
    case CL_DEVICE_OPENCL_C_VERSION: return give_text(reply, "OpenCL C 1.2 ");
    case CL_DEVICE_EXTENSIONS: return give_text(reply, model->extensions);
    case CL_DEVICE_IL_VERSION: return give_text(reply, "SPIR-V_1.0 SPIR-V_1.10 SPIR-V_1.2 X_9.0");
    case CL_DEVICE_BUILT_IN_KERNELS: return give_text(reply, "blur; edge detect;");
    case CL_DEVICE_SPIR_VERSIONS: return give(reply, "", 0);
    case CL_DEVICE_TYPE: return GIVE(cl_device_type, model->type);
    case CL_DEVICE_AVAILABLE: return GIVE(cl_bool, CL_TRUE);
    case CL_DEVICE_IMAGE_SUPPORT: return GIVE(cl_bool, model->type == CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return GIVE(cl_bool, model->unified);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return GIVE(cl_uint, model->units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return GIVE(cl_uint, 1500);
    case CL_DEVICE_VENDOR_ID: return GIVE(cl_uint, 0x10DE);
    case CL_DEVICE_NUMERIC_VERSION: return GIVE(cl_version, CL_MAKE_VERSION(3, 0, 14));
    case CL_DEVICE_GLOBAL_MEM_SIZE: return GIVE(cl_ulong, model->memory);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return GIVE(cl_ulong, CL_ULONG_MAX);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return GIVE(size_t, 1024);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return GIVE(size_t, 1024, 512, 64);
    case CL_DEVICE_LOCAL_MEM_TYPE: return GIVE(cl_uint, CL_GLOBAL);
    case CL_DEVICE_SINGLE_FP_CONFIG: return GIVE(cl_bitfield, CL_FP_FMA | (cl_bitfield)1 << 40);
    case CL_DEVICE_DOUBLE_FP_CONFIG: return GIVE(cl_bitfield, CL_FP_DENORM);
    case CL_DEVICE_PARTITION_PROPERTIES: return GIVE(intptr_t, 0);
    case CL_DEVICE_PLATFORM: return GIVE(Handle *, platforms);
    case CL_DEVICE_PCI_BUS_INFO_KHR: return GIVE(cl_uint, 0, 0x3B, 0, 1);
    case CL_DEVICE_UUID_KHR: return give(reply, "0123456789abcdef", CL_UUID_SIZE_KHR);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return GIVE(cl_name_version, {CL_MAKE_VERSION(1, 2, 3), "cl_khr_fp64"});
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return GIVE(cl_name_version, {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"},
                    {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"});
    case CL_DEVICE_OPENCL_C_FEATURES:
        return GIVE(cl_name_version, {CL_MAKE_VERSION(3, 0, 0), "__opencl_c_int64"});
    default: return CL_INVALID_VALUE;
    }
}

static cl_int give_name(const struct Model *model, Reply reply) {
    if (is("crash")) {
        signal(SIGSEGV, SIG_DFL); /* A sanitizer would catch it. */
        raise(SIGSEGV);
    }
    while (is("hang")) pause();
    if (is("exit")) {
        fputs("no licence\n", stderr);
        exit(0);
    }
    if (is("hostile")) {
        write(STDOUT_FILENO, "chatter\n", strlen("chatter\n"));
        return give_text(reply, "A\033[2J\n\"\\\xFF\xC2\x9B\xE2\x80\x8Bé");
    }
    if (is("unterminated")) return give(reply, "Cut", 3);
    return give_text(reply, is("long") ? long_string : model->name);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                              size_t *size) {
    fake_device_queries++;
    Reply reply = {room, value, size};
    const struct Model *model = &models[((Handle *)device - devices) % MODEL_COUNT];
    if (name == CL_DEVICE_NAME) return give_name(model, reply);
    if (is("unterminated") && name == CL_DEVICE_OPENCL_C_FEATURES) {
        cl_name_version entries[2];
        memset(entries, 'x', sizeof entries);
        return give(reply, entries, sizeof entries);
    }
    if (is("failing") && name == CL_DEVICE_EXTENSIONS) return CL_OUT_OF_RESOURCES;
    if (is("failing") && name == CL_DEVICE_GLOBAL_MEM_SIZE) return GIVE(cl_ushort, 1);
    if (is("failing") && name == CL_DEVICE_LOCAL_MEM_SIZE) return GIVE(cl_uint, 9);
    if (is("failing") && name == CL_DEVICE_MAX_WORK_ITEM_SIZES) return GIVE(cl_uint, 1, 1, 1);
    if (is("failing") && name == CL_DEVICE_VENDOR) return give((Reply){.size = size}, "", SIZE_MAX);
    return answer(model, name, reply);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *ids,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status) {
    (void)properties, (void)count, (void)ids, (void)notify, (void)data;
    if (is("compiler-crash")) abort();
    *status = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
}

EXPORT void *clGetExtensionFunctionAddress(const char *func_name) {
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)get_platforms : NULL;
}

__attribute__((constructor)) static void start(void) {
    static const cl_icd_dispatch dispatch = {
        .clGetPlatformInfo = clGetPlatformInfo,
        .clGetDeviceIDs = get_devices,
        .clGetDeviceInfo = get_device_info,
        .clCreateContext = create_context,
    };
    for (size_t i = 0; i < MANY_PLATFORMS; i++) platforms[i].dispatch = &dispatch;
    for (size_t i = 0; i < MANY_DEVICES; i++) devices[i].dispatch = &dispatch;
    memset(long_string, 'x', LONG_STRING);

    Dl_info self;
    dladdr(fault, &self);
    sscanf(basename(self.dli_fname), "%63[^.]", fault);
    if (is("load-crash")) abort();
}
