#pragma once

#include "clexec/source/generate/clx-emitter-private.h"

/* The one or two passes of a group whose reductions have an axis. */
void clx_emit_axis_reductions (ClxEmitter *emitter, ClxFused *fused);

/* The rest is for row kernels, whose reductions take their elements in the same order. */

/* A power of two that covers an item's steps along a row, each of @n_loaded elements; or 0 if a row
 * takes several work-groups. */
guint clx_count_row_steps (const ClxFusionGroup *group, guint *n_loaded);

/* Declares the item's clx_row, its first place clx_step in that, and clx_end, which is 0 for an
 * item without a row. A team has 1 << clx_team_bits items. */
void clx_emit_row_start (ClxEmitter *emitter, ClxFusedPass *pass);

/* Declares the totals of the emitter's phase, and returns the statements that take element clx_e,
 * which is at @place in its row. */
char *clx_emit_row_totals (ClxEmitter *emitter, const char *place);

/* Combines those totals within each team, and lets its first item store them. */
void clx_emit_row_results (ClxEmitter *emitter);
