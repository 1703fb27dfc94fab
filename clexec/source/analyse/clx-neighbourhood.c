/* A buffer's index is taken apart into what it adds along each axis of the grid. That is needed
 * because the bounds of the whole cannot tell a step to the next row from a long one within it. */

#include "clexec/source/analyse/clx-neighbourhood-private.h"

#define MAX_STEP ((gint64) 1 << 40)
#define MAX_PARTS 128

/* What some parts of an index add along each axis: in bytes, rows and slices. */
typedef struct
{
  ClxInterval relative[3]; /* without the ids */
  ClxInterval absolute[3];
  gint64 id_factors[3];
} Sum;

typedef struct
{
  ClxEvaluator *evaluator;
  const gint64 *steps;
  guint n_dims;
  guint n_parts;
  gboolean has_failed;
} Splitter;

/* A kernel for three axes may be run over fewer. The ids that it lacks are 0, whatever their
 * factor. */
static ClxBounds
get_bounds (ClxEvaluator *evaluator, const ClxTerm *term, guint n_dims)
{
  ClxBounds bounds = clx_evaluator_get_bounds (evaluator, term);

  for (guint d = n_dims; d < 3; d++)
    if (clx_interval_holds ((ClxInterval){ 0, 0 },
                            clx_evaluator_get_axis (evaluator, CLX_AXIS_ID + d)))
      bounds.factors[CLX_AXIS_ID + d] = 0;

  return bounds;
}

/* Into the nearest numbers of slices and rows, and the bytes that are left. */
static void
split_bytes (const gint64 *steps, guint n_dims, gint64 bytes, gint64 parts[3])
{
  parts[1] = parts[2] = 0;
  for (guint d = n_dims - 1; d > 0; d--)
    {
      parts[d] = (bytes + (bytes < 0 ? -steps[d] : steps[d]) / 2) / steps[d];
      bytes -= parts[d] * steps[d];
    }

  parts[0] = bytes;
}

static void
add_product (ClxInterval *sum, ClxInterval range, gint64 factor)
{
  if (factor != 0)
    *sum = clx_interval_apply (
        CLX_TERM_ADD, *sum,
        clx_interval_apply (CLX_TERM_MULTIPLY, range, (ClxInterval){ factor, factor }));
}

static ClxInterval
drop_ids (const ClxEvaluator *evaluator, const ClxBounds *bounds)
{
  ClxInterval rest = bounds->rest;

  for (guint i = CLX_AXIS_GROUP; i < CLX_N_AXES; i++)
    add_product (&rest, clx_evaluator_get_axis (evaluator, i), bounds->factors[i]);

  return rest;
}

static void
add_part (Splitter *self, Sum *sum, const ClxBounds *bounds, gint64 scale)
{
  gboolean is_constant = clx_interval_is_point (bounds->all) && bounds->factors[0] == 0 &&
                         bounds->factors[1] == 0 && bounds->factors[2] == 0;
  ClxInterval relative = is_constant ? (ClxInterval){ 1, 1 } : drop_ids (self->evaluator, bounds);
  gint64 parts[3];

  if (is_constant && __builtin_mul_overflow (scale, bounds->all.low, &scale))
    scale = CLX_ENDLESS;
  self->has_failed |= ABS (scale) > MAX_STEP;
  if (self->has_failed)
    return;

  split_bytes (self->steps, self->n_dims, scale, parts);
  for (guint d = 0; d < 3; d++)
    {
      add_product (&sum->relative[d], relative, parts[d]);
      add_product (&sum->absolute[d], is_constant ? relative : bounds->all, parts[d]);
      for (guint axis = 0; !is_constant && axis < 3; axis++)
        if (axis == d && ABS (bounds->factors[d]) < (1 << 20))
          sum->id_factors[d] += bounds->factors[d] * parts[d];
        else
          self->has_failed |= bounds->factors[axis] != 0 && parts[d] != 0;
    }
}

/* Whether the value belongs to one axis, and so needs no taking apart. */
static gboolean
is_part (const Splitter *self, const ClxBounds *bounds)
{
  guint n_ids = 0;

  for (guint i = 0; i < CLX_N_AXES; i++)
    {
      n_ids += i < 3 && bounds->factors[i] != 0;
      if (ABS (bounds->factors[i]) > 1 && i < CLX_AXIS_ROUND)
        return FALSE;
      if (ABS (bounds->factors[i]) > CLX_MAX_REACH)
        return FALSE;
    }

  return n_ids == 0
             ? clx_interval_is_point (bounds->all) ||
                   clx_interval_holds ((ClxInterval){ -CLX_MAX_REACH, CLX_MAX_REACH }, bounds->all)
             : n_ids == 1 &&
                   clx_interval_holds ((ClxInterval){ -2 * CLX_MAX_REACH, 2 * CLX_MAX_REACH },
                                       bounds->rest) &&
                   (self->n_dims == 1 || !clx_interval_is_point (bounds->rest) ||
                    ABS (bounds->rest.low) * 2 * self->steps[0] < self->steps[1]);
}

static void split (Splitter *self, Sum *sum, const ClxTerm *term, gint64 scale);

/* “x > 0 ? i - 1 : i” */
static void
split_choice (Splitter *self, Sum *sum, const ClxTerm *term, gint64 scale)
{
  Sum before = *sum;
  guint n_possible = 0;

  for (int holds = FALSE; holds <= TRUE; holds++)
    {
      ClxAssumption assumption;
      Sum arm = before;

      if (clx_evaluator_suppose (self->evaluator, &assumption, term->c, holds))
        {
          split (self, &arm, holds ? term->a : term->b, scale);
          for (guint d = 0; n_possible > 0 && d < 3; d++)
            {
              arm.relative[d] = clx_interval_join (arm.relative[d], sum->relative[d]);
              arm.absolute[d] = clx_interval_join (arm.absolute[d], sum->absolute[d]);
              self->has_failed |= arm.id_factors[d] != sum->id_factors[d];
            }

          *sum = arm;
          n_possible++;
        }

      clx_evaluator_retract (self->evaluator, &assumption);
    }
}

static void
split (Splitter *self, Sum *sum, const ClxTerm *term, gint64 scale)
{
  ClxBounds bounds = get_bounds (self->evaluator, term, self->n_dims);
  const ClxTerm *factor = NULL;

  self->has_failed |= ++self->n_parts > MAX_PARTS || !clx_interval_is_closed (bounds.all);
  if (self->has_failed)
    return;

  if (term->kind == CLX_TERM_MULTIPLY)
    factor = clx_term_is_uniform (term->b)   ? term->b
             : clx_term_is_uniform (term->a) ? term->a
                                             : NULL;

  if (is_part (self, &bounds) && (factor == NULL || clx_interval_is_point (bounds.all)))
    {
      add_part (self, sum, &bounds, scale);
      return;
    }

  if (factor != NULL)
    {
      ClxInterval value = clx_evaluator_get_range (self->evaluator, factor);

      self->has_failed |=
          !clx_interval_is_point (value) || __builtin_mul_overflow (scale, value.low, &scale);
      split (self, sum, factor == term->a ? term->b : term->a, scale);
    }
  else if (term->kind == CLX_TERM_ADD || term->kind == CLX_TERM_SUBTRACT)
    {
      split (self, sum, term->a, scale);
      self->has_failed |= ABS (scale) > MAX_STEP;
      split (self, sum, term->b, term->kind == CLX_TERM_ADD || self->has_failed ? scale : -scale);
    }
  else if (term->kind == CLX_TERM_CHOICE)
    split_choice (self, sum, term, scale);
  else if ((term->kind == CLX_TERM_CARRIED && term->a != NULL) ||
           (term->kind == CLX_TERM_WRAP &&
            clx_interval_holds (term->type->kept,
                                clx_evaluator_get_range (self->evaluator, term->a))))
    split (self, sum, term->a, scale);
  else
    add_part (self, sum, &bounds, scale);
}

static gboolean
set_reach (ClxReach *reach, guint axis, ClxInterval cells)
{
  if (!clx_interval_holds ((ClxInterval){ -CLX_MAX_REACH, CLX_MAX_REACH }, cells))
    return FALSE;

  reach->reach[axis] = MAX (-cells.low, cells.high);
  return TRUE;
}

static gboolean
find_pixel_reach (ClxReach *reach, ClxEvaluator *evaluator, const ClxAccessEntry *access,
                  guint n_dims)
{
  for (guint d = 0; d < 3; d++)
    {
      ClxBounds bounds = get_bounds (evaluator, access->index[d], n_dims);

      for (guint axis = 0; axis < 3; axis++)
        if (bounds.factors[axis] != (axis == d && d < n_dims))
          return FALSE;

      reach->steps[d] = 1;
      if (!set_reach (reach, d, drop_ids (evaluator, &bounds)))
        return FALSE;
    }

  reach->is_inside = TRUE;
  return clx_evaluator_get_range (evaluator, access->sampler).low != CLX_SAMPLING_OTHER;
}

static gboolean
find_element_reach (ClxReach *reach, ClxEvaluator *evaluator, const ClxAccessEntry *access,
                    guint n_dims)
{
  Splitter splitter = { evaluator, reach->steps, n_dims };
  Sum sum = { 0 };

  g_assert (n_dims > 0);
  for (guint d = 0; d < 3; d++)
    if (d < n_dims
            ? reach->steps[d] <= (d > 0 ? reach->steps[d - 1] : 0) || reach->steps[d] > MAX_STEP
            : reach->steps[d] != 0)
      return FALSE;

  split (&splitter, &sum, access->index[0], 1);
  add_product (&sum.relative[0], (ClxInterval){ 0, access->size_bytes - 1 }, 1);
  add_product (&sum.absolute[0], (ClxInterval){ 0, access->size_bytes - 1 }, 1);
  sum.relative[0] = (ClxInterval){ clx_divide_down (sum.relative[0].low, reach->steps[0]),
                                   clx_divide_down (sum.relative[0].high, reach->steps[0]) };

  reach->is_inside = TRUE;
  for (guint d = 0; d < n_dims; d++)
    {
      if (sum.id_factors[d] != (d == 0 ? reach->steps[0] : 1) ||
          !set_reach (reach, d, sum.relative[d]))
        return FALSE;

      if (d + 1 < n_dims)
        reach->is_inside &= clx_interval_holds (
            (ClxInterval){ 0, reach->steps[d + 1] / (d > 0 ? reach->steps[d] : 1) - 1 },
            sum.absolute[d]);
    }

  return !splitter.has_failed && access->size_bytes > 0;
}

ClxReach
clx_reach_find (ClxEvaluator *evaluator, const ClxAccessEntry *access, guint n_dims)
{
  ClxReach reach = { 0 };

  /* Under its own condition, an access at an edge may no longer seem to follow the ids. */
  if (clx_evaluator_enter (evaluator, access->loop))
    memcpy (reach.steps, get_bounds (evaluator, access->index[0], n_dims).factors,
            sizeof reach.steps);

  reach.is_made = clx_evaluator_reach (evaluator, access);
  if (reach.is_made && reach.steps[0] == 0)
    memcpy (reach.steps, get_bounds (evaluator, access->index[0], n_dims).factors,
            sizeof reach.steps);

  reach.n_made = reach.is_made;
  for (guint i = 0; reach.is_made && i < CLX_MAX_LOOP_DEPTH; i++)
    reach.n_made *= (double) MIN (clx_evaluator_get_axis (evaluator, CLX_AXIS_ROUND + i).high,
                                  2 * CLX_MAX_REACH) +
                    1;

  reach.is_near = !reach.is_made || (access->site == CLX_SITE_IMAGE
                                         ? find_pixel_reach
                                         : find_element_reach) (&reach, evaluator, access, n_dims);
  return reach;
}

/* Adds the parts of one linear form, which is a buffer's whole index or a pixel's along @axis. */
static gboolean
read_form (ClxNeighbour *neighbour, const ClxBounds *bounds, const ClxReach *reach, guint n_dims,
           int axis)
{
  for (guint d = 0; d < 3; d++)
    if (bounds->factors[CLX_AXIS_GROUP + d] != 0 ||
        bounds->factors[d] != (d >= n_dims ? 0
                               : axis < 0  ? reach->steps[d]
                                           : d == (guint) axis))
      return FALSE;

  for (guint i = 0; i <= CLX_MAX_LOOP_DEPTH; i++)
    {
      gboolean is_first = i == CLX_MAX_LOOP_DEPTH;
      gint64 *parts = is_first ? neighbour->first : neighbour->round_factors[i];
      gint64 amount = is_first ? bounds->rest.low : bounds->factors[CLX_AXIS_ROUND + i];

      if (ABS (amount) > MAX_STEP)
        return FALSE;
      if (axis >= 0)
        parts[axis] = amount;
      else
        split_bytes (reach->steps, n_dims, amount, parts);
    }

  return clx_interval_is_point (bounds->rest);
}

/* There is only one way to take an offset apart that stays within the reach. */
static gboolean
stays_within (const ClxNeighbour *neighbour, const ClxEvaluator *evaluator, const ClxReach *reach)
{
  for (guint d = 0; d < 3; d++)
    {
      ClxInterval range = { neighbour->first[d], neighbour->first[d] };
      gint64 cell = d == 0 ? reach->steps[0] : 1;

      for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
        add_product (&range, clx_evaluator_get_axis (evaluator, CLX_AXIS_ROUND + i),
                     neighbour->round_factors[i][d]);
      if (!clx_interval_holds (
              (ClxInterval){ -reach->reach[d] * cell, (reach->reach[d] + 1) * cell - 1 }, range))
        return FALSE;
    }

  return TRUE;
}

ClxNeighbour
clx_neighbour_find (ClxEvaluator *evaluator, const ClxAccessEntry *access, const ClxReach *reach,
                    guint n_dims)
{
  gboolean is_image = access->site == CLX_SITE_IMAGE;
  ClxNeighbour neighbour = { reach->is_made && clx_evaluator_reach (evaluator, access), TRUE };

  for (guint d = 0; neighbour.is_made && d < (is_image ? n_dims : 1); d++)
    {
      ClxBounds bounds = get_bounds (evaluator, access->index[d], n_dims);

      neighbour.is_exact &= read_form (&neighbour, &bounds, reach, n_dims, is_image ? (int) d : -1);
    }

  neighbour.is_exact &= !neighbour.is_made || stays_within (&neighbour, evaluator, reach);
  return neighbour;
}
