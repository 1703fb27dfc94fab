#pragma once

#include "clexec/plan/clx-dependencies-private.h"

G_BEGIN_DECLS

/* A stage as it was declared. Order and validity rest on nothing else.
 *
 * CLX_USE_READ says that the stage needs the buffer's contents, and CLX_USE_WRITE that it may
 * change them; so a plain pointer, which allows either, is only CLX_USE_WRITE. */
typedef struct
{
  const char *name;
  ClxVertex vertex; /* a loop's own uses happen after each round */
  guint loop;       /* the loop that it is directly in, or CLX_NONE */
  guint end;        /* one past its last stage if it is a loop, else one past itself */
  guint swap[2];    /* the buffers that a loop exchanges, or CLX_NONE */
} ClxOutline;

typedef struct
{
  const char *name;
  gboolean is_input;
  gboolean is_output;
} ClxBufferOutline;

/* The order in which @stages run, as indices. They come as they were added, each loop ahead of its
 * body, and so does the result. Fails on a cycle, and if contents that nothing can have written are
 * read or are an output; @culprit is then the stage to blame, or CLX_NONE. */
GArray *clx_order_stages (const ClxOutline *stages, guint n_stages, const ClxBufferOutline *buffers,
                          guint n_buffers, guint *culprit, GError **error);

G_END_DECLS
