/* Each value is kept twice: as an interval, and as a linear form in ids and rounds with an interval
 * for the rest. The second tells that “clamp (x + k, 0, w - 1)” stays near x, and that “y * w + x”
 * is exact. A value that may not fit its type may be any value of that type. */

#include "clexec/source/analyse/clx-evaluator-private.h"

#include "clexec/source/analyse/clx-real-private.h"

#define NOT_COUNTED (-1)
#define MAX_ROUNDS_TRIED_IN_TURN 16

/* Looking at each side of a choice by itself starts the evaluation afresh. */
#define MAX_SUPPOSITIONS 400
#define MAX_SUPPOSITION_DEPTH 3

typedef struct
{
  guint evaluated_in; /* the version of the evaluator that @bounds belong to */
  guint limited_in;   /* the entry that @limit belongs to */
  guint assumed_in;
  ClxInterval limit;
  ClxBounds bounds;
} Memo;

typedef struct
{
  Memo *memo;
  guint limited_in, assumed_in;
  ClxInterval limit;
} Change;

struct _ClxEvaluator
{
  const ClxKernelModel *model;
  ClxLaunchShape shape;
  gboolean is_huge; /* ids do not fit an int, so nothing is known */
  ClxInterval items[3];
  ClxInterval axes[CLX_N_AXES];
  const ClxLoop *entered[CLX_MAX_LOOP_DEPTH];
  gint64 *n_rounds; /* at most, for each loop */
  guint version;
  guint entry;
  Memo *memos; /* for each term */

  GArray *trail; /* Change, for retracting */
  guint n_suppositions;
  guint supposition_depth;
};

static ClxInterval
point (gint64 value)
{
  return (ClxInterval){ value, value };
}

static ClxBounds
within (ClxInterval interval)
{
  return (ClxBounds){ interval, interval };
}

static ClxBounds
follow (const ClxEvaluator *self, guint axis)
{
  ClxBounds bounds = { self->axes[axis] };

  bounds.factors[axis] = 1;
  return bounds;
}

/* The interval of Σ factor × axis. */
static ClxInterval
sweep (const ClxEvaluator *self, const gint64 *factors)
{
  ClxInterval sum = point (0);

  for (guint i = 0; i < CLX_N_AXES; i++)
    if (factors[i] != 0)
      sum = clx_interval_apply (
          CLX_TERM_ADD, sum,
          clx_interval_apply (CLX_TERM_MULTIPLY, point (factors[i]), self->axes[i]));

  return sum;
}

static ClxBounds
tighten (const ClxEvaluator *self, ClxBounds bounds)
{
  if (!clx_interval_is_closed (bounds.rest))
    return within (bounds.all);

  bounds.all = clx_interval_meet (
      bounds.all, clx_interval_apply (CLX_TERM_ADD, sweep (self, bounds.factors), bounds.rest));
  return bounds;
}

static ClxBounds
sum_up (const ClxEvaluator *self, ClxTermKind kind, const ClxBounds *a, const ClxBounds *b)
{
  ClxBounds sum = { clx_interval_apply (kind, a->all, b->all),
                    clx_interval_apply (kind, a->rest, b->rest) };

  for (guint i = 0; i < CLX_N_AXES; i++)
    {
      sum.factors[i] = a->factors[i] + (kind == CLX_TERM_ADD ? b->factors[i] : -b->factors[i]);
      if (ABS (sum.factors[i]) >= CLX_ENDLESS)
        return within (sum.all);
    }

  return tighten (self, sum);
}

static ClxBounds
scale (const ClxBounds *bounds, ClxInterval by)
{
  ClxBounds product = { clx_interval_apply (CLX_TERM_MULTIPLY, bounds->all, by),
                        clx_interval_apply (CLX_TERM_MULTIPLY, bounds->rest, by) };

  if (!clx_interval_is_point (by) || !clx_interval_is_closed (product.rest))
    return within (product.all);

  for (guint i = 0; i < CLX_N_AXES; i++)
    if (bounds->factors[i] != 0)
      {
        product.factors[i] =
            clx_interval_apply (CLX_TERM_MULTIPLY, point (bounds->factors[i]), by).high;
        if (product.factors[i] == CLX_ENDLESS)
          return within (product.all);
      }

  return product;
}

static gboolean
has_factors (const ClxBounds *bounds)
{
  static const gint64 none[CLX_N_AXES];

  return memcmp (bounds->factors, none, sizeof none) != 0;
}

static gboolean
follows_ids (const ClxBounds *bounds)
{
  return bounds->factors[0] > 0 || bounds->factors[1] > 0 || bounds->factors[2] > 0;
}

/* The rest of @bounds, were its factors those of @model. */
static ClxInterval
restate (const ClxEvaluator *self, const ClxBounds *bounds, ClxBounds model)
{
  model.rest = point (0);
  model.all = sweep (self, model.factors);
  return sum_up (self, CLX_TERM_SUBTRACT, bounds, &model).all;
}

/* What is clamped follows the rounds only in part, so it is told by the ids alone. */
static ClxBounds
keep_ids (ClxBounds bounds)
{
  memset (bounds.factors + CLX_AXIS_ROUND, 0, CLX_MAX_LOOP_DEPTH * sizeof *bounds.factors);
  return bounds;
}

/* A minimum, a maximum, or either of the two. */
static ClxBounds
pick (const ClxEvaluator *self, ClxTermKind kind, const ClxBounds *a, const ClxBounds *b)
{
  ClxInterval difference = sum_up (self, CLX_TERM_SUBTRACT, a, b).all;
  ClxBounds result = keep_ids (follows_ids (b) && !follows_ids (a) ? *b
                               : has_factors (a)                   ? *a
                                                                   : *b);
  ClxInterval left = restate (self, a, result), right = restate (self, b, result);

  if (kind != CLX_TERM_CHOICE && (difference.high <= 0 || difference.low >= 0))
    return (difference.high <= 0) == (kind == CLX_TERM_MIN) ? *a : *b;

  result.all = kind == CLX_TERM_CHOICE ? clx_interval_join (a->all, b->all)
                                       : clx_interval_apply (kind, a->all, b->all);
  result.rest = kind == CLX_TERM_CHOICE ? clx_interval_join (left, right)
                                        : clx_interval_apply (kind, left, right);
  return tighten (self, result);
}

/* Each side counts only where it is taken: “-x” is near x where x is below 0. */
static ClxBounds
choose (ClxEvaluator *self, const ClxTerm *term, const ClxBounds *a, const ClxBounds *b)
{
  ClxBounds result = keep_ids (follows_ids (b) ? *b : *a);
  guint n_possible = 0;

  if (!follows_ids (&result) || self->supposition_depth == MAX_SUPPOSITION_DEPTH ||
      self->n_suppositions > MAX_SUPPOSITIONS)
    return pick (self, CLX_TERM_CHOICE, a, b);

  for (int holds = FALSE; holds <= TRUE; holds++)
    {
      ClxAssumption assumption;

      if (clx_evaluator_suppose (self, &assumption, term->c, holds))
        {
          ClxBounds side = clx_evaluator_get_bounds (self, holds ? term->a : term->b);
          ClxInterval rest = restate (self, &side, result);

          result.all = n_possible > 0 ? clx_interval_join (result.all, side.all) : side.all;
          result.rest = n_possible++ > 0 ? clx_interval_join (result.rest, rest) : rest;
        }

      clx_evaluator_retract (self, &assumption);
    }

  return tighten (self, result);
}

/* Division and shifts keep a form whose factors they divide. */
static ClxBounds
divide (ClxTermKind kind, const ClxBounds *a, const ClxBounds *b)
{
  ClxBounds result = within (clx_interval_apply (kind, a->all, b->all));
  ClxBounds exact = { result.all };
  gint64 divisor = b->all.low;

  if (!clx_interval_is_point (b->all) || !clx_interval_is_closed (result.all) || a->all.low < 0 ||
      a->rest.low < 0)
    return result;

  divisor = kind == CLX_TERM_SHIFT_RIGHT ? (gint64) 1 << divisor : divisor;
  exact.rest = clx_interval_apply (kind, a->rest, b->all);
  for (guint i = 0; i < CLX_N_AXES; i++)
    if (a->factors[i] % divisor != 0)
      return result;
    else
      exact.factors[i] = a->factors[i] / divisor;

  return exact;
}

static ClxBounds
evaluate_binary (ClxEvaluator *self, const ClxTerm *term)
{
  ClxBounds a = clx_evaluator_get_bounds (self, term->a);
  ClxBounds b = clx_evaluator_get_bounds (self, term->b);
  ClxInterval truth;

  switch (term->kind)
    {
    case CLX_TERM_ADD:
    case CLX_TERM_SUBTRACT:
      return sum_up (self, term->kind, &a, &b);
    case CLX_TERM_MULTIPLY:
      return clx_interval_is_point (a.all) && !(has_factors (&a) && clx_interval_is_point (b.all))
                 ? scale (&b, a.all)
                 : scale (&a, b.all);
    case CLX_TERM_DIVIDE:
    case CLX_TERM_SHIFT_RIGHT:
      return divide (term->kind, &a, &b);
    case CLX_TERM_MIN:
    case CLX_TERM_MAX:
      return pick (self, term->kind, &a, &b);
    case CLX_TERM_CHOICE:
      truth = clx_evaluator_get_range (self, term->c);
      return truth.low == 1 ? a : truth.high == 0 ? b : choose (self, term, &a, &b);
    case CLX_TERM_LESS:
    case CLX_TERM_EQUAL:
      truth = sum_up (self, CLX_TERM_SUBTRACT, &a, &b).all;
      return within (clx_interval_meet (clx_interval_apply (term->kind, a.all, b.all),
                                        clx_interval_apply (term->kind, truth, point (0))));
    default:
      return within (clx_interval_apply (term->kind, a.all, b.all));
    }
}

static ClxBounds
evaluate_group_query (const ClxEvaluator *self, const ClxTerm *term)
{
  guint d = term->value;
  gint64 size = self->shape.global[d], local = self->shape.local[d];
  ClxBounds id = { { 0, local - 1 }, point (-(gint64) self->shape.offset[d]) };

  if (local == 0)
    return within (term->kind == CLX_TERM_LOCAL_ID || term->kind == CLX_TERM_GROUP_ID
                       ? (ClxInterval){ 0, size - 1 }
                       : (ClxInterval){ 1, size });
  if (term->kind == CLX_TERM_GROUP_ID)
    return follow (self, CLX_AXIS_GROUP + d);
  if (term->kind != CLX_TERM_LOCAL_ID)
    return within (point (term->kind == CLX_TERM_LOCAL_SIZE ? local : size / local));

  id.factors[CLX_AXIS_ID + d] = 1;
  id.factors[CLX_AXIS_GROUP + d] = -local;
  return tighten (self, id);
}

static ClxBounds
evaluate_argument (const ClxEvaluator *self, const ClxTerm *term)
{
  const ClxAmount *amount = &self->shape.amounts[term->value / 4];
  ClxInterval value = point (amount->values[term->value % 4]);

  return within (amount->is_known && clx_interval_holds (term->range, value) ? value : term->range);
}

static ClxInterval
get_range (gpointer self, const ClxTerm *term)
{
  return clx_evaluator_get_range (self, term);
}

static ClxBounds
evaluate (ClxEvaluator *self, const ClxTerm *term)
{
  const ClxLoop *loop;
  ClxBounds inner;

  switch (term->kind)
    {
    case CLX_TERM_CONSTANT:
    case CLX_TERM_UNKNOWN:
      return within (term->range);
    case CLX_TERM_ARGUMENT:
      return evaluate_argument (self, term);
    case CLX_TERM_ROUNDED:
      return within (clx_real_evaluate (self->model->terms.reals->pdata[term->value],
                                        self->shape.amounts, get_range, self));
    case CLX_TERM_ID:
      return follow (self, CLX_AXIS_ID + term->value);
    case CLX_TERM_SIZE:
      return within (point (self->shape.global[term->value]));
    case CLX_TERM_OFFSET:
      return within (point (self->shape.offset[term->value]));
    case CLX_TERM_ROUND:
      loop = self->model->loops->pdata[term->value];
      return loop->depth < CLX_MAX_LOOP_DEPTH && self->entered[loop->depth] == loop
                 ? follow (self, CLX_AXIS_ROUND + loop->depth)
                 : within (term->range);
    case CLX_TERM_CARRIED:
      return term->a != NULL ? clx_evaluator_get_bounds (self, term->a) : within (term->range);
    case CLX_TERM_WRAP:
      inner = clx_evaluator_get_bounds (self, term->a);
      return clx_interval_holds (term->type->kept, inner.all) ? inner : within (term->range);
    case CLX_TERM_NOT:
      inner = clx_evaluator_get_bounds (self, term->a);
      return within (clx_interval_apply (term->kind, inner.all, inner.all));
    default:
      return term->a != NULL ? evaluate_binary (self, term) : evaluate_group_query (self, term);
    }
}

ClxBounds
clx_evaluator_get_bounds (ClxEvaluator *self, const ClxTerm *term)
{
  Memo *memo = &self->memos[term->number];
  ClxInterval limited;

  if (self->is_huge)
    return within (clx_interval_holds ((ClxInterval){ 0, 1 }, term->range) ? (ClxInterval){ 0, 1 }
                                                                           : CLX_EVERYTHING);
  if (memo->evaluated_in == self->version)
    return memo->bounds;

  memo->bounds = evaluate (self, term);
  memo->evaluated_in = self->version;
  limited = clx_interval_meet (memo->bounds.all,
                               memo->limited_in == self->entry ? memo->limit : CLX_EVERYTHING);
  if (limited.low <= limited.high)
    memo->bounds.all = limited;
  if (!has_factors (&memo->bounds))
    memo->bounds.rest = memo->bounds.all;

  return memo->bounds;
}

/* Narrows each axis that @bounds follow to where the others leave them within @limit. */
static gboolean
limit_axes (ClxEvaluator *self, const ClxBounds *bounds, ClxInterval limit)
{
  for (guint axis = 0; axis < CLX_N_AXES; axis++)
    {
      ClxBounds others = *bounds;
      gint64 factor = ABS (bounds->factors[axis]);
      ClxInterval *range = &self->axes[axis], room;

      if (factor == 0)
        continue;

      others.factors[axis] = 0;
      room = clx_interval_apply (
          CLX_TERM_SUBTRACT, limit,
          clx_interval_apply (CLX_TERM_ADD, sweep (self, others.factors), bounds->rest));
      if (!clx_interval_is_closed (room))
        continue;

      room = bounds->factors[axis] < 0 ? (ClxInterval){ -room.high, -room.low } : room;
      *range = clx_interval_meet (*range, (ClxInterval){ -clx_divide_down (-room.low, factor),
                                                         clx_divide_down (room.high, factor) });
      if (range->low > range->high)
        return FALSE;
    }

  return TRUE;
}

static Memo *
change_memo (ClxEvaluator *self, const ClxTerm *term)
{
  Memo *memo = &self->memos[term->number];
  Change change = { memo, memo->limited_in, memo->assumed_in, memo->limit };

  if (self->supposition_depth > 0)
    g_array_append_val (self->trail, change);
  return memo;
}

/* Whether a value of @inner can be cut to one within @limit only by being that value. */
static gboolean
cannot_wrap_into (const ClxTerm *wrap, ClxInterval inner, ClxInterval limit)
{
  gint64 period = (gint64) 1 << MIN (wrap->type->least_bits, 60);

  return clx_interval_holds (wrap->type->kept, inner) ||
         (wrap->type->least_bits != 24 && clx_interval_holds (wrap->type->kept, limit) &&
          clx_interval_holds ((ClxInterval){ limit.high - period + 1, limit.low + period - 1 },
                              inner));
}

static gboolean
limit_term (ClxEvaluator *self, const ClxTerm *term, ClxInterval limit)
{
  ClxBounds bounds = clx_evaluator_get_bounds (self, term);
  Memo *memo;

  limit = clx_interval_meet (limit, bounds.all);
  if (limit.low > limit.high)
    return FALSE;
  if (limit.low == bounds.all.low && limit.high == bounds.all.high)
    return TRUE;

  memo = change_memo (self, term);
  memo->limit = limit;
  memo->limited_in = self->entry;
  if (((term->kind == CLX_TERM_CARRIED && term->a != NULL) ||
       (term->kind == CLX_TERM_WRAP &&
        cannot_wrap_into (term, clx_evaluator_get_range (self, term->a), limit))) &&
      !limit_term (self, term->a, limit))
    return FALSE;

  self->version++;
  return limit_axes (self, &bounds, limit);
}

/* Assumes that @a + @gap ≤ @b. */
static gboolean
assume_order (ClxEvaluator *self, const ClxTerm *a, const ClxTerm *b, gint64 gap)
{
  gint64 high = clx_evaluator_get_range (self, b).high, low = clx_evaluator_get_range (self, a).low;

  return limit_term (self, a, (ClxInterval){ -CLX_ENDLESS, high - (high < CLX_ENDLESS) * gap }) &&
         limit_term (self, b, (ClxInterval){ low + (low > -CLX_ENDLESS) * gap, CLX_ENDLESS });
}

/* An interval can lose only its ends. */
static gboolean
assume_other (ClxEvaluator *self, const ClxTerm *term, const ClxTerm *other)
{
  ClxInterval range = clx_evaluator_get_range (self, term),
              value = clx_evaluator_get_range (self, other);

  return !clx_interval_is_point (value) ||
         limit_term (self, term,
                     (ClxInterval){ range.low + (range.low == value.low),
                                    range.high - (range.high == value.low) });
}

static gboolean
assume (ClxEvaluator *self, const ClxTerm *truth, gboolean holds)
{
  Memo *memo = &self->memos[truth->number];
  ClxInterval known = clx_evaluator_get_range (self, truth);

  if (known.low == known.high || memo->assumed_in == self->entry)
    return known.low != known.high || known.low == holds;

  change_memo (self, truth)->assumed_in = self->entry;
  if (truth->kind == CLX_TERM_NOT)
    return assume (self, truth->a, !holds);
  if (truth->kind == CLX_TERM_AND && holds)
    return assume (self, truth->a, TRUE) && assume (self, truth->b, TRUE);
  if (truth->kind == CLX_TERM_AND && clx_evaluator_get_range (self, truth->a).low == 1)
    return assume (self, truth->b, FALSE);
  if (truth->kind == CLX_TERM_AND && clx_evaluator_get_range (self, truth->b).low == 1)
    return assume (self, truth->a, FALSE);
  if (truth->kind == CLX_TERM_LESS)
    return holds ? assume_order (self, truth->a, truth->b, 1)
                 : assume_order (self, truth->b, truth->a, 0);

  if (truth->kind == CLX_TERM_EQUAL && !holds)
    return assume_other (self, truth->a, truth->b) && assume_other (self, truth->b, truth->a);

  return truth->kind != CLX_TERM_EQUAL ||
         (assume_order (self, truth->a, truth->b, 0) && assume_order (self, truth->b, truth->a, 0));
}

gboolean
clx_evaluator_assume (ClxEvaluator *self, const ClxTerm *truth)
{
  return self->is_huge || assume (self, truth, TRUE);
}

gboolean
clx_evaluator_suppose (ClxEvaluator *self, ClxAssumption *assumption, const ClxTerm *truth,
                       gboolean holds)
{
  assumption->trail_length = self->trail->len;
  memcpy (assumption->axes, self->axes, sizeof self->axes);
  self->supposition_depth++;
  self->n_suppositions++;
  return self->is_huge || assume (self, truth, holds);
}

void
clx_evaluator_retract (ClxEvaluator *self, const ClxAssumption *assumption)
{
  for (guint i = self->trail->len; i-- > assumption->trail_length;)
    {
      const Change *change = &g_array_index (self->trail, Change, i);

      change->memo->limited_in = change->limited_in;
      change->memo->assumed_in = change->assumed_in;
      change->memo->limit = change->limit;
    }

  g_array_set_size (self->trail, assumption->trail_length);
  memcpy (self->axes, assumption->axes, sizeof self->axes);
  self->supposition_depth--;
  self->version++;
}

static gboolean
has_ended (ClxEvaluator *self, const ClxLoop *loop, gint64 round)
{
  self->axes[CLX_AXIS_ROUND + loop->depth] = point (round);
  self->version++;
  return clx_evaluator_get_range (self, loop->condition).high == 0;
}

/* Any round that no item would start is a bound, however the condition goes on after it. */
static gint64
count_rounds (ClxEvaluator *self, const ClxLoop *loop)
{
  gint64 running = -1, ended = 0;

  for (; !has_ended (self, loop, ended); ended += ended < MAX_ROUNDS_TRIED_IN_TURN ? 1 : ended)
    if ((running = ended) > G_MAXUINT32)
      return CLX_ENDLESS + 1;

  while (ended - running > 1)
    {
      gint64 middle = running + (ended - running) / 2;

      *(has_ended (self, loop, middle) ? &ended : &running) = middle;
    }

  return ended;
}

static gboolean
enter_loop (ClxEvaluator *self, const ClxLoop *loop)
{
  if (loop == NULL || !enter_loop (self, loop->outer))
    return loop == NULL;
  if (loop->depth >= CLX_MAX_LOOP_DEPTH)
    return TRUE;

  self->entered[loop->depth] = loop;
  if (self->n_rounds[loop->number] == NOT_COUNTED)
    self->n_rounds[loop->number] = count_rounds (self, loop);

  self->axes[CLX_AXIS_ROUND + loop->depth] = (ClxInterval){ 0, self->n_rounds[loop->number] - 1 };
  self->version++;
  return self->n_rounds[loop->number] > 0;
}

gboolean
clx_evaluator_enter (ClxEvaluator *self, const ClxLoop *loop)
{
  gboolean has_items = TRUE;

  self->entry++;
  self->n_suppositions = 0;
  self->version++;
  memset (self->entered, 0, sizeof self->entered);
  memset (self->axes, 0, sizeof self->axes);
  for (guint d = 0; d < 3; d++)
    {
      gint64 offset = self->shape.offset[d], local = MAX (self->shape.local[d], 1);

      has_items &= self->items[d].low <= self->items[d].high;
      self->axes[CLX_AXIS_ID + d] = self->items[d];
      self->axes[CLX_AXIS_GROUP + d] = (ClxInterval){ (self->items[d].low - offset) / local,
                                                      (self->items[d].high - offset) / local };
    }

  return has_items && enter_loop (self, loop);
}

void
clx_evaluator_set_items (ClxEvaluator *self, const ClxInterval ids[3])
{
  memcpy (self->items, ids, sizeof self->items);
  for (guint i = 0; i < self->model->loops->len; i++)
    self->n_rounds[i] = NOT_COUNTED;

  clx_evaluator_enter (self, NULL);
}

ClxInterval
clx_evaluator_get_axis (const ClxEvaluator *self, guint axis)
{
  return self->axes[axis];
}

gboolean
clx_evaluator_find_live_items (ClxEvaluator *self, ClxInterval ids[3])
{
  const GPtrArray *accesses = self->model->accesses;
  gboolean writes = FALSE, has_items = FALSE;
  const ClxTerm *last = NULL;

  for (guint i = 0; i < accesses->len; i++)
    writes |= ((const ClxAccessEntry *) accesses->pdata[i])->writes;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      if (access->writes != writes || access->condition == last ||
          !clx_evaluator_reach (self, access))
        continue;

      for (guint d = 0; d < 3; d++)
        ids[d] = has_items ? clx_interval_join (ids[d], self->axes[d]) : self->axes[d];
      has_items = TRUE;
      last = access->condition;
    }

  return has_items;
}

ClxEvaluator *
clx_evaluator_new (const ClxKernelModel *model, const ClxLaunchShape *shape)
{
  ClxEvaluator *self = g_new0 (ClxEvaluator, 1);
  ClxInterval ids[3];

  self->model = model;
  self->shape = *shape;
  self->n_rounds = g_new (gint64, model->loops->len);
  self->trail = g_array_new (FALSE, FALSE, sizeof (Change));
  self->memos = g_new0 (Memo, model->terms.all->len);
  for (guint d = 0; d < 3; d++)
    {
      gint64 end = shape->offset[d] + shape->global[d];

      ids[d] = (ClxInterval){ shape->offset[d], end - 1 };
      self->is_huge |= end > G_MAXINT32;
    }

  clx_evaluator_set_items (self, ids);
  return self;
}

void
clx_evaluator_free (ClxEvaluator *self)
{
  g_free (self->n_rounds);
  g_array_unref (self->trail);
  g_free (self->memos);
  g_free (self);
}
