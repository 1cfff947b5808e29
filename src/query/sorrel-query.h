/* libsorrel-query: typed, cached answers about the OpenCL platforms and devices of any vendor.
 *
 *     SqObject *loader, *device;
 *     const char *name;
 *     if (sq_open(&loader) != CL_SUCCESS) return;
 *     if (sq_best_device(loader, NULL, &device) == CL_SUCCESS &&
 *         sq_get(device, CL_DEVICE_NAME, &name) == CL_SUCCESS)
 *         puts(name);
 *     sq_close(loader);
 *
 * A function that returns cl_int returns CL_SUCCESS, the driver's own error, or one of SqError. It
 * writes its results only on success. What it hands out stays valid and unchanged until sq_close,
 * and everything but sq_close may be called from any number of threads at once. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum SqError {
    SQ_MALFORMED_ANSWER = -9001, /* The driver's answer does not fit the property's type. */
    SQ_INVALID_REQUIREMENT = -9002,
} SqError;

/* The name of a status that a query can give, or NULL. */
const char *sq_error_name(cl_int status);

/* Objects */

/* The ICD loader, one of its platforms, or one of their devices. An object also answers for those
 * above it: a device has a CL_PLATFORM_NAME. */
typedef struct SqObject SqObject;

typedef struct SqObjects {
    SqObject *const *items;
    size_t count;
} SqObjects;

cl_int sq_open(SqObject **loader);
/* For a device that the caller already has and keeps alive, such as a sub-device. */
cl_int sq_open_device(cl_device_id id, SqObject **device);
/* Takes what either of the two gave, or NULL. */
void sq_close(SqObject *object);

/* Having no platform or no device is not an error. */
cl_int sq_platforms(SqObject *loader, SqObjects *platforms);
cl_int sq_devices(SqObject *platform, SqObjects *devices);

/* NULL for an object that has none. */
cl_platform_id sq_platform_id(const SqObject *object);
cl_device_id sq_device_id(const SqObject *object);

/* Properties */

typedef enum SqScope { SQ_SCOPE_LOADER, SQ_SCOPE_PLATFORM, SQ_SCOPE_DEVICE } SqScope;

/* Which fields of an SqValue hold the answer. */
typedef enum SqForm {
    SQ_FORM_TEXT,          /* text */
    SQ_FORM_BOOL,          /* number */
    SQ_FORM_NUMBER,        /* number */
    SQ_FORM_HANDLE,        /* number, which means something in this process only */
    SQ_FORM_VERSION,       /* number, packed as cl_version */
    SQ_FORM_ENUM,          /* number, and its name as text */
    SQ_FORM_FLAGS,         /* number, and a list with the name and value of each bit that is set */
    SQ_FORM_NAMES,         /* list of names; text too if the driver gave one string */
    SQ_FORM_NAME_VERSIONS, /* list of names, with versions as their numbers */
    SQ_FORM_NUMBERS,       /* list of numbers */
} SqForm;

/* How the driver lays the answer out. */
typedef enum SqType {
    SQ_TYPE_STRING,
    SQ_TYPE_WORDS,          /* char[], separated by spaces */
    SQ_TYPE_SEMICOLON_LIST, /* char[], separated by semicolons */
    SQ_TYPE_STRINGS,        /* const char *[] */
    SQ_TYPE_NAME_VERSIONS,
    SQ_TYPE_BOOL,
    SQ_TYPE_UINT,
    SQ_TYPE_ULONG,
    SQ_TYPE_SIZE,
    SQ_TYPE_HANDLE,
    SQ_TYPE_VERSION,
    SQ_TYPE_ENUM,
    SQ_TYPE_FLAGS,
    SQ_TYPE_UINTS,
    SQ_TYPE_ULONGS,
    SQ_TYPE_SIZES,
    SQ_TYPE_HANDLES,
    SQ_TYPE_ENUMS,
    SQ_TYPE_PROPERTIES,     /* cl_device_partition_property[] */
    SQ_TYPE_PROPERTIES_EXT, /* cl_device_partition_property_ext[] */
    SQ_TYPE_UUID,
    SQ_TYPE_LUID,
    SQ_TYPE_PCI_ADDRESS,    /* cl_device_pci_bus_info_khr */
    SQ_TYPE_TOPOLOGY,       /* cl_device_topology_amd */
    SQ_TYPE_ACCELERATIONS,  /* cl_device_integer_dot_product_acceleration_properties */
    SQ_TYPE_QUEUE_FAMILIES, /* cl_queue_family_properties_intel[] */
} SqType;

typedef enum SqUnit {
    SQ_UNIT_NONE,
    SQ_UNIT_BYTES,
    SQ_UNIT_BITS,
    SQ_UNIT_PIXELS,
    SQ_UNIT_MHZ,
    SQ_UNIT_NS,
    SQ_UNIT_HEX,     /* An identifier or a mask. */
    SQ_UNIT_VERSION, /* Text or a list that holds version numbers. */
} SqUnit;

typedef struct SqItem {
    const char *name;
    cl_ulong number;
} SqItem;

typedef struct SqList {
    const SqItem *items;
    size_t count;
} SqList;

typedef struct SqSizes {
    const size_t *items;
    size_t count;
} SqSizes;

typedef struct SqProperty {
    const char *name;
    cl_uint id;
    SqScope scope;
    SqType type;
    SqUnit unit;
    cl_uint since;         /* The OpenCL version that has it, or 0. */
    const char *extension; /* The extension that has it, or NULL. */
    SqList constants;      /* The names of its flags or values. */
} SqProperty;

typedef struct SqValue {
    const char *text;
    cl_ulong number;
    SqList list;
    const void *bytes; /* As the driver gave them. */
    size_t size;
} SqValue;

/* Each of these three returns NULL if there is no such property. */
const SqProperty *sq_property_at(size_t index);
const SqProperty *sq_property_by_id(cl_uint id);
/* In any letter case, with or without CL_ in front, and with or without the _KHR of a property that
 * has become core. */
const SqProperty *sq_property_by_name(const char *name);

SqForm sq_form(const SqProperty *property);
/* The size of the driver's answer, or of each of its elements. */
size_t sq_element_size(const SqProperty *property);

/* The property, or the name in a list, that a mistyped name most resembles. NULL if none does. */
const SqProperty *sq_suggest_property(const char *name);
const char *sq_suggest(SqList names, const char *name);

/* A NULL property, as from a failed look-up, gives CL_INVALID_VALUE. */
cl_int sq_value(SqObject *object, const SqProperty *property, const SqValue **value);
/* Whether the object's version or extensions promise the property. */
cl_int sq_supports(SqObject *object, const SqProperty *property, bool *supported);

/* Versions and extensions. Versions are packed as cl_version, so they compare as integers. */

#define SQ_VERSION(major, minor, patch) ((cl_uint)(major) << 22 | (cl_uint)(minor) << 12 | (patch))

/* Room for "major.minor.patch". */
enum { SQ_VERSION_TEXT_SIZE = 16 };
const char *sq_version_text(cl_uint version, char text[SQ_VERSION_TEXT_SIZE]);
/* Reads the first "major.minor" or "major.minor.patch" in a text. */
cl_int sq_parse_version(const char *text, cl_uint *version);

/* Of a platform or a device. */
cl_int sq_opencl_version(SqObject *object, cl_uint *version);
/* The highest that the device takes, or 0 if it takes none. `language` is, for one, "SPIR-V". */
cl_int sq_opencl_c_version(SqObject *device, cl_uint *version);
cl_int sq_il_version(SqObject *device, const char *language, cl_uint *version);

/* Of a platform or a device, by whole word. `version` may be NULL. It is 0 if the extension is
 * absent or the driver tells no versions. */
cl_int sq_extension(SqObject *object, const char *name, bool *present, cl_uint *version);

/* Requirements */

/* Conditions that must all hold, such as "cl_khr_fp64, CL_DEVICE_GLOBAL_MEM_SIZE >= 4G". */
typedef struct SqRequirement SqRequirement;

/* `complaint` may be NULL. With SQ_INVALID_REQUIREMENT it gets the reason, for the caller
 * to free. */
cl_int sq_requirement_parse(const char *text, SqRequirement **requirement, char **complaint);
void sq_requirement_free(SqRequirement *requirement);

typedef struct SqCondition {
    const char *text; /* As it was typed. */
    const SqProperty *property;
    const char *member; /* The name that it looks for in a list, or NULL. */
} SqCondition;

/* The first condition that the device does not meet, or NULL. One that the driver cannot answer is
 * not met, negated or not. */
const SqCondition *sq_unmet(const SqRequirement *requirement, SqObject *device);
/* The same for answers that come from elsewhere, such as a saved report. */
typedef cl_int SqLookup(void *context, const SqProperty *property, const SqValue **value);
const SqCondition *sq_unmet_with(const SqRequirement *requirement, SqLookup *lookup, void *context);

/* Of the available devices that meet the requirement (NULL for any), prefers a discrete GPU, then
 * an integrated one, an accelerator and a CPU, and among equals the most compute units times clock.
 * A platform that fails is passed over. With no device left, returns the first such failure or else
 * CL_DEVICE_NOT_FOUND. */
cl_int sq_best_device(SqObject *loader, const SqRequirement *requirement, SqObject **device);

#pragma GCC visibility pop

/* Typed getters */

/* sq_get(device, CL_DEVICE_GLOBAL_MEM_SIZE, &bytes) calls sq_get_CL_DEVICE_GLOBAL_MEM_SIZE. There
 * is such a function for each row below, so the compiler checks the name and the result's type. */
#define sq_get(object, name, result) sq_get_##name(object, result)

static inline SqSizes sq_sizes_of(const SqValue *value) {
    SqSizes sizes = {(const size_t *)value->bytes, value->list.count};
    return sizes;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define SQ_GETTER(function, id, Result, field)                           \
    static inline cl_int function(SqObject *object, Result *result) {    \
        const SqValue *value;                                            \
        cl_int status = sq_value(object, sq_property_by_id(id), &value); \
        if (status == CL_SUCCESS) *result = field;                       \
        return status;                                                   \
    }
#define SQ_GET_NUMBER(function, id, Result) SQ_GETTER(function, id, Result, (Result)value->number)
// NOLINTEND(bugprone-macro-parentheses)
#define SQ_GET_STRING(function, id) SQ_GETTER(function, id, const char *, value->text)
#define SQ_GET_SIZES(function, id) SQ_GETTER(function, id, SqSizes, sq_sizes_of(value))
#define SQ_GET_LIST(function, id) SQ_GETTER(function, id, SqList, value->list)
#define SQ_GET_BOOL(function, id) SQ_GET_NUMBER(function, id, bool)
#define SQ_GET_UINT(function, id) SQ_GET_NUMBER(function, id, cl_uint)
#define SQ_GET_ULONG(function, id) SQ_GET_NUMBER(function, id, cl_ulong)
#define SQ_GET_SIZE(function, id) SQ_GET_NUMBER(function, id, size_t)
#define SQ_GET_HANDLE(function, id) SQ_GET_NUMBER(function, id, void *)
#define SQ_GET_VERSION SQ_GET_UINT
#define SQ_GET_ENUM SQ_GET_UINT
#define SQ_GET_FLAGS SQ_GET_ULONG
#define SQ_GET_ACCELERATIONS SQ_GET_ULONG
#define SQ_GET_UUID SQ_GET_STRING
#define SQ_GET_LUID SQ_GET_STRING
#define SQ_GET_PCI_ADDRESS SQ_GET_STRING
#define SQ_GET_TOPOLOGY SQ_GET_STRING
#define SQ_GET_WORDS SQ_GET_LIST
#define SQ_GET_SEMICOLON_LIST SQ_GET_LIST
#define SQ_GET_STRINGS SQ_GET_LIST
#define SQ_GET_NAME_VERSIONS SQ_GET_LIST
#define SQ_GET_UINTS SQ_GET_LIST
#define SQ_GET_ULONGS SQ_GET_LIST
#define SQ_GET_HANDLES SQ_GET_LIST
#define SQ_GET_ENUMS SQ_GET_LIST
#define SQ_GET_PROPERTIES SQ_GET_LIST
#define SQ_GET_PROPERTIES_EXT SQ_GET_LIST
#define SQ_GET_QUEUE_FAMILIES SQ_GET_LIST

#define SQ_ROW(scope, name, id, type, ...) SQ_GET_##type(sq_get_##name, id)
#include "properties.def"
#undef SQ_ROW

#ifdef __cplusplus
}
#endif
