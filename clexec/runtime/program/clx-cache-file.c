#include "clexec/runtime/program/clx-cache-file-private.h"

#include "clexec/base/clx-debug-private.h"

#include <glib/gstdio.h>
#include <utime.h>

#define DIGEST_BYTES 32

typedef struct
{
  char *path;
  gint64 used;
  guint64 size_bytes;
} Entry;

static char *
get_path (const char *key)
{
  return g_build_filename (g_get_user_cache_dir (), "clexec", key, NULL);
}

static void
compute_digest (const char *key, GBytes *contents, guint8 digest[DIGEST_BYTES])
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize size_bytes, digest_bytes = DIGEST_BYTES;
  const guchar *data = g_bytes_get_data (contents, &size_bytes);

  g_checksum_update (checksum, (const guchar *) key, strlen (key) + 1);
  g_checksum_update (checksum, data, size_bytes);
  g_checksum_get_digest (checksum, digest, &digest_bytes);
}

GBytes *
clx_cache_file_seal (const char *key, GBytes *contents)
{
  GByteArray *sealed = g_byte_array_set_size (g_byte_array_new (), DIGEST_BYTES);

  compute_digest (key, contents, sealed->data);
  g_byte_array_append (sealed, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  return g_byte_array_free_to_bytes (sealed);
}

GBytes *
clx_cache_file_unseal (const char *key, GBytes *sealed)
{
  g_autoptr (GBytes) contents = NULL;
  guint8 digest[DIGEST_BYTES];
  gsize size_bytes;
  gconstpointer data = g_bytes_get_data (sealed, &size_bytes);

  if (size_bytes <= DIGEST_BYTES)
    return NULL;

  contents = g_bytes_new_from_bytes (sealed, DIGEST_BYTES, size_bytes - DIGEST_BYTES);
  compute_digest (key, contents, digest);
  return memcmp (digest, data, DIGEST_BYTES) == 0 ? g_steal_pointer (&contents) : NULL;
}

GBytes *
clx_cache_file_read (const char *key, gboolean *damaged)
{
  g_autofree char *path = get_path (key);
  g_autoptr (GBytes) sealed = NULL;
  GBytes *contents;
  gsize size_bytes;
  char *data;

  if (clx_debug_is_set (CLX_DEBUG_NO_CACHE) ||
      !g_file_get_contents (path, &data, &size_bytes, NULL))
    return NULL;

  sealed = g_bytes_new_take (data, size_bytes);
  contents = clx_cache_file_unseal (key, sealed);
  if (damaged != NULL)
    *damaged = contents == NULL;

  /* Pruning goes by this time. */
  g_utime (path, NULL);
  return contents;
}

gboolean
clx_cache_file_write (const char *key, GBytes *contents, GError **error)
{
  g_autoptr (GBytes) sealed = clx_cache_file_seal (key, contents);
  g_autofree char *path = get_path (key);
  g_autofree char *folder = g_path_get_dirname (path);

  /* If this fails, the write says why. */
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents_full (path, g_bytes_get_data (sealed, NULL), g_bytes_get_size (sealed),
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static void
entry_clear (gpointer data)
{
  g_free (((Entry *) data)->path);
}

static int
compare_newest_first (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return (a->used < b->used) - (a->used > b->used);
}

void
clx_cache_file_prune (guint64 limit_bytes)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autofree char *folder = get_path (NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint64 total_bytes = 0;
  const char *name;

  g_array_set_clear_func (entries, entry_clear);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      Entry entry = { get_path (name) };
      GStatBuf info = { 0 };

      /* Another process may have removed it meanwhile. */
      g_lstat (entry.path, &info);
      entry.used = info.st_mtime;
      entry.size_bytes = MAX (info.st_size, info.st_blocks * 512);
      g_array_append_val (entries, entry);
    }

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      total_bytes += entry->size_bytes;
      if (total_bytes > limit_bytes)
        g_unlink (entry->path);
    }
}
