#pragma once

#include <glib.h>

/* Stands in for the cost model, so that tests of the planner hold however that is tuned. */
typedef struct
{
  double best_phases; /* kernels of so many take the least time for each; 0 for the true model */
  double compile_s;   /* of each phase */
} Imitation;

extern Imitation imitation;
