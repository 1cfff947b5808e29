/* The summary and the full listing. */
#include "cli/info/value.h"
#include "cli/info/views.h"
#include "terminal/text.h"

enum { LABEL_WIDTH = 14, NAME_WIDTH = 50 };

/* Odd pieces between braces are properties. A line is left out if one of them is missing, zero or
 * empty, or if the line above it has the same label and was shown. */
static const struct {
    const char *label, *pattern;
} summary[] = {
    {"Vendor", "{CL_DEVICE_VENDOR}"},
    {"Version", "{CL_DEVICE_VERSION}"},
    {"Driver", "{CL_DRIVER_VERSION}"},
    {"Compute units", "{CL_DEVICE_MAX_COMPUTE_UNITS} at {CL_DEVICE_MAX_CLOCK_FREQUENCY}"},
    {"Compute units", "{CL_DEVICE_MAX_COMPUTE_UNITS}"},
    {"Memory", "{CL_DEVICE_GLOBAL_MEM_SIZE}, up to {CL_DEVICE_MAX_MEM_ALLOC_SIZE} a buffer"},
    {"Work-group", "up to {CL_DEVICE_MAX_WORK_GROUP_SIZE} work-items, {CL_DEVICE_LOCAL_MEM_SIZE} "
                   "of local memory"},
};

/* Each line lists the words whose requirements are met. */
static const struct {
    const char *label;
    struct {
        const char *word, *requirement;
    } choices[12];
} capabilities[] = {
    {"Type",
     {{"CPU", "cpu"},
      {"GPU", "gpu"},
      {"accelerator", "accelerator"},
      {"custom", "custom"},
      {"not available", "!CL_DEVICE_AVAILABLE"}}},
    {"Features",
     {{"half", "CL_DEVICE_HALF_FP_CONFIG"},
      {"double", "CL_DEVICE_DOUBLE_FP_CONFIG"},
      {"images", "CL_DEVICE_IMAGE_SUPPORT"},
      {"SVM", "CL_DEVICE_SVM_CAPABILITIES"},
      {"sub-groups", "CL_DEVICE_MAX_NUM_SUB_GROUPS"},
      {"pipes", "CL_DEVICE_MAX_PIPE_ARGS"},
      {"device enqueue", "CL_DEVICE_MAX_ON_DEVICE_QUEUES"},
      {"command buffers", "cl_khr_command_buffer"},
      {"no compiler", "!CL_DEVICE_COMPILER_AVAILABLE"}}},
};

static void print_line(const char *label, const GString *text) {
    if (text->len) printf("    %-*s %s\n", LABEL_WIDTH, label, text->str);
}

static void append_word(GString *line, const char *word) {
    g_string_append_printf(line, "%s%s", line->len ? ", " : "", word);
}

static bool meets(const Place *place, const char *text) {
    SqRequirement *requirement = NULL;
    bool met = sq_requirement_parse(text, &requirement, NULL) == CL_SUCCESS &&
               !place_unmet(place, requirement);
    sq_requirement_free(requirement);
    return met;
}

static void print_capabilities(const Place *place, size_t row) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; capabilities[row].choices[i].word; i++)
        if (meets(place, capabilities[row].choices[i].requirement))
            append_word(line, capabilities[row].choices[i].word);
    print_line(capabilities[row].label, line);
}

static bool print_pattern(const Place *place, const char *label, const char *pattern) {
    g_auto(GStrv) pieces = g_strsplit_set(pattern, "{}", 0);
    g_autoptr(GString) line = g_string_new(pieces[0]);
    for (size_t i = 1; pieces[i]; i += 2) {
        if (!meets(place, pieces[i])) return false;
        const SqProperty *property = sq_property_by_name(pieces[i]);
        g_autofree char *value = value_format(property, place_value(place, property), STYLE_BRIEF);
        g_string_append_printf(line, "%s%s", value, pieces[i + 1]);
    }
    print_line(label, line);
    return true;
}

/* The highest version in the words or entries of the first of two properties that holds any. */
static void append_language(GString *line, const Place *place, const char *language,
                            const char *list_name, const char *text_name) {
    json_t *list = place_value(place, sq_property_by_name(list_name)), *item;
    cl_uint highest = 0, version;
    size_t i;
    json_array_foreach(list, i, item) {
        const char *text =
            json_string_value(json_is_object(item) ? json_object_get(item, "version") : item);
        if (text && sq_parse_version(text, &version) == CL_SUCCESS) highest = MAX(highest, version);
    }
    if (!list && text_name) sq_parse_version(place_text(place, text_name), &highest);
    g_autofree char *word =
        g_strdup_printf("%s %u.%u", language, CL_VERSION_MAJOR(highest), CL_VERSION_MINOR(highest));
    if (highest) append_word(line, word);
}

static void summarise_device(const Place *place) {
    print_capabilities(place, 0);
    const char *shown = "";
    for (size_t i = 0; i < G_N_ELEMENTS(summary); i++)
        if (!g_str_equal(shown, summary[i].label) &&
            print_pattern(place, summary[i].label, summary[i].pattern))
            shown = summary[i].label;

    g_autoptr(GString) languages = g_string_new(NULL);
    append_language(languages, place, "OpenCL C", "CL_DEVICE_OPENCL_C_ALL_VERSIONS",
                    "CL_DEVICE_OPENCL_C_VERSION");
    if (meets(place, "CL_DEVICE_IL_VERSION ~ SPIR-V"))
        append_language(languages, place, "SPIR-V", "CL_DEVICE_IL_VERSION", NULL);
    print_line("Languages", languages);
    print_capabilities(place, 1);
}

static void print_heading(const char *kind, const Place *place, const char *name_property) {
    g_autofree char *id = text_brief(place_id(place));
    g_autofree char *name = text_brief(place_text(place, name_property));
    printf("%s %s: %s\n", kind, id, name);
}

static void list_entry(json_t *entry, const char *indent) {
    const char *name;
    json_t *value;
    for (int errors = 0; errors <= 1; errors++) {
        json_object_foreach(json_object_get(entry, errors ? "errors" : "properties"), name, value) {
            g_autofree char *label = text_harmless(name);
            g_autofree char *text =
                value_format(errors ? NULL : sq_property_by_name(name), value, STYLE_EXACT);
            if (errors)
                printf("%s%-*s <error: %s>\n", indent, NAME_WIDTH, label, text);
            else if (*text)
                printf("%s%-*s %s\n", indent, NAME_WIDTH, label, text);
            else
                printf("%s%s\n", indent, label);
        }
    }
}

static void show_platform(Place place, bool all) {
    json_t *platform = place.entries[SQ_SCOPE_PLATFORM],
           *devices = json_object_get(platform, "devices");
    print_heading("Platform", &place, "CL_PLATFORM_NAME");
    g_autofree char *driver = value_format(NULL, json_object_get(platform, "driver"), STYLE_EXACT);
    printf("  Library: %s\n", driver);
    if (all) list_entry(platform, "  ");
    if (!json_array_size(devices)) puts("  No devices");

    size_t i;
    json_array_foreach(devices, i, place.entries[SQ_SCOPE_DEVICE]) {
        print_heading(all ? "\n  Device" : "  Device", &place, "CL_DEVICE_NAME");
        if (all)
            list_entry(place.entries[SQ_SCOPE_DEVICE], "    ");
        else
            summarise_device(&place);
    }
}

static void show_report(json_t *report, bool all) {
    json_t *platforms = json_object_get(report, "platforms"),
           *loader = json_object_get(report, "loader");
    if (!json_array_size(platforms)) puts("No OpenCL platforms");
    for (size_t i = 0; i < json_array_size(platforms); i++) {
        if (i) putchar('\n');
        show_platform((Place){{loader, json_array_get(platforms, i)}}, all);
    }
    if (all && json_object_size(json_object_get(loader, "properties"))) {
        puts("\nICD loader");
        list_entry(loader, "  ");
    }
    if (json_array_size(json_object_get(report, "problems"))) putchar('\n');
    show_problems(report, stdout);
}

void show_summary(json_t *report) { show_report(report, false); }

void show_all(json_t *report) { show_report(report, true); }

void show_problems(json_t *report, FILE *out) {
    size_t i;
    json_t *problem;
    json_array_foreach(json_object_get(report, "problems"), i, problem) {
        const char *driver = json_string_value(json_object_get(problem, "driver"));
        g_autofree char *line = g_strdup_printf(
            "Problem with %s%s%s: %s", driver ? driver : "", driver ? ", named by " : "",
            json_string_value(json_object_get(problem, "source")),
            json_string_value(json_object_get(problem, "message")));
        g_autofree char *harmless = text_harmless(line);
        fprintf(out, "%s\n", harmless);
    }
}
