#include "cli-layout.h"

#include "clexec/cli/cli-convert.h"

/* As it is written, between the last comma and the bracket. */
static char *
get_last_axis (ClxPort *port)
{
  const char *start = strrchr (clx_port_get_declaration (port), ',') + 1;

  return g_strstrip (g_strndup (start, strcspn (start, "]")));
}

static void
read_last_axis (CliLayout *self, ClxPort *port)
{
  g_autofree char *text = get_last_axis (port);
  guint64 length = 0;

  g_ascii_string_to_unsigned (text, 10, 0, G_MAXSIZE, &length, NULL);
  self->has_channel_axis = TRUE;
  self->n_channels = length;
  self->ends_like_width = g_strv_contains ((const char *[]){ "w", "width", NULL }, text);
  self->ends_like_channels = (length > 0 && length <= 4) ||
                             g_strv_contains ((const char *[]){ "c", "channels", NULL }, text);
  self->has_width_before_last =
      g_regex_match_simple (",\\s*w(idth)?\\s*,[^,]*$", clx_port_get_declaration (port), 0, 0);
}

CliLayout
cli_layout_of_port (ClxPort *port)
{
  ClxElementType type = cli_port_get_element_type (port);
  guint n_axes = clx_port_get_n_axes (port);
  CliLayout self = { type.scalar, CLI_AXES_NO_PICTURE, .n_channels = type.width };

  if (n_axes == 2)
    self.axes = CLI_AXES_ONE_PAGE;
  else if (n_axes == 3 && type.width > 1)
    self.axes = CLI_AXES_PAGES;
  else if ((n_axes == 3 || n_axes == 4) && type.width == 1)
    {
      self.axes = n_axes == 3 ? CLI_AXES_EITHER : CLI_AXES_PAGES;
      read_last_axis (&self, port);
    }

  return self;
}

void
cli_layout_settle (CliLayout *self, CliAxes axes)
{
  self->axes = axes;
  if (axes == CLI_AXES_PAGES)
    {
      self->has_channel_axis = FALSE;
      self->n_channels = 1;
    }
}

gboolean
cli_layout_is_photo (const CliLayout *self)
{
  return (self->scalar == CLX_SCALAR_UCHAR || self->scalar == CLX_SCALAR_FLOAT) &&
         (self->axes == CLI_AXES_ONE_PAGE ||
          (self->axes == CLI_AXES_EITHER && !self->ends_like_width)) &&
         self->n_channels != 2 && self->n_channels <= 4;
}
