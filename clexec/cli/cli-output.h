#pragma once

#include <gio/gio.h>

/* One spelling for the file that @path leads to, whether it exists yet or not. */
char *cli_output_resolve (const char *path);

/* FALSE for standard output, a pipe or a device, where writing loses nothing. */
gboolean cli_output_replaces (const char *path);

/* Finds, before any work is done, the plain reasons why @path cannot be written. */
gboolean cli_output_check (const char *path, GError **error);

/* Leaves a file either complete or untouched. "-" is standard output. */
gboolean cli_output_write (const char *path, const char *data, gsize size_bytes, GError **error);
gboolean cli_output_write_pieces (const char *path, const GOutputVector *pieces, gsize n_pieces,
                                  GError **error);
