#pragma once

#include "clexec/base/clx-error.h"
#include "clexec/plan/launch/clx-signature-private.h"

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

/* What bounds the work-groups of one kernel on one device. */
typedef struct
{
  gsize required_size[3]; /* zeros if there is none */
  gsize max_group_size;
  gsize max_local_size[3];
  gsize preferred_multiple;
  guint compute_units;
  gboolean is_cpu;
  gboolean has_barrier;
  gboolean has_aggregates;
} ClxWorkGroupLimits;

/* Those that decide which local sizes are allowed; the others are left at 0. */
ClxWorkGroupLimits clx_signature_get_limits (const ClxSignature *signature,
                                             const gsize max_local_size[3]);

/* Fills in a required local size, and checks a given one. @name is the kernel's. */
gboolean clx_range_fit_limits (ClxRange *range, const ClxWorkGroupLimits *limits, const char *name,
                               GError **error);

/* Whether the range may be rounded up to whole groups. */
typedef enum
{
  CLX_PADDING_NEVER,
  CLX_PADDING_COSTLY, /* by building a variant of the kernel */
  CLX_PADDING_FREE,
} ClxPadding;

/* How a range is cut into groups. Some drivers compile a kernel anew for each. */
typedef struct
{
  gsize local[3];
  gboolean is_guarded; /* it runs in the variant of the kernel that skips extra items */
} ClxGrouping;

/* For a range that is not empty. If the local size does not divide it, it is to be padded. */
ClxGrouping clx_choose_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits,
                                 ClxPadding padding);

/* The same for a kernel that has been compiled for the @used groupings, and should be for few more
 * whatever ranges follow. Sets @is_slow if the range has a better one that is worth a compile in
 * time. */
ClxGrouping clx_reuse_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits,
                                ClxPadding padding, const GArray *used, gboolean *is_slow);
gboolean clx_grouping_is_among (const ClxGrouping *grouping, const GArray *groupings);
gboolean clx_range_is_divided_by (const ClxRange *range, const gsize local[3]);

/* One of two padded groupings, for a range that is launched only once. It is quick. */
ClxGrouping clx_choose_common_grouping (const ClxRange *range, const ClxWorkGroupLimits *limits);

/* The local sizes (gsize[3]) that are worth measuring. */
GArray *clx_list_local_sizes (const ClxRange *range, const ClxWorkGroupLimits *limits);
