/* Feeds damaged input straight to the library's parsers, past the checksums that guard them. Each
 * input is an allocation of its exact size, so that a sanitiser sees any overrun. */
#include <glob.h>

#include "abi/binary.h"
#include "abi/protocol.h"
#include "core/compile/loader.h"
#include "core/printf.h"
#include "program/common.h"

enum { ROUNDS = 20000 };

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
        printf_drain(buffer, stream);
        fclose(stream);
        assert_int_equal(strncmp(text, format, strcspn(format, "%")), 0);
        assert_int_equal(buffer->used, 0);
        assert_memory_equal(buffer->records, (char[sizeof record]){0}, sizeof record);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_replies_summaries_and_objects_are_refused_or_harmless),
        cmocka_unit_test(random_formats_print_and_drain),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
