/* libsorrel-query on fake drivers, whose answers are known. */
#include "query/sorrel-query.h"
#include "support/registry.h"

#include <dlfcn.h>
#include <glib/gstdio.h>

static SqObject *loader;

static char *driver_path(const char *fault) {
    return g_strdup_printf("%s/%s.so", fixture.folder, fault);
}

static int install_drivers(void **state G_GNUC_UNUSED) {
    const char *faults[] = {"sound",   "old",        "long",         "unterminated",  "failing",
                            "no-list", "no-devices", "many-devices", "many-platforms"};
    g_autofree char *code = NULL, *sorrel = g_build_filename(fixture.folder, "tested.icd", NULL);
    gsize size;
    assert_int_equal(g_remove(sorrel), 0);
    assert_true(g_file_get_contents(FAKE_DRIVER, &code, &size, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *library = driver_path(faults[i]),
                        *icd = g_strconcat(library, ".icd", NULL);
        assert_true(g_file_set_contents_full(library, code, size, 0, 0700, NULL));
        assert_true(g_file_set_contents_full(icd, library, -1, 0, 0600, NULL));
    }
    g_autofree char *again = driver_path("sound"), *second = g_strconcat(again, ".again.icd", NULL);
    assert_true(g_file_set_contents(second, again, -1, NULL)); /* It must still be listed once. */
    return sq_open(&loader);
}

static int close_loader(void **state G_GNUC_UNUSED) {
    sq_close(loader);
    return 0;
}

static const char *platform_name(SqObject *object) {
    const char *name = "";
    assert_cl(sq_get(object, CL_PLATFORM_NAME, &name));
    return name;
}

static SqObject *platform_of(const char *fault) {
    SqObjects platforms;
    assert_cl(sq_platforms(loader, &platforms));
    for (size_t i = 0; i < platforms.count; i++)
        if (g_str_equal(platform_name(platforms.items[i]), fault)) return platforms.items[i];
    fail_msg("the loader has no platform %s", fault);
    return NULL;
}

static SqObjects devices_of(const char *fault) {
    SqObjects devices;
    assert_cl(sq_devices(platform_of(fault), &devices));
    return devices;
}

static SqObject *device_of(const char *fault) { return devices_of(fault).items[0]; }

/* Evaluates to the property, which must have this type. */
#define GET(Type, object, name)                    \
    ({                                             \
        Type result = {0};                         \
        assert_cl(sq_get_##name(object, &result)); \
        result;                                    \
    })

static void assert_names(SqList list, const char *expected) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < list.count; i++)
        g_string_append_printf(names, "[%s]", list.items[i].name);
    assert_string_equal(names->str, expected);
}

TEST(lists_any_number_of_objects) {
    SqObjects objects;
    assert_cl(sq_platforms(loader, &objects));
    assert_int_equal(objects.count, 8 + 20);
    assert_int_equal(devices_of("many-devices").count, 100);
    assert_int_equal(devices_of("no-devices").count, 0);
    assert_int_equal(devices_of("old").count, 2); /* One is a custom device. */
    assert_cl_error(CL_OUT_OF_RESOURCES, sq_devices(platform_of("no-list"), &objects));
    assert_cl_error(CL_INVALID_VALUE, sq_devices(loader, &objects));
}

TEST(reads_every_type) {
    SqObject *device = devices_of("sound").items[3];
    assert_string_equal(GET(const char *, device, CL_DEVICE_NAME), "Large card");
    assert_string_equal(GET(const char *, device, CL_DEVICE_PCI_BUS_INFO_KHR), "0000:3b:00.1");
    assert_string_equal(GET(const char *, device, CL_DEVICE_UUID),
                        "30313233-3435-3637-3839-616263646566");
    assert_true(GET(bool, device, CL_DEVICE_IMAGE_SUPPORT));
    assert_int_equal(GET(cl_uint, device, CL_DEVICE_MAX_COMPUTE_UNITS), 80);
    assert_int_equal(GET(cl_ulong, device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), CL_ULONG_MAX);
    assert_int_equal(GET(size_t, device, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024);
    assert_int_equal(GET(cl_uint, device, CL_DEVICE_LOCAL_MEM_TYPE), CL_GLOBAL);
    assert_int_equal(GET(cl_bitfield, device, CL_DEVICE_DOUBLE_FP_CONFIG), CL_FP_DENORM);
    assert_ptr_equal(GET(void *, device, CL_DEVICE_PLATFORM), sq_platform_id(device));

    SqSizes sizes = GET(SqSizes, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    assert_int_equal(sizes.count, 3);
    assert_int_equal(sizes.items[2], 64);
    assert_names(GET(SqList, device, CL_DEVICE_EXTENSIONS),
                 "[cl_khr_fp64_like][cl_khr_device_uuid][cl_khr_pci_bus_info]");
    assert_names(GET(SqList, device, CL_DEVICE_BUILT_IN_KERNELS), "[blur][edge detect]");
    assert_names(GET(SqList, device, CL_DEVICE_OPENCL_C_FEATURES), "[__opencl_c_int64]");
    assert_names(GET(SqList, device, CL_DEVICE_PARTITION_PROPERTIES), "");
    assert_names(GET(SqList, device, CL_DEVICE_SPIR_VERSIONS), "");

    const SqValue *value;
    assert_cl(sq_value(device, sq_property_by_name("cl_device_single_fp_config"), &value));
    assert_names(value->list, "[CL_FP_FMA][0x10000000000]");
}

TEST(survives_bad_strings) {
    assert_int_equal(strspn(GET(const char *, device_of("long"), CL_DEVICE_NAME) ?: "", "x"),
                     100000);
    assert_string_equal(GET(const char *, device_of("unterminated"), CL_DEVICE_NAME), "Cut");
    SqList features = GET(SqList, device_of("unterminated"), CL_DEVICE_OPENCL_C_FEATURES);
    assert_int_equal(strlen(features.items[0].name), CL_NAME_VERSION_MAX_NAME_SIZE);
}

TEST(errors_are_not_values) {
    SqObject *device = device_of("failing");
    cl_ulong memory = 7;
    bool present = true;
    const char *text;
    assert_cl_error(SQ_MALFORMED_ANSWER, sq_get(device, CL_DEVICE_GLOBAL_MEM_SIZE, &memory));
    assert_int_equal(memory, 7);
    assert_int_equal(GET(cl_ulong, device, CL_DEVICE_LOCAL_MEM_SIZE), 9); /* Narrow, but whole. */
    assert_cl_error(SQ_MALFORMED_ANSWER,
                    sq_get(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &(SqSizes){0}));
    assert_cl_error(SQ_MALFORMED_ANSWER, sq_get(device, CL_DEVICE_VENDOR, &text));
    assert_cl_error(CL_INVALID_VALUE, sq_get(device, CL_DEVICE_PROFILE, &text));
    assert_cl_error(CL_INVALID_VALUE, sq_get(platform_of("sound"), CL_DEVICE_NAME, &text));
    assert_cl_error(CL_OUT_OF_RESOURCES, sq_extension(device, "cl_khr_fp64", &present, NULL));
    assert_true(present);
}

TEST(finds_extensions_and_versions) {
    SqObject *device = device_of("sound"), *old = device_of("old");
    bool present;
    cl_uint version;
    assert_cl(sq_extension(device, "cl_khr_fp64", &present, &version));
    assert_true(present && version == SQ_VERSION(1, 2, 3));
    assert_cl(sq_extension(old, "cl_khr_fp64", &present, &version));
    assert_true(present && version == 0);
    assert_cl(sq_extension(devices_of("sound").items[3], "cl_khr_fp64", &present, NULL));
    assert_false(present);
    assert_cl(sq_extension(platform_of("sound"), "cl_khr_icd", &present, NULL));
    assert_true(present);

    assert_cl(sq_opencl_version(old, &version));
    assert_int_equal(version, SQ_VERSION(1, 2, 0));
    assert_cl(sq_opencl_c_version(old, &version));
    assert_int_equal(version, SQ_VERSION(1, 2, 0));
    assert_cl(sq_opencl_c_version(device, &version));
    assert_int_equal(version, SQ_VERSION(3, 0, 0));
    assert_cl(sq_il_version(device, "SPIR-V", &version));
    assert_int_equal(version, SQ_VERSION(1, 10, 0));
    assert_cl(sq_il_version(old, "SPIR-V", &version));
    assert_int_equal(version, 0);
    assert_cl_error(SQ_MALFORMED_ANSWER, sq_parse_version("OpenCL 3", &version));
}

TEST(finds_properties_by_name) {
    const SqProperty *property;
    for (size_t i = 0; (property = sq_property_at(i)); i++) {
        g_autofree char *lower = g_ascii_strdown(property->name, -1);
        assert_ptr_equal(sq_property_by_name(lower), property);
        assert_int_equal(sq_property_by_id(property->id)->type, property->type);
    }
    assert_string_equal(sq_property_by_name("device_uuid")->name, "CL_DEVICE_UUID_KHR");
    assert_string_equal(sq_property_by_name("CL_DEVICE_IL_VERSION_KHR")->name,
                        "CL_DEVICE_IL_VERSION");
    assert_null(sq_property_by_name("CL_DEVICE_NAME_KHR"));
    assert_string_equal(sq_suggest_property("CL_DEVICE_NMAE")->name, "CL_DEVICE_NAME");
    assert_string_equal(sq_suggest_property("compute_units")->name, "CL_DEVICE_MAX_COMPUTE_UNITS");
    assert_null(sq_suggest_property("weather"));
}

static SqRequirement *parse(const char *text) {
    SqRequirement *requirement = NULL;
    char *complaint = NULL;
    if (sq_requirement_parse(text, &requirement, &complaint) != CL_SUCCESS)
        fail_msg("%s: %s", text, complaint);
    return requirement;
}

TEST(tests_requirements) {
    /* Which of the four sound devices meet each. */
    static const char *const cases[][2] = {
        {"", "0123"},
        {"cl_khr_fp64, CL_DEVICE_GLOBAL_MEM_SIZE>=4G", "02"},
        {"\xEF\xBB\xBF CL_KHR_FP64 ,\r\n cl_device_global_mem_size ≥ 4 GiB,\r\n", "02"},
        {"cl_khr_fp64 cl_khr_fp16", "0"},
        {"gpu && !cl_khr_fp64; DEVICE_GLOBAL_MEM_SIZE > 2.5gb", "3"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE = 2048M", "1"},
        {"cl_khr_fp64>=1.2.3, cl_khr_fp64<1.3, cpu", "0"},
        {"cl_khr_fp64>=1.10", ""},
        {"__opencl_c_int64, !__opencl_c_pipes, !cl_ext_device_fission, !cl_khr_spir", "0123"},
        {"CL_DEVICE_TYPE != CL_DEVICE_TYPE_GPU", "0"},
        {"CL_DEVICE_SINGLE_FP_CONFIG=fma, CL_DEVICE_SINGLE_FP_CONFIG!=DENORM", "0123"},
        {"CL_DEVICE_LOCAL_MEM_TYPE == global", "0123"},
        {"CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY=no", "23"},
        {"CL_DEVICE_NAME ~ CARD, CL_DEVICE_NAME != 'small card'", "3"},
        {"CL_PLATFORM_NAME=\"sound\", CL_DEVICE_VENDOR_ID=0x10de", "0123"},
        {"CL_DEVICE_VERSION=3, CL_DEVICE_NUMERIC_VERSION>3.0.9, CL_DRIVER_VERSION>=580.65", "0123"},
        {"CL_DEVICE_VERSION>3.0", ""},
        {"CL_DEVICE_OPENCL_C_ALL_VERSIONS>=3.0, CL_DEVICE_IL_VERSION=1.10", "0123"},
        {"CL_DEVICE_MAX_CLOCK_FREQUENCY=1.5GHz, CL_DEVICE_MAX_COMPUTE_UNITS<=064", "02"},
        {"CL_DEVICE_MAX_WORK_ITEM_SIZES>=64, CL_DEVICE_MAX_WORK_ITEM_SIZES=512", "0123"},
        {"CL_DEVICE_MAX_WORK_ITEM_SIZES>64", ""},
        {"!CL_DEVICE_PIPE_SUPPORT", ""}, /* The driver does not say. */
    };
    SqObjects devices = devices_of("sound");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SqRequirement *requirement = parse(cases[i][0]);
        g_autoptr(GString) met = g_string_new(NULL);
        for (size_t j = 0; j < devices.count; j++)
            if (!sq_unmet(requirement, devices.items[j])) g_string_append_printf(met, "%zu", j);
        if (!g_str_equal(met->str, cases[i][1]))
            fail_msg("\"%s\" is met by \"%s\"", cases[i][0], met->str);
        sq_requirement_free(requirement);
    }
}

TEST(refuses_slips_in_requirements) {
    static const char *const cases[][2] = {
        {"CL_DEVICE_GLOBL_MEM_SIZE>1", "did you mean CL_DEVICE_GLOBAL_MEM_SIZE?"},
        {"CL_DEVCE_IMAGE_SUPPORT", "did you mean CL_DEVICE_IMAGE_SUPPORT?"},
        {"CL_DEVICE_SINGLE_FP_CONFIG=CL_FP_FNA", "did you mean CL_FP_FMA?"},
        {"CL_DEVICE_SVM_CAPABILITIES=BUFFER", "is not one value"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=1,5G", "without commas"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=4.096", "whole number"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=-1", "whole number"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=4GHz", "unit"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=99999999999T", "64 bits"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>=", "missing"},
        {"CL_DEVICE_VERSION>=new", "version"},
        {"CL_DEVICE_NAME>4", "operator"},
        {"cl_khr_fp64~4", "operator"},
        {"CL_DEVICE_NAME='a", "quote"},
        {"cl_khr_fp64 | cl_khr_fp16", "expected a name"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SqRequirement *requirement;
        g_autofree char *complaint = NULL;
        assert_cl_error(SQ_INVALID_REQUIREMENT,
                        sq_requirement_parse(cases[i][0], &requirement, &complaint));
        if (!strstr(complaint, cases[i][1])) fail_msg("%s: %s", cases[i][0], complaint);
    }
}

TEST(picks_the_best_device) {
    static const char *const cases[][2] = {
        {"", "Large card"},
        {"cl_khr_fp64", "Small card"},
        {"cl_khr_fp16", "Integrated"},
        {"CL_DEVICE_GLOBAL_MEM_SIZE>4G, CL_PLATFORM_NAME=sound", "Processor"},
        {"accelerator", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SqRequirement *requirement = parse(cases[i][0]);
        SqObject *best;
        /* With no device left, the failure of the platform that lists none is not hidden. */
        assert_cl_error(cases[i][1] ? CL_SUCCESS : CL_OUT_OF_RESOURCES,
                        sq_best_device(loader, requirement, &best));
        if (cases[i][1]) assert_string_equal(GET(const char *, best, CL_DEVICE_NAME), cases[i][1]);
        sq_requirement_free(requirement);
    }
}

static void *read_name(void *device) {
    const SqValue *value = NULL;
    sq_value(device, sq_property_by_id(CL_DEVICE_NAME), &value);
    return (void *)(uintptr_t)value;
}

TEST(asks_once_from_many_threads) {
    SqObject *device;
    assert_cl(sq_open_device(sq_device_id(device_of("sound")), &device));
    assert_string_equal(platform_name(device), "sound");
    g_autofree char *path = driver_path("sound");
    _Atomic int *queries = dlsym(dlopen(path, RTLD_LAZY), "fake_device_queries");
    *queries = 0;

    GThread *threads[16];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, read_name, device);
    const SqValue *value = read_name(device);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        assert_ptr_equal(g_thread_join(threads[i]), value);
    assert_string_equal(value->text, "Processor");
    assert_int_equal(*queries, 2); /* Its size, then its bytes. */
    sq_close(device);
}

int main(void) { return registry_run("*", install_drivers, close_loader); }
