#pragma once

/* Data files, as the ports of a pipeline declare them. */

#include "clexec/base/clx-element-type-private.h"

#include <clexec/clexec.h>

typedef enum
{
  CLI_FORMAT_OTHER,
  CLI_FORMAT_NPY,
  CLI_FORMAT_PNG,
  CLI_FORMAT_JPEG,
} CliFormat;

/* By the extension, in either case. Reading goes by the contents instead. */
CliFormat cli_format_of_path (const char *path);

ClxElementType cli_port_get_element_type (ClxPort *port);
gboolean cli_port_takes_pictures (ClxPort *port);

/* Whether an output can be saved as @path, as far as its declaration shows. */
gboolean cli_data_check_format (const char *path, ClxPort *port, GError **error);

ClxArray *cli_data_load (const char *path, ClxPort *port, GError **error);
gboolean cli_data_save (const char *path, ClxArray *array, GError **error);
