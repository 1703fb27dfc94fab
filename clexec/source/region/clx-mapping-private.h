#pragma once

#include "clexec/base/clx-region-private.h"
#include "clexec/source/analyse/clx-term-private.h"

/* The geometry of launches that take a box of their items, on memory that holds a box of its
 * elements: its *window*. Only the three slowest axes of a shape are cut. A ClxBox counts along
 * those, fastest first as for items. */

typedef struct
{
  guint n_axes; /* at least 1 */
  gint64 lengths[3];
  gint64 strides[3]; /* in bytes; 1 for an image */
  gboolean is_image;
} ClxAxes;

ClxAxes clx_axes_from_shape (const ClxShape *shape, ClxStorage storage);

#define CLX_EMPTY_BOX ((ClxBox){ .is_empty = TRUE })

ClxBox clx_box_from_lengths (const gint64 lengths[3]);
ClxBox clx_box_from_region (const ClxRegion *region);
ClxRegion clx_box_to_region (const ClxBox *self, const ClxShape *shape);

/* The share of the cells within @lengths that it holds. */
double clx_box_get_share (const ClxBox *self, const gint64 lengths[3]);

/* Returns whether @self has grown. */
gboolean clx_box_include (ClxBox *self, const ClxBox *other);

/* A value within Σ factor × id + [low, high]. Factors may be fractions, as for “x / 2”. */
typedef struct
{
  double factors[3];
  double low;
  double high;
} ClxLinearRange;

/* Where in a buffer or an image one access of a kernel goes, by the item that makes it. */
typedef struct
{
  guint buffer;
  gboolean writes;
  ClxBox items;           /* no others make it */
  gint64 halo[3];         /* the items so far around the launch's make it too */
  ClxLinearRange axes[3]; /* the coordinate times the stride; infinite for a whole axis */
  gint64 alignment_bytes; /* that it counts on */
} ClxMapping;

/* A box around the elements that a launch of @items reaches. */
ClxBox clx_mapping_apply (const ClxMapping *self, const ClxAxes *axes, const ClxBox *items);

/* A box around the items that may reach any of @elements. */
ClxBox clx_mapping_invert (const ClxMapping *self, const ClxAxes *axes, const ClxBox *elements);
