/* The compiler worker. Only the library and the `sorrel` command start it. */
#include "abi/protocol.h"
#include "abi/worker.h"
#include "compiler/commands/commands.h"
#include "compiler/guard.h"
#include "compiler/ir/passes.h"
#include "compiler/worker/serve.h"

#include <locale.h>

static int command_serve(char **words G_GNUC_UNUSED) {
    serve();
    return STATUS_YES;
}

static const struct {
    const char *name, *full_name;
    int (*run)(char **words);
} commands[] = {
    {"serve", WORKER_NAME, command_serve},
    {"build", "sorrel build", command_build},
    {"cache", "sorrel cache", command_cache},
};

static int dispatch(char **words) {
    for (size_t i = 0; *words && i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(*words, commands[i].name)) continue;
        g_set_prgname(commands[i].full_name);
        return commands[i].run(words);
    }
    g_set_prgname(WORKER_NAME);
    return usage_trouble("this is a part of Sorrel; to compile a file, use `sorrel build`");
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    setlocale(LC_CTYPE, "");
    worker_identity(); /* Now, before an upgrade can replace the file. */
    guard_install();
    passes_set_options();
    _Exit(usage_finish(dispatch(argv + 1))); /* LLVM's destructors would only take time. */
}
