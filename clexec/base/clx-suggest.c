#include "clexec/base/clx-suggest-private.h"

#define MAX_COMPARED 64
#define MAX_LISTED 8

/* Edit distance that ignores case and counts two swapped letters as one slip. */
static guint
distance (const char *a, gsize n, const char *b, gsize m)
{
  guint8 cost[MAX_COMPARED + 1][MAX_COMPARED + 1];

  for (gsize i = 0; i <= n; i++)
    for (gsize j = 0; j <= m; j++)
      {
        guint best = i + j;

        if (i > 0 && j > 0)
          {
            gboolean differs = g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]);

            best = MIN (cost[i - 1][j], cost[i][j - 1]) + 1U;
            best = MIN (best, cost[i - 1][j - 1] + (guint) differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
              best = MIN (best, cost[i - 2][j - 2] + 1U);
          }
        cost[i][j] = best;
      }

  return cost[n][m];
}

static char *
list_names (const char *const *known, guint n_known)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_known, MAX_LISTED); i++)
    g_string_append_printf (text, "%s“%s”", i == 0 ? "; known: " : ", ", known[i]);
  if (n_known > MAX_LISTED)
    g_string_append_printf (text, " and %u more", n_known - MAX_LISTED);

  return g_string_free (text, FALSE);
}

char *
clx_suggest (const char *name, const char *const *known)
{
  gsize length = strnlen (name, MAX_COMPARED);
  guint best_distance = length / 3 + 2;
  const char *best = NULL;
  guint n_known;

  for (n_known = 0; known != NULL && known[n_known] != NULL; n_known++)
    {
      guint d = distance (name, length, known[n_known], strnlen (known[n_known], MAX_COMPARED));

      if (d < best_distance && d < length)
        {
          best_distance = d;
          best = known[n_known];
        }
    }

  return best != NULL ? g_strdup_printf ("; did you mean “%s”?", best)
                      : list_names (known, n_known);
}
