/* Turns a driver's bytes into an SqValue. Nothing about the bytes is trusted: sizes are checked
 * against the type, and no string is assumed to end. */
#include "query/internal.h"

#include <CL/cl_ext.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEX_NAME_SIZE = sizeof "0x0123456789abcdef",
    FAMILY_NAME_SIZE = CL_QUEUE_FAMILY_MAX_NAME_SIZE_INTEL + sizeof " x4294967295",
    ACCELERATION_COUNT = 6,
    /* Offsets in cl_device_topology_amd, which the Khronos headers do not define. */
    TOPOLOGY_BUS = 21,
    TOPOLOGY_DEVICE,
    TOPOLOGY_FUNCTION,
    TOPOLOGY_SIZE,
};

/* One answer being decoded. Its items and names have been allocated by the time a decoder runs. */
typedef struct Decoding {
    const SqProperty *property;
    Answer *answer;
    size_t element_size, element_count;
    char *next_name;
} Decoding;

static cl_ulong element(const Decoding *decoding, size_t index) {
    const void *bytes = decoding->answer->bytes;
    return decoding->element_size == sizeof(cl_uint) ? ((const cl_uint *)bytes)[index]
                                                     : ((const cl_ulong *)bytes)[index];
}

static void add_item(Decoding *decoding, const char *name, cl_ulong number) {
    Answer *answer = decoding->answer;
    answer->items[answer->value.list.count++] = (SqItem){name, number};
}

/* Keeps the text of that length which was just written at next_name. */
static const char *keep_name(Decoding *decoding, size_t length) {
    const char *name = decoding->next_name;
    decoding->next_name += length + 1;
    return name;
}

#define PRINT_NAME(decoding, ...) keep_name(decoding, sprintf((decoding)->next_name, __VA_ARGS__))

static const char *constant_name(Decoding *decoding, cl_ulong number) {
    SqList constants = decoding->property->constants;
    for (size_t i = 0; i < constants.count; i++)
        if (constants.items[i].number == number) return constants.items[i].name;
    return PRINT_NAME(decoding, "0x%" PRIx64, number);
}

static void decode_string(Decoding *decoding) {
    decoding->answer->value.text = decoding->answer->bytes;
}

static void split(Decoding *decoding, const char *separators) {
    decode_string(decoding);
    char *rest = strcpy(decoding->next_name, decoding->answer->bytes);
    for (char *name; (name = strtok_r(rest, separators, &rest));) {
        name += strspn(name, " ");
        for (size_t end = strlen(name); end && name[end - 1] == ' ';) name[--end] = '\0';
        if (*name) add_item(decoding, name, 0);
    }
}

static void decode_words(Decoding *decoding) { split(decoding, " \t\r\n"); }

static void decode_semicolon_list(Decoding *decoding) { split(decoding, ";"); }

static void decode_strings(Decoding *decoding) {
    const char *const *strings = decoding->answer->value.bytes;
    for (size_t i = 0; i < decoding->element_count; i++)
        if (strings[i]) add_item(decoding, strings[i], 0);
}

static void decode_name_versions(Decoding *decoding) {
    const cl_name_version *entries = decoding->answer->value.bytes;
    for (size_t i = 0; i < decoding->element_count; i++)
        add_item(decoding,
                 PRINT_NAME(decoding, "%.*s", CL_NAME_VERSION_MAX_NAME_SIZE, entries[i].name),
                 entries[i].version);
}

static void decode_queue_families(Decoding *decoding) {
    const cl_queue_family_properties_intel *families = decoding->answer->value.bytes;
    for (size_t i = 0; i < decoding->element_count; i++)
        add_item(decoding,
                 PRINT_NAME(decoding, "%.*s x%u", CL_QUEUE_FAMILY_MAX_NAME_SIZE_INTEL,
                            families[i].name, families[i].count),
                 families[i].count);
}

static void decode_number(Decoding *decoding) {
    decoding->answer->value.number = element(decoding, 0);
}

static void decode_enum(Decoding *decoding) {
    decode_number(decoding);
    decoding->answer->value.text = constant_name(decoding, element(decoding, 0));
}

static void name_bits(Decoding *decoding) {
    for (cl_ulong bit = 1; bit; bit <<= 1)
        if (decoding->answer->value.number & bit)
            add_item(decoding, constant_name(decoding, bit), bit);
}

static void decode_flags(Decoding *decoding) {
    decode_number(decoding);
    name_bits(decoding);
}

static void decode_accelerations(Decoding *decoding) {
    const cl_bool *members = decoding->answer->value.bytes;
    for (int i = 0; i < ACCELERATION_COUNT; i++)
        if (members[i]) decoding->answer->value.number |= 1U << i;
    name_bits(decoding);
}

static void decode_numbers(Decoding *decoding) {
    for (size_t i = 0; i < decoding->element_count; i++)
        add_item(decoding, NULL, element(decoding, i));
}

/* Zeros end these lists and their parts, or stand for an empty one. */
static void decode_enums(Decoding *decoding) {
    for (size_t i = 0; i < decoding->element_count; i++) {
        cl_ulong number = element(decoding, i);
        if (number) add_item(decoding, constant_name(decoding, number), number);
    }
}

/* Writes the bytes in hexadecimal, with a dash before each whose bit is set in `dashes`. */
static void print_bytes(Decoding *decoding, unsigned dashes) {
    const cl_uchar *bytes = decoding->answer->value.bytes;
    char *end = decoding->next_name;
    for (size_t i = 0; i < decoding->element_size; i++)
        end += sprintf(end, "%s%02x", dashes >> i & 1 ? "-" : "", bytes[i]);
    decoding->answer->value.text = decoding->next_name;
}

static void decode_uuid(Decoding *decoding) {
    print_bytes(decoding, 1 << 4 | 1 << 6 | 1 << 8 | 1 << 10);
}

static void decode_luid(Decoding *decoding) { print_bytes(decoding, 1 << 2); }

static void print_pci_address(Decoding *decoding, cl_device_pci_bus_info_khr address) {
    decoding->answer->value.text =
        PRINT_NAME(decoding, "%04x:%02x:%02x.%x", address.pci_domain, address.pci_bus,
                   address.pci_device, address.pci_function);
}

static void decode_pci_address(Decoding *decoding) {
    print_pci_address(decoding, *(const cl_device_pci_bus_info_khr *)decoding->answer->value.bytes);
}

static void decode_topology(Decoding *decoding) {
    const cl_uchar *bytes = decoding->answer->value.bytes;
    print_pci_address(decoding,
                      (cl_device_pci_bus_info_khr){0, bytes[TOPOLOGY_BUS], bytes[TOPOLOGY_DEVICE],
                                                   bytes[TOPOLOGY_FUNCTION]});
}

typedef struct Layout {
    SqForm form;
    void (*decode)(Decoding *decoding);
    size_t element_size;
    bool is_array;
    size_t items, name_bytes; /* The most that one element can need. */
} Layout;

#define ONE(form, decode, size, ...) {SQ_FORM_##form, decode, size, false, __VA_ARGS__}
#define ARRAY(form, decode, size, ...) {SQ_FORM_##form, decode, size, true, __VA_ARGS__}
#define FLAG_ROOM 64, 64 * HEX_NAME_SIZE

static const Layout layouts[] = {
    [SQ_TYPE_STRING] = ARRAY(TEXT, decode_string, 1, 0, 0),
    [SQ_TYPE_WORDS] = ARRAY(NAMES, decode_words, 1, 1, 1),
    [SQ_TYPE_SEMICOLON_LIST] = ARRAY(NAMES, decode_semicolon_list, 1, 1, 1),
    [SQ_TYPE_STRINGS] = ARRAY(NAMES, decode_strings, sizeof(char *), 1, 0),
    [SQ_TYPE_NAME_VERSIONS] = ARRAY(NAME_VERSIONS, decode_name_versions, sizeof(cl_name_version), 1,
                                    CL_NAME_VERSION_MAX_NAME_SIZE + 1),
    [SQ_TYPE_BOOL] = ONE(BOOL, decode_number, sizeof(cl_bool), 0, 0),
    [SQ_TYPE_UINT] = ONE(NUMBER, decode_number, sizeof(cl_uint), 0, 0),
    [SQ_TYPE_ULONG] = ONE(NUMBER, decode_number, sizeof(cl_ulong), 0, 0),
    [SQ_TYPE_SIZE] = ONE(NUMBER, decode_number, sizeof(size_t), 0, 0),
    [SQ_TYPE_HANDLE] = ONE(HANDLE, decode_number, sizeof(void *), 0, 0),
    [SQ_TYPE_VERSION] = ONE(VERSION, decode_number, sizeof(cl_version), 0, 0),
    [SQ_TYPE_ENUM] = ONE(ENUM, decode_enum, sizeof(cl_uint), 0, HEX_NAME_SIZE),
    [SQ_TYPE_FLAGS] = ONE(FLAGS, decode_flags, sizeof(cl_bitfield), FLAG_ROOM),
    [SQ_TYPE_UINTS] = ARRAY(NUMBERS, decode_numbers, sizeof(cl_uint), 1, 0),
    [SQ_TYPE_ULONGS] = ARRAY(NUMBERS, decode_numbers, sizeof(cl_ulong), 1, 0),
    [SQ_TYPE_SIZES] = ARRAY(NUMBERS, decode_numbers, sizeof(size_t), 1, 0),
    [SQ_TYPE_HANDLES] = ARRAY(NUMBERS, decode_numbers, sizeof(void *), 1, 0),
    [SQ_TYPE_ENUMS] = ARRAY(NAMES, decode_enums, sizeof(cl_uint), 1, HEX_NAME_SIZE),
    [SQ_TYPE_PROPERTIES] = ARRAY(NAMES, decode_enums, sizeof(intptr_t), 1, HEX_NAME_SIZE),
    [SQ_TYPE_PROPERTIES_EXT] = ARRAY(NAMES, decode_enums, sizeof(cl_ulong), 1, HEX_NAME_SIZE),
    [SQ_TYPE_UUID] = ONE(TEXT, decode_uuid, CL_UUID_SIZE_KHR, 0, 3 * CL_UUID_SIZE_KHR),
    [SQ_TYPE_LUID] = ONE(TEXT, decode_luid, CL_LUID_SIZE_KHR, 0, 3 * CL_LUID_SIZE_KHR),
    [SQ_TYPE_PCI_ADDRESS] =
        ONE(TEXT, decode_pci_address, sizeof(cl_device_pci_bus_info_khr), 0, 4 * HEX_NAME_SIZE),
    [SQ_TYPE_TOPOLOGY] = ONE(TEXT, decode_topology, TOPOLOGY_SIZE, 0, 4 * HEX_NAME_SIZE),
    [SQ_TYPE_ACCELERATIONS] =
        ONE(FLAGS, decode_accelerations, ACCELERATION_COUNT * sizeof(cl_bool), FLAG_ROOM),
    [SQ_TYPE_QUEUE_FAMILIES] = ARRAY(NAMES, decode_queue_families,
                                     sizeof(cl_queue_family_properties_intel), 1, FAMILY_NAME_SIZE),
};

SqForm sq_form(const SqProperty *property) { return layouts[property->type].form; }

size_t sq_element_size(const SqProperty *property) { return layouts[property->type].element_size; }

/* Drivers do give an integer of the wrong width (PoCL 3.1 has a 32-bit flag set), which is harmless
 * as long as its value fits. */
static bool is_other_integer(const Layout *layout, const SqValue *value) {
    if (layout->is_array || layout->form == SQ_FORM_TEXT || layout->form == SQ_FORM_HANDLE)
        return false;
    if (layout->element_size == sizeof(cl_ulong)) return value->size == sizeof(cl_uint);
    return layout->element_size == sizeof(cl_uint) && value->size == sizeof(cl_ulong) &&
           *(const cl_ulong *)value->bytes <= CL_UINT_MAX;
}

cl_int sq_decode(const SqProperty *property, Answer *answer) {
    const Layout *layout = &layouts[property->type];
    size_t size =
        is_other_integer(layout, &answer->value) ? answer->value.size : layout->element_size;
    size_t count = answer->value.size / size;
    if (answer->value.size % size || (!layout->is_array && count != 1)) return SQ_MALFORMED_ANSWER;

    answer->items = calloc(count * layout->items + 1, sizeof *answer->items);
    answer->names = calloc(count * layout->name_bytes + 2, 1);
    if (!answer->items || !answer->names) return CL_OUT_OF_HOST_MEMORY;
    answer->value.list.items = answer->items;
    layout->decode(&(Decoding){property, answer, size, count, answer->names});
    return CL_SUCCESS;
}
