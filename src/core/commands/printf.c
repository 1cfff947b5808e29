/* Each conversion is checked and then handed to the C library, a value at a time. The sizes in the
 * record, not the format, say how to read the arguments. A conversion that is invalid or has no
 * fitting argument is printed as it stands. */
#include "core/commands/printf.h"

#include "abi/bytes.h"
#include "abi/rounding.h"

#include <fenv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FLAGS = 8, MAX_DIGITS = 6 };

typedef struct Conversion {
    size_t style_length; /* Of the percent sign, flags, width and precision. */
    size_t length;
    unsigned elements;     /* 1 without a vector specifier. */
    unsigned integer_size; /* What hh or h narrows a scalar to; otherwise 0. */
    char kind;
} Conversion;

static bool skip(const char **text, const char *characters, size_t most) {
    size_t count = strspn(*text, characters);
    *text += count;
    return count <= most;
}

static bool parse_conversion(const char *start, Conversion *conversion) {
    static const char digits[] = "0123456789";
    const char *next = start + 1;
    if (!skip(&next, "-+ #0", MAX_FLAGS) || !skip(&next, digits, MAX_DIGITS)) return false;
    if (!skip(&next, ".", 1) || !skip(&next, digits, MAX_DIGITS)) return false;
    *conversion = (Conversion){.style_length = next - start, .elements = 1};
    if (*next == 'v') {
        const char *count = ++next;
        if (!skip(&next, digits, 2) || next == count) return false;
        conversion->elements = strtoul(count, NULL, 10);
    }
    if (next[0] == 'h' && next[1] != 'l') conversion->integer_size = next[1] == 'h' ? 1 : 2;
    if (!skip(&next, "hlzt", 2)) return false;
    conversion->kind = *next;
    conversion->length = next + 1 - start;
    return *next &&
           strchr(conversion->elements == 1 ? "diouxXfFeEgGaAcsp" : "diouxXfFeEgGaA", *next);
}

static Bytes next_argument(Bytes *arguments) {
    uint64_t size;
    if (arguments->size < sizeof size) return (Bytes){0};
    memcpy(&size, arguments->data, sizeof size);
    const char *value = (const char *)arguments->data + sizeof size;
    size_t left = arguments->size - sizeof size;
    if (size > left / 8 * 8) return (Bytes){0};
    size_t padded = round_up(size, 8);
    *arguments = (Bytes){value + padded, left - padded};
    return (Bytes){value, size};
}

static double to_real(uint64_t bits, size_t size) {
    union {
        uint64_t bits;
        _Float16 half;
        float single;
        double wide;
    } value = {bits};
    if (size == sizeof value.half) return value.half;
    return size == sizeof value.single ? value.single : value.wide;
}

static const char *find_string(const PrintfStrings *strings, uintptr_t address) {
    if (!strings) return (const char *)address;
    return address - strings->address < strings->size ? strings->copy + (address - strings->address)
                                                      : NULL;
}

/* The formats are made of parts that parse_conversion has checked. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void print_value(FILE *stream, const PrintfStrings *strings, const char *start,
                        const Conversion *conversion, Bytes value) {
    char kind = conversion->kind, format[sizeof "%.llx" + MAX_FLAGS + 2 * MAX_DIGITS];
    bool is_integer = strchr("diouxX", kind);
    snprintf(format, sizeof format, "%.*s%s%c", (int)conversion->style_length, start,
             is_integer ? "ll" : "", kind);
    uint64_t bits = 0;
    memcpy(&bits, value.data, value.size);
    bool narrowed = conversion->integer_size && conversion->integer_size < value.size;
    unsigned spare = 64 - 8 * (narrowed ? conversion->integer_size : value.size);

    if (kind == 'd' || kind == 'i')
        fprintf(stream, format, (long long)(bits << spare) >> spare);
    else if (is_integer)
        fprintf(stream, format, (unsigned long long)(bits << spare) >> spare);
    else if (kind == 'c')
        fprintf(stream, format, (unsigned char)bits);
    else if (kind == 's')
        fprintf(stream, format, find_string(strings, bits));
    else if (kind == 'p')
        fprintf(stream, format, (void *)(uintptr_t)bits);
    else
        fprintf(stream, format, to_real(bits, value.size));
}
#pragma GCC diagnostic pop

static bool print_argument(FILE *stream, const PrintfStrings *strings, const char *start,
                           const Conversion *conversion, Bytes argument) {
    unsigned count = conversion->elements;
    size_t size = count ? argument.size / count : 0;
    bool is_pointer = conversion->kind == 's' || conversion->kind == 'p';
    if (size == 0 || size > sizeof(uint64_t) || (is_pointer && size != sizeof(void *)))
        return false;
    for (unsigned i = 0; i < count; i++) {
        if (i > 0) fputc(',', stream);
        print_value(stream, strings, start, conversion,
                    (Bytes){(const char *)argument.data + i * size, size});
    }
    return true;
}

static void print_record(FILE *stream, const PrintfStrings *strings, const char *format,
                         Bytes arguments) {
    for (const char *percent; (percent = strchr(format, '%'));) {
        fwrite(format, 1, percent - format, stream);
        Conversion conversion;
        if (parse_conversion(percent, &conversion) &&
            print_argument(stream, strings, percent, &conversion, next_argument(&arguments))) {
            format = percent + conversion.length;
        } else {
            fputc('%', stream);
            format = percent + (percent[1] == '%' ? 2 : 1);
        }
    }
    fputs(format, stream);
}

static void print_records(FILE *stream, const PrintfStrings *strings, const unsigned char *records,
                          uint64_t size) {
    PrintfRecord record;
    for (uint64_t offset = 0; size - offset >= sizeof record; offset += record.size) {
        memcpy(&record, records + offset, sizeof record);
        if (record.size < sizeof record || record.size > size - offset) return;
        Bytes arguments = {records + offset + sizeof record, record.size - sizeof record};
        const char *format = find_string(strings, (uintptr_t)record.format);
        if (format) print_record(stream, strings, format, arguments);
    }
}

void printf_drain(PrintfBuffer *buffer, const PrintfStrings *strings, FILE *stream) {
    uint64_t size = buffer->used < buffer->capacity ? buffer->used : buffer->capacity;
    if (size == 0) return;

    /* The C library's digits depend on the thread's locale and rounding mode. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t before = uselocale(plain);

    flockfile(stream);
    print_records(stream, strings, buffer->records, size);
    fflush(stream);
    funlockfile(stream);

    uselocale(before);
    if (plain) freelocale(plain);
    fesetenv(&environment);
    memset(buffer->records, 0, size);
    buffer->used = 0;
}
