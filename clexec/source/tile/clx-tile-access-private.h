#pragma once

#include "clexec/source/tile/clx-block-private.h"

/* The text with which a copy of a stage reaches neighbours. After its registers, the copy takes
 * “clx_place clx_at”, and for each near parameter N the pointer clx_nN: to the item's cell in a
 * tile or a block, or to its column in a ring or in memory. */

/* Appends the types and functions that this text uses. */
void clx_tiling_append_functions (const ClxTiling *self, GString *out);

/* The address space of tiles. */
const char *clx_tiling_get_space (const ClxTiling *tiling);

/* One copy of a stage that reads neighbours. */
typedef struct
{
  const ClxTiling *tiling;
  const ClxTilePhase *phase;
  guint stage;
  ClxCopyKind kind;
} ClxNearStage;

const char *clx_near_get_space (const ClxNearStage *self, guint parameter);

/* From a cell to the one below it, on a GPU. */
char *clx_near_format_row_bytes (const ClxNearStage *self, guint parameter);

/* The parameters after the registers for the @near parameters, each after a comma. */
void clx_near_append_extras (const ClxNearStage *self, guint64 near, GString *parameters,
                             GString *arguments);

/* The address that @access has in the inner region, as a pointer to char. An adjustable one takes
 * its offset from clx_offsets[3 × its number + axis]. */
void clx_near_append_address (const ClxNearStage *self, const ClxAccessEntry *access, GString *out);

/* Whether an adjustable argument may change the offset of @access along @axis. */
static inline gboolean
clx_neighbour_may_move (const ClxTilePhase *phase, guint stage, const ClxAccessEntry *access,
                        guint axis)
{
  guint64 parameters = access->index[access->site == CLX_SITE_IMAGE ? axis : 0]->parameters;

  return phase->layout->stages[stage].memo->reaches[access->number].reach[axis] > 0 &&
         (parameters & clx_stage_find_adjustable (&phase->group.stages[stage]));
}
