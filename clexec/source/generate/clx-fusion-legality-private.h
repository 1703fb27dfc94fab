#pragma once

#include "clexec/source/analyse/clx-neighbourhood-private.h"
#include "clexec/source/analyse/clx-own-element-private.h"
#include "clexec/source/generate/clx-stage-cost-private.h"

#define CLX_MIXED_PARTS "one runs whole, and the other only for the region"

struct _ClxStageMemo
{
  gboolean is_measured;
  guint64 range[3];      /* as given, or one item for each round of a grid-stride loop */
  guint64 live[3];       /* items from these ids on write nothing */
  gboolean takes_rounds; /* the latter */

  guint64 items[3];     /* that the patterns are for */
  ClxPattern *patterns; /* one for each access of the table, or NULL */

  guint grid_dims; /* that the reaches are for */
  guint64 grid[3];
  ClxReach *reaches; /* likewise */
  gint64 margin[3];  /* that the neighbours are for */
  ClxNeighbour *neighbours;

  gboolean has_cost;
  ClxStageCost cost;
};

typedef struct
{
  ClxStageMemo *memo;
  gboolean is_flat;    /* it has one dimension and the group has more */
  guint64 in_register; /* parameters, as bits */
  guint64 removed;     /* those, and the ones that lead to no access */
} ClxStageLayout;

/* A step along a row is a literal up to this many units, which lets a CPU vectorise. */
#define CLX_MAX_LITERAL_STEP 64

/* A buffer in a register is an array of units in each item: its element, with the planes end to
 * end. An image's register is one vector of four. */
typedef struct
{
  gboolean is_written;
  guint last_writer; /* a stage */
  gboolean in_register;
  gboolean is_own_in_memory; /* it could be in a register, and its elements are runs of numbers */
  ClxElementMap map;
  ClxCoverage coverage;
  gboolean is_dense; /* the items' runs follow each other without gaps */
  gboolean is_short; /* some lie outside the buffer */

  ClxElementType type; /* of a unit; none for a struct or an enum */
  gsize unit_bytes;
  gsize alignment_bytes;
  guint stage; /* whose parameter points to that struct or enum */
  guint parameter;
} ClxBufferLayout;

/* How a group runs as one kernel. */
typedef struct
{
  const ClxFusionGroup *group;
  guint n_dims;
  guint64 extent[3];
  guint64 n_items;
  ClxStageLayout *stages;
  ClxBufferLayout *buffers;
  guint first_stage; /* in the whole group, if this is one of its phases */
} ClxLayout;

typedef struct _ClxTiling ClxTiling;

/* What a phase has to agree on with the others. */
typedef struct
{
  guint n_dims;
  const guint64 *extent;
  const gboolean *is_shared; /* for each buffer: if it is written, it needs a register */
  guint first_stage;
} ClxLayoutFrame;

/* It leaves the device's limits to clx_layouts_check_limits(). */
ClxLayout *clx_layout_new_within (const ClxFusionGroup *group, const ClxLayoutFrame *frame,
                                  char **reason);
char *clx_layouts_check_limits (const ClxLayout *const *layouts, guint n_layouts,
                                gboolean is_tiled);

/* The items of all stages together, or why they differ. */
char *clx_fusion_group_find_extent (const ClxFusionGroup *group, guint64 extent[3]);

/* Of an access to an image. */
ClxSampling clx_access_get_sampling (const ClxAccessEntry *access, const ClxFusionStage *stage);

/* NULL, and why, if @group cannot be one kernel. */
ClxLayout *clx_layout_new (const ClxFusionGroup *group, char **reason);
void clx_layout_free (ClxLayout *layout);

/* For the items that the group has of one stage. @shape gets @amounts, and must outlive it. */
ClxEvaluator *clx_layout_new_evaluator (const ClxLayout *layout, guint stage, ClxLaunchShape *shape,
                                        ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS]);

/* The second half of clx_layout_new(): decides for each buffer. Returns why it cannot, or NULL. */
char *clx_layout_place_buffers (ClxLayout *layout, const gboolean *is_shared);

/* Whether a stage from @first to before @end has its element of @buffer in a register. */
gboolean clx_layout_holds (const ClxLayout *layout, guint buffer, guint first, guint end);

/* Whether a value of @buffer passes from the stages before @cut to those from it on. */
gboolean clx_layout_carries (const ClxLayout *layout, guint buffer, guint cut);

/* Whether any stage reaches memory by itself, as a stencil or a lookup does. */
gboolean clx_layout_reaches_memory (const ClxLayout *layout);
gboolean clx_layout_stage_reaches_memory (const ClxLayout *layout, guint stage);

/* Whether a register is loaded before the stages, and whether it is stored after them. */
gboolean clx_layout_loads (const ClxLayout *layout, guint buffer);
gboolean clx_layout_stores (const ClxLayout *layout, guint buffer);

static inline gboolean
clx_layout_is_image (const ClxLayout *layout, guint buffer)
{
  return layout->group->buffers[buffer].storage != CLX_STORAGE_BUFFER;
}

static inline guint
clx_buffer_layout_count_units (const ClxBufferLayout *buffer)
{
  return MAX (buffer->map.n_planes * buffer->map.run_bytes / buffer->unit_bytes, 1);
}

/* The size of an item's element, if the elements follow each other in a buffer; else 0. */
static inline gint64
clx_layout_get_dense_bytes (const ClxLayout *layout, guint number)
{
  const ClxBufferLayout *buffer = &layout->buffers[number];

  return !clx_layout_is_image (layout, number) && buffer->is_dense && buffer->map.n_planes == 1
             ? buffer->map.run_bytes
             : 0;
}

/* What follows read_image or write_image for pixels in a register of this type. */
static inline const char *
clx_pixel_get_suffix (ClxElementType type)
{
  return type.scalar == CLX_SCALAR_FLOAT ? "f" : type.scalar == CLX_SCALAR_INT ? "i" : "ui";
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxLayout, clx_layout_free)
