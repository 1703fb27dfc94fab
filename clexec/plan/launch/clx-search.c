#include "clexec/plan/launch/clx-search-private.h"

/* In each round, every candidate within this factor of the best so far is measured once more. The
 * first sample of a candidate may include a cold cache, so the second round is generous. */
static const double factors[] = { G_MAXDOUBLE, 2.5, 1.3, 1.2, 1.15, 1.1, 1.1, 1.1 };

/* By how much a candidate must beat the usual choice. */
#define MARGIN 0.98

void
clx_search_init (ClxSearch *self, guint n_candidates)
{
  *self = (ClxSearch){ n_candidates, g_new0 (ClxSearchEntry, n_candidates) };
}

void
clx_search_clear (ClxSearch *self)
{
  g_clear_pointer (&self->entries, g_free);
}

guint
clx_search_get_best (const ClxSearch *self)
{
  double lowest = self->entries[0].cost * MARGIN;
  guint best = 0;

  for (guint i = 1; i < self->n_candidates; i++)
    if (!self->entries[i].is_out && self->entries[i].n_samples > 0 &&
        self->entries[i].cost < lowest)
      {
        lowest = self->entries[i].cost;
        best = i;
      }

  return best;
}

int
clx_search_next (const ClxSearch *self)
{
  double lowest = self->entries[clx_search_get_best (self)].cost;

  for (guint round = 0; round < G_N_ELEMENTS (factors); round++)
    for (guint i = 0; i < self->n_candidates; i++)
      {
        const ClxSearchEntry *entry = &self->entries[i];

        if (!entry->is_out && entry->n_samples == round &&
            (round == 0 || entry->cost <= lowest * factors[round]))
          return i;
      }

  return -1;
}

void
clx_search_add_sample (ClxSearch *self, guint candidate, double cost)
{
  ClxSearchEntry *entry = &self->entries[candidate];

  entry->cost = entry->n_samples++ == 0 ? cost : MIN (entry->cost, cost);
}

void
clx_search_reject (ClxSearch *self, guint candidate)
{
  self->entries[candidate].is_out = TRUE;
}
