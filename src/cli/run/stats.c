#include "cli/run/stats.h"

#include "cli/run/spool.h"
#include "terminal/text.h"

#include <inttypes.h>

enum { MAX_ROWS = 25 };

static const char *const headings[ACTIVITY_COUNT] = {
    [ACTIVITY_LAUNCH] = "Kernels",
    [ACTIVITY_TRANSFER] = "Transfers",
    [ACTIVITY_BUILD] = "Program builds",
    [ACTIVITY_CODE] = "Machine code, waited for",
    [ACTIVITY_BACKGROUND_CODE] = "Machine code, in the background",
};

typedef struct Row {
    const char *title;
    uint64_t time, count, bytes;
} Row;

struct Stats {
    GHashTable *rows[ACTIVITY_COUNT]; /* By title. */
    GHashTable *processes;
};

Stats *stats_new(void) {
    Stats *stats = g_new(Stats, 1);
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        stats->rows[activity] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    stats->processes = g_hash_table_new(NULL, NULL);
    return stats;
}

void stats_free(Stats *stats) {
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        g_hash_table_unref(stats->rows[activity]);
    g_hash_table_unref(stats->processes);
    g_free(stats);
}

static void add_to(Row *sum, Row part) {
    sum->time += part.time;
    sum->count += part.count;
    sum->bytes += part.bytes;
}

void stats_add(Stats *stats, const TraceSheet *sheet, const TraceRecord *record) {
    g_autofree char *detail = record_describe(record);
    g_autofree char *title = g_strconcat(record->name, *detail ? ": " : "", detail, NULL);
    Row *row = g_hash_table_lookup(stats->rows[record->activity], title);
    if (!row) {
        row = g_new0(Row, 1);
        row->title = title;
        g_hash_table_insert(stats->rows[record->activity], g_steal_pointer(&title), row);
    }
    add_to(row, (Row){NULL, record->end ? record->end - record->start : 0, 1, record->bytes});
    g_hash_table_add(stats->processes, GUINT_TO_POINTER(sheet->process));
}

static void print_time(FILE *out, double nanoseconds) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; nanoseconds >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++) nanoseconds /= 1000;
    fprintf(out, "%7.2f %-2s", nanoseconds, units[unit]);
}

static void print_row(FILE *out, const Row *row, const char *indent) {
    g_autofree char *title = text_harmless(row->title);
    print_time(out, (double)row->time);
    fprintf(out, " %9" PRIu64 " ", row->count);
    print_time(out, (double)row->time / (double)row->count);
    fprintf(out, "  %s%s", indent, title);
    if (row->bytes && row->time) {
        g_autofree char *size = g_format_size(row->bytes);
        fprintf(out, ": %s at %.1f GB/s", size, (double)row->bytes / (double)row->time);
    }
    fputc('\n', out);
}

static int compare_longest_first(const void *left, const void *right) {
    const Row *first = left, *second = right;
    return first->time == second->time ? strcmp(first->title, second->title)
                                       : (first->time < second->time) * 2 - 1;
}

static void print_section(FILE *out, GHashTable *table, const char *heading) {
    g_autoptr(GList) rows = g_list_sort(g_hash_table_get_values(table), compare_longest_first);
    if (!rows) return;
    Row total = {.title = heading};
    for (GList *each = rows; each; each = each->next) add_to(&total, *(Row *)each->data);
    print_row(out, &total, "");

    /* What did not end has no time to rank it by, but is what a crash or a hang comes down to. */
    Row rest = {.title = "(the rest)"};
    unsigned shown = 0;
    for (GList *each = rows; each; each = each->next) {
        const Row *row = each->data;
        if (shown++ < MAX_ROWS || !row->time)
            print_row(out, row, "  ");
        else
            add_to(&rest, *row);
    }
    if (rest.count) print_row(out, &rest, "  ");
}

void stats_print(const Stats *stats, uint64_t elapsed, FILE *out) {
    unsigned processes = g_hash_table_size(stats->processes);
    if (!processes) {
        fprintf(out, "%s: the program gave Sorrel no work\n", g_get_prgname());
        return;
    }
    fprintf(out, "\n%10s %9s %10s\n", "Time", "Count", "Each");
    print_time(out, (double)elapsed);
    fprintf(out, "%23sThe whole run, in which %u process%s used Sorrel\n", "", processes,
            processes == 1 ? "" : "es");
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        print_section(out, stats->rows[activity], headings[activity]);
}
