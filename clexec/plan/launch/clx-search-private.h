#pragma once

#include <glib.h>

/* A search for the fastest of some candidates, fed with one measurement at a time. Candidate 0 is
 * the usual choice, which the others must clearly beat. Costs are in nanoseconds for each item. */
typedef struct
{
  double cost; /* the lowest seen */
  guint n_samples;
  gboolean is_out;
} ClxSearchEntry;

typedef struct
{
  guint n_candidates;
  ClxSearchEntry *entries;
} ClxSearch;

void clx_search_init (ClxSearch *self, guint n_candidates);
void clx_search_clear (ClxSearch *self);

/* The candidate to measure next, or -1 once the search is over. */
int clx_search_next (const ClxSearch *self);
void clx_search_add_sample (ClxSearch *self, guint candidate, double cost);
void clx_search_reject (ClxSearch *self, guint candidate);
guint clx_search_get_best (const ClxSearch *self);
