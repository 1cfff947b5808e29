/* Prints case files of random kernels, for test-vectoriser to run.
 *
 *     generate-cases FIRST_SEED COUNT
 *     generate-cases --shrink SEED COMMAND...
 *
 * The second form prints the smallest variant of one kernel on which COMMAND still fails. The
 * command gets the name of a case file as its last argument. */
#include "derive.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PREAMBLE "#include \"common.h\"\n\ntypedef struct Pair {\n    uint low, high;\n} Pair;\n"

static guint32 parse_number(const char *text) {
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT32, &number, NULL))
        errx(EXIT_FAILURE, "%s is not a number", text);
    return number;
}

static void print_cases(guint32 first, guint32 count) {
    fputs(PREAMBLE, stdout);
    for (guint32 seed = first; seed < first + count; seed++) {
        g_autoptr(GByteArray) edits = g_byte_array_new();
        g_autofree char *text = derive_case(seed, edits);
        printf("\n%s", text);
    }
}

static bool fails(const char *text, char **command) {
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0, file = g_file_open_tmp("shrunk-XXXXXX.cl", &path, &error);
    if (error) errx(EXIT_FAILURE, "%s", error->message);
    dprintf(file, PREAMBLE "%s", text);
    close(file);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **word = command; *word; word++) g_strv_builder_add(builder, *word);
    g_strv_builder_add(builder, path);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_spawn_sync(NULL, words, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, NULL, NULL, &status, &error);
    unlink(path);
    if (error) errx(EXIT_FAILURE, "%s", error->message);
    return status != 0;
}

/* Keeps the first edit of a node that shortens the kernel and leaves it failing. */
static bool shrink_node(guint32 seed, GByteArray *edits, unsigned node, char **best,
                        char **command) {
    guint8 before = edits->data[node];
    for (int edit = EDIT_SIMPLEST; edit < EDIT_COUNT; edit++) {
        edits->data[node] = edit;
        g_autofree char *text = derive_case(seed, edits);
        if (strlen(text) < strlen(*best) && fails(text, command)) {
            g_free(*best);
            *best = g_steal_pointer(&text);
            return true;
        }
    }
    edits->data[node] = before;
    return false;
}

static void print_shrunk(guint32 seed, char **command) {
    g_autoptr(GByteArray) edits = g_byte_array_new();
    g_autofree char *best = derive_case(seed, edits);
    if (!fails(best, command)) errx(EXIT_FAILURE, "seed %u does not fail", seed);
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (unsigned node = 0; node < edits->len; node++)
            shrank |= shrink_node(seed, edits, node, &best, command);
    }
    printf(PREAMBLE "\n%s", best);
}

int main(int argc, char **argv) {
    if (argc > 3 && g_str_equal(argv[1], "--shrink"))
        print_shrunk(parse_number(argv[2]), argv + 3);
    else if (argc == 3)
        print_cases(parse_number(argv[1]), parse_number(argv[2]));
    else
        errx(EXIT_FAILURE, "expected FIRST_SEED COUNT, or --shrink SEED COMMAND...");
    return EXIT_SUCCESS;
}
