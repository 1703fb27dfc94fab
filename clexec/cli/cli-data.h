#pragma once

/* Data files, as the ports of a pipeline declare them. */

#include "picture/cli-picture.h"

typedef enum
{
  CLI_KIND_NO_DATA, /* neither its name nor its contents are those of a picture or an array */
  CLI_KIND_PHOTO,   /* it is read as one page of grey, RGB or RGBA, from 8 bits */
  CLI_KIND_OTHER,
} CliKind;

/* By the extension, in either case. Reading goes by the contents instead. */
CliFormat cli_format_of_path (const char *path);

/* What @path is for the input @port. It reads at most a header, and that only of a plain file
 * whose name leaves doubt. */
CliKind cli_data_classify (const char *path, ClxPort *port);

/* Whether an output can be saved as @path, as far as its declaration shows. */
gboolean cli_data_check_format (const char *path, ClxPort *port, GError **error);

ClxArray *cli_data_load (const char *path, ClxPort *port, CliOrigin *origin, GError **error);
gboolean cli_data_save (const char *path, ClxArray *array, ClxPort *port, const CliOrigin *origin,
                        GError **error);
