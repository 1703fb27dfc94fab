#pragma once

#include "clexec/plan/clx-graph-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"

/* The scalars and sizes of one run, and what operands come to with them. */
typedef struct
{
  const ClxGraph *graph;
  const guint8 *values;
} ClxScalars;

/* A ClxLookupFunc over ClxScalars. */
gboolean clx_scalars_look_up (const char *name, gint64 *value, gconstpointer scalars,
                              GError **error);

/* Whether the value of @operand can change from run to run of one plan, or from round to round. */
gboolean clx_operand_varies (const ClxGraph *graph, const ClxOperand *operand);

/* Whether it comes from a scalar input that no shape or work size uses. */
gboolean clx_operand_is_adjustable (const ClxGraph *graph, const ClxOperand *operand);

/* Writes the value for parameter @index of the stage's kernel. */
gboolean clx_scalars_store_argument (const ClxScalars *self, const ClxStage *stage, guint index,
                                     gpointer bytes, GError **error);

/* Writes the value of a fill or the count of a loop. */
gboolean clx_scalars_store_fill (const ClxScalars *self, const ClxStage *stage, gpointer bytes,
                                 GError **error);
gboolean clx_scalars_get_repeat (const ClxScalars *self, const ClxStage *loop, guint64 *repeat,
                                 GError **error);

/* Of a kernel. A size that changes from round to round may be negative, which counts as 0. */
gboolean clx_scalars_get_range (const ClxScalars *self, const ClxStage *stage, ClxRange *range,
                                GError **error);

/* What parameter @index of the stage's kernel is in every run of the plan, if it is no memory. */
ClxAmount clx_scalars_get_amount (const ClxScalars *self, const ClxStage *stage, guint index);

/* The same in this run alone. */
ClxAmount clx_scalars_get_current_amount (const ClxScalars *self, const ClxStage *stage,
                                          guint index);

/* Fails if, with these numbers of rounds, a stage or the caller would read an unwritten buffer.
 * Without values, every loop makes one round. */
gboolean clx_scalars_check_written (const ClxScalars *self, GError **error);
