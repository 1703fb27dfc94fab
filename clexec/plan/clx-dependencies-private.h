#pragma once

#include "clexec/base/clx-error.h"

/* What the planning passes share. Stages, steps and buffers are indices; this is "no index". */
#define CLX_NONE G_MAXUINT

typedef enum
{
  CLX_USE_READ = 1 << 0,
  CLX_USE_WRITE = 1 << 1,
} ClxUseFlags;

typedef struct
{
  guint buffer;
  ClxUseFlags flags;
} ClxUse;

/* Something that runs: a stage, or a step made of stages. */
typedef struct
{
  GArray *uses;  /* of ClxUse; a buffer may come up more than once */
  GArray *after; /* of guint: the vertices that it was told to wait for */
} ClxVertex;

static inline GArray *
clx_indices_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

static inline void
clx_indices_add (GArray *indices, guint index)
{
  g_array_append_val (indices, index);
}

static inline guint
clx_indices_get (const GArray *indices, guint position)
{
  return g_array_index (indices, guint, position);
}

/* Sorts, and drops repeats. */
void clx_indices_normalize (GArray *indices);

void clx_vertex_init (ClxVertex *vertex);
void clx_vertex_clear (ClxVertex *vertex);
void clx_vertex_add_use (ClxVertex *vertex, guint buffer, ClxUseFlags flags);

/* Of all its uses of @buffer; 0 if it has none. */
ClxUseFlags clx_vertex_get_flags (const ClxVertex *vertex, guint buffer);

static inline ClxUse
clx_vertex_get_use (const ClxVertex *vertex, guint position)
{
  return g_array_index (vertex->uses, ClxUse, position);
}

/* An array of ClxVertex that clears them, and a new vertex at its end. */
GArray *clx_vertices_new (void);
ClxVertex *clx_vertices_add (GArray *vertices);
