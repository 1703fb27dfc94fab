#pragma once

#include <glib.h>

/* A kit is a seeded program of stencil and pointwise kernels for one format of picture. They work
 * on integers, or on floats that hold small ones, and are free of races and of undefined behaviour
 * at every size. Their parameters are some of these:
 *
 *   a, c        sources
 *   b, e        destinations; e has the type of b
 *   w, h, d, s  the sizes, and the distance between rows
 *   r, radius   an int, and a float of at most as much
 *   k, smp      an int below 256, and a sampler
 */

#define N_FORMATS 23 /* which consecutive seeds take in turn */
#define KIT_LENGTH 32
#define MAX_FEATURES 16
#define MAX_RADIUS 20
#define ROW_PADDING 3

typedef enum
{
  STORAGE_ELEMENTS,
  STORAGE_PADDED_ROWS,
  STORAGE_CHANNELS, /* interleaved, and reached one by one */
  STORAGE_VLOAD,    /* interleaved, and reached by vloadN */
  STORAGE_IMAGES,
} Storage;

typedef struct
{
  const char *name;
  guint n_axes;
  Storage storage;
  const char *types[2]; /* of the elements: each memory has one of the two */
  const char *value;    /* the type that is computed with */
  guint n_channels;     /* elements for each pixel */
} Format;

typedef enum
{
  KERNEL_PLAIN = 1 << 0,     /* as a stencil, it must merge with the stage before it */
  KERNEL_MISS = 1 << 1,      /* it is only nearly a stencil */
  KERNEL_STENCIL = 1 << 2,   /* it reads neighbours in a */
  KERNEL_KEEPS = 1 << 3,     /* it reads b, or leaves some of it */
  KERNEL_EXACT = 1 << 4,     /* its range must not be rounded up */
  KERNEL_FLAT = 1 << 5,      /* its range has one axis */
  KERNEL_UNCLAMPED = 1 << 6, /* its radius must not be negative */
} KernelFlags;

typedef struct
{
  char *name;
  char *text;
  GPtrArray *parameters; /* their names */
  KernelFlags flags;
  guint a_type, b_type, c_type;
  guint n_taps;        /* for each point within the radius */
  guint n_radius_axes; /* that are looped over up to the radius */
  const char *features[MAX_FEATURES];
} Kernel;

typedef struct
{
  const Format *format;
  char *text;
  Kernel kernels[KIT_LENGTH];
} Kit;

/* For any two types it has a plain stencil and a pointwise kernel from one to the other. */
Kit *kit_new (guint32 seed);
void kit_free (Kit *kit);

gboolean kernel_has (const Kernel *kernel, const char *parameter);

/* Adds @name to a list of MAX_FEATURES that ends with NULL, unless it is there. */
void add_feature (const char **features, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Kit, kit_free)
