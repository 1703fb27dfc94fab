#include "cli-console.h"

#include "cli-progress.h"

/* GOption leaves a "--" in place if an operand after it starts with a dash. */
static void
drop_separator (GStrv words)
{
  while (*words != NULL && !g_str_equal (*words, "--"))
    words++;

  g_free (*words);
  for (; *words != NULL; words++)
    words[0] = words[1];
}

gboolean
cli_parse_options (GStrv *arguments, const char *operands, guint min_operands, guint max_operands,
                   const GOptionEntry *entries, GError **error)
{
  g_autofree char *command = g_strconcat ("clexec ", (*arguments)[0], NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (operands);
  guint n_operands;

  g_set_prgname (command);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;

  drop_separator (*arguments);
  n_operands = g_strv_length (*arguments) - 1;
  if (n_operands < min_operands)
    return cli_usage_error (error, "Usage: %s [OPTION...] %s", command, operands);
  if (n_operands > max_operands)
    return cli_usage_error (error, "Unexpected argument “%s”", (*arguments)[max_operands + 1]);
  return TRUE;
}

gboolean
cli_usage_error (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

void
cli_complain (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  cli_progress_hide ();
  fprintf (stderr, "clexec: %s\n", g_strchomp (message));
}

void
cli_warn (const char *warning)
{
  cli_complain ("warning: %s", warning);
}

const char *
cli_enum_nick (GType type, int value)
{
  g_autoptr (GEnumClass) class = g_type_class_ref (type);

  return g_enum_get_value (class, value)->value_nick;
}

const char *
cli_access_name (ClxAccess access)
{
  return access == CLX_ACCESS_READ_WRITE ? "read_write" : cli_enum_nick (CLX_TYPE_ACCESS, access);
}
