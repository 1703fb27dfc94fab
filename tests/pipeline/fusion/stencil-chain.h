#pragma once

#include "stencil-kit.h"

/* A seeded pipeline of a kit's kernels, and the sizes to run it at, as plain data. */

#define CHAINS_PER_KIT 32
#define MAX_STEPS 7
#define MAX_PICTURES 32
#define N_TRIALS 9

typedef enum
{
  RANGE_EXACT,
  RANGE_PADDED,
  RANGE_CROPPED,  /* it takes the picture to be half as wide */
  RANGE_RESHAPED, /* it takes the width for the height */
} Range;

typedef struct
{
  const Kernel *kernel; /* or NULL for a map from a to b */
  guint a, b, c, e;     /* pictures */
  Range range;
  const char *radius; /* the argument for r */
  gboolean is_looped; /* such steps are consecutive */
} Step;

typedef struct
{
  guint32 seed;
  const Kit *kit;
  gboolean is_plain;
  guint n_steps;
  Step steps[MAX_STEPS];
  guint n_pictures;
  guint types[MAX_PICTURES];
  guint swap[2];     /* after each round, unless they are the same */
  guint32 outputs;   /* a bit for each picture */
  guint32 on_device; /* likewise, if it is an input */
  int reduction;     /* a ClxReduction, or -1 */
  guint reduced;
  guint best_phases;       /* for an imitated cost model, which likes tiles at any size, or 0 */
  gboolean clamps_to_edge; /* the sampler smp */
  const char *features[MAX_FEATURES];
} StencilChain;

typedef struct
{
  const char *name;
  guint32 seed; /* for its data */
  guint size[3];
  int radius, k;
  guint rounds;
} Trial;

/* @kit is that of seed / CHAINS_PER_KIT. */
StencilChain stencil_chain_make (const Kit *kit, guint32 seed);

/* The pictures that need contents from the start. It stays right if steps are taken out. */
guint32 stencil_chain_find_inputs (const StencilChain *chain);

/* The picture that @step takes for @parameter, or -1. */
int step_get_picture (const Step *step, const char *parameter);

/* It reads about @max_reads elements at most; the first two, which need inner tiles, more. */
Trial trial_make (const StencilChain *chain, guint number, guint64 max_reads);
