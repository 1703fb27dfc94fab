#pragma once

/* Which axes of a declaration are a picture's pages and channels. */

#include "clexec/base/clx-element-type-private.h"

#include <clexec/clexec.h>

typedef enum
{
  CLI_AXES_NO_PICTURE,
  CLI_AXES_ONE_PAGE, /* [h, w], with channels as a last axis or in a vector, or without */
  CLI_AXES_PAGES,    /* the same after an axis of pages */
  CLI_AXES_EITHER,   /* three axes of scalars: [h, w, channels] or [pages, h, w] */
} CliAxes;

typedef struct
{
  ClxScalar scalar;
  CliAxes axes;
  gboolean has_channel_axis; /* of CLI_AXES_EITHER: in its first reading */
  gsize n_channels;          /* 0 for as many as there are */

  /* What the last axis of CLI_AXES_EITHER is, as far as its name or length says. */
  gboolean ends_like_width;
  gboolean ends_like_channels;
  gboolean has_width_before_last;
} CliLayout;

CliLayout cli_layout_of_port (ClxPort *port);

/* Chooses one reading of CLI_AXES_EITHER. */
void cli_layout_settle (CliLayout *self, CliAxes axes);

/* Whether it can be one page of grey, RGB or RGBA, in uchar or float. */
gboolean cli_layout_is_photo (const CliLayout *self);
