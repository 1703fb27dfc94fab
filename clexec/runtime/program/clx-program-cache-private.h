#pragma once

#include "clexec/runtime/profile/clx-statistics.h"
#include "clexec/runtime/program/clx-binary-private.h"

typedef struct _ClxProgramCache ClxProgramCache;

ClxProgramCache *clx_program_cache_new (ClxRuntime *runtime);
void clx_program_cache_free (ClxProgramCache *self);

/* From memory, from disk or from the compiler. Blocks. A new program is on disk when this returns,
 * so nothing is left for a close or the exit to do. @name is for the profiler. Builds with a
 * @cancellable take turns; those that a launch or a run needs have none, and never wait. */
ClxBinary *clx_program_cache_get (ClxProgramCache *self, const char *text, const char *flags,
                                  const char *name, GCancellable *cancellable, GError **error);

/* The same, for a text that is known to have the kernel @kernel_name. */
ClxBinary *clx_program_cache_get_kernel (ClxProgramCache *self, const char *text, const char *flags,
                                         const char *kernel_name, guint *index, GError **error);

/* Forgets the programs in memory, once the runtime has no users. */
void clx_program_cache_close (ClxProgramCache *self);
ClxProgramCacheStatistics *clx_program_cache_get_statistics (ClxProgramCache *self);
