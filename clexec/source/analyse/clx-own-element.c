#include "clexec/source/analyse/clx-own-element-private.h"

/* An element has to fit a few registers, unless it is one struct. */
#define MAX_ELEMENT_BYTES 256
#define MAX_PLANES 32
#define MAX_PLACES 256

/* Sums of a few products of these cannot overflow. */
#define MAX_FACTOR ((gint64) 1 << 40)

typedef struct
{
  gint64 step;
  gint64 count;
} Axis;

static gboolean
is_exact (const ClxBounds *bounds)
{
  for (guint i = 0; i < CLX_N_AXES; i++)
    if (ABS (bounds->factors[i]) > MAX_FACTOR)
      return FALSE;

  return clx_interval_is_point (bounds->rest) && ABS (bounds->rest.low) <= MAX_FACTOR;
}

/* @items are the axes of ids and groups before anything was assumed. */
static gboolean
read_index (ClxPattern *pattern, ClxEvaluator *evaluator, const ClxTerm *index,
            const ClxInterval *items)
{
  ClxBounds bounds = clx_evaluator_get_bounds (evaluator, index);
  gint64 n_places = 1;

  pattern->first = bounds.rest.low;
  pattern->is_near = bounds.factors[CLX_AXIS_ID] != 0;
  for (guint d = 0; d < 3; d++)
    {
      pattern->factors[d] = items[CLX_AXIS_ID + d].high > 0 ? bounds.factors[CLX_AXIS_ID + d] : 0;
      if (bounds.factors[CLX_AXIS_GROUP + d] != 0 && items[CLX_AXIS_GROUP + d].high > 0)
        return FALSE;
    }

  for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
    {
      pattern->round_factors[i] = bounds.factors[CLX_AXIS_ROUND + i];
      pattern->rounds[i] = pattern->round_factors[i] != 0
                               ? clx_evaluator_get_axis (evaluator, CLX_AXIS_ROUND + i)
                               : (ClxInterval){ 0, 0 };
      if (pattern->rounds[i].high >= MAX_PLACES ||
          (n_places *= pattern->rounds[i].high - pattern->rounds[i].low + 1) > MAX_PLACES)
        return FALSE;
    }

  return is_exact (&bounds);
}

/* Whether it is the item's own pixel, and within the image. */
static gboolean
read_pixel (ClxPattern *pattern, ClxEvaluator *evaluator, const ClxAmount *image,
            const ClxInterval *items)
{
  const ClxAccessEntry *access = pattern->access;
  gint64 step = 1;

  for (guint d = 0; d < 3; d++)
    {
      ClxPattern axis = { 0 }, own = { 0 };
      gint64 length = MAX (image->values[d], 1);

      own.factors[d] = items[CLX_AXIS_ID + d].high > 0;
      if (!image->is_known || !read_index (&axis, evaluator, access->index[d], items) ||
          memcmp (&axis.first, &own.first, sizeof own - offsetof (ClxPattern, first)) != 0 ||
          clx_evaluator_get_range (evaluator, access->index[d]).high >= length)
        return FALSE;

      pattern->factors[d] = own.factors[d] * step;
      step *= length;
    }

  return clx_evaluator_get_range (evaluator, access->sampler).low != CLX_SAMPLING_OTHER;
}

static gboolean
read_access (ClxPattern *pattern, ClxEvaluator *evaluator, const ClxLaunchShape *shape,
             const ClxInterval *items)
{
  const ClxAccessEntry *access = pattern->access;

  return access->site == CLX_SITE_IMAGE
             ? read_pixel (pattern, evaluator, &shape->amounts[access->parameter], items)
             : access->size_bytes > 0 && read_index (pattern, evaluator, access->index[0], items);
}

ClxPattern
clx_pattern_find (ClxEvaluator *evaluator, const ClxLaunchShape *shape,
                  const ClxAccessEntry *access)
{
  ClxPattern pattern = { access, .is_exact = access->size_bytes > 0 };
  ClxInterval items[CLX_AXIS_ROUND];

  if (!clx_evaluator_enter (evaluator, access->loop))
    return pattern;

  for (guint i = 0; i < CLX_AXIS_ROUND; i++)
    items[i] = clx_evaluator_get_axis (evaluator, i);

  pattern.is_sure = clx_evaluator_get_range (evaluator, access->written_if).low == 1 &&
                    read_access (&pattern, evaluator, shape, items);
  pattern.is_made = pattern.is_sure || clx_evaluator_assume (evaluator, access->condition);
  if (pattern.is_made && !pattern.is_sure)
    pattern.is_exact = read_access (&pattern, evaluator, shape, items);

  return pattern;
}

static guint
count_places (const ClxPattern *pattern)
{
  guint n_places = pattern->is_made;

  for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
    n_places *= pattern->rounds[i].high - pattern->rounds[i].low + 1;

  return n_places;
}

/* first + Σ factor × round, for combination @number of the pattern's rounds. */
static gint64
sum_rounds (const ClxPattern *pattern, guint number, gint64 first, const gint64 *factors)
{
  for (guint i = 0; i < CLX_MAX_LOOP_DEPTH; i++)
    {
      guint n_rounds = pattern->rounds[i].high - pattern->rounds[i].low + 1;

      first += factors[i] * (pattern->rounds[i].low + number % n_rounds);
      number /= n_rounds;
    }

  return first;
}

/* The index that item 0 would have. */
static gint64
get_place (const ClxPattern *pattern, guint number)
{
  return sum_rounds (pattern, number, pattern->first, pattern->round_factors);
}

static gint64
to_offset (const ClxElementMap *map, gint64 place)
{
  place -= map->first;
  return map->plane_step == 0 ? place
                              : place / map->plane_step * map->run_bytes + place % map->plane_step;
}

static int
compare_axes (const void *a, const void *b)
{
  gint64 first = ((const Axis *) a)->step, second = ((const Axis *) b)->step;

  return (first > second) - (first < second);
}

/* As with the digits of a number, each axis must step over all that the finer ones reach. */
static gboolean
keeps_items_apart (const ClxElementMap *map, const guint64 extent[3])
{
  Axis axes[4] = { [3] = { map->plane_step, map->n_planes } };
  gint64 reach = map->run_bytes, span;

  for (guint d = 0; d < 3; d++)
    axes[d] = (Axis){ ABS (map->steps[d]), extent[d] };

  qsort (axes, G_N_ELEMENTS (axes), sizeof *axes, compare_axes);
  for (guint i = 0; i < G_N_ELEMENTS (axes); i++)
    if (axes[i].count > 1 &&
        (axes[i].step < reach || __builtin_mul_overflow (axes[i].step, axes[i].count - 1, &span) ||
         span > CLX_ENDLESS || (reach += span) > CLX_ENDLESS))
      return FALSE;

  return TRUE;
}

static gint64
find_common_divisor (gint64 a, gint64 b)
{
  return b == 0 ? a : find_common_divisor (b, a % b);
}

/* Places that lie beyond the nearest neighbour's element are in other planes. */
static void
find_planes (ClxElementMap *map, const ClxPattern *patterns, guint n_patterns)
{
  gint64 finest = 0;

  for (guint d = 0; d < 3; d++)
    if (map->steps[d] != 0 && (finest == 0 || ABS (map->steps[d]) < finest))
      finest = ABS (map->steps[d]);

  for (guint i = 0; finest != 0 && i < n_patterns; i++)
    for (guint n = count_places (&patterns[i]); n-- > 0;)
      map->plane_step = find_common_divisor (
          (get_place (&patterns[i], n) - map->first) / finest * finest, map->plane_step);

  for (guint i = 0; i < n_patterns; i++)
    for (guint n = count_places (&patterns[i]); n-- > 0;)
      {
        gint64 place = get_place (&patterns[i], n) - map->first;
        gint64 plane = map->plane_step != 0 ? place / map->plane_step : 0;

        map->n_planes = MAX (map->n_planes, plane + 1);
        map->run_bytes = MAX (map->run_bytes, place - plane * map->plane_step +
                                                  (gint64) patterns[i].access->size_bytes);
      }
}

gboolean
clx_element_map_find (ClxElementMap *map, const ClxPattern *patterns, guint n_patterns,
                      const guint64 extent[3])
{
  const ClxPattern *model = NULL;
  gint64 largest_bytes = 1;

  *map = (ClxElementMap){ .n_planes = 1 };
  for (const ClxPattern *pattern = patterns; pattern < patterns + n_patterns; pattern++)
    {
      largest_bytes = MAX (largest_bytes, (gint64) pattern->access->size_bytes);
      if (!pattern->is_exact || (pattern->is_made && model != NULL &&
                                 memcmp (pattern->factors, map->steps, sizeof map->steps) != 0))
        return FALSE;

      if (pattern->is_made && model == NULL)
        {
          model = pattern;
          memcpy (map->steps, model->factors, sizeof map->steps);
          map->first = get_place (model, 0);
        }

      for (guint n = count_places (pattern); n-- > 0;)
        map->first = MIN (map->first, get_place (pattern, n));
    }

  if (model == NULL)
    {
      *map = (ClxElementMap){ .n_planes = 1, .run_bytes = largest_bytes };
      return TRUE;
    }

  find_planes (map, patterns, n_patterns);
  return map->n_planes <= MAX_PLANES &&
         map->n_planes * map->run_bytes <= MAX (largest_bytes, MAX_ELEMENT_BYTES) &&
         keeps_items_apart (map, extent);
}

gboolean
clx_element_map_locate (const ClxElementMap *map, const ClxPattern *pattern,
                        ClxElementOffset *offset)
{
  gint64 first = get_place (pattern, 0);

  *offset = (ClxElementOffset){ pattern->is_made ? to_offset (map, first) : 0 };
  for (guint i = 0; pattern->is_made && i < CLX_MAX_LOOP_DEPTH; i++)
    if (pattern->rounds[i].high > pattern->rounds[i].low)
      {
        offset->round_factors[i] =
            to_offset (map, first + pattern->round_factors[i]) - to_offset (map, first);
        offset->first -= offset->round_factors[i] * pattern->rounds[i].low;
      }

  for (guint n = count_places (pattern); n-- > 0;)
    if (sum_rounds (pattern, n, offset->first, offset->round_factors) !=
        to_offset (map, get_place (pattern, n)))
      return FALSE;

  return TRUE;
}

static const ClxLoop *
get_outermost (const ClxLoop *loop)
{
  return loop != NULL && loop->outer != NULL ? get_outermost (loop->outer) : loop;
}

/* Whether the access surely touches, or else whether it may touch, this byte of its object. */
static gboolean
touches (const ClxAccessEntry *access, guint64 byte, gboolean surely)
{
  if (access->components == 0 || access->components == CLX_ALL_COMPONENTS)
    return access->components != 0 || !surely;

  return access->components >> byte / clx_scalar_get_size (access->type->element.scalar) & 1;
}

ClxCoverage
clx_element_map_cover (const ClxElementMap *map, const ClxPattern *patterns, guint n_patterns)
{
  gsize size_bytes = map->n_planes * map->run_bytes;
  g_autofree const ClxAccessEntry **writers = g_new0 (const ClxAccessEntry *, size_bytes);
  ClxCoverage coverage = { FALSE, TRUE };

  for (const ClxPattern *pattern = patterns; pattern < patterns + n_patterns; pattern++)
    for (guint n = count_places (pattern); n-- > 0;)
      {
        const ClxAccessEntry *access = pattern->access;
        const ClxAccessEntry **writer = writers + to_offset (map, get_place (pattern, n));
        const ClxLoop *loop = get_outermost (access->loop);

        /* A write in the same loop may belong to a later round. */
        for (guint64 i = 0; i < access->size_bytes; i++)
          {
            coverage.reads_old |=
                access->reads && !access->reads_own_write && touches (access, i, FALSE) &&
                (writer[i] == NULL || (loop != NULL && get_outermost (writer[i]->loop) == loop));
            if (writer[i] == NULL && access->writes && pattern->is_sure &&
                touches (access, i, TRUE))
              writer[i] = access;
          }
      }

  for (gsize i = 0; i < size_bytes; i++)
    coverage.is_complete &= writers[i] != NULL;

  return coverage;
}
