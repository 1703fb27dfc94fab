#pragma once

#include "clexec/base/clx-error.h"

G_BEGIN_DECLS

/* The items of one launch, x first. Unused dimensions hold 1, and an offset of 0. */
typedef struct
{
  guint n_dims;
  gsize global[3];
  gsize offset[3];
  gsize local[3]; /* all 0 to leave the choice to clexec */
} ClxRange;

/* Checks what needs no device: the counts, overflow, and that a local size divides the global. */
gboolean clx_range_init (ClxRange *range, const gsize *global, gsize n_dims, const gsize *local,
                         gsize n_local_dims, const gsize *offset, gsize n_offset_dims,
                         GError **error);

static inline guint64
clx_range_get_n_items (const ClxRange *range)
{
  return (guint64) range->global[0] * range->global[1] * range->global[2];
}

G_END_DECLS
