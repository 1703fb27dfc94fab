#include "clexec/source/region/clx-place-sum-private.h"

#include <math.h>

/* Sums of a few such numbers are exact as doubles. */
#define MAX_BYTES 0x1p48
#define MAX_TERMS 400

/* Far more than a fraction in a factor can be off by, and far less than a step. */
#define ROUNDING_MARGIN 0x1p-10

static const ClxLinearRange anywhere = { .low = -INFINITY, .high = INFINITY };

typedef struct
{
  ClxEvaluator *evaluator;
  const guint64 *flat_grid;
  guint n_terms;
  gboolean has_failed;
} Splitter;

guint
clx_axes_find (const ClxAxes *axes, gint64 bytes)
{
  guint axis = axes->n_axes - 1;

  while (axis > 0 && (axes->strides[axis] == 0 || bytes % axes->strides[axis] != 0))
    axis--;

  return axis;
}

static void
add_interval (double *low, double *high, double factor, double from, double to)
{
  if (factor != 0)
    {
      *low += factor * (factor < 0 ? to : from);
      *high += factor * (factor < 0 ? from : to);
    }
}

static void
add_range (ClxLinearRange *self, double factor, const ClxLinearRange *other)
{
  for (guint i = 0; i < 3; i++)
    self->factors[i] += factor * other->factors[i];
  add_interval (&self->low, &self->high, factor, other->low, other->high);
}

static gboolean
follows_ids (const ClxLinearRange *self)
{
  return self->factors[0] != 0 || self->factors[1] != 0 || self->factors[2] != 0;
}

/* The same values for @items, with the factors of @model. */
static ClxLinearRange
restate (ClxLinearRange self, const ClxLinearRange *model, const ClxBox *items)
{
  for (guint i = 0; i < 3; i++)
    {
      add_interval (&self.low, &self.high, self.factors[i] - model->factors[i],
                    (double) items->first[i], (double) items->last[i]);
      self.factors[i] = model->factors[i];
    }

  return self;
}

static void
add_part (ClxPlaceSum *self, guint axis, double factor, const ClxLinearRange *range, double least,
          double most)
{
  add_range (&self->parts[axis].range, factor, range);
  add_interval (&self->parts[axis].least, &self->parts[axis].most, factor, least, most);
  add_interval (&self->parts[axis].rest_low, &self->parts[axis].rest_high, factor, least, most);
}

void
clx_place_sum_add (ClxPlaceSum *self, guint axis, gint64 bytes, int id, gint64 low, gint64 high)
{
  ClxLinearRange range = { .low = id < 0 ? (double) low : 0, .high = id < 0 ? (double) high : 0 };

  if (id >= 0)
    range.factors[id] = 1;
  add_part (self, axis, (double) bytes, &range, (double) low, (double) high);
}

static void
carry (ClxPlaceSum *self, guint axis, double bytes)
{
  const ClxLinearRange one = { .low = 1, .high = 1 };

  add_part (self, axis, -bytes, &one, 1, 1);
  add_part (self, axis + 1, bytes, &one, 1, 1);
}

void
clx_place_sum_settle (ClxPlaceSum *self, ClxMapping *mapping, gint64 moved[3])
{
  for (guint d = 0; d + 1 < self->axes->n_axes; d++)
    {
      double stride = (double) MAX (self->axes->strides[d + 1], 1);
      double carried = floor (self->parts[d].least / stride) * stride;

      if (self->parts[d].most < carried + stride)
        {
          carry (self, d, carried);
          moved[d] -= (gint64) carried;
          moved[d + 1] += (gint64) carried;
          continue;
        }

      add_part (self, d + 1, 1, &self->parts[d].range, self->parts[d].least, self->parts[d].most);
      self->parts[d].range = anywhere;
    }

  for (guint d = 0; d < 3; d++)
    mapping->axes[d] = self->parts[d].range;
}

/* The ids that the evaluator keeps to. */
static ClxBox
get_ids (const Splitter *self)
{
  ClxBox ids = { FALSE };

  for (guint d = 0; d < 3; d++)
    {
      ClxInterval axis = clx_evaluator_get_axis (self->evaluator, CLX_AXIS_ID + d);

      ids.first[d] = axis.low;
      ids.last[d] = axis.high;
    }

  return ids;
}

/* A box of the grid around those. */
static ClxBox
get_items (const Splitter *self)
{
  const guint64 *grid = self->flat_grid;
  ClxBox ids = get_ids (self), items = { FALSE };
  guint last;

  if (grid == NULL)
    return ids;

  for (last = 0; last < (grid[2] > 1 ? 2 : 1); last++)
    {
      items.last[last] = (gint64) grid[last] - 1;
      ids.first[0] /= (gint64) grid[last];
      ids.last[0] /= (gint64) grid[last];
    }

  items.first[last] = ids.first[0];
  items.last[last] = ids.last[0];
  return items;
}

static ClxLinearRange
to_grid (const Splitter *self, ClxLinearRange range)
{
  for (guint d = 1; self->flat_grid != NULL && d < 3; d++)
    range.factors[d] = range.factors[d - 1] * (double) self->flat_grid[d - 1];

  return range;
}

/* The term that a conversion or a loop's variable leaves as it is, or NULL. */
static const ClxTerm *
find_inner (Splitter *self, const ClxTerm *term)
{
  return term->kind == CLX_TERM_CARRIED ||
                 (term->kind == CLX_TERM_WRAP &&
                  clx_interval_holds (term->type->kept,
                                      clx_evaluator_get_range (self->evaluator, term->a)))
             ? term->a
             : NULL;
}

/* The operand of a product, if the other has one @value; else NULL. */
static const ClxTerm *
find_scaled (Splitter *self, const ClxTerm *term, gint64 *value)
{
  for (guint i = 0; term->kind == CLX_TERM_MULTIPLY && i < 2; i++)
    {
      const ClxTerm *factor = i == 0 ? term->b : term->a;
      ClxInterval range = clx_evaluator_get_range (self->evaluator, factor);

      *value = range.low;
      if (clx_term_is_uniform (factor) && clx_interval_is_point (range))
        return i == 0 ? term->a : term->b;
    }

  return NULL;
}

static ClxLinearRange bound (Splitter *self, const ClxTerm *term);

/* A quotient is less than 1 from the fraction: below it, or above it for a negative one. */
static ClxLinearRange
bound_quotient (Splitter *self, const ClxTerm *term)
{
  ClxInterval by = clx_evaluator_get_range (self->evaluator, term->b);
  ClxLinearRange dividend = bound (self, term->a), range = { 0 };
  double divisor = term->kind == CLX_TERM_DIVIDE ? (double) by.low : exp2 ((double) by.low);

  if (!clx_interval_is_point (by) || divisor < 1 || divisor > G_MAXUINT16)
    return anywhere;

  add_range (&range, 1 / divisor, &dividend);
  range.low -= 1 - 1 / divisor + ROUNDING_MARGIN;
  range.high += ROUNDING_MARGIN;
  if (clx_evaluator_get_range (self->evaluator, term->a).low < 0)
    range.high += 1 - 1 / divisor;
  return range;
}

static ClxLinearRange
bound_extreme (Splitter *self, const ClxTerm *term)
{
  ClxLinearRange a = bound (self, term->a), b = bound (self, term->b);
  ClxLinearRange range = follows_ids (&a) ? a : b;
  double (*pick) (double, double) = term->kind == CLX_TERM_MIN ? fmin : fmax;
  ClxBox ids = get_ids (self);

  a = restate (a, &range, &ids);
  b = restate (b, &range, &ids);
  range.low = pick (a.low, b.low);
  range.high = pick (a.high, b.high);
  return range;
}

/* The evaluator has no fractions, so it loses the ids of what has been divided. */
static ClxLinearRange
bound_with_fractions (Splitter *self, const ClxTerm *term)
{
  ClxLinearRange range = { 0 }, operand;
  const ClxTerm *inner;
  gint64 factor = 1;

  if (term->kind == CLX_TERM_DIVIDE || term->kind == CLX_TERM_SHIFT_RIGHT)
    return bound_quotient (self, term);
  if (term->kind == CLX_TERM_MIN || term->kind == CLX_TERM_MAX)
    return bound_extreme (self, term);

  if (term->kind == CLX_TERM_ADD || term->kind == CLX_TERM_SUBTRACT)
    {
      range = bound (self, term->a);
      inner = term->b;
      factor = term->kind == CLX_TERM_ADD ? 1 : -1;
    }
  else if ((inner = find_inner (self, term)) == NULL &&
           (inner = find_scaled (self, term, &factor)) == NULL)
    return anywhere;

  operand = bound (self, inner);
  add_range (&range, (double) factor, &operand);
  return range;
}

static double
get_width (const ClxLinearRange *range)
{
  return fabs (range->low) < MAX_BYTES && fabs (range->high) < MAX_BYTES ? range->high - range->low
                                                                         : INFINITY;
}

/* In the stage's own ids. */
static ClxLinearRange
bound (Splitter *self, const ClxTerm *term)
{
  ClxBounds bounds = clx_evaluator_get_bounds (self->evaluator, term);
  ClxLinearRange best = { .low = (double) bounds.all.low, .high = (double) bounds.all.high };
  ClxLinearRange range = { .low = (double) bounds.rest.low, .high = (double) bounds.rest.high };

  for (guint i = 0; i < CLX_N_AXES; i++)
    {
      ClxInterval axis = clx_evaluator_get_axis (self->evaluator, i);

      if (i < CLX_AXIS_GROUP)
        range.factors[i] = (double) bounds.factors[i];
      else
        add_interval (&range.low, &range.high, (double) bounds.factors[i], (double) axis.low,
                      (double) axis.high);
    }

  if (get_width (&range) <= get_width (&best))
    best = range;
  if (!follows_ids (&best) && get_width (&best) > 0 && (term->dependence & CLX_DEPENDS_ON_ID) &&
      ++self->n_terms < MAX_TERMS)
    range = bound_with_fractions (self, term);

  return get_width (&range) < get_width (&best) ? range
         : isinf (get_width (&best))            ? anywhere
                                                : best;
}

static ClxLinearRange
bound_in_grid (Splitter *self, const ClxTerm *term, gint64 scale)
{
  ClxLinearRange range = to_grid (self, bound (self, term));

  self->has_failed |=
      !(fmax (fabs (range.low), fabs (range.high)) * fabs ((double) scale) < MAX_BYTES);
  for (guint d = 0; d < 3; d++)
    self->has_failed |= !(fabs (range.factors[d] * (double) scale) < MAX_BYTES);

  return range;
}

/* Gives each id to the axis that it steps along, if it takes whole steps. */
static void
distribute (Splitter *self, ClxPlaceSum *sum, const ClxTerm *term, gint64 scale)
{
  ClxLinearRange range = bound_in_grid (self, term, scale);
  guint axis = clx_axes_find (sum->axes, scale);
  ClxBox items = get_items (self);
  ClxLinearRange rest;

  if (self->has_failed)
    return;

  for (int d = 0; d < 3; d++)
    if (range.factors[d] == floor (range.factors[d]))
      {
        gint64 bytes = (gint64) range.factors[d] * scale;

        clx_place_sum_add (sum, clx_axes_find (sum->axes, bytes), bytes, d, items.first[d],
                           items.last[d]);
        range.factors[d] = 0;
      }

  rest = restate (range, &(ClxLinearRange){ 0 }, &items);
  add_part (sum, axis, (double) scale, &range, rest.low, rest.high);
}

static void
add_term (Splitter *self, ClxPlaceSum *sum, guint axis, const ClxTerm *term, gint64 scale)
{
  ClxLinearRange range = bound_in_grid (self, term, scale);
  ClxBounds bounds = clx_evaluator_get_bounds (self->evaluator, term);

  add_range (&sum->parts[axis].range, (double) scale, &range);
  add_interval (&sum->parts[axis].least, &sum->parts[axis].most, (double) scale,
                (double) bounds.all.low, (double) bounds.all.high);

  if (fmax (fabs ((double) bounds.rest.low), fabs ((double) bounds.rest.high)) *
          fabs ((double) scale) >=
      MAX_BYTES)
    bounds = (ClxBounds){ .rest = bounds.all };
  add_interval (&sum->parts[axis].rest_low, &sum->parts[axis].rest_high, (double) scale,
                (double) bounds.rest.low, (double) bounds.rest.high);
  for (guint i = 0; i < CLX_N_AXES; i++)
    sum->parts[axis].factors[i] += (double) scale * (double) bounds.factors[i];
}

static void split (Splitter *self, ClxPlaceSum *sum, const ClxTerm *term, gint64 scale);

/* Carries so that the arms of a choice agree: on a place in the row, or else on a short step. */
static void
centre (ClxPlaceSum *self)
{
  for (guint d = 0; d + 1 < self->axes->n_axes; d++)
    {
      double stride = (double) MAX (self->axes->strides[d + 1], 1);
      double middle = (self->parts[d].least + self->parts[d].most) / 2 / stride;

      carry (self, d, stride * floor (middle + (follows_ids (&self->parts[d].range) ? 0 : 0.5)));
    }
}

/* “y > 0 ? i - width : i” follows the ids as the arm does that more items take. */
static void
split_choice (Splitter *self, ClxPlaceSum *sum, const ClxTerm *term, gint64 scale)
{
  static const gint64 one[3] = { 1, 1, 1 };
  ClxPlaceSum arms[2] = { { sum->axes }, { sum->axes } };
  ClxBox items[2] = { CLX_EMPTY_BOX, CLX_EMPTY_BOX };
  gboolean usual;

  for (int holds = FALSE; holds <= TRUE; holds++)
    {
      ClxAssumption assumption;

      if (clx_evaluator_suppose (self->evaluator, &assumption, term->c, holds))
        {
          items[holds] = get_items (self);
          split (self, &arms[holds], holds ? term->a : term->b, scale);
          centre (&arms[holds]);
        }

      clx_evaluator_retract (self->evaluator, &assumption);
    }

  usual = clx_box_get_share (&items[TRUE], one) > clx_box_get_share (&items[FALSE], one);
  for (guint d = 0; d < 3; d++)
    {
      const ClxPlaceSum *other = &arms[items[!usual].is_empty ? usual : !usual];
      ClxLinearRange range = arms[usual].parts[d].range;
      ClxLinearRange rare = restate (other->parts[d].range, &range, &items[!usual]);

      range.low = fmin (range.low, rare.low);
      range.high = fmax (range.high, rare.high);
      add_part (sum, d, 1, &range, fmin (arms[usual].parts[d].least, other->parts[d].least),
                fmax (arms[usual].parts[d].most, other->parts[d].most));
    }
}

/* A value that stays within one row, or one slice, is left whole: conditions may have limited it.
 */
static void
split (Splitter *self, ClxPlaceSum *sum, const ClxTerm *term, gint64 scale)
{
  ClxInterval all = clx_evaluator_get_range (self->evaluator, term);
  guint axis = clx_axes_find (sum->axes, scale);
  const ClxTerm *inner;
  gint64 factor;

  self->has_failed |=
      ++self->n_terms > MAX_TERMS ||
      fmax (fabs ((double) all.low), fabs ((double) all.high)) * fabs ((double) scale) >=
          MAX_BYTES ||
      fabs ((double) scale) >= MAX_BYTES;
  if (self->has_failed || scale == 0)
    return;

  if (axis + 1 == sum->axes->n_axes ||
      (all.high - all.low) * ABS (scale) < sum->axes->strides[axis + 1])
    add_term (self, sum, axis, term, scale);
  else if ((inner = find_inner (self, term)) != NULL)
    split (self, sum, inner, scale);
  else if ((inner = find_scaled (self, term, &factor)) != NULL)
    {
      self->has_failed |= __builtin_mul_overflow (scale, factor, &scale);
      split (self, sum, inner, scale);
    }
  else if (term->kind == CLX_TERM_ADD || term->kind == CLX_TERM_SUBTRACT)
    {
      split (self, sum, term->a, scale);
      split (self, sum, term->b, term->kind == CLX_TERM_ADD ? scale : -scale);
    }
  else if (term->kind == CLX_TERM_CHOICE)
    split_choice (self, sum, term, scale);
  else
    distribute (self, sum, term, scale);
}

/* Narrows a part that is a multiple of a value within @bounds, plus a rest. */
static void
compare_part (ClxPlaceSum *sum, guint axis, const ClxBounds *bounds)
{
  const double *factors = sum->parts[axis].factors;
  double least = sum->parts[axis].rest_low, most = sum->parts[axis].rest_high, ratio = 0;
  ClxInterval moving = clx_interval_apply (CLX_TERM_SUBTRACT, bounds->all, bounds->rest);

  for (guint i = 0; ratio == 0 && i < CLX_N_AXES; i++)
    ratio = bounds->factors[i] != 0 ? trunc (factors[i] / (double) bounds->factors[i]) : 0;
  for (guint i = 0; i < CLX_N_AXES; i++)
    if (factors[i] != ratio * (double) bounds->factors[i])
      return;
  if (fmax (fabs ((double) moving.low), fabs ((double) moving.high)) * fabs (ratio) >= MAX_BYTES)
    return;

  add_interval (&least, &most, ratio, (double) moving.low, (double) moving.high);
  sum->parts[axis].least = fmax (sum->parts[axis].least, least);
  sum->parts[axis].most = fmin (sum->parts[axis].most, most);
}

/* “x + k < w” keeps “y * w + x + k” within its row, although “x + k” is no term of that. */
static void
apply_checks (Splitter *self, ClxPlaceSum *sum, const ClxTerm *term)
{
  ClxBounds bounds;

  if (term == NULL || ++self->n_terms > MAX_TERMS)
    return;

  if (term->kind >= CLX_TERM_LESS || term->kind == CLX_TERM_WRAP)
    {
      apply_checks (self, sum, term->b);
      apply_checks (self, sum, term->a);
    }

  bounds = clx_evaluator_get_bounds (self->evaluator, term);
  for (guint d = 0; d + 1 < sum->axes->n_axes; d++)
    compare_part (sum, d, &bounds);
}

gboolean
clx_access_find_mapping (const ClxAccessEntry *access, ClxEvaluator *evaluator,
                         const guint64 *flat_grid, const ClxAxes *axes, ClxMapping *mapping)
{
  Splitter self = { evaluator, flat_grid };
  ClxPlaceSum sum = { axes };

  if (!clx_evaluator_reach (evaluator, access))
    return FALSE;

  mapping->items = get_items (&self);
  if (axes->is_image)
    {
      self.has_failed =
          access->site != CLX_SITE_IMAGE ||
          clx_evaluator_get_range (evaluator, access->sampler).low == CLX_SAMPLING_OTHER;
      for (guint d = 0; d < 3; d++)
        mapping->axes[d] = to_grid (&self, bound (&self, access->index[d]));
    }
  else
    {
      self.has_failed = access->size_bytes == 0;
      split (&self, &sum, access->index[0], 1);
      clx_place_sum_add (&sum, 0, 1, -1, 0, (gint64) access->size_bytes - 1);
      apply_checks (&self, &sum, access->condition);
      if (!self.has_failed)
        clx_place_sum_settle (&sum, mapping, (gint64[3]){ 0 });
    }

  for (guint d = 0; self.has_failed && d < 3; d++)
    mapping->axes[d] = anywhere;
  return TRUE;
}
