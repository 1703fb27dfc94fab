#pragma once

#include "clexec/source/region/clx-mapping-private.h"

/* A generated kernel that is *partial* takes any box of its items, and finds some of its buffers
 * in windows. The box and the windows come with the arguments, so one text serves all. */

/* An access whose index takes an argument that changes from run to run, such as a shift. Its
 * mapping holds for any value, and is far smaller when found again for the value of a run. */
typedef struct
{
  guint mapping;
  guint stage; /* in the group */
  const ClxKernelFacts *facts;
  guint access;         /* in the table */
  ClxLaunchShape shape; /* which owns its amounts */
  gboolean is_flat;
} ClxMovingAccess;

typedef struct
{
  GArray *mappings; /* NULL unless the kernel is partial */
  GArray *moving;
  gint64 extent[3];
  gint64 taken[3]; /* the cells of an item, or of a tiled kernel's work-group */

  /* Of tiles on a CPU, whose size follows the box: @taken is then their largest. */
  gboolean is_tiled;
  guint n_cores;
  gint64 last_halo;
  guint n_dims;
} ClxFusedPart;

typedef enum
{
  /* Along an axis of the items. */
  CLX_PART_FROM,
  CLX_PART_TO, /* one past the last */
  CLX_PART_TAKEN,

  /* Of a window. */
  CLX_PART_ORIGIN, /* along an axis */
  CLX_PART_LENGTH, /* likewise */
  CLX_PART_N_ELEMENTS,
  CLX_PART_SIZE_BYTES,
  CLX_PART_START_BYTES, /* where it starts in the whole */
  CLX_PART_DISTANCE,    /* in it, for one in the whole */
  CLX_PART_PLACE,       /* likewise */
} ClxPartValueKind;

/* An argument that depends on the box or a window. */
typedef struct
{
  ClxPartValueKind kind;
  guint axis;
  gint64 bytes[3];   /* a distance or a place, as what it adds along each axis */
  gint64 unit_bytes; /* of the result for those */
} ClxPartValue;

/* A negative value wraps around. */
guint64 clx_part_value_get (const ClxPartValue *self, const ClxFusedPart *part, const ClxBox *items,
                            const ClxRegion *window);

void clx_part_clear (ClxFusedPart *self);

/* Updates @mapping for @amounts, which are those of the access's shape with more of them known. */
void clx_moving_access_map (const ClxMovingAccess *self, const ClxFusedPart *part,
                            const ClxAmount *amounts, const ClxAxes *axes, ClxMapping *mapping);

/* The range that launches @items, in work-groups of @local. */
void clx_part_get_range (const ClxFusedPart *self, const ClxBox *items, const gsize local[3],
                         gsize range[3]);
