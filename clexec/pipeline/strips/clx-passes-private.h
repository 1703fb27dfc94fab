#pragma once

#include "clexec/pipeline/strips/clx-split-graph-private.h"
#include "clexec/plan/clx-plan-private.h"
#include "clexec/runtime/device/clx-device-private.h"

#define CLX_MAX_STRIPS 65536

/* A pass goes over the data once, in strips along one axis. It gives some outputs of a split graph,
 * whose regions all have the same place and size. */
typedef struct
{
  ClxWanted *wanted; /* of all its strips together, for each output */
  guint n_outputs;
  guint axis;
  gsize length;    /* along that */
  gsize thickness; /* of each strip but the last */
  guint n_strips;
  guint n_at_once;
  guint64 strip_bytes; /* the device memory that a strip needs */
  guint64 least_bytes; /* and that the thinnest one would */
} ClxPass;

/* The passes that give what is @wanted of the original graph, or all if that is NULL, within
 * @room_bytes. It needs no device. If there are none, the error is CLX_ERROR_OUT_OF_MEMORY with a
 * sentence that names the stage. */
GArray *clx_passes_new (const ClxSplitGraph *split, const guint8 *values, const ClxWanted *wanted,
                        const ClxDevice *device, guint64 room_bytes, GError **error);

/* For g_free(). */
ClxWanted *clx_pass_get_strip (const ClxPass *self, guint strip);
