/* Reads a saved report, and checks that it has the shape which the views rely on. */
#include "cli/info/report.h"
#include "terminal/text.h"

#include <errno.h>

enum { LARGEST_REPORT_MIB = 64 }; /* A device takes about 16 KiB. */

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
    /* PowerShell saves redirected output as UTF-16, and Windows editors add a byte-order mark. */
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

/* Whether `key` holds an array of things that all pass the test. */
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
