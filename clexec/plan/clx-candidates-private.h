#pragma once

#include "clexec/plan/clx-dependencies-private.h"
#include "clexec/source/generate/clx-fusion-group-private.h"

/* A stage with its sizes known, or one end of a loop. */
typedef struct
{
  ClxVertex vertex;     /* what it really reads and writes */
  gboolean is_boundary; /* a loop starts or ends here, and nothing moves across */
  gboolean in_loop;
  gboolean is_unneeded; /* for the regions that are wanted, so it uses nothing */
  const char *obstacle; /* why it merges with nothing, to follow its name: "is a fill"; or NULL */
  const char *flags;    /* those of its compiler */
  ClxFusionStage stage; /* only the name is set for what is no kernel */
  const ClxFusionReduction *reduction;
} ClxCandidate;

/* All the stages of a run, in their order. Here a buffer's defined_before and needed_after speak
 * of the whole run. */
typedef struct
{
  ClxTarget target;
  const ClxCandidate *candidates;
  guint n_candidates;
  const ClxFusionBuffer *buffers;
  guint n_buffers;
  const guint *phases; /* for each candidate, its element-wise group; NULL until those are known */
} ClxCandidates;

/* Shows some of the candidates as a ClxFusionGroup, with their buffers numbered from 0, so that the
 * cost of a look does not grow with the pipeline. */
typedef struct
{
  ClxFusionGroup group;
  GArray *buffers;   /* of ClxFusionBuffer */
  GArray *originals; /* for each of those, its number among all buffers */
  GArray *kernels;   /* for each of the group's stages, its candidate */

  const ClxCandidates *all;
  GArray *stages;
  GArray *arguments;
  GArray *reductions;
  guint *numbers; /* the inverse of originals */
} ClxFusionView;

ClxFusionView *clx_fusion_view_new (const ClxCandidates *all);
void clx_fusion_view_free (ClxFusionView *self);

/* @members are kernels and reductions, in order. A new phase starts wherever their element-wise
 * group changes. Lasts until the next call. */
const ClxFusionGroup *clx_fusion_view_show (ClxFusionView *self, const GArray *members);

/* The compiler flags of the group that is shown: those of its first kernel, or NULL. */
const char *clx_fusion_view_get_flags (const ClxFusionView *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxFusionView, clx_fusion_view_free)
