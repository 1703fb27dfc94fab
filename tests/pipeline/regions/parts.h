#pragma once

#include "tests/support/clx-fixture.h"

/* Compares regions and runs in strips with a whole run of the stages one by one. */

typedef struct _Subject Subject;

/* A pipeline, and trials of it with other sizes and data. */
struct _Subject
{
  ClxPipeline *pipeline;
  ClxPipeline *reference; /* the same, unfused */
  guint32 seed;
  guint n_trials;
  gpointer data;

  /* A new table each time, as a run may change inputs that are on the device. */
  GHashTable *(*make_inputs) (const Subject *self, guint trial);

  /* Optional: how many columns of an output hold something defined. */
  gsize (*count_columns) (const Subject *self, guint trial, const char *output);
};

typedef struct
{
  guint n_regions, n_smaller; /* that took less memory than the whole output */
  guint n_runs, n_in_strips;  /* on a device that was made too small */
} PartsTally;

/* Returns NULL, or else what is wrong in which @trial. All regions are in flight at once. */
char *parts_check_regions (const Subject *subject, PartsTally *tally, guint *trial);

/* Likewise for runs on a device with too little memory, several at once. Unless it @must_split, a
 * run may be refused with the name of a stage. */
char *parts_check_strips (const Subject *subject, guint trial, gboolean must_split,
                          PartsTally *tally);
