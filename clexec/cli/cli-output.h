#pragma once

#include <gio/gio.h>

/* Finds, before any work is done, the plain reasons why @path cannot be written. */
gboolean cli_output_check (const char *path, GError **error);

/* Leaves a file either complete or untouched. "-" is standard output. */
gboolean cli_output_write (const char *path, const char *data, gsize size_bytes, GError **error);
