#pragma once

#include <glib.h>

/* How much of a buffer or an image some writes can have reached between them. */

/* Bytes of a buffer, on the first axis, or pixels of an image. Each end is one past the last. */
typedef struct
{
  guint64 start[3];
  guint64 end[3];
} ClxPart;

typedef struct
{
  ClxPart part; /* around all that it writes */
  guint64 most; /* bytes or pixels; fewer than the part has if it leaves gaps */
} ClxWrite;

guint64 clx_part_get_size (const ClxPart *self);
ClxPart clx_part_intersect (const ClxPart *a, const ClxPart *b);

/* Whether @writes, of ClxWrite, are sure to leave some of @part out. */
gboolean clx_writes_leave_out (const GArray *writes, const ClxPart *part);
