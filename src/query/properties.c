/* The tables of properties and errors, and finding names in them. */
#include "query/constants.h"
#include "query/internal.h"

#include <string.h>
#include <strings.h>

#define SINCE(major, minor) .since = SQ_VERSION(major, minor, 0)
#define FROM(name) .extension = #name
#define UNIT(name) .unit = SQ_UNIT_##name
#define NAMES(set) .constants = {set, COUNT_OF(set)}
#define SQ_ROW(scope, name, id, type, ...) \
    {#name, id, SQ_SCOPE_##scope, SQ_TYPE_##type, __VA_ARGS__},

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
const SqProperty sq_properties[PROPERTY_COUNT] = {
#include "query/properties.def"
};

const SqProperty *sq_property_at(size_t index) {
    return index < PROPERTY_COUNT ? &sq_properties[index] : NULL;
}

const SqProperty *sq_property_by_id(cl_uint id) {
    for (size_t i = 0; i < PROPERTY_COUNT; i++)
        if (sq_properties[i].id == id) return &sq_properties[i];
    return NULL;
}

static bool adds_khr(const char *longer, const char *shorter) {
    const char *rest = after_prefix(longer, shorter);
    return rest != longer && strcasecmp(rest, "_KHR") == 0;
}

const SqProperty *sq_property_by_name(const char *name) {
    name = after_prefix(name, "CL_");
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        const SqProperty *property = &sq_properties[i];
        const char *known = after_prefix(property->name, "CL_");
        bool promoted = property->since && property->extension;
        if (strcasecmp(known, name) == 0 ||
            (promoted && (adds_khr(known, name) || adds_khr(name, known))))
            return property;
    }
    return NULL;
}

const SqItem *sq_find_item(SqList list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (strcasecmp(list.items[i].name, name) == 0) return &list.items[i];
    return NULL;
}

const char *sq_error_name(cl_int status) {
    static const SqItem errors[] = {
        NAMED(CL_SUCCESS),
        NAMED(CL_DEVICE_NOT_FOUND),
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_DEVICE_TYPE),
        NAMED(CL_INVALID_PLATFORM),
        NAMED(CL_INVALID_DEVICE),
        NAMED(CL_INVALID_OPERATION),
        NAMED(CL_PLATFORM_NOT_FOUND_KHR),
        NAMED(SQ_MALFORMED_ANSWER),
        NAMED(SQ_INVALID_REQUIREMENT),
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if ((cl_int)errors[i].number == status) return errors[i].name;
    return NULL;
}
