/* Finds things in a report. */
#include "cli/info/report.h"

#include "cli/info/value.h"
#include "terminal/text.h"

#include <string.h>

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
