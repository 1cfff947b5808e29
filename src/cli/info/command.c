/* `sorrel info`: reads the options, gets a report, narrows it to the wanted devices and
 * shows it. */
#include "cli/commands.h"
#include "cli/info/views.h"

#include <string.h>

enum { DEFAULT_SECONDS = 10 };

typedef struct Options {
    gboolean all, json, diff;
    char **properties, **requirements, **operands;
    char *device, *file;
    Inquiry inquiry;
    SqRequirement *requirement;
} Options;

static void options_clear(Options *options) {
    g_strfreev(options->properties);
    g_strfreev(options->requirements);
    g_free(options->device);
    g_free(options->file);
    sq_requirement_free(options->requirement);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_options(Options *options, char **words) {
    const GOptionEntry entries[] = {
        {"all", 'a', 0, G_OPTION_ARG_NONE, &options->all, "Show every property", NULL},
        {"json", 'j', 0, G_OPTION_ARG_NONE, &options->json, "Write a report as JSON", NULL},
        {"get", 'g', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->properties,
         "Print one property of the first device", "NAME"},
        {"require", 'r', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->requirements,
         "Keep only the devices that meet the conditions", "CONDITIONS"},
        {"device", 'd', 0, G_OPTION_ARG_FILENAME, &options->device,
         "Keep only device 0:1, platform 0, or those with a word in their name", "DEVICE"},
        {"diff", 0, 0, G_OPTION_ARG_NONE, &options->diff,
         "Compare A with B, each a device or a saved report; B is this machine if left out", NULL},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &options->file,
         "Read a saved report instead of asking the drivers", "FILE"},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &options->inquiry.seconds,
         "How long a driver may take over one question (10)", "SECONDS"},
        {0},
    };
    const Usage usage = {
        "[--diff A [B]]", "Show, test and compare the OpenCL devices of every vendor.",
        "Examples:\n"
        "  sorrel info --get CL_DEVICE_NAME\n"
        "  sorrel info --require 'cl_khr_fp64, CL_DEVICE_GLOBAL_MEM_SIZE>=4G'\n"
        "  sorrel info --diff 0:0 1:0\n\n"
        "The exit status is 0 for yes, 1 for no (no device, no value, a difference) and 2 "
        "for trouble.",
        entries, OPERANDS_ANYWHERE};
    return (options->operands = usage_parse(&usage, words));
}

static bool check_properties(Options *options) {
    for (char **name = options->properties; name && *name; name++) {
        const SqProperty *property = sq_property_by_name(g_strstrip(*name));
        const SqProperty *like = property ? NULL : sq_suggest_property(*name);
        if (like)
            return text_complain("\"%s\" is not a property; did you mean %s?", *name, like->name);
        if (!property) return text_complain("\"%s\" is not a property; --all lists them", *name);
        options->inquiry.with_kernels |=
            property->id == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
    }
    return true;
}

static bool check_requirements(Options *options) {
    if (!options->requirements) return true;
    g_autofree char *text = g_strjoinv("\n", options->requirements), *complaint = NULL;
    options->inquiry.with_kernels |= strcasestr(text, "KERNEL_PREFERRED") != NULL;
    return sq_requirement_parse(text, &options->requirement, &complaint) == CL_SUCCESS ||
           text_complain("%s", complaint ? complaint : "out of memory");
}

static bool check_options(Options *options) {
    size_t operands = g_strv_length(options->operands);
    if (options->all + options->diff + options->json + !!options->properties >
        1 + (options->all && options->json))
        return text_complain("give only one of --all, --json, --get and --diff");
    if (options->diff && (operands < 1 || operands > 2))
        return text_complain("--diff takes one or two devices or saved reports");
    if (!options->diff && operands)
        return text_complain(
            "unexpected \"%s\"; a value with spaces needs quotes, and a device or a "
            "report needs --device or --from",
            options->operands[0]);
    if (!(options->inquiry.seconds > 0)) return text_complain("--timeout must be more than 0");
    options->inquiry.with_kernels = options->all || options->json || options->diff;
    return check_properties(options) && check_requirements(options);
}

static json_t *get_report(const Options *options) {
    return options->file ? report_load(options->file) : report_collect(options->inquiry);
}

static bool has_devices(json_t *report) {
    g_autoptr(GArray) devices = report_devices(report);
    return devices->len;
}

static bool is_selected(const Place *place, const void *selector) {
    return place_is_selected(place, selector);
}

static bool is_fit(const Place *place, const void *requirement) {
    return !place_unmet(place, requirement);
}

static bool select_devices(json_t *report, const char *selector) {
    if (selector) report_filter(report, is_selected, selector);
    return !selector || has_devices(report) ||
           text_complain("no device matches \"%s\"; `sorrel info` lists them", selector);
}

/* If no device is fit, says what each one lacks. */
static bool require(json_t *report, const SqRequirement *requirement) {
    if (!requirement) return true;
    g_autoptr(GArray) devices = report_devices(report);
    const Place *places = (const Place *)devices->data;
    for (size_t i = 0; i < devices->len; i++) {
        if (!is_fit(&places[i], requirement)) continue;
        report_filter(report, is_fit, requirement);
        return true;
    }
    for (size_t i = 0; i < devices->len; i++)
        show_unmet(&places[i], place_unmet(&places[i], requirement));
    return devices->len ? false : text_complain("there is no OpenCL device");
}

static bool narrow(json_t *report, const Options *options) {
    return select_devices(report, options->device) && require(report, options->requirement);
}

static void list_devices(json_t *report) {
    g_autoptr(GArray) devices = report_devices(report);
    for (size_t i = 0; i < devices->len; i++) {
        g_autofree char *title = place_title(&g_array_index(devices, Place, i));
        puts(title);
    }
}

static int show(const Options *options) {
    g_autoptr(json_t) report = get_report(options);
    if (!report) return STATUS_TROUBLE;
    bool found = narrow(report, options);
    if (!found || options->json || options->properties || (options->requirement && !options->all))
        show_problems(report, stderr);
    if (!found) return STATUS_NO;

    if (options->properties) {
        for (char **name = options->properties; found && *name; name++)
            found = show_value(report, sq_property_by_name(*name));
        return found ? STATUS_YES : STATUS_NO;
    }
    if (options->json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
        putchar('\n');
    } else if (options->all) {
        show_all(report);
    } else if (options->requirement) {
        list_devices(report);
    } else {
        show_summary(report);
    }
    return has_devices(report) ? STATUS_YES : STATUS_NO;
}

static bool names_file(const char *operand) {
    return g_str_equal(operand, "-") || g_str_has_suffix(operand, ".json") ||
           (g_file_test(operand, G_FILE_TEST_EXISTS) && !g_file_test(operand, G_FILE_TEST_IS_DIR));
}

/* A saved report, or the part of `*machine` that `operand` selects: all of it, if that is NULL. */
static json_t *get_side(const Options *options, const char *operand, json_t **machine) {
    bool saved = operand && names_file(operand);
    if (!saved && !*machine) {
        *machine = get_report(options);
        show_problems(*machine, stderr);
    }
    g_autoptr(json_t) side = saved ? report_load(operand) : json_deep_copy(*machine);
    if (saved) show_problems(side, stderr);
    return side && select_devices(side, saved ? NULL : operand) && narrow(side, options)
               ? g_steal_pointer(&side)
               : NULL;
}

static int compare(const Options *options) {
    char *const *operands = options->operands;
    if (!operands[1] && !names_file(operands[0])) {
        text_complain("\"%s\" is not a file, so --diff needs a second device", operands[0]);
        return STATUS_TROUBLE;
    }
    g_autoptr(json_t) machine = NULL;
    g_autoptr(json_t) left = get_side(options, operands[0], &machine);
    g_autoptr(json_t) right = left ? get_side(options, operands[1], &machine) : NULL;
    if (!right) return STATUS_TROUBLE;

    g_autoptr(GArray) left_devices = report_devices(left), right_devices = report_devices(right);
    bool whole = (names_file(operands[0]) && (!operands[1] || names_file(operands[1]))) ||
                 !left_devices->len || !right_devices->len;
    return show_differences(left_devices, right_devices, whole) ? STATUS_NO : STATUS_YES;
}

int command_info(char **words) {
    g_auto(Options) options = {.inquiry.seconds = DEFAULT_SECONDS};
    if (!read_options(&options, words) || !check_options(&options)) return STATUS_TROUBLE;
    return options.diff ? compare(&options) : show(&options);
}
