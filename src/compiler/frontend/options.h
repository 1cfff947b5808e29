/* The options of clBuildProgram, clCompileProgram and clLinkProgram. */
#pragma once

#include "compiler/frontend/job.h"

typedef enum OptionStage { STAGE_COMPILE = 1 << 0, STAGE_LINK = 1 << 1 } OptionStage;

enum {
    BINARY_FLAGS = 0xff, /* Those of abi/binary.h. */
    OPTION_CREATE_LIBRARY = 1 << 8,
    OPTION_ENABLE_LINK_OPTIONS = 1 << 9,
    OPTION_UNIFORM_GROUPS = 1 << 10,
    OPTION_LINE_TABLES = 1 << 11, /* No word sets this one. */
};

typedef struct Options {
    unsigned flags;
    unsigned language;      /* As __OPENCL_C_VERSION__. */
    GPtrArray *clang_words; /* What Clang gets as it was given. */
} Options;

/* Splits an option string into words. Double quotes group anywhere, and single quotes around a
 * whole word or a whole value of -I or -D. A backslash protects a quote or a space. */
GStrv options_split(const char *text);

/* Whether the word after this one belongs to it. */
bool options_expects_value(const char *word);

/* On failure the job's status is REPLY_BAD_OPTIONS. Clear the result whatever the outcome. */
bool options_parse(Job *job, char *const *words, OptionStage stage, Options *options);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
