#pragma once

#include "clexec/plan/clx-candidates-private.h"

/* A pair of connected candidates: the consumer reads what the producer wrote last. In a shared read
 * the producer is only the earlier of two that read the same contents. */
typedef struct
{
  guint producer;
  guint consumer;
  guint64 saved_bytes; /* of memory traffic, were they one kernel */
  char *reason;        /* why they are not; unset until a later pass knows */
  const char *shared;  /* the name of the buffer of a shared read; else NULL */
  char *note;          /* how and why they are merged, if that is across phases; else NULL */
} ClxLink;

/* Every link once, sorted by consumer and then by producer. The array frees their text.
 * Sets @needs to the indices, for each candidate, of all those that it has to run after. */
GArray *clx_find_links (const ClxCandidates *all, GPtrArray **needs);

/* Those of the sorted @links that go into @consumer. */
ClxLink *clx_links_find (GArray *links, guint consumer, guint *n_found);

/* Sorts @links again, and makes one of those between the same two candidates. */
void clx_links_normalize (GArray *links);
