#pragma once

/* All that is lost in reading or writing one file, for one warning. */

#include <glib.h>

void cli_losses_add (GString *losses, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says nothing if there are none. */
void cli_losses_tell (const GString *losses, const char *path);
