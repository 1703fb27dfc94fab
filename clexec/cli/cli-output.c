#include "cli-output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

static gboolean
fail (const char *path, int number, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), "Cannot write “%s”: %s", path,
               g_strerror (number));
  return FALSE;
}

gboolean
cli_output_check (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_str_equal (path, "-"))
    return TRUE;
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return fail (path, EISDIR, error);
  return g_access (g_file_test (path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0 ||
         fail (path, errno, error);
}

/* A pipe or a device must be written to, never replaced. */
static gboolean
write_in_place (const char *path, const char *data, gsize size_bytes, GError **error)
{
  FILE *stream = fopen (path, "we");
  gboolean written;

  if (stream == NULL)
    return fail (path, errno, error);

  written = fwrite (data, 1, size_bytes, stream) == size_bytes;
  return (fclose (stream) == 0 && written) || fail (path, errno, error);
}

gboolean
cli_output_write (const char *path, const char *data, gsize size_bytes, GError **error)
{
  g_autofree char *target = realpath (path, NULL);
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  if (g_str_equal (path, "-"))
    return fwrite (data, 1, size_bytes, stdout) == size_bytes || fail (path, errno, error);
  if (exists && !S_ISREG (old.st_mode))
    return write_in_place (path, data, size_bytes, error);

  if (!g_file_set_contents_full (target != NULL ? target : path, data, (gssize) size_bytes,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 exists ? (int) (old.st_mode & 0777) : 0666, error))
    {
      g_prefix_error (error, "Cannot write “%s”: ", path);
      return FALSE;
    }

  return TRUE;
}
