#include "compiler/lower/lower.h"

void lower_zero_divisors(Value root) {
    FOR_EACH_IN_FUNCTION(division, root) {
        if (!ir_is_division(division)) continue;
        g_autoptr(Builder) builder = ir_builder_before(division);
        Value divisor = LLVMGetOperand(division, 1);
        Value is_zero = LLVMBuildIsNull(builder, divisor, "");
        LLVMSetOperand(division, 1,
                       LLVMBuildSelect(builder, is_zero, ir_int_like(divisor, 1), divisor, ""));
    }
}
