#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"
#include "clexec/source/generate/clx-rewrite-private.h"

/* Adds to @copies the function clx_stageN for one stage, and a copy of each helper that it passes a
 * removed parameter to. After the item, these take what clx_stage_list_extras() names. Accesses go
 * to the registers instead, and the pointers that led to them get other names, so that a missed use
 * does not compile. Returns the parameters whose values the copies would like as literals. */
guint64 clx_copy_stage (const ClxLayout *layout, guint stage, const ClxRewriter *rewriter,
                        GPtrArray *copies);

typedef struct
{
  guint buffer;
  gboolean is_size; /* “int4 clx_dN”, an image's sizes; else “void *clx_rN”, its register */
} ClxStageExtra;

GArray *clx_stage_list_extras (const ClxLayout *layout, guint stage);
