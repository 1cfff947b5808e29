// Reading a saved report, and finding things in any report.
#include "cli/info/report.h"
#include "cli/info/value.h"
#include "cli/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_REPORT_MIB = 64 }; // A device takes about 16 KiB.

static bool read_all(const char *path, GString *bytes) {
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rb");
    if (!file) return text_complain("cannot open %s: %s", path, g_strerror(errno));
    char block[BUFSIZ];
    size_t size, limit = (size_t)LARGEST_REPORT_MIB << 20;
    while (bytes->len <= limit && (size = fread(block, 1, sizeof block, file)))
        g_string_append_len(bytes, block, (gssize)size);
    int error = ferror(file) ? errno : 0;
    if (file != stdin) fclose(file);
    if (error) return text_complain("cannot read %s: %s", path, g_strerror(error));
    return bytes->len <= limit ||
           text_complain("%s is over %d MiB, too large for a report", path, LARGEST_REPORT_MIB);
}

static json_t *parse(const char *path, const GString *bytes) {
    // PowerShell saves redirected output as UTF-16, and Windows editors add a byte-order mark.
    bool wide =
        g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF");
    g_autofree char *text = g_convert(bytes->str, (gssize)bytes->len, "UTF-8",
                                      wide ? "UTF-16" : "UTF-8", NULL, NULL, NULL);
    if (!text) {
        text_complain("%s is neither UTF-8 nor UTF-16 text", path);
        return NULL;
    }
    const char *start = g_str_has_prefix(text, "\xEF\xBB\xBF") ? g_utf8_next_char(text) : text;
    json_error_t error;
    json_t *report = json_loads(start, JSON_REJECT_DUPLICATES, &error);
    if (!report)
        text_complain("%s:%d:%d: not JSON: %s", path, error.line, error.column, error.text);
    return report;
}

static bool is_entry(json_t *entry, json_error_t *error) {
    return json_unpack_ex(entry, error, 0, "{s:{}, s?{}}", "properties", "errors") == 0;
}

// Whether `key` holds an array of things that all pass the test.
static bool all_of(json_t *owner, const char *key, bool (*test)(json_t *, json_error_t *),
                   json_error_t *error) {
    if (json_unpack_ex(owner, error, 0, "{s:[]}", key) != 0) return false;
    size_t i;
    json_t *element;
    json_array_foreach(json_object_get(owner, key), i, element)
        if (!test(element, error)) return false;
    return true;
}

static bool is_device(json_t *device, json_error_t *error) {
    return json_unpack_ex(device, error, JSON_VALIDATE_ONLY, "{s:s}", "id") == 0 &&
           is_entry(device, error);
}

static bool is_platform(json_t *platform, json_error_t *error) {
    return json_unpack_ex(platform, error, JSON_VALIDATE_ONLY, "{s:s}", "driver") == 0 &&
           is_device(platform, error) && all_of(platform, "devices", is_device, error);
}

static bool is_problem(json_t *problem, json_error_t *error) {
    return json_unpack_ex(problem, error, JSON_VALIDATE_ONLY, "{s:s, s:s}", "source", "message") ==
           0;
}

static bool check(const char *path, json_t *report) {
    json_int_t format = json_integer_value(json_object_get(report, "format"));
    if (format > REPORT_FORMAT)
        return text_complain("%s has format %lld, and this release reads formats up to %d", path,
                             format, REPORT_FORMAT);
    json_error_t error = {.text = "it has no integer \"format\""};
    return (format > 0 && all_of(report, "platforms", is_platform, &error) &&
            all_of(report, "problems", is_problem, &error)) ||
           text_complain("%s is not a report of `sorrel info --json`: %s", path, error.text);
}

json_t *report_load(const char *path) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(json_t) report = read_all(path, bytes) ? parse(path, bytes) : NULL;
    return report && check(path, report) ? g_steal_pointer(&report) : NULL;
}

GArray *report_devices(json_t *report) {
    GArray *places = g_array_new(false, false, sizeof(Place));
    size_t i, j;
    json_t *platform, *device;
    json_array_foreach(json_object_get(report, "platforms"), i, platform) {
        json_array_foreach(json_object_get(platform, "devices"), j, device) {
            Place place = {{json_object_get(report, "loader"), platform, device}};
            g_array_append_val(places, place);
        }
    }
    return places;
}

void report_filter(json_t *report, bool (*keep)(const Place *, const void *), const void *data) {
    json_t *platforms = json_array(), *platform, *device;
    size_t i, j;
    json_array_foreach(json_object_get(report, "platforms"), i, platform) {
        json_t *devices = json_array();
        json_array_foreach(json_object_get(platform, "devices"), j, device) {
            if (keep(&(Place){{json_object_get(report, "loader"), platform, device}}, data))
                json_array_append(devices, device);
        }
        if (json_array_size(devices)) json_array_append(platforms, platform);
        json_object_set_new(platform, "devices", devices);
    }
    json_object_set_new(report, "platforms", platforms);
}

static json_t *find(const Place *place, const char *section, const SqProperty *property) {
    return json_object_get(json_object_get(place->entries[property->scope], section),
                           property->name);
}

json_t *place_value(const Place *place, const SqProperty *property) {
    return find(place, "properties", property);
}

const char *place_error(const Place *place, const SqProperty *property) {
    return json_string_value(find(place, "errors", property));
}

const char *place_text(const Place *place, const char *property_name) {
    const char *text = json_string_value(place_value(place, sq_property_by_name(property_name)));
    return text ? text : "?";
}

static const char *id_of(json_t *entry) { return json_string_value(json_object_get(entry, "id")); }

const char *place_id(const Place *place) {
    json_t *device = place->entries[SQ_SCOPE_DEVICE];
    return id_of(device ? device : place->entries[SQ_SCOPE_PLATFORM]);
}

char *place_title(const Place *place) {
    g_autofree char *id = text_brief(place_id(place));
    g_autofree char *device = text_brief(place_text(place, "CL_DEVICE_NAME"));
    g_autofree char *platform = text_brief(place_text(place, "CL_PLATFORM_NAME"));
    return g_strdup_printf("%s %s (%s)", id, device, platform);
}

bool place_is_selected(const Place *place, const char *selector) {
    if (g_regex_match_simple("^\\d{1,2}$|^\\d+:\\d+$", selector, G_REGEX_RAW, 0))
        return g_str_equal(selector, place_id(place)) ||
               g_str_equal(selector, id_of(place->entries[SQ_SCOPE_PLATFORM]));
    json_t *driver = json_object_get(place->entries[SQ_SCOPE_PLATFORM], "driver");
    g_autofree char *library = g_path_get_basename(json_string_value(driver));
    return strcasestr(place_text(place, "CL_DEVICE_NAME"), selector) ||
           strcasestr(place_text(place, "CL_PLATFORM_NAME"), selector) ||
           strcasestr(library, selector);
}

typedef struct Lookup {
    const Place *place;
    SqValue value;
    GArray *items;
} Lookup;

static cl_int look_up(void *context, const SqProperty *property, const SqValue **value) {
    Lookup *lookup = context;
    *value = &lookup->value;
    return value_from_json(property, place_value(lookup->place, property), &lookup->value,
                           lookup->items)
               ? CL_SUCCESS
               : CL_INVALID_VALUE;
}

const SqCondition *place_unmet(const Place *place, const SqRequirement *requirement) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(SqItem));
    return sq_unmet_with(requirement, look_up, &(Lookup){.place = place, .items = items});
}
