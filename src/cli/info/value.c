#include "cli/info/value.h"

#include "terminal/text.h"

#include <inttypes.h>
#include <string.h>

/* Jansson's integers are signed, and so are those of most other readers. */
static json_t *number_to_json(cl_ulong number) {
    return number <= INT64_MAX ? json_integer((json_int_t)number)
                               : json_sprintf("%" PRIu64, number);
}

static bool number_from_json(json_t *json, cl_ulong *number) {
    if (json_is_string(json))
        return g_ascii_string_to_unsigned(json_string_value(json), 10, 0, UINT64_MAX, number, NULL);
    *number = json_integer_value(json);
    return json_is_integer(json) && json_integer_value(json) >= 0;
}

static json_t *version_to_json(cl_uint version) {
    return json_string(sq_version_text(version, (char[SQ_VERSION_TEXT_SIZE]){0}));
}

static bool version_from_json(json_t *json, cl_ulong *number) {
    cl_uint version;
    if (!json_is_string(json) || sq_parse_version(json_string_value(json), &version) != CL_SUCCESS)
        return false;
    *number = version;
    return true;
}

static json_t *item_to_json(SqForm form, SqItem item) {
    switch (form) {
    case SQ_FORM_BOOL: return json_boolean(item.number);
    case SQ_FORM_HANDLE:
    case SQ_FORM_NUMBER:
    case SQ_FORM_NUMBERS: return number_to_json(item.number);
    case SQ_FORM_VERSION: return version_to_json(item.number);
    case SQ_FORM_NAME_VERSIONS:
        return json_pack("{s:o, s:o}", "name", text_json(item.name), "version",
                         version_to_json(item.number));
    default: return text_json(item.name);
    }
}

static bool item_from_json(SqForm form, json_t *json, SqItem *item) {
    switch (form) {
    case SQ_FORM_BOOL: item->number = json_is_true(json); return json_is_boolean(json);
    case SQ_FORM_HANDLE:
    case SQ_FORM_NUMBER:
    case SQ_FORM_NUMBERS: return number_from_json(json, &item->number);
    case SQ_FORM_VERSION: return version_from_json(json, &item->number);
    case SQ_FORM_NAME_VERSIONS:
        item->name = json_string_value(json_object_get(json, "name"));
        return item->name && version_from_json(json_object_get(json, "version"), &item->number);
    default: return (item->name = json_string_value(json));
    }
}

static bool is_list(SqForm form) {
    return form == SQ_FORM_FLAGS || form == SQ_FORM_NAMES || form == SQ_FORM_NAME_VERSIONS ||
           form == SQ_FORM_NUMBERS;
}

json_t *value_to_json(const SqProperty *property, const SqValue *value) {
    SqForm form = sq_form(property);
    if (!is_list(form)) return item_to_json(form, (SqItem){value->text, value->number});
    json_t *array = json_array();
    for (size_t i = 0; i < value->list.count; i++)
        json_array_append_new(array, item_to_json(form, value->list.items[i]));
    return array;
}

bool value_from_json(const SqProperty *property, json_t *json, SqValue *value, GArray *items) {
    SqForm form = sq_form(property);
    SqItem item = {0};
    if (!is_list(form)) {
        bool valid = item_from_json(form, json, &item);
        *value = (SqValue){.text = item.name, .number = item.number};
        return valid;
    }
    g_array_set_size(items, 0);
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!item_from_json(form, json_array_get(json, i), &item)) return false;
        g_array_append_val(items, item);
    }
    *value = (SqValue){.list = {(const SqItem *)items->data, items->len}};
    return json_is_array(json);
}

static void append_size(GString *text, cl_ulong bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1024; unit++) size /= 1024;
    g_string_append_printf(text, "%.4g %s", size, units[unit]);
}

static void append_number(GString *text, cl_ulong number, SqUnit unit, ValueStyle style) {
    static const char *const suffixes[SQ_UNIT_VERSION + 1] = {
        [SQ_UNIT_BYTES] = " bytes", [SQ_UNIT_BITS] = " bits", [SQ_UNIT_PIXELS] = " pixels",
        [SQ_UNIT_MHZ] = " MHz",     [SQ_UNIT_NS] = " ns",
    };
    if (style == STYLE_BARE) unit = SQ_UNIT_NONE;
    if (unit == SQ_UNIT_HEX) {
        g_string_append_printf(text, "0x%" PRIx64, number);
    } else if (unit != SQ_UNIT_BYTES || number < 1024) {
        g_string_append_printf(text, "%" PRIu64 "%s", number, suffixes[unit] ? suffixes[unit] : "");
    } else if (style == STYLE_BRIEF) {
        append_size(text, number);
    } else {
        g_string_append_printf(text, "%" PRIu64 " (", number);
        append_size(text, number);
        g_string_append_c(text, ')');
    }
}

static void append_item(GString *text, const SqProperty *property, json_t *json, ValueStyle style) {
    const char *name, *version;
    cl_ulong number;
    bool numeric =
        property && (sq_form(property) == SQ_FORM_NUMBER || sq_form(property) == SQ_FORM_NUMBERS);
    if (numeric && number_from_json(json, &number)) {
        append_number(text, number, property->unit, style);
    } else if (json_is_string(json)) {
        g_string_append(text, json_string_value(json));
    } else if (json_unpack(json, "{s:s, s:s}", "name", &name, "version", &version) == 0) {
        g_string_append_printf(text, "%s:%s", name, version);
    } else {
        g_autofree char *dumped = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
        g_string_append(text, dumped);
    }
}

char *value_format(const SqProperty *property, json_t *json, ValueStyle style) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!json_is_array(json)) append_item(text, property, json, style);
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (i) g_string_append_c(text, ' ');
        append_item(text, property, json_array_get(json, i), style);
    }
    return style == STYLE_BRIEF ? text_brief(text->str) : text_harmless(text->str);
}
