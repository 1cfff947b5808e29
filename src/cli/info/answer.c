/* Single values and requirements, and the reasons why a device has not got what is wanted. */
#include "cli/info/value.h"
#include "cli/info/views.h"
#include "terminal/text.h"

static char *why_missing(const Place *place, const SqProperty *property) {
    const char *error = place_error(place, property);
    if (error) return g_strdup_printf("the query of %s fails with %s", property->name, error);
    if (sq_form(property) == SQ_FORM_HANDLE)
        return g_strdup_printf("%s is a handle, which means nothing outside a program",
                               property->name);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "it has no %s, which comes with ", property->name);
    if (property->since)
        g_string_append_printf(text, "OpenCL %u.%u%s", CL_VERSION_MAJOR(property->since),
                               CL_VERSION_MINOR(property->since),
                               property->extension ? " or " : "");
    if (property->extension) g_string_append(text, property->extension);
    return g_string_free(text, false);
}

bool show_value(json_t *report, const SqProperty *property) {
    g_autoptr(GArray) devices = report_devices(report);
    Place place = {{json_object_get(report, "loader"),
                    json_array_get(json_object_get(report, "platforms"), 0)}};
    if (devices->len) place = g_array_index(devices, Place, 0);
    json_t *value = place_value(&place, property);
    if (value) {
        g_autofree char *text = value_format(property, value, STYLE_BARE);
        puts(text);
        return true;
    }
    if (!devices->len) return text_complain("there is no OpenCL device");
    g_autofree char *title = place_title(&place), *reason = why_missing(&place, property);
    return text_complain("%s: %s", title, reason);
}

static char *why_unmet(const Place *place, const SqCondition *condition) {
    const SqProperty *property = condition->property;
    json_t *json = place_value(place, property);
    if (!json) return why_missing(place, property);

    SqValue value;
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(SqItem));
    if (condition->member && !property->constants.count &&
        value_from_json(property, json, &value, items)) {
        const char *like = sq_suggest(value.list, condition->member);
        if (!like) return g_strdup("it is not listed");
        if (g_ascii_strcasecmp(like, condition->member) != 0)
            return g_strdup_printf("it is not listed; the nearest that is listed is %s", like);
        size_t index = 0;
        while (value.list.items[index].name != like) index++;
        g_autofree char *entry = value_format(property, json_array_get(json, index), STYLE_BRIEF);
        return g_strdup_printf("it lists %s", entry);
    }
    g_autofree char *text = value_format(property, json, STYLE_EXACT), *brief = text_brief(text);
    return g_strdup_printf("%s is %s", property->name, *brief ? brief : "empty");
}

void show_unmet(const Place *place, const SqCondition *condition) {
    g_autofree char *title = place_title(place), *reason = why_unmet(place, condition);
    text_complain("%s does not meet \"%s\": %s", title, condition->text, reason);
}
