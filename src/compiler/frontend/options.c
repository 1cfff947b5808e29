#include "compiler/frontend/options.h"

#include "abi/binary.h"
#include "abi/protocol.h"

enum { BOTH_STAGES = STAGE_COMPILE | STAGE_LINK };

typedef enum Handling {
    KEEP,       /* Clang does not see it. */
    PASS,       /* It goes to Clang. */
    PASS_VALUE, /* So does the next word. */
} Handling;

typedef struct Rule {
    const char *pattern;
    unsigned stages;
    Handling handling;
    unsigned flags;
} Rule;

/* The first match counts. */
static const Rule rules[] = {
    {"-D", STAGE_COMPILE, PASS_VALUE, 0},
    {"-U", STAGE_COMPILE, PASS_VALUE, 0},
    {"-I", STAGE_COMPILE, PASS_VALUE, 0},
    {"-include", STAGE_COMPILE, PASS_VALUE, 0},
    {"-D*", STAGE_COMPILE, PASS, 0},
    {"-U*", STAGE_COMPILE, PASS, 0},
    {"-I*", STAGE_COMPILE, PASS, 0},
    {"-W?*", STAGE_COMPILE, PASS, 0},
    {"-w", STAGE_COMPILE, PASS, 0},
    {"-g", BOTH_STAGES, KEEP, BINARY_DEBUG | BINARY_UNOPTIMISED},
    {"-cl-single-precision-constant", STAGE_COMPILE, PASS, 0},
    {"-cl-uniform-work-group-size", STAGE_COMPILE, PASS, OPTION_UNIFORM_GROUPS},
    {"-cl-opt-disable", BOTH_STAGES, KEEP, BINARY_UNOPTIMISED},
    {"-cl-kernel-arg-info", BOTH_STAGES, KEEP, BINARY_ARGUMENT_INFO},
    {"-cl-no-signed-zeros", BOTH_STAGES, PASS, 0},
    {"-cl-finite-math-only", BOTH_STAGES, PASS, 0},
    {"-cl-unsafe-math-optimizations", BOTH_STAGES, PASS, BINARY_RELAXED_MATH},
    {"-cl-fast-relaxed-math", BOTH_STAGES, PASS, BINARY_RELAXED_MATH},
    {"-cl-fp32-correctly-rounded-divide-sqrt", STAGE_COMPILE, KEEP, BINARY_ROUNDED_DIVISION},
    {INLINE_PTX_OPTION, BOTH_STAGES, KEEP, BINARY_INLINE_PTX},
    {"-create-library", STAGE_LINK, KEEP, OPTION_CREATE_LIBRARY},
    {"-enable-link-options", STAGE_LINK, KEEP, OPTION_ENABLE_LINK_OPTIONS},

    /* What Sorrel always does, or permissions that it has no use for. */
    {"-cl-mad-enable", BOTH_STAGES, KEEP, 0},
    {"-cl-strict-aliasing", STAGE_COMPILE, KEEP, 0},
    {"-cl-denorms-are-zero", BOTH_STAGES, KEEP, 0},
    {"-cl-no-subgroup-ifp", BOTH_STAGES, KEEP, 0},
    {"-cl-no-signed-zeroes", BOTH_STAGES, KEEP, 0}, /* As older specifications spelt it. */

    /* Tuning for other vendors' compilers. */
    {"-O?", BOTH_STAGES, KEEP, 0},
    {"-cl-nv-*", BOTH_STAGES, KEEP, 0},
    {"-nv-*", BOTH_STAGES, KEEP, 0},
    {"-cl-intel-*", BOTH_STAGES, KEEP, 0},
    {"-cl-arm-*", BOTH_STAGES, KEEP, 0},
    {"-qcom-*", BOTH_STAGES, KEEP, 0},
    {"-fbin-*", BOTH_STAGES, KEEP, 0},
    {"-fno-bin-*", BOTH_STAGES, KEEP, 0},
    {"-save-temps*", BOTH_STAGES, KEEP, 0},
};

static const struct {
    const char *name;
    unsigned number;
} languages[] = {{"CL1.0", 100}, {"CL1.1", 110}, {"CL1.2", 120},
                 {"CL2.0", 200}, {"CL3.0", 300}, {"CL3.1", 310}};

enum { DEFAULT_LANGUAGE = 120 };

/* Elsewhere a single quote starts a character constant, as in -DSEPARATOR=','. */
static bool opens_quote(char character, const char *word) {
    if (character == '"') return true;
    return character == '\'' && (!*word || g_str_equal(word, "-I") || g_str_equal(word, "-D"));
}

static const char *read_word(const char *text, GString *word) {
    char quote = 0;
    for (; *text && (quote || !g_ascii_isspace(*text)); text++) {
        if (*text == '\\' && text[1] && strchr("\"' ", text[1]))
            g_string_append_c(word, *++text);
        else if (*text == quote)
            quote = 0;
        else if (!quote && opens_quote(*text, word->str))
            quote = *text;
        else
            g_string_append_c(word, *text);
    }
    return text;
}

GStrv options_split(const char *text) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    for (;;) {
        while (g_ascii_isspace(*text)) text++;
        if (!*text) return g_strv_builder_end(words);
        text = read_word(text, g_string_truncate(word, 0));
        g_strv_builder_add(words, word->str);
    }
}

static const Rule *find_rule(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (g_pattern_match_simple(rules[i].pattern, word)) return &rules[i];
    return NULL;
}

bool options_expects_value(const char *word) {
    const Rule *rule = find_rule(word);
    return rule && rule->handling == PASS_VALUE;
}

static bool parse_language(Job *job, const char *name, Options *options) {
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        if (g_ascii_strcasecmp(name, languages[i].name) != 0) continue;
        options->language = languages[i].number;
        return true;
    }
    return job_error(job, "-cl-std takes CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 or CL3.1, not '%s'",
                     name);
}

static bool parse_words(Job *job, char *const *words, OptionStage stage, Options *options) {
    for (; *words; words++) {
        const char *word = *words;
        if (g_str_has_prefix(word, "-cl-std=")) {
            if (!parse_language(job, strchr(word, '=') + 1, options)) return false;
            continue;
        }
        const Rule *rule = find_rule(word);
        if (!rule) return job_error(job, "unknown option '%s'", word);
        if (!(rule->stages & stage))
            return job_error(job, "option '%s' is only for %s", word,
                             stage == STAGE_LINK ? "compiling" : "linking");
        options->flags |= rule->flags;
        if (rule->handling != KEEP) g_ptr_array_add(options->clang_words, g_strdup(word));
        if (rule->handling != PASS_VALUE) continue;
        if (!*++words) return job_error(job, "option '%s' needs a value", word);
        g_ptr_array_add(options->clang_words, g_strdup(*words));
    }
    if ((options->flags & OPTION_ENABLE_LINK_OPTIONS) && !(options->flags & OPTION_CREATE_LIBRARY))
        return job_error(job, "option '-enable-link-options' needs '-create-library'");
    return true;
}

bool options_parse(Job *job, char *const *words, OptionStage stage, Options *options) {
    *options = (Options){.language = DEFAULT_LANGUAGE,
                         .clang_words = g_ptr_array_new_with_free_func(g_free)};
    if (parse_words(job, words, stage, options)) return true;
    job->status = REPLY_BAD_OPTIONS;
    return false;
}

void options_clear(Options *options) { g_clear_pointer(&options->clang_words, g_ptr_array_unref); }
