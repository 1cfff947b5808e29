#include "core/compile/compiler.h"

#include "abi/cache.h"
#include "abi/file.h"
#include "abi/worker.h"
#include "core/compile/unfinished.h"
#include "core/compile/workers.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TROUBLE_BYTES = 4096 };

static bool files_unchanged(Bytes files) {
    Reader reader = reader_of(files);
    while (reader.left) {
        File file = file_read(read_string(&reader), MAX_SOURCE_BYTES);
        bool same = digest_equal(file_digest(&file), read_digest(&reader));
        free(file.data);
        if (!same) return false;
    }
    return !reader.failed;
}

/* Entries hold machine code, so nobody else may have been able to write them. */
static bool is_private(const struct stat *status) {
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

bool compiler_recall(const Writer *request, Answer *answer) {
    CacheSettings cache;
    cache_settings(&cache);
    if (cache.limit == 0 || request->failed) return false;
    Digest key = cache_key(written(request));
    char path[CACHE_PATH_SIZE];
    cache_entry_path(cache.directory, key, path);

    File entry = file_read(path, MAX_MESSAGE_BYTES);
    *answer = (Answer){.was_cached = true, .storage = entry.data};
    if (!entry.error && is_private(&entry.status) &&
        reply_read(reader_of_checksummed((Bytes){entry.data, entry.size}, key), &answer->reply) &&
        files_unchanged(answer->reply.files))
        return true;
    free(entry.data);
    return false;
}

static Writer put_in_envelope(Bytes request, Bytes executable) {
    CacheSettings cache;
    cache_settings(&cache);
    char here[PATH_MAX];
    Envelope envelope = {request,         executable,  getcwd(here, sizeof here) ? here : "",
                         cache.directory, cache.limit, worker_seconds()};
    Writer message = {0};
    envelope_write(&message, &envelope);
    return message;
}

static const Answer no_memory = {
    .reply = {REPLY_FAILED, "error: out of memory\n"}, .out_of_memory = true, .interrupted = true};

/* Takes over `trouble`, a buffer for the log. */
static Answer ask_worker(Bytes message, char *trouble) {
    Writer reply = {0};
    Answer answer = {0};
    snprintf(trouble, TROUBLE_BYTES, "error: the compiler's reply is malformed\n");
    if (message.size > MAX_MESSAGE_BYTES) {
        snprintf(trouble, TROUBLE_BYTES, "error: the program's parts exceed %d MiB in all\n",
                 MAX_MESSAGE_BYTES >> 20);
    } else if (workers_exchange(message, &reply, trouble, TROUBLE_BYTES) &&
               reply_read(reader_of(written(&reply)), &answer.reply)) {
        free(trouble);
        answer.storage = reply.data;
        return answer;
    }
    free(reply.data);
    answer = no_memory;
    answer.storage = trouble;
    answer.out_of_memory = reply.failed;
    if (!reply.failed) answer.reply.log = trouble;
    return answer;
}

Answer compiler_ask(const Writer *request, Bytes executable) {
    Answer answer;
    if (compiler_recall(request, &answer)) return answer;
    if (request->failed) return no_memory;
    Writer message = put_in_envelope(written(request), executable);
    char *trouble = message.failed ? NULL : malloc(TROUBLE_BYTES);
    Unfinished *compile = unfinished_begin(cache_key(written(request)));
    answer = trouble ? ask_worker(written(&message), trouble) : no_memory;
    unfinished_end(compile);
    free(message.data);
    return answer;
}
