#pragma once

#include "clexec/base/clx-error.h"

/* Entries in the user's cache folder, shared between processes. Each is written atomically and
 * carries a checksum of its key and contents, as a damaged binary crashes drivers. */

/* The cache folder is held to this size. */
#define CLX_CACHE_LIMIT_BYTES ((guint64) 256 << 20)

/* NULL if there is no entry, or it is damaged. @damaged may be NULL. */
GBytes *clx_cache_file_read (const char *key, gboolean *damaged);
gboolean clx_cache_file_write (const char *key, GBytes *contents, GError **error);

/* Removes the entries that were used longest ago. */
void clx_cache_file_prune (guint64 limit_bytes);

GBytes *clx_cache_file_seal (const char *key, GBytes *contents);
GBytes *clx_cache_file_unseal (const char *key, GBytes *sealed);
