#pragma once

#include <glib.h>

/* A size that is too large to count, or cannot be told. Sums and products keep it. */
#define CLX_UNKNOWN_BYTES G_MAXUINT64

/* The room that an object of some type takes. */
typedef struct
{
  guint64 size_bytes;
  guint alignment_bytes;
} ClxExtent;

static inline guint64
clx_bytes_add (guint64 a, guint64 b)
{
  return g_uint64_checked_add (&a, a, b) ? a : CLX_UNKNOWN_BYTES;
}

static inline guint64
clx_bytes_round_up (guint64 size_bytes, guint alignment_bytes)
{
  return clx_bytes_add (size_bytes, -size_bytes % MAX (alignment_bytes, 1));
}

static inline void
clx_extent_add_member (ClxExtent *self, ClxExtent member, gboolean is_union)
{
  guint64 offset = is_union ? 0 : clx_bytes_round_up (self->size_bytes, member.alignment_bytes);

  self->size_bytes = MAX (self->size_bytes, clx_bytes_add (offset, member.size_bytes));
  self->alignment_bytes = MAX (self->alignment_bytes, member.alignment_bytes);
}
