/* What one launch does to the memory of a parameter. */

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/analyse/clx-own-element-private.h"

ClxAmount
clx_amount_from_value (const ClxParameter *parameter, gconstpointer bytes)
{
  ClxElementType type = parameter->type;
  ClxAmount amount = { parameter->kind == CLX_PARAMETER_KIND_VALUE &&
                       !clx_scalar_is_float (type.scalar) };

  if (parameter->kind == CLX_PARAMETER_KIND_VALUE && type.width == 1 &&
      (type.scalar == CLX_SCALAR_FLOAT || type.scalar == CLX_SCALAR_DOUBLE))
    {
      double real = clx_number_load (type.scalar, bytes).d;

      memcpy (amount.values, &real, sizeof real);
      return (ClxAmount){ TRUE, { amount.values[0] } };
    }

  for (guint i = 0; amount.is_known && i < MIN (type.width, G_N_ELEMENTS (amount.values)); i++)
    {
      ClxNumber number = clx_number_load (type.scalar, (const guint8 *) bytes +
                                                           i * clx_scalar_get_size (type.scalar));

      amount.values[i] =
          number.kind == CLX_NUMBER_SIGNED ? number.i : (gint64) MIN (number.u, G_MAXINT64);
    }

  return amount;
}

static void
widen (ClxBox *box, ClxEvaluator *evaluator, const ClxAccessEntry *access, const ClxAmount *amount)
{
  for (guint d = 0; d < 3; d++)
    {
      ClxInterval range = clx_evaluator_get_range (evaluator, access->index[d]);

      if (access->site != CLX_SITE_IMAGE && d == 0)
        range = access->size_bytes > 0
                    ? clx_interval_apply (CLX_TERM_ADD, range,
                                          (ClxInterval){ 0, access->size_bytes - 1 })
                    : CLX_EVERYTHING;

      /* A sampler takes the nearest pixel inside, or any pixel unless it is plain. */
      if (access->site == CLX_SITE_IMAGE && access->reads && amount->is_known)
        {
          gint64 last = MAX (amount->values[d], 1) - 1;

          range = clx_evaluator_get_range (evaluator, access->sampler).low != CLX_SAMPLING_OTHER
                      ? (ClxInterval){ CLAMP (range.low, 0, last), CLAMP (range.high, 0, last) }
                      : (ClxInterval){ 0, last };
        }

      box->first[d] = box->is_empty ? range.low : MIN (box->first[d], range.low);
      box->last[d] = box->is_empty ? range.high : MAX (box->last[d], range.high);
    }

  box->is_empty = FALSE;
}

/* At most how much the items and rounds that the evaluator keeps to write through @access. */
static guint64
count_written (const ClxEvaluator *evaluator, const ClxAccessEntry *access)
{
  guint n_loops = access->loop != NULL ? access->loop->depth + 1 : 0;
  guint64 count = access->size_bytes;

  if (count == 0 || n_loops > CLX_MAX_LOOP_DEPTH || access->site == CLX_SITE_NONE)
    return G_MAXUINT64;

  for (guint i = 0; i < 3 + n_loops; i++)
    {
      ClxInterval axis =
          clx_evaluator_get_axis (evaluator, i < 3 ? CLX_AXIS_ID + i : CLX_AXIS_ROUND + i - 3);

      if (!g_uint64_checked_mul (&count, count, axis.high - axis.low + 1))
        return G_MAXUINT64;
    }

  return count;
}

/* Counts by own elements, if that is what the items keep to. */
static void
refine (ClxFootprint *footprint, ClxEvaluator *evaluator, const ClxLaunchShape *shape,
        const GPtrArray *accesses)
{
  g_autofree ClxPattern *patterns = g_new (ClxPattern, accesses->len);
  ClxInterval ids[3];
  guint64 extent[3], count;
  ClxElementMap map;

  if (!clx_evaluator_find_live_items (evaluator, ids))
    return;

  for (guint d = 0; d < 3; d++)
    {
      extent[d] = ids[d].high + 1;
      ids[d].low = 0;
      if (shape->offset[d] != 0)
        return;
    }

  clx_evaluator_set_items (evaluator, ids);
  for (guint i = 0; i < accesses->len; i++)
    patterns[i] = clx_pattern_find (evaluator, shape, accesses->pdata[i]);
  if (!clx_element_map_find (&map, patterns, accesses->len, extent))
    return;

  footprint->reads_old = clx_element_map_cover (&map, patterns, accesses->len).reads_old;
  if (g_uint64_checked_mul (&count, extent[0] * extent[1], extent[2]) &&
      g_uint64_checked_mul (&count, count - clx_has_idle_item (evaluator, accesses, extent),
                            map.n_planes * map.run_bytes))
    footprint->most_written = MIN (footprint->most_written, count);
}

ClxFootprint
clx_find_footprint (const ClxKernelFacts *facts, const ClxLaunchShape *shape, guint parameter)
{
  const ClxKernelModel *model = facts->model;
  const ClxBox everything = { FALSE,
                              { -CLX_ENDLESS, -CLX_ENDLESS, -CLX_ENDLESS },
                              { CLX_ENDLESS, CLX_ENDLESS, CLX_ENDLESS } };
  ClxFootprint footprint = { .is_understood = TRUE,
                             .read.is_empty = TRUE,
                             .written.is_empty = TRUE };
  g_autoptr (ClxEvaluator) evaluator = NULL;
  g_autoptr (GPtrArray) writes = g_ptr_array_new ();
  const GPtrArray *accesses;

  if (model->pointers == NULL || model->pointers[parameter].is_lost)
    return (ClxFootprint){ .reads_old = TRUE,
                           .read = everything,
                           .written = facts->parameters[parameter].written ? everything
                                                                           : footprint.written,
                           .most_written = facts->parameters[parameter].written ? G_MAXUINT64 : 0 };

  evaluator = clx_evaluator_new (model, shape);
  accesses = model->pointers[parameter].accesses;
  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      if (!clx_evaluator_reach (evaluator, access))
        continue;

      footprint.reads_old |= access->reads && !access->reads_own_write;
      if (access->reads)
        widen (&footprint.read, evaluator, access, &shape->amounts[parameter]);
      if (!access->writes)
        continue;

      widen (&footprint.written, evaluator, access, &shape->amounts[parameter]);
      footprint.most_written =
          clx_bytes_add (footprint.most_written, count_written (evaluator, access));
      g_ptr_array_add (writes, (gpointer) access);
    }

  footprint.writes_by_data = clx_writes_depend_on_data (evaluator, writes);
  refine (&footprint, evaluator, shape, accesses);
  return footprint;
}

/* The last byte of @access for the item that goes furthest, if that item is sure to make it. */
static gint64
find_sure_end (ClxEvaluator *evaluator, const ClxInterval all_items[3],
               const ClxAccessEntry *access, gint64 size_bytes)
{
  ClxInterval corner[3];
  ClxBounds index;

  clx_evaluator_set_items (evaluator, all_items);
  if (!clx_evaluator_reach (evaluator, access))
    return -1;

  index = clx_evaluator_get_bounds (evaluator, access->index[0]);
  if (index.all.high <= size_bytes - (gint64) access->size_bytes)
    return -1;

  for (guint d = 0; d < 3; d++)
    {
      corner[d] = clx_evaluator_get_axis (evaluator, CLX_AXIS_ID + d);
      corner[d].low = corner[d].high = index.factors[d] < 0 ? corner[d].low : corner[d].high;
    }

  clx_evaluator_set_items (evaluator, corner);
  if (!clx_evaluator_always_holds (evaluator, access->loop, access->written_if))
    return -1;

  index = clx_evaluator_get_bounds (evaluator, access->index[0]);
  return clx_interval_is_point (index.rest) && clx_interval_is_closed (index.all)
             ? index.all.high + (gint64) access->size_bytes - 1
             : -1;
}

static gboolean
check_buffer (ClxEvaluator *evaluator, const ClxInterval items[3], const GPtrArray *accesses,
              gint64 size_bytes, GError **error)
{
  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      gint64 end = find_sure_end (evaluator, items, access, size_bytes);

      if (end >= size_bytes)
        return clx_refuse (error, CLX_ERROR_OUT_OF_RANGE,
                           "the range reaches its element %" G_GUINT64_FORMAT
                           ", and the buffer has room for %" G_GUINT64_FORMAT,
                           end / access->size_bytes, size_bytes / access->size_bytes);
    }

  return TRUE;
}

gboolean
clx_check_overrun (const ClxKernelFacts *facts, const ClxLaunchShape *shape, guint *culprit,
                   GError **error)
{
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxInterval items[3];

  for (guint d = 0; d < 3; d++)
    items[d] =
        (ClxInterval){ shape->offset[d], (gint64) (shape->offset[d] + shape->global[d]) - 1 };

  for (*culprit = 0; *culprit < facts->n_parameters; ++*culprit)
    if (facts->parameters[*culprit].own_element && shape->amounts[*culprit].is_known &&
        facts->model->parameters[*culprit]->kind == CLX_PARAMETER_KIND_BUFFER)
      {
        evaluator = evaluator != NULL ? evaluator : clx_evaluator_new (facts->model, shape);
        if (!check_buffer (evaluator, items, facts->model->pointers[*culprit].accesses,
                           shape->amounts[*culprit].values[0], error))
          return FALSE;
      }

  return TRUE;
}
