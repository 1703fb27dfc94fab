#pragma once

#include "clexec/source/generate/clx-emitter-private.h"

/* The pieces of text that both generators of reductions use. */

/* The total of no elements. */
const char *clx_reduction_get_identity (const ClxFusionReduction *reduction);

/* The statements that take v into the total s and its error c, all of the type T. */
const char *clx_reduction_get_step (const ClxFusionReduction *reduction);

/* Appends @pattern to @text, with @number for each $. */
void clx_append_numbered (GString *text, const char *pattern, guint number);

/* Emits the formatted text for one reduction, whose number replaces each $. */
void clx_emit_for (ClxEmitter *emitter, guint number, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Element clx_e in the type of the total. */
char *clx_emitter_format_reduced (ClxEmitter *emitter, const ClxFusionReduction *reduction);

/* Runs the stages on each element clx_i of the clx_count from clx_at on, and then @epilogue, in a
 * loop that a CPU's compiler can vectorise. */
void clx_emit_run (ClxEmitter *emitter, const char *epilogue);
