#include "api/properties.h"

#include "core/error.h"

#include <string.h>

cl_int properties_read(const cl_properties *list, Property *known, size_t count, cl_int error) {
    for (; list && list[0]; list += 2) {
        Property *property = known;
        while (property < known + count && property->name != list[0]) property++;
        REQUIRE(property < known + count, error, "0x%lx is no supported property", list[0]);
        REQUIRE(!property->is_given, error, "property 0x%lx is given twice", list[0]);
        *property = (Property){list[0], list[1], true};
    }
    return CL_SUCCESS;
}

size_t properties_keep(cl_properties *kept, const cl_properties *list) {
    if (!list) return 0;
    size_t length = 1;
    while (list[length - 1]) length += 2;
    memcpy(kept, list, length * sizeof *list);
    return length;
}
