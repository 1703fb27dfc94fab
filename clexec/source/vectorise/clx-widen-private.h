#pragma once

#include "clexec/source/analyse/clx-evaluator-private.h"
#include "clexec/source/generate/clx-rewrite-private.h"

/* Where the first lane's object lies, if those of the others follow it at equal distances. */
typedef struct
{
  char *text;               /* a pointer of any type and alignment; or NULL */
  const char *space;        /* such as "global", or "" */
  gboolean is_always_valid; /* even for lanes that do not make the access */
  char *step_bytes;         /* NULL if there are no gaps; else it is aligned, and only read */
} ClxLanesAddress;

/* Compilers do not vectorise a loop over items that holds vectors or another loop. This writes a
 * wide copy of a kernel instead, which does several consecutive items in vector types. On a GPU
 * they then share the loop, its weights and some loads. It needs 64-bit addresses. */
typedef struct
{
  const ClxKernelModel *model;
  const ClxRewriter *rewriter;
  const char *name;
  guint axis;       /* along which the items lie */
  guint n_items;    /* a power of two, up to 16 */
  guint n_unrolled; /* above 1, the copies of the body in innermost loops that are kept */
  guint64 removed;  /* pointer parameters that are passed as 0 */
  const char *extra_parameters; /* after the item, each after a comma */
  const char *extra_arguments;
  const gboolean *is_counted;  /* for each loop: its round goes in clx_rounds[number] */
  const gboolean *is_unrolled; /* for each loop */

  /* Without a text, a read of a parameter that is not removed is made lane by lane. */
  ClxLanesAddress (*format_address) (const ClxAccessEntry *access, gpointer data);

  /* For a note with a guard: 0 or 1 if it is that for all lanes, else -1. */
  int (*settle) (const ClxNote *note, gpointer data);
  gpointer data;

  ClxEvaluator *evaluator; /* for the items that the copy will take */
  gboolean avoids_masks;   /* refuses to compare varying values */
} ClxWideningRequest;

/* Adds to @copies a function that takes the item of the first lane, the extras and the kernel's
 * parameters, and the helpers that it calls. Returns the number of lanes, which divides n_items; or
 * 0, having added nothing, if the results might differ from the kernel's. */
guint clx_widen_stage (const ClxWideningRequest *request, GPtrArray *copies);
