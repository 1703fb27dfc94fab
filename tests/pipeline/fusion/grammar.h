#pragma once

#include <glib.h>

/* Random text from rules. A text that starts with ! needs an exact range. */
typedef struct
{
  const char *name;
  const char *texts[16];
} Rule;

typedef struct
{
  GRand *rand;
  const Rule *rules;        /* up to one without a name */
  gboolean is_exact;        /* so that a guard may be left out */
  const char *const *given; /* pairs of a rule's name and its only text */
} Choices;

/* Appends @text, with each $NAME in it replaced by a choice among that rule's texts. $K is an odd
 * number. */
void grammar_expand (const Choices *choices, const char *text, GString *out);
