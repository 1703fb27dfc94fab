#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Host memory for the arrays that downloads return. Touching fresh pages costs more than copying
 * into them, so large arrays give theirs back for the next download. Arrays may outlive the
 * context, and so does the pool. */
typedef struct _ClxHostPool ClxHostPool;

ClxHostPool *clx_host_pool_new (void);
void clx_host_pool_unref (ClxHostPool *self);
void clx_host_pool_trim (ClxHostPool *self);
void clx_host_pool_close (ClxHostPool *self);

/* Bytes for the caller to fill before anyone else sees them. */
GBytes *clx_host_pool_acquire (ClxHostPool *self, gsize size_bytes, GError **error);

G_END_DECLS
