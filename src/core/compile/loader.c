/* An object becomes one mapping: the slots and the read-only sections, which turn executable once
 * they are relocated, and from the next page on the writable ones. No page is ever both. */
#include "core/compile/loader.h"

#include "abi/relocation.h"
#include "abi/rounding.h"
#include "core/compile/imports.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAX_IMAGE_BYTES (UINT64_C(1) << 40)

typedef struct Loader {
    Bytes object;
    const Elf64_Shdr *sections;
    size_t section_count;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    Bytes names;
    uint64_t *offsets; /* Of each section in the mapping; 0 for those that are left out. */
    uint64_t code_size;
    Loaded *loaded;
    char *fault;
} Loader;

static bool refuse(const Loader *loader, const char *reason, const char *detail) {
    snprintf(loader->fault, LOADER_FAULT_BYTES, "error: cannot load the machine code: %s%s\n",
             reason, detail);
    return false;
}

static bool malformed(const Loader *loader) { return refuse(loader, "it is malformed", ""); }

static bool refused_by_system(const Loader *loader) {
    return refuse(loader, strerrordesc_np(errno), "");
}

/* NULL unless the range lies within the object. */
static const void *part(const Loader *loader, uint64_t offset, uint64_t size, size_t alignment) {
    bool inside = offset <= loader->object.size && size <= loader->object.size - offset;
    return inside && offset % alignment == 0 ? (const char *)loader->object.data + offset : NULL;
}

static const void *contents(const Loader *loader, const Elf64_Shdr *section, size_t alignment) {
    return part(loader, section->sh_offset, section->sh_size, alignment);
}

static bool read_symbol_table(Loader *loader, const Elf64_Shdr *table) {
    if (table->sh_link >= loader->section_count) return false;
    const Elf64_Shdr *strings = &loader->sections[table->sh_link];
    const char *names = contents(loader, strings, 1);
    loader->names = (Bytes){names, strings->sh_size};
    loader->symbols = contents(loader, table, _Alignof(Elf64_Sym));
    loader->symbol_count = table->sh_size / sizeof(Elf64_Sym);
    return loader->symbols && loader->symbol_count && names && strings->sh_size &&
           names[strings->sh_size - 1] == 0;
}

static bool read_tables(Loader *loader) {
    const Elf64_Ehdr *header = part(loader, 0, sizeof *header, 1);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_type != ET_REL ||
        header->e_machine != relocation_machine)
        return malformed(loader);
    loader->section_count = header->e_shnum;
    loader->sections =
        part(loader, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), _Alignof(Elf64_Shdr));
    for (size_t i = 0; loader->sections && i < loader->section_count; i++)
        if (loader->sections[i].sh_type == SHT_SYMTAB)
            return read_symbol_table(loader, &loader->sections[i]) || malformed(loader);
    return malformed(loader);
}

/* Appends the sections that are writable, or those that are not, and fills up the last page. */
static bool lay_out(Loader *loader, uint64_t writable, uint64_t *size) {
    uint64_t page = sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < loader->section_count; i++) {
        const Elf64_Shdr *section = &loader->sections[i];
        if ((section->sh_flags & (SHF_ALLOC | SHF_WRITE)) != (SHF_ALLOC | writable)) continue;
        if (section->sh_addralign > page)
            return refuse(loader, "a variable is aligned to more than a page", "");
        loader->offsets[i] = round_up(*size, section->sh_addralign ? section->sh_addralign : 1);
        *size = loader->offsets[i] + section->sh_size;
        if (section->sh_size > MAX_IMAGE_BYTES || *size > MAX_IMAGE_BYTES)
            return refuse(loader, "its variables are too large", "");
    }
    *size = round_up(*size, page);
    return true;
}

static bool map_sections(Loader *loader) {
    loader->offsets = calloc(loader->section_count, sizeof *loader->offsets);
    if (!loader->offsets) return refused_by_system(loader);
    uint64_t size = loader->symbol_count * sizeof(Slot);
    if (!lay_out(loader, 0, &size)) return false;
    loader->code_size = size;
    if (!lay_out(loader, SHF_WRITE, &size)) return false;

    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return refused_by_system(loader);
    *loader->loaded = (Loaded){.memory = memory, .size = size};
    for (size_t i = 0; i < loader->section_count; i++) {
        const Elf64_Shdr *section = &loader->sections[i];
        if (!loader->offsets[i] || section->sh_type == SHT_NOBITS) continue;
        const void *data = contents(loader, section, 1);
        if (!data) return malformed(loader);
        memcpy(loader->loaded->memory + loader->offsets[i], data, section->sh_size);
    }
    return true;
}

/* NULL for a section that is not loaded. */
static unsigned char *section_address(const Loader *loader, size_t index) {
    bool is_loaded = index < loader->section_count && loader->offsets[index];
    return is_loaded ? loader->loaded->memory + loader->offsets[index] : NULL;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const LoadedSymbol *)left)->name, ((const LoadedSymbol *)right)->name);
}

static bool resolve_symbols(const Loader *loader, const Loaded *variables) {
    Loaded *loaded = loader->loaded;
    loaded->symbols = malloc(loader->symbol_count * sizeof *loaded->symbols + loader->names.size);
    if (!loaded->symbols) return refused_by_system(loader);
    const char *names =
        memcpy(loaded->symbols + loader->symbol_count, loader->names.data, loader->names.size);

    for (size_t i = 1; i < loader->symbol_count; i++) {
        const Elf64_Sym *symbol = &loader->symbols[i];
        if (symbol->st_name >= loader->names.size) return malformed(loader);
        const char *name = names + symbol->st_name;
        unsigned char *section = section_address(loader, symbol->st_shndx);
        uintptr_t address = 0;
        if (section) {
            address = (uintptr_t)section + symbol->st_value;
            loaded->symbols[loaded->symbol_count++] = (LoadedSymbol){name, (void *)address};
        } else if (symbol->st_shndx == SHN_UNDEF && strcmp(name, "_GLOBAL_OFFSET_TABLE_") != 0) {
            address = (uintptr_t)loader_find(variables, name);
            if (!address) address = imports_find(name);
            if (!address) return refuse(loader, "nothing defines ", name);
        }
        ((Slot *)loaded->memory)[i] = relocation_slot(address);
    }
    qsort(loaded->symbols, loaded->symbol_count, sizeof *loaded->symbols, compare_names);
    return true;
}

/* `room` counts the bytes from `place` to the end of its section. */
static bool apply(Patch patch, unsigned char *place, uint64_t room) {
    size_t size = patch.mask > UINT32_MAX ? sizeof(uint64_t) : sizeof(uint32_t);
    if (!patch.mask || room < size) return false;
    uint64_t word = 0;
    memcpy(&word, place, size);
    word = (word & ~patch.mask) | (patch.bits & patch.mask);
    memcpy(place, &word, size);
    return true;
}

static bool relocate_section(const Loader *loader, const Elf64_Shdr *table) {
    unsigned char *target = section_address(loader, table->sh_info);
    if (!target) return true;
    uint64_t target_size = loader->sections[table->sh_info].sh_size;
    const Elf64_Rela *relocations = contents(loader, table, _Alignof(Elf64_Rela));
    if (!relocations) return malformed(loader);
    for (size_t i = 0; i < table->sh_size / sizeof *relocations; i++) {
        const Elf64_Rela *relocation = &relocations[i];
        size_t symbol = ELF64_R_SYM(relocation->r_info);
        if (symbol >= loader->symbol_count || relocation->r_offset > target_size)
            return malformed(loader);
        const Slot *slot = (const Slot *)loader->loaded->memory + symbol;
        unsigned char *place = target + relocation->r_offset;
        Patch patch = relocation_patch(relocation, slot, (uintptr_t)place);
        if (!slot->address || !apply(patch, place, target_size - relocation->r_offset))
            return refuse(loader, "a relocation is unknown or out of range", "");
    }
    return true;
}

static bool relocate(const Loader *loader) {
    for (size_t i = 0; i < loader->section_count; i++)
        if (loader->sections[i].sh_type == SHT_RELA &&
            !relocate_section(loader, &loader->sections[i]))
            return false;
    return true;
}

static bool make_executable(const Loader *loader) {
    char *code = (char *)loader->loaded->memory;
    __builtin___clear_cache(code, code + loader->code_size);
    return mprotect(code, loader->code_size, PROT_READ | PROT_EXEC) == 0 ||
           refused_by_system(loader);
}

static bool keep_image(const Loader *loader) {
    Loaded *loaded = loader->loaded;
    loaded->image = malloc(loader->object.size);
    if (!loaded->image) return refused_by_system(loader);
    loaded->image_size = loader->object.size;
    const Elf64_Ehdr *header = memcpy(loaded->image, loader->object.data, loader->object.size);
    Elf64_Shdr *sections = (Elf64_Shdr *)(loaded->image + header->e_shoff);
    for (size_t i = 0; i < loader->section_count; i++)
        sections[i].sh_addr = (uintptr_t)section_address(loader, i);
    return true;
}

bool loader_load(Bytes object, const Loaded *variables, bool for_debugger, Loaded *loaded,
                 char fault[LOADER_FAULT_BYTES]) {
    *loaded = (Loaded){0};
    Loader loader = {.object = object, .loaded = loaded, .fault = fault};
    bool done = read_tables(&loader) && map_sections(&loader) &&
                resolve_symbols(&loader, variables) && relocate(&loader) &&
                make_executable(&loader) && (!for_debugger || keep_image(&loader));
    free(loader.offsets);
    if (!done) loader_unload(loaded);
    return done;
}

void loader_unload(Loaded *loaded) {
    if (loaded->memory) munmap(loaded->memory, loaded->size);
    free(loaded->symbols);
    free(loaded->image);
    *loaded = (Loaded){0};
}

void *loader_find(const Loaded *loaded, const char *name) {
    if (loaded->symbol_count == 0) return NULL;
    const LoadedSymbol *found = bsearch(&(LoadedSymbol){.name = name}, loaded->symbols,
                                        loaded->symbol_count, sizeof *found, compare_names);
    return found ? found->address : NULL;
}
