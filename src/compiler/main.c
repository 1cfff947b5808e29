/* The compiler worker. Only the library and the `sorrel` command start it. */
#include <locale.h>

#include "abi/protocol.h"
#include "abi/worker.h"
#include "compiler/worker/commands.h"
#include "compiler/worker/guard.h"

static const struct {
    const char *name, *full_name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"serve", WORKER_NAME, run_serve},
    {"build", "sorrel build", run_build},
    {"cache", "sorrel cache", run_cache},
};

static int dispatch(int argc, char **argv) {
    for (size_t i = 0; argc > 0 && i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(argv[0], commands[i].name)) continue;
        g_set_prgname(commands[i].full_name);
        return commands[i].run(argc, argv);
    }
    g_set_prgname(WORKER_NAME);
    return command_trouble("this is a part of Sorrel; to compile a file, use `sorrel build`");
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    worker_identity(); /* Now, before an upgrade can replace the file. */
    guard_install();
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) status = command_trouble("cannot write the output");
    _Exit(status); /* LLVM's destructors would only take time. */
}
