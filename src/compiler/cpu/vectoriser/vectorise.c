/* Gives each region the forms that the driver will call. */
#include "compiler/cpu/vectoriser/vectorise.h"

#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/widen/widen.h"

static bool has_assumptions(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(instruction, shapes->function) {
        if (shape_is_assumed(shape_of(shapes, instruction))) return true;
    }
    return false;
}

static bool divides(unsigned step, uint64_t extent) {
    return step == 1 || (extent && extent % step == 0);
}

/* Whether the approach is the one that was asked for. If not, it is named as a rival. */
static bool takes_approach(Kernel *kernel, Approach approach) {
    if (kernel->facts->tier == TIER_TUNED) kernel->code.rivals |= 1U << approach;
    return kernel->facts->approach == approach;
}

/* Returns whether the region is to have a wide form. */
static bool choose_pack(Kernel *kernel, Region *region, Verdict verdict) {
    if (kernel->extent[0] && kernel->extent[0] < kernel->lanes) return false;
    if (kernel->facts->tier != TIER_TUNED) return packs_choose_quickly(kernel, region);
    packs_choose(kernel, region, MAX_SLOTS);
    bool is_several = region->pack.parts * region->pack.rows > 1;
    if (is_several && verdict.lanes_wait && takes_approach(kernel, APPROACH_ONE_REGISTER))
        packs_choose(kernel, region, 1);
    return is_several || kernel->lanes > 1;
}

static bool gathers_may_stay_near(const Shapes *shapes) {
    FOR_EACH_IN_FUNCTION(load, shapes->function) {
        if (access_may_stay_near(shapes, load)) return true;
    }
    return false;
}

static Shapes *shapes_of_wide_form(Kernel *kernel, const Region *region) {
    bool is_tuned = kernel->facts->tier == TIER_TUNED;
    Shapes *shapes = shapes_new(kernel, region->scalar,
                                (ShapeOptions){.pack = region->pack, .assume = is_tuned});
    shapes->options.looks_near = is_tuned && gathers_may_stay_near(shapes) &&
                                 !takes_approach(kernel, APPROACH_PLAIN_GATHERS);
    return shapes;
}

static void widen(Kernel *kernel, Region *region, Shapes *narrow, Verdict verdict) {
    bool needs_narrow = true;
    region->pack = narrow->options.pack;
    if (choose_pack(kernel, region, verdict)) {
        g_autoptr(Shapes) shapes = shapes_of_wide_form(kernel, region);
        region->wide = widen_region(shapes, "sorrel.wide", region->wide_is_masked, true);
        needs_narrow =
            has_assumptions(shapes) ||
            !(region->wide_is_masked || divides(pack_width(region->pack), kernel->extent[0])) ||
            !divides(region->pack.rows, kernel->extent[1]);
    }
    region->narrow = needs_narrow
                         ? widen_region(narrow, "sorrel.narrow",
                                        !divides(kernel->lanes, kernel->extent[0]), !region->wide)
                         : NULL;
}

/* A work-item's own vectors fill the registers, but its chains of operations leave them waiting. */
static void interleave_work_items(Kernel *kernel, Region *region) {
    remark(kernel, NULL, "one lane: each work-item keeps its own vectors");
    if (!choose_pack(kernel, region, (Verdict){0})) return;
    g_autoptr(Shapes) shapes = shapes_of_wide_form(kernel, region);
    if (one_lane_is_needed(shapes))
        region->pack = (Pack){1, 1, 1};
    else
        region->wide = widen_region(shapes, "sorrel.wide", false, false);
}

static void vectorise(Kernel *kernel, Region *region) {
    region->pack = (Pack){1, 1, 1};
    region->narrow = region->scalar;
    if (kernel->lanes == 1 && kernel->keeps_vectors)
        interleave_work_items(kernel, region);
    else if (kernel->lanes == 1 && kernel->facts->tier == TIER_TUNED)
        own_loops_split(kernel, region->scalar);
    if (kernel->lanes == 1) return;
    Value obstacle = one_lane_obstacle(kernel, region->scalar);
    if (obstacle && kernel->has_sub_groups)
        g_string_append(kernel->log, "error: sub-group functions cannot be used in a kernel that "
                                     "has an operation with no vector form\n");
    if (obstacle) {
        remark(kernel, obstacle, "one lane: this operation has no vector form");
        return;
    }
    if (!kernel->keeps_vectors) {
        accesses_group(kernel, region->scalar);
        flat_vectors_choose(kernel, region->scalar);
    }
    g_autoptr(Shapes) narrow = shapes_of_register(kernel, region->scalar);
    Verdict verdict = one_lane_weigh(kernel, narrow);
    bool is_overruled =
        verdict.is_in_doubt &&
        takes_approach(kernel, verdict.is_one_lane ? APPROACH_WIDE : APPROACH_ONE_LANE);
    if (verdict.is_one_lane == is_overruled) widen(kernel, region, narrow, verdict);
}

void regions_vectorise(Kernel *kernel) {
    for (unsigned i = 0; i < kernel->regions->len; i++) vectorise(kernel, kernel_region(kernel, i));
}
