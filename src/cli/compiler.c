/* The sub-commands that the compiler worker carries out, so that this program needs no LLVM. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "abi/worker.h"
#include "cli/commands.h"

int command_in_worker(int argc G_GNUC_UNUSED, char **argv) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, worker_path());
    for (char **word = argv; *word; word++) g_strv_builder_add(builder, *word);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    execv(words[0], words);
    fprintf(stderr, "%s: cannot run %s: %s\n", g_get_prgname(), words[0], g_strerror(errno));
    return STATUS_TROUBLE;
}
