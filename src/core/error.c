#include "core/error.h"

#include "abi/settings.h"
#include "core/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

static _Thread_local ErrorScope *innermost;

ErrorScope *error_scope_enter(ErrorScope *scope) {
    ErrorScope *outer = innermost;
    innermost = scope;
    return outer;
}

void error_scope_leave(ErrorScope *scope) { innermost = scope->outer; }

static const Context *context_of(const Object *handle) {
    if (object_is(handle, OBJECT_CONTEXT)) return (const Context *)handle;
    for (ObjectType type = OBJECT_QUEUE; type < OBJECT_DESTROYED; type++)
        if (object_is(handle, type)) return handle->context;
    return NULL;
}

static bool logs_errors(void) {
    char value[SETTING_SIZE];
    if (!setting_read(SETTING_LOG, value)) return false;
    bool is_sound = strcasecmp(value, "errors") == 0;
    if (!is_sound) setting_reject(SETTING_LOG);
    return is_sound;
}

char *error_make_printable(char *text) {
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f') *at = '?';
    return text;
}

void error_report(cl_int code, const char *reason, ...) {
    char words[512];
    va_list arguments;
    va_start(arguments, reason);
    (void)vsnprintf(words, sizeof words, reason, arguments);
    va_end(arguments);

    char message[sizeof words + 128];
    (void)snprintf(message, sizeof message, "%s: %s (error %d)",
                   innermost ? innermost->name : "Sorrel", error_make_printable(words), code);
    if (logs_errors()) (void)fprintf(stderr, "sorrel: %s\n", message);

    const Context *context = innermost ? context_of(innermost->handle) : NULL;
    if (context && context->notify) context->notify(message, NULL, 0, context->notify_data);
}
