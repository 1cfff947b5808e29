/* Feeds damaged input straight to the library's parsers, past the checksums that guard them. Each
 * input is an allocation of its exact size, so that a sanitiser sees any overrun. */
#include "abi/binary.h"
#include "abi/protocol.h"
#include "core/commands/printf.h"
#include "core/compile/loader.h"
#include "program/common.h"

#include <glob.h>

enum { ROUNDS = 20000, WORKER_ROUNDS = 300 };

/* Returns whether the input was accepted. */
typedef bool Parser(Bytes input);

static void fuzz(Parser *parse, Bytes sound) {
    assert_true(parse(sound));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = round % 8 ? sound.size : (size_t)g_rand_int_range(random, 1, sound.size);
        g_autofree unsigned char *data = g_memdup2(sound.data, size);
        for (int change = 0; change <= round % 3; change++)
            data[g_rand_int_range(random, 0, size)] = g_rand_int(random);
        refused += !parse((Bytes){data, size});
    }
    assert_in_range(refused, ROUNDS / 16, ROUNDS);
}

static bool parse_summary(Bytes input) {
    Summary summary;
    bool accepted = summary_read(input, &summary);
    for (uint32_t i = 0; accepted && i < summary.kernel_count; i++)
        assert_true(strlen(summary.kernels[i].name) < input.size);
    summary_free(&summary);
    return accepted;
}

static bool parse_reply(Bytes input) {
    Reply reply;
    bool accepted = reply_read(reader_of(input), &reply);
    assert_true(strlen(reply.log) + reply.result.size + reply.files.size < input.size);
    return accepted;
}

static bool parse_envelope(Bytes input) {
    Envelope envelope;
    bool accepted = envelope_read(input, &envelope);
    if (accepted)
        assert_true(strlen(envelope.working_directory) + strlen(envelope.cache_directory) +
                        envelope.request.size + envelope.executable.size <
                    input.size);
    return accepted;
}

/* It gets a new checksum, as a binary that was made to do harm would have. */
static bool parse_binary(Bytes input) {
    Writer sealed = {g_memdup2(input.data, input.size), input.size, input.size, false};
    write_checksum(&sealed, NO_DIGEST);
    g_autofree void *exact = g_memdup2(sealed.data, sealed.size);
    Binary binary;
    bool accepted = !binary_read((Bytes){exact, sealed.size}, &binary);
    if (accepted) assert_true(binary.module.size + binary.summary.size < input.size);
    free(sealed.data);
    return accepted;
}

static bool parse_object(Bytes input) {
    Loaded loaded;
    char fault[LOADER_FAULT_BYTES];
    bool accepted = loader_load(input, &(Loaded){0}, true, &loaded, fault);
    if (!accepted) assert_contains(fault, "error: ");
    loader_unload(&loaded);
    return accepted;
}

/* The cache then holds two entries: a binary, and a kernel's code. */
TEST(damaged_replies_summaries_and_objects_are_refused_or_harmless) {
    run_source("constant int table[] = {3, 1, 4, 1, 5};" STORING("table[*out]"), NULL);
    g_autofree char *pattern = g_strconcat(fixture.folder, "/sorrel/[0-9a-f]*", NULL);
    glob_t entries;
    assert_int_equal(glob(pattern, 0, NULL, &entries), 0);
    assert_int_equal(entries.gl_pathc, 2);
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        g_autofree char *data = NULL;
        size_t size;
        assert_true(g_file_get_contents(entries.gl_pathv[i], &data, &size, NULL));
        fuzz(parse_reply, (Bytes){data, size});

        Reply reply;
        Binary binary;
        reply_read(reader_of((Bytes){data, size}), &reply);
        Reader code = reader_of(reply.result);
        read_bytes(&code);
        if (binary_read(reply.result, &binary))
            fuzz(parse_object, read_bytes(&code));
        else
            fuzz(parse_summary, binary.summary);
    }
    globfree(&entries);
}

TEST(damaged_envelopes_and_binaries_are_refused_or_harmless) {
    const Bytes text = {"some bytes", 10};
    Writer envelope = {0}, binary = {0};
    envelope_write(&envelope, &(Envelope){text, text, "/here", "/cache", 1, 1});
    fuzz(parse_envelope, written(&envelope));
    ++*(char *)memmem(envelope.data, envelope.size, SORREL_VERSION, sizeof SORREL_VERSION);
    assert_false(parse_envelope(written(&envelope)));
    binary_write(&binary, &(Binary){.type = BINARY_EXECUTABLE, .module = text, .summary = text});
    fuzz(parse_binary, (Bytes){binary.data, binary.size - sizeof(Digest)});
    free(envelope.data);
    free(binary.data);
}

TEST(random_options_build_or_are_refused) {
    static const char *const pieces[] = {
        " ",       " ",  " ", "-D", "-U", "-I", "-W", "-include", "-g", "-cl-std=", "CL3.0",
        "-cl-nv-", "\"", "'", "\\", "=",  "x",  "(",  ",",        "-",  "\n",       "\xff"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    cl_program program = source_program("kernel void k(void) {}");
    int built = 0;
    for (int round = 0; round < WORKER_ROUNDS; round++) {
        g_autoptr(GString) options = g_string_new(round % 2 ? "-D" : "");
        for (int i = round % 7; i >= 0; i--)
            g_string_append(options, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        cl_int status = clBuildProgram(program, 0, NULL, options->str, NULL, NULL);
        g_autofree char *log = fixture_build_log(program);
        if (strstr(log, "the compiler") || (status != CL_SUCCESS && !strstr(log, "error")))
            fail_msg("options '%s' gave: %s", options->str, log);
        built += status == CL_SUCCESS;
    }
    assert_in_range(built, 1, WORKER_ROUNDS - 1);
    clReleaseProgram(program);
}

/* No argument has a pointer's size, since nothing can check the target of a %s. */
TEST(random_formats_print_and_drain) {
    static const char alphabet[] = "%%%%-+ #0123.vhlzdiuxfegacspn*";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        char format[16] = {0};
        for (size_t i = 0; i + 2 < sizeof format; i++)
            format[i] = alphabet[g_rand_int_range(random, 0, strlen(alphabet))];
        uint64_t record[] = {72,    (uintptr_t)format, 4,    round, 12, round,
                             round, 2 * round + 1,     round};
        g_autofree PrintfBuffer *buffer = g_malloc(sizeof *buffer + sizeof record);
        *buffer = (PrintfBuffer){sizeof record, sizeof record + round % 2};
        memcpy(buffer->records, record, sizeof record);

        g_autofree char *text = NULL;
        size_t size;
        FILE *stream = open_memstream(&text, &size);
        printf_drain(buffer, NULL, stream);
        fclose(stream);
        assert_int_equal(strncmp(text, format, strcspn(format, "%")), 0);
        assert_int_equal(buffer->used, 0);
        assert_memory_equal(buffer->records, (char[sizeof record]){0}, sizeof record);
    }
}
