// The table of properties, and finding names in it.
#include "query/constants.h"
#include "query/internal.h"

#include <ctype.h>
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

enum { LONGEST_NAME = 127 }; // Longer names get no suggestion.

const SqProperty *sq_property_at(size_t index) {
    return index < PROPERTY_COUNT ? &sq_properties[index] : NULL;
}

const SqProperty *sq_property_by_id(cl_uint id) {
    for (size_t i = 0; i < PROPERTY_COUNT; i++)
        if (sq_properties[i].id == id) return &sq_properties[i];
    return NULL;
}

static const char *after_prefix(const char *name, const char *prefix) {
    return strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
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

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Levenshtein's distance, without regard to letter case.
static size_t edit_distance(const char *known, const char *typed) {
    size_t length = strlen(typed), row[LONGEST_NAME + 1];
    if (length > LONGEST_NAME) return SIZE_MAX;
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *known; known++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((unsigned char)*known) != tolower((unsigned char)typed[j - 1]);
            size_t best = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

// How unlike two names are, or SIZE_MAX if they are too unlike for a suggestion. A slip of the
// fingers counts for less than a part left out.
static size_t unlikeness(const char *known, const char *typed) {
    size_t distance = edit_distance(known, typed);
    if (distance <= 1 + strlen(typed) / 6) return distance;
    return strlen(typed) >= 3 && strcasestr(known, typed) ? LONGEST_NAME + distance : SIZE_MAX;
}

const char *sq_suggest(SqList names, const char *name) {
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < names.count; i++) {
        size_t score = unlikeness(names.items[i].name, name);
        if (score >= least) continue;
        least = score;
        best = names.items[i].name;
    }
    return best;
}

static const char *stem(const char *name) {
    return after_prefix(after_prefix(name, "CL_"), "DEVICE_");
}

const SqProperty *sq_suggest_property(const char *name) {
    const SqProperty *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        const char *known = sq_properties[i].name;
        size_t score = smaller(unlikeness(known, name), unlikeness(stem(known), stem(name)));
        if (score >= least) continue;
        least = score;
        best = &sq_properties[i];
    }
    return best;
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
