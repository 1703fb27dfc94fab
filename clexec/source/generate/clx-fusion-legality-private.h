#pragma once

#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/generate/clx-fusion-group-private.h"

typedef struct
{
  guint64 range[3];
  gboolean is_flat;     /* it has one dimension and the group has more */
  gboolean drop_guards; /* they hold for every item of the group */
  gboolean in_register[CLX_MAX_ANALYSED_PARAMETERS];
} ClxStageLayout;

typedef struct
{
  gboolean is_written;
  gboolean in_register; /* each item keeps its own element in a variable */
  gboolean needs_old;   /* and the value that it had before the group may matter */
  gboolean is_short;    /* the buffer ends before the range does */
  guint stage;          /* where that variable gets its type */
  guint parameter;
  ClxElementType type; /* none for a struct */
  gboolean is_packed;  /* it is reached by vloadN() and vstoreN() */
  gsize element_bytes;
} ClxBufferLayout;

/* How a group runs as one kernel. Item (x, y, z) owns element x + y × stride[1] + z × stride[2] of
 * every buffer that is in a register. */
typedef struct
{
  const ClxFusionGroup *group;
  guint n_dims;
  guint64 extent[3];
  guint64 stride[3];
  guint64 n_items;
  gboolean is_dense;
  ClxStageLayout *stages;
  ClxBufferLayout *buffers;
} ClxLayout;

/* NULL, and why, if @group cannot be one kernel. */
ClxLayout *clx_layout_new (const ClxFusionGroup *group, char **reason);
void clx_layout_free (ClxLayout *layout);

/* Whether a stage from @first to before @end has its element of @buffer in a register. */
gboolean clx_layout_holds (const ClxLayout *layout, guint buffer, guint first, guint end);

/* Whether a value of @buffer passes from the stages before @cut to those from it on. */
gboolean clx_layout_carries (const ClxLayout *layout, guint buffer, guint cut);

/* Whether any stage reaches memory by itself, as a stencil or a lookup does. */
gboolean clx_layout_reaches_memory (const ClxLayout *layout);

/* Whether the kernel never mentions this pointer. */
static inline gboolean
clx_stage_ignores (const ClxFusionStage *stage, guint parameter)
{
  return stage->facts->parameters[parameter].own_element &&
         stage->facts->model->pointers[parameter].sites->len == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxLayout, clx_layout_free)
