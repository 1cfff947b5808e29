#include "case_file.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static void parse_sizes(const char *text, size_t sizes[3]) {
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "x", 3);
    for (int axis = 0; parts[axis]; axis++) sizes[axis] = g_ascii_strtoull(parts[axis], NULL, 10);
}

static Launch *parse_launch(const char *text) {
    Launch *launch = g_new0(Launch, 1);
    launch->text = g_strdup(text);
    launch->values = g_uri_parse_params(text, -1, " ", G_URI_PARAMS_NONE, NULL);
    if (!launch->values || !g_hash_table_contains(launch->values, "global"))
        g_error("This is not a launch: %s", text);
    parse_sizes(g_hash_table_lookup(launch->values, "global"), launch->range.global);
    parse_sizes(g_hash_table_lookup(launch->values, "local"), launch->range.local);
    parse_sizes(g_hash_table_lookup(launch->values, "offset"), launch->range.offset);
    return launch;
}

static void free_launch(void *data) {
    Launch *launch = data;
    g_free(launch->text);
    g_hash_table_unref(launch->values);
    g_free(launch);
}

static void clear_parameter(void *data) {
    Parameter *parameter = data;
    g_free(parameter->type);
    g_free(parameter->name);
}

static GArray *parse_parameters(const char *text) {
    GArray *parameters = g_array_new(false, false, sizeof(Parameter));
    g_array_set_clear_func(parameters, clear_parameter);
    g_auto(GStrv) declarations = g_strsplit(text, ",", MAX_PARAMETERS);
    for (char **declaration = declarations; *declaration; declaration++) {
        g_auto(GStrv) parts = g_regex_split_simple("(\\w+)$", *declaration, 0, 0);
        Parameter parameter = {g_strdup(parts[0]), g_strdup(parts[1])};
        g_array_append_val(parameters, parameter);
    }
    return parameters;
}

static void add_case(CaseFile *file, const GMatchInfo *match, GPtrArray *launches) {
    g_autofree char *parameters = g_match_info_fetch_named(match, "parameters");
    Case *test = g_new(Case, 1);
    *test = (Case){file, g_match_info_fetch_named(match, "name"), parse_parameters(parameters),
                   g_ptr_array_ref(launches)};
    if (!launches->len) g_error("No launch comes before %s", test->name);
    g_ptr_array_add(file->cases, test);
}

static void free_case(void *data) {
    Case *test = data;
    g_free(test->name);
    g_array_unref(test->parameters);
    g_ptr_array_unref(test->launches);
    g_free(test);
}

static void find_cases(CaseFile *file) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^//! (?<launch>.*)|^kernel void (?<name>\\w+)\\((?<parameters>[^)]*)\\)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) launches = g_ptr_array_new_with_free_func(free_launch);
    bool after_kernel = false;
    for (g_regex_match(pattern, file->source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *launch = g_match_info_fetch_named(match, "launch");
        if (*launch && after_kernel) {
            g_ptr_array_unref(launches);
            launches = g_ptr_array_new_with_free_func(free_launch);
        }
        after_kernel = !*launch;
        if (*launch)
            g_ptr_array_add(launches, parse_launch(launch));
        else
            add_case(file, match, launches);
    }
}

CaseFile *case_file_read(const char *path) {
    CaseFile *file = g_new0(CaseFile, 1);
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &file->source, NULL, &error);
    g_assert_no_error(error);
    file->name = g_path_get_basename(path);
    file->name[strcspn(file->name, ".")] = '\0';
    file->cases = g_ptr_array_new_with_free_func(free_case);
    find_cases(file);
    if (!file->cases->len) g_error("%s has no kernel", path);
    return file;
}

void case_file_free(CaseFile *file) {
    if (file->program) clReleaseProgram(file->program);
    if (file->reference) dlclose(file->reference);
    g_ptr_array_unref(file->cases);
    g_free(file->source);
    g_free(file->name);
    g_free(file);
}
