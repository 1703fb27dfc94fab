#pragma once

#include "clexec/source/tile/clx-tiling-private.h"

/* The text with which a copy of a stage reaches neighbours. After its registers, the copy takes
 * “clx_place clx_at”, and for each near parameter N the pointer clx_nN: to the item's cell in a
 * tile, or to its column in a ring or in memory. */

/* Appends the types and functions that this text uses. */
void clx_tiling_append_functions (const ClxTiling *self, GString *out);

const char *clx_source_get_space (const ClxTiling *tiling, const ClxSource *source);

/* The parameters after the registers for the @near parameters of a stage, each after a comma. */
void clx_phase_append_extras (const ClxTiling *tiling, const ClxTilePhase *phase, guint stage,
                              guint64 near, GString *parameters, GString *arguments);

/* The address that @access has in the inner region, as a pointer to char. An adjustable one takes
 * its offset from clx_offsets[3 × its number + axis]. */
void clx_phase_append_address (const ClxTiling *tiling, const ClxTilePhase *phase, guint stage,
                               const ClxAccessEntry *access, GString *out);

/* Whether an adjustable argument may change the offset of @access along @axis. */
static inline gboolean
clx_neighbour_may_move (const ClxTilePhase *phase, guint stage, const ClxAccessEntry *access,
                        guint axis)
{
  guint64 parameters = access->index[access->site == CLX_SITE_IMAGE ? axis : 0]->parameters;

  return phase->layout->stages[stage].memo->reaches[access->number].reach[axis] > 0 &&
         (parameters & clx_stage_find_adjustable (&phase->group.stages[stage]));
}
