/* Asks one driver everything, inside a child process. Each step is announced before it is taken, so
 * that the parent can say where a driver crashed or hung. */
#include "cli/info/drivers.h"
#include "cli/info/value.h"
#include "terminal/text.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef struct Probe {
    const Driver *driver;
    FILE *out;
    json_t *problems;
    GPtrArray *devices;     /* SqObject, and beside each: */
    json_t *device_entries; /* its entry in the report. */
} Probe;

static void send(const Probe *probe, json_t *message) {
    json_dumpf(message, probe->out, JSON_ENCODE_ANY | JSON_COMPACT);
    fputc('\n', probe->out);
    fflush(probe->out);
}

static void announce(const Probe *probe, const char *step, const char *subject) {
    g_autoptr(json_t) message = json_sprintf("%s %s", step, subject);
    send(probe, message);
}

static void add_problem(const Probe *probe, const char *problem, const char *cause) {
    g_autofree char *message = g_strconcat(problem, ": ", cause, NULL);
    json_array_append_new(probe->problems, text_json(message));
}

static json_t *error_to_json(cl_int status) {
    const char *name = sq_error_name(status);
    return name ? json_string(name) : json_sprintf("%d", status);
}

static void record(const Probe *probe, SqObject *object, const SqProperty *property,
                   json_t *entry) {
    announce(probe, "answering", property->name);
    /* If the version or the extensions cannot be read, their own entries say so. */
    bool supported = false;
    sq_supports(object, property, &supported);
    if (!supported) return;

    const SqValue *value;
    cl_int status = sq_value(object, property, &value);
    if (status == CL_SUCCESS)
        json_object_set_new(json_object_get(entry, "properties"), property->name,
                            value_to_json(property, value));
    else
        json_object_set_new(json_object_get(entry, "errors"), property->name,
                            error_to_json(status));
}

static json_t *describe(const Probe *probe, SqObject *object, SqScope scope) {
    json_t *entry = json_pack("{s:{}, s:{}}", "properties", "errors");
    const SqProperty *property;
    for (size_t i = 0; (property = sq_property_at(i)); i++)
        if (property->scope == scope && sq_form(property) != SQ_FORM_HANDLE &&
            property->id != CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
            record(probe, object, property, entry);
    return entry;
}

static json_t *describe_platform(const Probe *probe, SqObject *platform) {
    json_t *entry = describe(probe, platform, SQ_SCOPE_PLATFORM), *entries = json_array();
    announce(probe, "listing its", "devices");
    SqObjects devices = {0};
    cl_int status = sq_devices(platform, &devices);
    g_autoptr(json_t) error = error_to_json(status);
    if (status != CL_SUCCESS)
        add_problem(probe, "it cannot list its devices", json_string_value(error));
    for (size_t i = 0; i < devices.count; i++) {
        json_t *device = describe(probe, devices.items[i], SQ_SCOPE_DEVICE);
        json_array_append_new(entries, device);
        json_array_append(probe->device_entries, device);
        g_ptr_array_add(probe->devices, devices.items[i]);
    }
    json_object_set_new(entry, "devices", entries);
    return entry;
}

static bool has_stray_characters(const char *name) {
    return g_regex_match_simple("^(\\s|\\xEF\\xBB\\xBF|\\xFF\\xFE|\\xFE\\xFF)|\\s$", name,
                                G_REGEX_RAW, 0);
}

/* The loaders call dlopen in the same way, but keep its message to themselves. */
static void *load(const Probe *probe) {
    announce(probe, "being", "loaded");
    void *library = dlopen(probe->driver->library, RTLD_LAZY | RTLD_LOCAL);
    if (library) return library;
    add_problem(probe,
                has_stray_characters(probe->driver->library)
                    ? "it does not load, since the loader takes a space, a Windows line ending or "
                      "a byte-order mark as part of the library's name"
                    : "it does not load",
                dlerror());
    return NULL;
}

/* Repeats the loader's steps, to find the one at which it gave the driver up. */
static char *why_ignored(const Probe *probe, void *library) {
    typedef void *GetAddress(const char *);
    typedef cl_int GetPlatforms(cl_uint, cl_platform_id *, cl_uint *);
    GetAddress *get_address = (GetAddress *)dlsym(library, "clGetExtensionFunctionAddress");
    if (!get_address)
        return g_strdup("it is not an OpenCL driver (it lacks clGetExtensionFunctionAddress)");
    GetPlatforms *get_platforms = (GetPlatforms *)get_address("clIcdGetPlatformIDsKHR");
    if (!get_platforms)
        return g_strdup("it is not an installable driver (it lacks clIcdGetPlatformIDsKHR)");

    cl_uint count = 0;
    cl_int status = get_platforms(0, NULL, &count);
    g_autoptr(json_t) error = error_to_json(status);
    if (status != CL_SUCCESS || count == 0)
        return g_strdup_printf(
            "it reports none (%s), as when its hardware or kernel module is missing",
            json_string_value(error));
    if (probe->driver->in_vendors && probe->driver->in_filenames)
        return g_strdup("the ICD loader rejects it; cl_khr_icd or its suffix may be missing");
    return g_strdup_printf("the ICD loader rejects it, or does not support this use of %s",
                           probe->driver->in_vendors ? "OCL_ICD_VENDORS" : "OCL_ICD_FILENAMES");
}

static void describe_all(const Probe *probe, void *library, json_t *report) {
    announce(probe, "listing its", "platforms");
    SqObject *loader;
    SqObjects platforms = {0};
    if (sq_open(&loader) != CL_SUCCESS) abort();
    sq_platforms(loader, &platforms);
    if (platforms.count == 0) {
        g_autofree char *cause = why_ignored(probe, library);
        add_problem(probe, "it gives no platform", cause);
    }
    json_object_set_new(report, "loader", describe(probe, loader, SQ_SCOPE_LOADER));
    for (size_t i = 0; i < platforms.count; i++)
        json_array_append_new(json_object_get(report, "platforms"),
                              describe_platform(probe, platforms.items[i]));
}

void driver_probe(const Driver *driver, bool with_kernels, FILE *out) {
    /* To either loader, /dev/null is neither a folder nor a library. */
    setenv("OCL_ICD_VENDORS", driver->in_vendors ? driver->library : "/dev/null", true);
    setenv("OCL_ICD_FILENAMES", driver->in_filenames ? driver->library : "/dev/null", true);

    /* Nothing is freed or unloaded: the process ends here, and drivers may fail at that too. */
    Probe probe = {driver, out, json_array(), g_ptr_array_new(), json_array()};
    json_t *report = json_pack("{s:[], s:o}", "platforms", "problems", probe.problems);
    void *library = load(&probe);
    if (library) describe_all(&probe, library, report);
    send(&probe, report);

    /* Last, so that a failing compiler loses nothing else. */
    if (with_kernels) {
        for (size_t i = 0; i < probe.devices->len; i++)
            record(&probe, probe.devices->pdata[i],
                   sq_property_by_id(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
                   json_array_get(probe.device_entries, i));
        send(&probe, report);
    }
    send(&probe, json_true());
}
