#include "cli-claims.h"

#include "cli-console.h"
#include "cli-output.h"

/* By resolved path: what is written there, or NULL for an input. */
GHashTable *
cli_claims_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
cli_claim_input (GHashTable *claims, const char *path)
{
  g_hash_table_insert (claims, cli_output_resolve (path), NULL);
}

gboolean
cli_claim_output (GHashTable *claims, const char *path, const char *what, GError **error)
{
  g_autofree char *key = cli_output_resolve (path);
  gpointer other;

  if (!cli_output_replaces (path))
    return TRUE;

  if (!g_hash_table_lookup_extended (claims, key, NULL, &other))
    return g_hash_table_insert (claims, g_steal_pointer (&key), g_strdup (what));
  if (other == NULL)
    return cli_usage_error (error, "Writing %s would replace the input “%s”", what, path);
  return cli_usage_error (error, "Both %s and %s would be written to “%s”", (char *) other, what,
                          path);
}
