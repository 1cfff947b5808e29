/* The `sorrel` command: picks a sub-command from the table and hands it the other arguments. */
#include "cli/commands.h"

#include <locale.h>

static const struct {
    const char *name;
    int (*run)(char **words);
    const char *summary;
} commands[] = {
    {"run", command_run, "Run a program on Sorrel, and check, time or trace its kernels"},
    {"info", command_info, "Show, test and compare the OpenCL devices of every vendor"},
    {"build", command_in_worker, "Compile a kernel file and report how it is vectorised"},
    {"cache", command_in_worker, "Show or clear the cache of compiled programs"},
};

static void print_usage(FILE *out) {
    fputs("Usage:\n  sorrel COMMAND [OPTION...]\n\nCommands:\n", out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-7s %s\n", commands[i].name, commands[i].summary);
    fputs("\nOptions:\n"
          "  -h, --help  Show this help; `sorrel COMMAND --help` describes a command\n"
          "  --version   Show Sorrel's version\n",
          out);
}

static int dispatch(char **words) {
    const char *name = words[0];
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_usage(stdout);
        return STATUS_YES;
    }
    if (g_str_equal(name, "--version")) {
        puts("sorrel " SORREL_VERSION);
        return STATUS_YES;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(name, commands[i].name)) continue;
        g_autofree char *full_name = g_strconcat("sorrel ", name, NULL);
        g_set_prgname(full_name);
        return commands[i].run(words);
    }
    text_complain("there is no command \"%s\"", name);
    print_usage(stderr);
    return STATUS_TROUBLE;
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    g_set_prgname("sorrel");
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_TROUBLE;
    }
    return usage_finish(dispatch(argv + 1));
}
