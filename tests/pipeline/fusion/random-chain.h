#pragma once

#include "kernel-grammar.h"

/* A seeded chain of generated kernels, as plain data. */

#define CHAIN_LENGTH 16

/* The first two memories have contents from the start. Each stage may add one. */
#define MAX_MEMORIES (CHAIN_LENGTH + 2)

typedef enum
{
  PARAMETER_A,
  PARAMETER_B,
  PARAMETER_C,
  PARAMETER_T,
  PARAMETER_SRC,
  PARAMETER_DST,
  PARAMETER_AUX,
  PARAMETER_LUT,
  PARAMETER_SMP,
  PARAMETER_N,
  PARAMETER_W,
  PARAMETER_H,
  PARAMETER_STRIDE,
  PARAMETER_SIZE,
  PARAMETER_PITCH,
  PARAMETER_K,
  PARAMETER_M,
  PARAMETER_SKEW,
  N_PARAMETERS,
} Parameter;

/* The type and the name of each. */
extern const char *const parameters[N_PARAMETERS][2];

typedef struct
{
  const Idiom *idiom;
  char *name;
  char *text;   /* which starts with the macro KERNEL */
  guint32 uses; /* a bit for each Parameter that it has */
  guint source; /* the memories for a, b and c, or for src, dst and aux */
  guint destination;
  guint older;
  gboolean is_fresh; /* the destination is new, and written in full */
  gsize range[2];
  guint n_dims;
} Stage;

typedef struct
{
  guint32 seed;
  Layout layout;
  const char *element; /* the type of a buffer's elements or an image's pixels */
  guint element_bytes;
  guint w, h, n, stride;
  guint n_channels;
  gboolean must_merge;
  guint n_reductions; /* of the last destination: its sum, minimum and maximum */
  guint32 outputs;    /* a bit for each memory that is kept, even if a later stage reads it */
  char *prelude;
  Stage stages[CHAIN_LENGTH];
} Chain;

/* Every second chain has no near misses, unless more than the usual are asked for. */
#define USUAL_MISSES 3
Chain *chain_new (guint32 seed, guint max_misses);
void chain_free (Chain *chain);

static inline gboolean
stage_has (const Stage *stage, Parameter parameter)
{
  return stage->uses >> parameter & 1;
}

/* Appends the names of the parameters in @uses, with or without their types. */
void append_parameters (GString *out, guint32 uses, gboolean with_types);
