/* Finding things in the parsed module. */
#include "compiler/spirv/reader.h"

#include <string.h>

Instruction *spirv_definition(Translation *t, uint32_t id) {
    if (id >= t->bound || !t->by_id[id]) spirv_fail(t, "%%%u is not defined", id);
    return t->by_id[id];
}

/* The first decoration of this kind from `*rest` on, which moves past it. */
static const uint32_t *next_decoration(const GSList **rest, SpvDecoration kind) {
    while (*rest) {
        const Instruction *decoration = (*rest)->data;
        *rest = (*rest)->next;
        if (decoration->operands[1] == kind) return &decoration->operands[2];
    }
    return NULL;
}

const uint32_t *spirv_decoration(const Instruction *in, SpvDecoration kind) {
    return next_decoration(&(const GSList *){in->decorations}, kind);
}

bool spirv_has_attribute(const Instruction *parameter, SpvFunctionParameterAttribute attribute) {
    const GSList *rest = parameter->decorations;
    for (const uint32_t *words; (words = next_decoration(&rest, SpvDecorationFuncParamAttr));)
        if (*words == attribute) return true;
    return false;
}

const uint32_t *spirv_after_string(const uint32_t *words) {
    size_t whole_words = strlen((const char *)words) / sizeof *words;
    return words + whole_words + 1;
}

Instruction *spirv_next_parameter(Instruction *in) {
    do in++;
    while (in->opcode != SpvOpFunctionParameter && in->opcode != SpvOpLabel &&
           in->opcode != SpvOpFunctionEnd);
    return in->opcode == SpvOpFunctionParameter ? in : NULL;
}
