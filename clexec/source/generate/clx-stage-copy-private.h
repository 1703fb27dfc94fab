#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"
#include "clexec/source/generate/clx-rewrite-private.h"

typedef enum
{
  CLX_COPY_PLAIN,
  CLX_COPY_BORDER, /* for any item of a phase: it finds neighbours in tiles by their indices */
  CLX_COPY_INNER,  /* for the inner region: it knows where its neighbours are */
} ClxCopyKind;

typedef struct
{
  const ClxLayout *layout;
  guint stage;
  ClxCopyKind kind;
  const ClxTiling *tiling; /* NULL for a plain copy */
  const ClxRewriter *rewriter;
} ClxCopyRequest;

typedef struct
{
  guint64 literals; /* the parameters whose values it would like to see in the text */
  guint n_lanes;    /* if it does several items at once; else 0 */
} ClxStageCopy;

/* Adds to @copies a function for one stage, named for its kind and number, and a copy of each
 * helper that it passes a removed parameter to. After the item, these take what
 * clx_stage_list_extras() names. Accesses go to the registers instead, and the pointers that led to
 * them get other names, so that a missed use does not compile. */
ClxStageCopy clx_copy_stage (const ClxCopyRequest *request, GPtrArray *copies);

/* Whether the inner copy of a stage would read neighbours in a loop that is not unrolled. */
gboolean clx_stage_keeps_loop (const ClxTiling *tiling, const ClxLayout *layout, guint stage);

static inline const char *
clx_copy_kind_get_name (ClxCopyKind kind)
{
  return kind == CLX_COPY_PLAIN ? "stage" : kind == CLX_COPY_BORDER ? "border" : "inner";
}

typedef enum
{
  CLX_EXTRA_REGISTER, /* “void *clx_rN” */
  CLX_EXTRA_SIZES,    /* “int4 clx_dN”, of an image */
  CLX_EXTRA_ORIGIN,   /* “int4 clx_oN”, of an image's window */
  CLX_EXTRA_WINDOW,   /* “clx_window clx_wN”, of a buffer */
  CLX_EXTRA_ELEMENT,  /* “global void *clx_eN”, the item's own in a buffer's window */
} ClxExtraKind;

typedef struct
{
  guint buffer;
  ClxExtraKind kind;
  gboolean read; /* through a window */
  gboolean written;
} ClxStageExtra;

GArray *clx_stage_list_extras (const ClxLayout *layout, const ClxTiling *tiling, guint stage);
