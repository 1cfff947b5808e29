/* The sub-commands that the compiler worker carries out, so that this program needs no LLVM. */
#include "abi/worker.h"
#include "cli/commands.h"

#include <errno.h>
#include <unistd.h>

int command_in_worker(char **words) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, worker_path());
    while (*words) g_strv_builder_add(builder, *words++);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    execv(all[0], all);
    return usage_trouble("cannot run %s: %s", all[0], g_strerror(errno));
}
