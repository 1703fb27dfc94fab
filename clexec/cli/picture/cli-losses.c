#include "cli-losses.h"

#include "clexec/cli/cli-console.h"

void
cli_losses_add (GString *losses, const char *format, ...)
{
  va_list arguments;

  if (losses->len > 0)
    g_string_append (losses, ". Also, ");

  va_start (arguments, format);
  g_string_append_vprintf (losses, format, arguments);
  va_end (arguments);
}

void
cli_losses_tell (const GString *losses, const char *path)
{
  if (losses->len > 0)
    cli_complain ("warning: “%s”: %s", path, losses->str);
}
