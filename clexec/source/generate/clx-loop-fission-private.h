#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"

/* The stages from @first to before @end, which share one loop over an item's elements. */
typedef struct
{
  guint first;
  guint end;
  gboolean is_unrolled;
} ClxLoopPart;

/* At least one ClxLoopPart. */
GArray *clx_split_loop (const ClxLayout *layout);

/* Whether the values of @buffer have to wait in an array from one part to another. */
gboolean clx_loop_parts_keep (const GArray *parts, const ClxLayout *layout, guint buffer);
