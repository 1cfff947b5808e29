#include "compiler/commands/facts.h"

#include "abi/isa.h"
#include "terminal/usage.h"

#include <errno.h>

static bool parse_size(const char *text, uint64_t size[3], uint8_t *work_dim) {
    if (!text) return true;
    g_auto(GStrv) parts = g_strsplit_set(text, ",x", -1);
    unsigned count = g_strv_length(parts);
    if (count < 1 || count > 3) return false;
    *work_dim = MAX(*work_dim, count);
    for (unsigned axis = 0; axis < 3; axis++) {
        const char *part = axis < count ? g_strstrip(parts[axis]) : "1";
        if (!g_ascii_string_to_unsigned(part, 10, 1, G_MAXINT64, &size[axis], NULL)) return false;
    }
    return true;
}

/* Withdraws the usual assumptions where the sizes contradict them. */
static uint32_t launch_flags(const CodeFacts *facts) {
    uint32_t flags =
        FACT_SMALL_LAUNCH | FACT_SMALL_LOCAL_ARGUMENTS | FACT_ZERO_OFFSET | FACT_UNIFORM_GROUPS;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t global = facts->global_size[axis], local = facts->local_size[axis];
        if (global > SMALL_LAUNCH_MAX_ID) flags &= ~FACT_SMALL_LAUNCH;
        if (local && global % local != 0) flags &= ~FACT_UNIFORM_GROUPS;
    }
    return flags;
}

int facts_parse(const FactOptions *options, CodeFacts *facts) {
    *facts = (CodeFacts){.isa = options->isa ? isa_from_name(options->isa) : isa_selected(),
                         .cores = g_get_num_processors()};
    if (facts->isa == ISA_COUNT) return usage_trouble("--isa takes " ISA_NAMES);
    facts->tier = options->tier ? tier_from_name(options->tier) : TIER_TUNED;
    if (facts->tier == TIER_COUNT) return usage_trouble("--tier takes one-lane, quick or tuned");
    if (!parse_size(options->local, facts->local_size, &facts->work_dim) ||
        !parse_size(options->global, facts->global_size, &facts->work_dim))
        return usage_trouble("--local and --global take one to three sizes, such as 16,16");
    if (!options->any_launch) facts->flags = launch_flags(facts);
    if (options->distinct_buffers) facts->flags |= FACT_DISTINCT_BUFFERS;
    if (options->checked) facts->flags |= FACT_CHECKED | FACT_CONFINED;
    return STATUS_YES;
}

static bool parse_integer(const char *text, uint32_t size, uint64_t *bits) {
    char *end;
    errno = 0;
    bool negative = *text == '-';
    *bits = g_ascii_strtoull(text, &end, strpbrk(text, "xX") ? 16 : 10);
    uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    bool fits = negative ? -*bits <= mask / 2 + 1 : *bits <= mask;
    *bits &= mask;
    return end > text && !*end && errno == 0 && fits;
}

static bool parse_real(const char *text, uint32_t size, uint64_t *bits) {
    char *end;
    double wide = g_ascii_strtod(text, &end);
    float narrow = (float)wide;
    *bits = 0;
    memcpy(bits, size == sizeof narrow ? (void *)&narrow : (void *)&wide, size);
    return end > text && (!*end || g_str_equal(end, "f"));
}

/* Behind a typedef, the value's own form decides. */
static bool parse_value(const KernelArgument *argument, const char *text, uint64_t *bits) {
    if (argument->kind != ARGUMENT_VALUE || argument->size > sizeof *bits) return false;
    const char *type = argument->type_name;
    bool real_type = g_str_equal(type, "float") || g_str_equal(type, "double");
    if (!real_type && parse_integer(text, argument->size, bits)) return true;
    bool integer_type = g_regex_match_simple("^u?(char|short|int|long)$", type, 0, 0);
    return !integer_type && argument->size >= sizeof(float) &&
           parse_real(text, argument->size, bits);
}

static void add_words(CodeFacts *facts, const KernelArgument *argument, uint64_t bits) {
    for (uint32_t byte = 0; byte < argument->size; byte += 4) {
        uint32_t word = (argument->offset + byte) / 4;
        if (word >= KNOWN_ARGUMENT_WORDS) return;
        facts->known_words |= UINT64_C(1) << word;
        facts->argument_words[word] = bits >> 8 * byte;
    }
}

int facts_add_arguments(const FactOptions *options, const KernelInfo *kernel, CodeFacts *facts,
                        GHashTable *used) {
    for (char **given = options->arguments; given && *given; given++) {
        for (uint32_t i = 0; i < kernel->argument_count; i++) {
            const KernelArgument *argument = &kernel->arguments[i];
            g_autofree char *prefix = g_strconcat(argument->name, "=", NULL);
            if (!g_str_has_prefix(*given, prefix)) continue;
            uint64_t bits;
            if (!parse_value(argument, *given + strlen(prefix), &bits))
                return usage_trouble("--arg %s: that is no scalar of type %s", *given,
                                     argument->type_name);
            add_words(facts, argument, bits);
            g_hash_table_add(used, *given);
        }
    }
    return STATUS_YES;
}
