#pragma once

/* The files that a job reads and writes, so that it never writes over one of its own. */

#include <glib.h>

GHashTable *cli_claims_new (void);
void cli_claim_input (GHashTable *claims, const char *path);

/* @what goes into the middle of a message: "the report". A clash is wrong usage. */
gboolean cli_claim_output (GHashTable *claims, const char *path, const char *what, GError **error);
