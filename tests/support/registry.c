#include "support/registry.h"

#include <string.h>

typedef struct Entry {
    const char *path;
    int line;
    struct CMUnitTest test;
} Entry;

static GList *entries;

static int compare_places(const void *left_entry, const void *right_entry) {
    const Entry *left = left_entry, *right = right_entry;
    int order = strcmp(left->path, right->path);
    return order ? order : left->line - right->line;
}

void registry_add(const char *path, int line, struct CMUnitTest test) {
    const char *file = basename(path);
    test.name = g_strdup_printf("%.*s/%s", (int)strcspn(file, "."), file, test.name);
    Entry entry = {path, line, test};
    entries = g_list_insert_sorted(entries, g_memdup2(&entry, sizeof entry), compare_places);
}

static GArray *take(const char *pattern) {
    GArray *tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (const GList *link = entries; link; link = link->next) {
        struct CMUnitTest *test = &((Entry *)link->data)->test;
        if (!test->test_func || !g_pattern_match_simple(pattern, test->name)) continue;
        g_array_append_val(tests, *test);
        test->test_func = NULL;
    }
    if (tests->len == 0) g_error("no test matches %s", pattern);
    return tests;
}

int registry_run(const char *pattern, CMFixtureFunction set_up, CMFixtureFunction tear_down) {
    g_autoptr(GArray) tests = take(pattern);
    return _cmocka_run_group_tests(pattern, (void *)tests->data, tests->len, set_up, tear_down);
}

void registry_drop(const char *pattern) { g_array_unref(take(pattern)); }
