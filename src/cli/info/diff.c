/* Compares devices, property by property, in the manner of a unified diff. */
#include "cli/info/value.h"
#include "cli/info/views.h"
#include "terminal/text.h"

static json_t *section(const Place *place, SqScope scope, const char *name) {
    return json_object_get(place->entries[scope], name);
}

/* Lists of names are sets: their order is no difference, and only the odd ones out are printed. */
static bool is_set(json_t *value) {
    return json_is_array(value) && !json_is_number(json_array_get(value, 0));
}

static void append_missing(GString *out, char sign, json_t *set, json_t *other) {
    g_autoptr(GHashTable) others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t i;
    json_t *item;
    json_array_foreach(other, i, item)
        g_hash_table_add(others, value_format(NULL, item, STYLE_EXACT));
    json_array_foreach(set, i, item) {
        g_autofree char *text = value_format(NULL, item, STYLE_EXACT);
        if (!g_hash_table_contains(others, text))
            g_string_append_printf(out, "%c   %s\n", sign, text);
    }
}

static void append_side(GString *out, char sign, const char *name, json_t *value, json_t *error) {
    json_t *shown = value ? value : error;
    g_autofree char *text =
        shown ? value_format(sq_property_by_name(name), shown, STYLE_EXACT) : NULL;
    if (value)
        g_string_append_printf(out, "%c   %s\n", sign, *text ? text : "<empty>");
    else if (error)
        g_string_append_printf(out, "%c   <error: %s>\n", sign, text);
    else
        g_string_append_printf(out, "%c   <absent>\n", sign);
}

static void compare_property(GString *out, const Place *sides[2], SqScope scope, const char *name) {
    json_t *values[2], *errors[2];
    for (int i = 0; i < 2; i++) {
        values[i] = json_object_get(section(sides[i], scope, "properties"), name);
        errors[i] = json_object_get(section(sides[i], scope, "errors"), name);
    }
    if (json_equal(values[0], values[1]) || json_equal(errors[0], errors[1])) return;

    g_autoptr(GString) lines = g_string_new(NULL);
    if (is_set(values[0]) && is_set(values[1])) {
        append_missing(lines, '-', values[0], values[1]);
        append_missing(lines, '+', values[1], values[0]);
    } else {
        append_side(lines, '-', name, values[0], errors[0]);
        append_side(lines, '+', name, values[1], errors[1]);
    }
    g_autofree char *label = text_harmless(name);
    if (lines->len) g_string_append_printf(out, "  %s\n%s", label, lines->str);
}

static bool compare_devices(const Place *left, const Place *right) {
    const Place *sides[] = {left, right};
    g_autoptr(GString) out = g_string_new(NULL);
    for (SqScope scope = SQ_SCOPE_PLATFORM; scope <= SQ_SCOPE_DEVICE; scope++) {
        g_autoptr(json_t) names = json_object();
        for (int i = 0; i < 2; i++) {
            json_object_update(names, section(sides[i], scope, "properties"));
            json_object_update(names, section(sides[i], scope, "errors"));
        }
        const char *name;
        json_t *unused;
        json_object_foreach(names, name, unused) compare_property(out, sides, scope, name);
    }
    g_autofree char *left_title = place_title(left), *right_title = place_title(right);
    if (out->len) printf("--- %s\n+++ %s\n%s", left_title, right_title, out->str);
    return out->len;
}

/* Devices are paired by these names, then by fewer of them, and at last by their order alone. */
static const char *const identity[] = {"CL_PLATFORM_NAME", "CL_DEVICE_NAME"};

static char *identity_of(const Place *place, size_t names) {
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < names; i++)
        g_string_append_printf(key, "%s\n", place_text(place, identity[i]));
    return g_string_free(key, false);
}

static void pair_up(GArray *left, GArray *right, size_t names, Place **partners, bool *taken) {
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (size_t i = 0; i < right->len; i++) {
        if (taken[i]) continue;
        Place *place = &g_array_index(right, Place, i);
        g_autofree char *key = identity_of(place, names);
        if (!g_hash_table_contains(waiting, key))
            g_hash_table_insert(waiting, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, key), place);
    }
    for (size_t i = 0; i < left->len; i++) {
        g_autofree char *key = identity_of(&g_array_index(left, Place, i), names);
        GQueue *alike = g_hash_table_lookup(waiting, key);
        if (!partners[i] && alike && (partners[i] = g_queue_pop_head(alike)))
            taken[partners[i] - (Place *)right->data] = true;
    }
}

static bool show_unpaired(const char *sign, const Place *place) {
    g_autofree char *title = place_title(place);
    printf("%s %s has no counterpart\n", sign, title);
    return true;
}

bool show_differences(GArray *left, GArray *right, bool whole) {
    g_autofree Place **partners = g_new0(Place *, left->len);
    g_autofree bool *taken = g_new0(bool, right->len);
    for (size_t names = G_N_ELEMENTS(identity) + 1; names--;)
        pair_up(left, right, names, partners, taken);

    bool differ = false;
    for (size_t i = 0; i < left->len; i++) {
        const Place *place = &g_array_index(left, Place, i);
        if (partners[i])
            differ |= compare_devices(place, partners[i]);
        else if (whole)
            differ = show_unpaired("---", place);
    }
    for (size_t i = 0; whole && i < right->len; i++)
        if (!taken[i]) differ = show_unpaired("+++", &g_array_index(right, Place, i));
    return differ;
}
