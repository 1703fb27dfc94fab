#pragma once

/* Pictures, as the ports of a pipeline declare them. Arrays here hold scalars. @path only names
 * the file in the warning about what is lost. */

#include "clexec/cli/codec/codec.h"
#include "cli-layout.h"

/* What a result takes over from the picture that it was made of. */
typedef struct
{
  CodecPicture header; /* all zero if the input was no picture */
  gboolean is_stack;   /* whether its pages became an axis */
} CliOrigin;

static inline void
cli_origin_clear (CliOrigin *self)
{
  codec_picture_clear (&self->header);
}

/* Leaves a result only its depth and layout to take over. */
static inline void
cli_origin_strip (CliOrigin *self)
{
  g_clear_object (&self->header.metadata);
  self->header.has_grey_profile = FALSE;
}

ClxArray *cli_picture_decode (GBytes *contents, const char *path, ClxPort *port, CliOrigin *origin,
                              GError **error);

/* Whether @format can hold what @port declares. The error says which format could. */
gboolean cli_picture_check_format (CliFormat format, ClxPort *port, GError **error);

GBytes *cli_picture_encode (ClxArray *array, const char *path, CliFormat format, ClxPort *port,
                            const CliOrigin *origin, GError **error);
