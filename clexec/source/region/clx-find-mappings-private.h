#pragma once

#include "clexec/source/region/clx-part-private.h"
#include "clexec/source/tile/clx-tiling-private.h"

/* Adds all that a partial kernel, or one @phase of it, does to memory. Sets the extent too. */
void clx_part_add_mappings (ClxFusedPart *part, const ClxLayout *layout, const ClxTilePhase *phase);

/* Where in a window lies what is at first + Σ step × id + plane × plane_step in the whole. A short
 * step along a row is the same in both. */
typedef struct
{
  ClxPartValue start;
  ClxPartValue steps[3];
  ClxPartValue plane_step;
} ClxWindowSteps;

/* Of a buffer in a register, in its units. */
ClxWindowSteps clx_register_find_mapping (const ClxLayout *layout, guint buffer,
                                          ClxMapping *mapping);

/* Of the neighbours that the inner region reads from memory, in bytes. */
ClxWindowSteps clx_source_find_mapping (const ClxTilePhase *phase, guint stage, guint parameter,
                                        ClxMapping *mapping);

/* For each parameter of the group's one stage, NULL or why its memory has to be whole. Returns NULL
 * and sets @obstacle if the stage cannot be partial at all. @current has an amount for each
 * parameter, to stand in for those that change from run to run. */
GPtrArray *clx_stage_explain_whole (const ClxFusionGroup *group, const ClxAmount *current,
                                    char **obstacle);
