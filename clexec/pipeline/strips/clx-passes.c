#include "clexec/base/clx-number-private.h"
#include "clexec/pipeline/strips/clx-passes-private.h"
#include "clexec/plan/region/clx-windows-private.h"

/* While one strip is computed, the next goes up and the last comes down. */
#define MAX_AT_ONCE 3

/* Larger strips are no faster. */
#define USUAL_STRIP_BYTES ((guint64) 64 << 20)

/* A strip should be so many times what even the thinnest needs, as that is computed again. */
#define MIN_GAIN 8

/* The memory of so many strips is looked at. A run that finds another too large starts again. */
#define N_SAMPLES 17

typedef struct
{
  const ClxSplitGraph *split;
  const guint8 *values;
  const ClxDevice *device;
  guint64 room_bytes;
  ClxWanted *wanted; /* for each output, until a pass takes it */
  GArray *passes;
} Cutter;

static void
clear_pass (gpointer pass)
{
  g_free (((ClxPass *) pass)->wanted);
}

ClxWanted *
clx_pass_get_strip (const ClxPass *self, guint strip)
{
  ClxWanted *wanted = g_memdup2 (self->wanted, self->n_outputs * sizeof *wanted);
  gsize start = strip * self->thickness;

  for (guint i = 0; self->n_strips > 1 && i < self->n_outputs; i++)
    if (wanted[i].kind != CLX_WANT_NOTHING)
      {
        wanted[i].region.origin[self->axis] += start;
        wanted[i].region.part.axes[self->axis] = MIN (self->thickness, self->length - start);
      }

  return wanted;
}

static gboolean
can_allocate (const ClxDevice *device, const ClxWindows *windows)
{
  for (guint slot = 0; slot < windows->plan.slots->len; slot++)
    {
      const ClxPlanBuffer *buffer =
          clx_plan_get_buffer (&windows->plan, clx_indices_get (windows->plan.slots, slot));
      const ClxShape *shape = &buffer->shape;
      const gsize *max = shape->n_axes == 2 ? device->max_image_2d : device->max_image_3d;

      for (guint i = 0; buffer->storage != CLX_STORAGE_BUFFER && i < shape->n_axes; i++)
        if (shape->axes[i] > max[shape->n_axes - 1 - i])
          return FALSE;
    }

  return windows->largest_bytes <= device->max_allocation_bytes;
}

/* Cuts @pass into strips of at most @thickness. If one does not fit @budget_bytes, it returns FALSE
 * and leaves @windows fitted to that one. */
static gboolean
try_thickness (const Cutter *self, ClxPass *pass, ClxWindows *windows, gsize thickness,
               guint64 budget_bytes)
{
  pass->n_strips = clx_divide_up (pass->length, thickness);
  pass->thickness = clx_divide_up (pass->length, pass->n_strips);
  pass->strip_bytes = 0;

  for (guint i = 0, n_samples = MIN (pass->n_strips, N_SAMPLES); i < n_samples; i++)
    {
      g_autofree ClxWanted *wanted =
          clx_pass_get_strip (pass, i * (pass->n_strips - 1) / MAX (n_samples - 1, 1));

      clx_windows_fit (windows, self->values, wanted, NULL);
      pass->strip_bytes = MAX (pass->strip_bytes, windows->peak_bytes);
      if (pass->strip_bytes > budget_bytes || !can_allocate (self->device, windows))
        return FALSE;
    }

  return TRUE;
}

static gboolean
try_axis (const Cutter *self, ClxPass *pass, ClxWindows *windows, const ClxShape *shape, guint axis)
{
  guint64 budget_bytes = MIN (USUAL_STRIP_BYTES, self->room_bytes / (MAX_AT_ONCE + 1));
  gsize good, bad;

  pass->axis = axis;
  pass->length = clx_shape_get_n_elements (shape) > 1 ? shape->axes[axis] : 1;
  good = clx_divide_up (pass->length, CLX_MAX_STRIPS);
  if (!try_thickness (self, pass, windows, good, self->room_bytes))
    return FALSE;

  pass->least_bytes = pass->strip_bytes;
  budget_bytes = CLAMP (MIN_GAIN * pass->least_bytes, budget_bytes, self->room_bytes);
  for (bad = pass->length + 1; bad - good > 1;)
    {
      gsize middle = good + (bad - good) / 2;

      *(try_thickness (self, pass, windows, middle, budget_bytes) ? &good : &bad) = middle;
    }

  try_thickness (self, pass, windows, good, budget_bytes);
  pass->n_at_once =
      CLAMP (self->room_bytes / MAX (pass->strip_bytes, 1), 1, MIN (pass->n_strips, MAX_AT_ONCE));
  return TRUE;
}

static char *
explain (const ClxWindows *windows)
{
  g_autofree char *cause = clx_windows_explain (windows);
  g_autofree char *size = g_format_size_full (windows->peak_bytes, G_FORMAT_SIZE_IEC_UNITS);

  return g_strdup_printf ("Even the thinnest strip needs %s. %s", size, cause);
}

/* Rows are tried first, as they follow each other in the host's memory. */
static gboolean
cut (const Cutter *self, ClxPass *pass, const ClxShape *shape, GError **error)
{
  g_autoptr (GHashTable) setbacks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ClxPlan) plan =
      clx_plan_new_for_regions (&self->split->graph, self->values, pass->wanted, setbacks, error);
  g_autoptr (ClxWindows) windows = plan != NULL ? clx_windows_new (plan) : NULL;
  g_autofree char *cause = NULL;
  guint64 least_bytes = G_MAXUINT64;

  if (plan == NULL)
    return FALSE;

  for (guint axis = 0; axis < MAX (shape->n_axes, 1); axis++)
    {
      if (try_axis (self, pass, windows, shape, axis))
        return TRUE;
      if (windows->peak_bytes >= least_bytes)
        continue;

      least_bytes = windows->peak_bytes;
      g_free (cause);
      cause = explain (windows);
    }

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY, cause);
  return FALSE;
}

static gboolean
are_alike (const Cutter *self, guint a, guint b)
{
  const ClxRegion *ours = &self->wanted[a].region, *theirs = &self->wanted[b].region;
  gsize size_bytes = ours->part.n_axes * sizeof (gsize);

  return self->wanted[b].kind != CLX_WANT_NOTHING &&
         clx_split_graph_get_output (self->split, a)->level ==
             clx_split_graph_get_output (self->split, b)->level &&
         ours->part.n_axes == theirs->part.n_axes &&
         memcmp (ours->part.axes, theirs->part.axes, size_bytes) == 0 &&
         memcmp (ours->origin, theirs->origin, size_bytes) == 0;
}

/* Takes the output at @first, and those like it up to @end. */
static gboolean
add_pass (Cutter *self, guint first, guint end, GError **error)
{
  guint n_outputs = self->split->outputs->len;
  g_autofree ClxWanted *wanted = g_new0 (ClxWanted, n_outputs);
  ClxPass pass = { wanted, n_outputs };

  for (guint i = first; i < end; i++)
    if (are_alike (self, first, i))
      wanted[i] = self->wanted[i];
  if (!cut (self, &pass, &wanted[first].region.part, error))
    return FALSE;

  for (guint i = first; i < end; i++)
    if (wanted[i].kind != CLX_WANT_NOTHING)
      self->wanted[i].kind = CLX_WANT_NOTHING;

  pass.wanted = g_steal_pointer (&wanted);
  g_array_append_val (self->passes, pass);
  return TRUE;
}

static gboolean
want_whole (Cutter *self, guint index, ClxWant kind, GError **error)
{
  const ClxGraph *graph = &self->split->graph;
  const ClxVariable *variable =
      clx_graph_get_variable (graph, clx_split_graph_get_cut_variable (self->split, index));
  ClxShape shape;

  if (!clx_declaration_evaluate (variable->declaration, clx_scalars_look_up,
                                 &(ClxScalars){ graph, self->values }, &shape, error))
    return clx_graph_blame_variable (graph, variable, error);

  self->wanted[index].kind = kind;
  clx_region_init_whole (&self->wanted[index].region, &shape);
  return TRUE;
}

/* Sets @last_level to the highest among the outputs. Only totals below that can matter. */
static gboolean
list_wanted (Cutter *self, const ClxWanted *given, guint *last_level, GError **error)
{
  for (guint i = 0; i < self->split->outputs->len; i++)
    {
      const ClxSplitOutput *output = clx_split_graph_get_output (self->split, i);
      gboolean is_partial = output->reduction != CLX_NONE;

      if (!is_partial && given != NULL)
        self->wanted[i] = given[i];
      else if ((!is_partial || output->level < *last_level) &&
               !want_whole (self, i, is_partial ? CLX_WANT_PARTIAL_RESULT : CLX_WANT_REGION, error))
        return FALSE;

      if (self->wanted[i].kind != CLX_WANT_NOTHING)
        *last_level = MAX (*last_level, output->level);
    }

  return TRUE;
}

GArray *
clx_passes_new (const ClxSplitGraph *split, const guint8 *values, const ClxWanted *wanted,
                const ClxDevice *device, guint64 room_bytes, GError **error)
{
  guint n_outputs = split->outputs->len, last_level = 0;
  g_autofree ClxWanted *remaining = g_new0 (ClxWanted, n_outputs);
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (ClxPass));
  Cutter cutter = { split, values, device, room_bytes, remaining, passes };

  g_array_set_clear_func (passes, clear_pass);
  if (!list_wanted (&cutter, wanted, &last_level, error))
    return NULL;

  /* Outputs that can each be cut may not be together: a picture and its mirror image, say. */
  for (guint level = 0; level <= last_level; level++)
    for (guint i = 0; i < n_outputs; i++)
      if (remaining[i].kind != CLX_WANT_NOTHING &&
          clx_split_graph_get_output (split, i)->level == level &&
          !add_pass (&cutter, i, n_outputs, NULL) && !add_pass (&cutter, i, i + 1, error))
        return NULL;

  return g_steal_pointer (&passes);
}
