#pragma once

#include <glib.h>

/* A size that is too large to count, or cannot be told. Sums and products keep it. */
#define CLX_UNKNOWN_BYTES G_MAXUINT64

/* The room that an object of some type takes. */
typedef struct
{
  guint64 size_bytes;
  guint alignment_bytes;
  gboolean is_aggregate; /* an array, struct or union */
  gboolean is_elsewhere; /* in local, constant or global memory */
  gboolean lacks_length; /* an array that is as long as its initialiser; counted as one element */
  const char *tag;       /* of a struct or union, which may be defined later; or NULL */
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

/* Makes it an array. */
static inline void
clx_extent_repeat (ClxExtent *self, guint64 length)
{
  if (!g_uint64_checked_mul (&self->size_bytes, self->size_bytes, length))
    self->size_bytes = CLX_UNKNOWN_BYTES;
  self->is_aggregate = TRUE;
  self->tag = NULL;
}

static inline void
clx_extent_add_member (ClxExtent *self, ClxExtent member, gboolean is_union)
{
  guint64 offset = is_union ? 0 : clx_bytes_round_up (self->size_bytes, member.alignment_bytes);

  self->size_bytes = MAX (self->size_bytes, clx_bytes_add (offset, member.size_bytes));
  self->alignment_bytes = MAX (self->alignment_bytes, member.alignment_bytes);
}
