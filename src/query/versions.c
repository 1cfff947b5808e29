/* Versions and extensions, and what they promise. */
#include "query/internal.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *sq_version_text(cl_uint version, char text[SQ_VERSION_TEXT_SIZE]) {
    snprintf(text, SQ_VERSION_TEXT_SIZE, "%u.%u.%u", CL_VERSION_MAJOR(version),
             CL_VERSION_MINOR(version), CL_VERSION_PATCH(version));
    return text;
}

static bool has_next_part(const char *text) {
    return text[0] == '.' && isdigit((unsigned char)text[1]);
}

cl_int sq_parse_version(const char *text, cl_uint *version) {
    char *end = strpbrk(text, "0123456789");
    for (; end; end = strpbrk(end, "0123456789")) {
        unsigned long major = strtoul(end, &end, 10);
        if (!has_next_part(end)) continue;
        unsigned long minor = strtoul(end + 1, &end, 10);
        unsigned long patch = has_next_part(end) ? strtoul(end + 1, NULL, 10) : 0;
        if (major > CL_VERSION_MAJOR_MASK || minor > CL_VERSION_MINOR_MASK ||
            patch > CL_VERSION_PATCH_MASK)
            break;
        *version = SQ_VERSION(major, minor, patch);
        return CL_SUCCESS;
    }
    return SQ_MALFORMED_ANSWER;
}

static bool is_device(const SqObject *object) { return object && object->device; }

static cl_int parsed_version(SqObject *object, const SqProperty *property, cl_uint *version) {
    const SqValue *value;
    cl_int status = sq_value(object, property, &value);
    return status == CL_SUCCESS ? sq_parse_version(value->text, version) : status;
}

cl_int sq_opencl_version(SqObject *object, cl_uint *version) {
    return parsed_version(
        object, is_device(object) ? PROPERTY(CL_DEVICE_VERSION) : PROPERTY(CL_PLATFORM_VERSION),
        version);
}

/* An empty list for a property that the object does not promise. */
static cl_int list_if_supported(SqObject *object, const SqProperty *property, SqList *list) {
    bool supported;
    const SqValue *value = &(SqValue){0};
    cl_int status = sq_supports(object, property, &supported);
    if (status == CL_SUCCESS && supported) status = sq_value(object, property, &value);
    *list = value->list;
    return status;
}

cl_int sq_opencl_c_version(SqObject *device, cl_uint *version) {
    cl_uint opencl;
    cl_int status = parsed_version(device, PROPERTY(CL_DEVICE_VERSION), &opencl);
    if (status != CL_SUCCESS) return status;
    if (opencl < SQ_VERSION(1, 1, 0)) { /* The language has had its own version since then. */
        *version = opencl;
        return CL_SUCCESS;
    }
    /* From 3.0 on, this string names only the highest version that is wholly
     * backward compatible. */
    if (opencl < SQ_VERSION(3, 0, 0))
        return parsed_version(device, PROPERTY(CL_DEVICE_OPENCL_C_VERSION), version);

    SqList all;
    status = sq_get(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &all);
    if (status != CL_SUCCESS) return status;
    *version = 0;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].number > *version) *version = all.items[i].number;
    return CL_SUCCESS;
}

cl_int sq_il_version(SqObject *device, const char *language, cl_uint *version) {
    SqList all;
    cl_int status = list_if_supported(device, PROPERTY(CL_DEVICE_IL_VERSION), &all);
    size_t length = strlen(language);
    cl_uint highest = 0;
    for (size_t i = 0; status == CL_SUCCESS && i < all.count; i++) {
        const char *word = all.items[i].name;
        cl_uint parsed = 0;
        if (strncmp(word, language, length) == 0 && word[length] == '_')
            status = sq_parse_version(word + length, &parsed);
        if (parsed > highest) highest = parsed;
    }
    if (status == CL_SUCCESS) *version = highest;
    return status;
}

cl_int sq_extension(SqObject *object, const char *name, bool *present, cl_uint *version) {
    SqList names, versions = {0};
    cl_int status = is_device(object) ? sq_get(object, CL_DEVICE_EXTENSIONS, &names)
                                      : sq_get(object, CL_PLATFORM_EXTENSIONS, &names);
    if (status != CL_SUCCESS) return status;
    bool listed = sq_find_item(names, name);
    if (listed && version)
        status =
            list_if_supported(object,
                              is_device(object) ? PROPERTY(CL_DEVICE_EXTENSIONS_WITH_VERSION)
                                                : PROPERTY(CL_PLATFORM_EXTENSIONS_WITH_VERSION),
                              &versions);
    if (status != CL_SUCCESS) return status;
    const SqItem *item = sq_find_item(versions, name);
    if (version) *version = item ? item->number : 0;
    *present = listed;
    return CL_SUCCESS;
}

cl_int sq_supports(SqObject *object, const SqProperty *property, bool *supported) {
    if (!object || !property || property->scope > object->scope) return CL_INVALID_VALUE;
    while (object->scope != property->scope) object = object->parent;
    if (object->scope == SQ_SCOPE_LOADER) {
        const SqValue *value;
        *supported = sq_value(object, property, &value) != CL_INVALID_VALUE;
        return CL_SUCCESS;
    }
    cl_uint version = SQ_VERSION(1, 0, 0);
    cl_int status = property->since > version ? sq_opencl_version(object, &version) : CL_SUCCESS;
    if (status != CL_SUCCESS) return status;
    bool in_core = property->since && property->since <= version;
    if (!in_core && property->extension)
        return sq_extension(object, property->extension, supported, NULL);
    *supported = in_core;
    return CL_SUCCESS;
}
