#pragma once

/* The command line coming in, and messages going out. */

#include <clexec/clexec.h>
#include <stdio.h>

/* Takes the options out of @arguments, which must then hold the command's name and from
 * @min_operands to @max_operands more. */
gboolean cli_parse_options (GStrv *arguments, const char *operands, guint min_operands,
                            guint max_operands, const GOptionEntry *entries, GError **error);

/* Returns FALSE. */
gboolean cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* One line on standard error. */
void cli_complain (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Likewise, for a warning about a pipeline. */
void cli_warn (const char *warning);

const char *cli_enum_nick (GType type, int value);

/* As a pipeline file spells it. */
const char *cli_access_name (ClxAccess access);
