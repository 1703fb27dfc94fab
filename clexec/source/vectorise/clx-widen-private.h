#pragma once

#include "clexec/source/generate/clx-rewrite-private.h"

/* Compilers do not vectorise a loop over items that holds vectors or another loop. This writes a
 * wide copy of a kernel instead, which does several consecutive items along x in vector types. It
 * is for a CPU with 64-bit addresses, and needs the prelude for one. */
typedef struct
{
  const ClxKernelModel *model;
  const ClxRewriter *rewriter;
  const char *name;
  guint64 removed;              /* pointer parameters that are passed as 0 */
  const char *extra_parameters; /* after the item, each after a comma */
  const char *extra_arguments;
  const gboolean *is_counted;  /* for each loop: its round goes in clx_rounds[number]; or NULL */
  const gboolean *is_unrolled; /* for each loop; or NULL */

  /* The address of the first lane's object, if those of the others follow it without gaps. It may
   * have any type and alignment; @space is set to its qualifier, such as "global", and starts as
   * "". NULL otherwise: a read of a parameter that is not removed is then made lane by lane. */
  char *(*format_address) (const ClxAccessEntry *access, const char **space, gpointer data);

  /* For a note with a guard: 0 or 1 if it is that for all lanes, else -1. */
  int (*settle) (const ClxNote *note, gpointer data);
  gpointer data;
} ClxWideningRequest;

/* Adds to @copies a function that takes the item of the first lane, the extras and the kernel's
 * parameters, and the helpers that it calls. Returns the number of lanes, which divides 16; or 0,
 * having added nothing, if the results might differ from the kernel's. */
guint clx_widen_stage (const ClxWideningRequest *request, GPtrArray *copies);
