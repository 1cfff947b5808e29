/* `sorrel run`: points the ICD loader at the library beside this program, and runs another. */
#include "cli/commands.h"
#include "cli/run/loader.h"
#include "cli/run/program.h"
#include "cli/run/spool.h"
#include "cli/run/stats.h"
#include "cli/run/timeline.h"

#include <stdlib.h>

typedef struct Options {
    gboolean check, stats;
    char *trace;
    char **words; /* The program and its arguments. */
} Options;

typedef struct Results {
    Stats *stats;
    Timeline *timeline;
} Results;

static bool read_options(Options *options, char **words) {
    const GOptionEntry entries[] = {
        {"check", 0, 0, G_OPTION_ARG_NONE, &options->check,
         "Report kernels' accesses out of bounds, with their source lines", NULL},
        {"stats", 0, 0, G_OPTION_ARG_NONE, &options->stats,
         "At the end, print where the time went on standard error", NULL},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &options->trace,
         "Write builds, transfers and kernels as a timeline for Perfetto", "FILE"},
        {0},
    };
    const Usage usage = {
        "[--] PROGRAM [ARGUMENT...]", "Run a program with Sorrel as its one OpenCL platform.",
        "Examples:\n"
        "  sorrel run clinfo\n"
        "  sorrel run --stats --trace trace.json -- python3 simulate.py\n\n"
        "The exit status is the program's, or 125 for trouble in sorrel run, 126 if the "
        "program cannot be run and 127 if it is not found.",
        entries, OPERANDS_LAST};
    if (!(options->words = usage_parse(&usage, words))) return false;
    if (options->trace && (*options->trace == '-' || !*options->trace))
        return text_complain("--trace takes the name of a file, not \"%s\"", options->trace);
    return *options->words || text_complain("name a program to run; see --help");
}

static void add_record(void *context, const TraceSheet *sheet, const TraceRecord *record) {
    const Results *results = context;
    if (results->stats) stats_add(results->stats, sheet, record);
    if (results->timeline) timeline_add(results->timeline, sheet, record);
}

/* GLib reads the same clock as the library. */
static uint64_t now(void) { return g_get_monotonic_time() * 1000; }

static int observe(const Options *options) {
    Results results = {0};
    Spool spool;
    uint64_t start = now();
    if (!spool_open(&spool, add_record, &results)) return RUN_TROUBLE;
    if (options->trace && !(results.timeline = timeline_open(options->trace, start))) {
        spool_close(&spool);
        return RUN_TROUBLE;
    }
    if (options->stats) results.stats = stats_new();
    setenv(TRACE_VARIABLE, spool.path, true);
    int status = program_supervise(options->words, spool_drain, &spool);
    uint64_t elapsed = now() - start;

    bool is_whole = spool_close(&spool);
    if (results.timeline) is_whole &= timeline_close(results.timeline);
    if (results.stats) {
        stats_print(results.stats, elapsed, stderr);
        stats_free(results.stats);
    }
    return status == 0 && !is_whole ? RUN_TROUBLE : program_imitate_end(status);
}

int command_run(char **words) {
    Options options = {0};
    bool is_ready = read_options(&options, words) && loader_choose_sorrel();
    g_autofree char *trace = options.trace;
    if (!is_ready) return RUN_TROUBLE;
    if (options.check) setenv("SORREL_CHECK", "1", true);
    /* A command that starts nothing leaves the trace's file alone: that may be the
     * program itself. */
    g_autofree char *found = g_find_program_in_path(options.words[0]);
    return found && (trace || options.stats) ? observe(&options) : program_become(options.words);
}
