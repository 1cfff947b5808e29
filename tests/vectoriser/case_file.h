/* A case file is OpenCL C in which every kernel is a test. docs/testing.md gives its format. */
#pragma once

#include "support/fixture.h"

typedef struct Launch {
    char *text;
    FixtureRange range;
    GHashTable *values; /* From a parameter's name to the text of its value. */
} Launch;

typedef struct Parameter {
    char *type, *name;
} Parameter;

typedef struct CaseFile CaseFile;

typedef struct Case {
    CaseFile *file;
    char *name;
    GArray *parameters;  /* Of Parameter. */
    GPtrArray *launches; /* Of Launch, shared with neighbouring cases. */
} Case;

struct CaseFile {
    char *name, *source;
    GPtrArray *cases;
    /* Each is built when a case first needs it. */
    cl_program program;
    void *reference;
};

enum { MAX_PARAMETERS = 24 };

CaseFile *case_file_read(const char *path);
void case_file_free(CaseFile *file);
