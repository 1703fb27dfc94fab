#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"

#define CLX_MAX_MAP_BYTES 65536
#define CLX_MAP_KERNEL_NAME "map"

/* The variable that indexes every buffer that is walked. Statements cannot name it. */
#define CLX_MAP_INDEX "map_index_"

/* A value of the pipeline that a map may name. */
typedef struct
{
  const char *name;
  ClxElementType type;
  gboolean is_buffer; /* or an image */
  gboolean is_single; /* a buffer of one element, which every item sees if the map only reads it */
  guint image_dims;   /* 2 or 3 for an image, whose type is that of a pixel as kernels see it */
} ClxMapName;

typedef struct
{
  guint name;         /* an index into the names given */
  gboolean read;      /* FALSE if it is only assigned */
  gboolean written;   /* if not, the parameter is declared const */
  gboolean is_walked; /* each item takes its own element, unless the plan broadcasts it */
  gboolean is_copy;   /* the old pixels of an image that an earlier parameter writes */
} ClxMapParameter;

/* A map as an ordinary kernel, to be built, launched and fused like any other. Its range is the
 * size of its images, or without any the length of the buffers that it walks. */
typedef struct
{
  char *source;
  char *double_word; /* the first that needs double precision, or NULL */
  guint n_parameters;
  ClxMapParameter *parameters; /* the names that it uses, in order of first use */
} ClxMap;

/* CLX_ERROR_PARSE if @statements are malformed, assign to a scalar or write no buffer. The rest is
 * for the compiler to find, whose messages count lines from the start of @statements. */
ClxMap *clx_map_new (const char *statements, const ClxMapName *names, guint n_names,
                     GError **error);
void clx_map_free (ClxMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxMap, clx_map_free)
