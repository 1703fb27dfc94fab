#include "cli-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

static gboolean
fail (const char *path, int number, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), "Cannot write “%s”: %s", path,
               g_strerror (number));
  return FALSE;
}

/* The recursion is short: a long chain of links is ELOOP. */
char *
cli_output_resolve (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *link = g_file_read_link (path, NULL);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *next = NULL;
  char *real = realpath (path, NULL);

  if (real != NULL)
    return real;
  if (errno != ENOENT || real_folder == NULL)
    return g_canonicalize_filename (path, NULL);
  if (link == NULL)
    return g_build_filename (real_folder, name, NULL);

  next = g_build_filename (g_path_is_absolute (link) ? "" : real_folder, link, NULL);
  return cli_output_resolve (next);
}

/* Also under another name, such as /dev/stdout: what is there may have been opened to append. */
static gboolean
is_standard_output (const char *path)
{
  struct stat file, output;

  return g_str_equal (path, "-") ||
         (stat (path, &file) == 0 && fstat (STDOUT_FILENO, &output) == 0 &&
          file.st_dev == output.st_dev && file.st_ino == output.st_ino);
}

gboolean
cli_output_replaces (const char *path)
{
  return !is_standard_output (path) &&
         (!g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_REGULAR));
}

gboolean
cli_output_check (const char *path, GError **error)
{
  g_autofree char *target = cli_output_resolve (path);
  g_autofree char *folder = g_path_get_dirname (target);

  if (g_file_test (target, G_FILE_TEST_IS_DIR) && !is_standard_output (path))
    return fail (path, EISDIR, error);
  if (!cli_output_replaces (path))
    return TRUE;

  return ((g_access (target, W_OK) == 0 || errno == ENOENT) && g_access (folder, W_OK) == 0) ||
         fail (path, errno, error);
}

static gboolean
write_pieces (FILE *stream, const GOutputVector *pieces, gsize n_pieces)
{
  for (gsize i = 0; i < n_pieces; i++)
    if (pieces[i].size > 0 &&
        fwrite (pieces[i].buffer, 1, pieces[i].size, stream) != pieces[i].size)
      return FALSE;

  return TRUE;
}

/* A pipe or a device must be written to, never replaced. */
static gboolean
write_in_place (const char *path, const GOutputVector *pieces, gsize n_pieces, GError **error)
{
  FILE *stream = fopen (path, "we");
  gboolean written;

  if (stream == NULL)
    return fail (path, errno, error);

  written = write_pieces (stream, pieces, n_pieces);
  return (fclose (stream) == 0 && written) || fail (path, errno, error);
}

/* As g_file_set_contents_full() does it, which takes only one piece. */
static gboolean
replace (const char *path, const GOutputVector *pieces, gsize n_pieces, GError **error)
{
  g_autofree char *target = cli_output_resolve (path);
  g_autofree char *temporary = g_strconcat (target, ".XXXXXX", NULL);
  GStatBuf old;
  gboolean exists = g_stat (target, &old) == 0;
  int mode = exists ? (int) (old.st_mode & 0777) : 0666;
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, mode);
  FILE *stream;
  int number = 0;

  if (fd < 0)
    return fail (path, errno, error);

  /* The umask may have taken bits away. This fails only where a file system has no modes. */
  if (exists)
    fchmod (fd, mode);

  stream = fdopen (fd, "w");
  if (stream == NULL || !write_pieces (stream, pieces, n_pieces) || fflush (stream) != 0 ||
      (exists && fsync (fd) != 0))
    number = errno;
  if ((stream != NULL ? fclose (stream) : close (fd)) != 0 && number == 0)
    number = errno;
  if (number == 0 && g_rename (temporary, target) != 0)
    number = errno;
  if (number == 0)
    return TRUE;

  g_unlink (temporary);
  return fail (path, number, error);
}

gboolean
cli_output_write_pieces (const char *path, const GOutputVector *pieces, gsize n_pieces,
                         GError **error)
{
  if (is_standard_output (path))
    return write_pieces (stdout, pieces, n_pieces) || fail (path, errno, error);

  return (cli_output_replaces (path) ? replace : write_in_place) (path, pieces, n_pieces, error);
}

gboolean
cli_output_write (const char *path, const char *data, gsize size_bytes, GError **error)
{
  return cli_output_write_pieces (path, &(GOutputVector){ data, size_bytes }, 1, error);
}
