#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/clx-types-private.h"

/* Host memory for the arrays that downloads return. Touching fresh pages costs more than copying
 * into them, so large arrays give theirs back for the next download. Arrays may outlive the
 * context, and so does the pool. */
typedef struct _ClxHostPool ClxHostPool;

/* Smaller arrays are left to malloc(). */
#define CLX_MIN_POOLED_HOST_BYTES ((gsize) 1 << 20)

ClxHostPool *clx_host_pool_new (void);
void clx_host_pool_unref (ClxHostPool *self);
void clx_host_pool_trim (ClxHostPool *self);
void clx_host_pool_close (ClxHostPool *self);

/* A packed array for the caller, a submit function, to fill before anyone else sees it. Where the
 * device is across a bus, memory that comes round a second time is pinned, so that the device can
 * write straight to it. */
ClxArray *clx_host_array_new (ClxRuntime *runtime, const ClxShape *shape, GError **error);

/* The memory for one. From CLX_MIN_POOLED_HOST_BYTES on, it starts a page. */
GBytes *clx_host_pool_acquire (ClxRuntime *runtime, gsize size_bytes, gboolean *is_reused,
                               GError **error);

/* Zeros that the application asked to be pinned. They are never reused, and count against no limit.
 */
GBytes *clx_host_pool_acquire_pinned (ClxRuntime *runtime, gsize size_bytes, GError **error);

/* Whether @data lies in an array of the pool that is pinned. */
gboolean clx_host_pool_is_pinned (ClxHostPool *self, gconstpointer data);
