#include "clexec/pipeline/preview/clx-preview-plan-private.h"

#define MAX_IDLE_SLICES 32

typedef struct
{
  ClxPreviewPlan *plan;
  ClxRegion shown;
  GHashTable *used;    /* the slices that this run has asked for */
  guint64 *stamps;     /* of each node */
  gboolean *is_joined; /* likewise: it runs with the last segment, and nothing of it is kept */
  GArray *segments;
  guint64 kept_bytes; /* what passes between them, or G_MAXUINT64 if that cannot be kept */
} Pass;

typedef struct
{
  guint input;
  guint64 stamp;    /* of its last change, or 0 if that came before the first run */
  guint first_user; /* a node */
} Candidate;

static void
clear_pass (Pass *pass)
{
  g_hash_table_unref (pass->used);
  g_free (pass->stamps);
  g_free (pass->is_joined);
  g_clear_pointer (&pass->segments, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, clear_pass)

GHashTable *
clx_slices_new (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                (GDestroyNotify) clx_slice_unref);
}

static ClxSlice *
get_slice (Pass *pass, const ClxSegment *segment, GError **error)
{
  const ClxPreviewPlan *plan = pass->plan;
  g_autoptr (GBytes) key = clx_slice_make_key (plan->flow, segment);
  ClxSlice *slice = g_hash_table_lookup (plan->slices, key);

  if (slice == NULL)
    {
      slice = clx_slice_new (plan->flow, segment, plan->context, plan->scope, error);
      if (slice == NULL)
        return NULL;
      g_hash_table_insert (plan->slices, g_steal_pointer (&key), slice);
    }

  g_hash_table_add (pass->used, slice);
  return slice;
}

static gboolean
is_idle (gpointer key, gpointer slice, gpointer used)
{
  return !g_hash_table_contains (used, slice);
}

static gboolean
get_whole (const ClxPreviewPlan *plan, guint version, ClxRegion *whole, GError **error)
{
  const ClxVariable *variable =
      clx_graph_get_variable (plan->graph, clx_flow_get_version (plan->flow, version)->variable);
  ClxShape shape;

  if (!clx_declaration_evaluate (variable->declaration, clx_scalars_look_up,
                                 &(ClxScalars){ plan->graph, plan->inputs->values }, &shape, error))
    return clx_graph_blame_variable (plan->graph, variable, error);

  clx_region_init_whole (whole, &shape);
  return TRUE;
}

static gboolean
find_shown (Pass *pass, GError **error)
{
  const ClxPreviewPlan *plan = pass->plan;
  const ClxViewport *viewport = &plan->viewport;
  ClxRegion all;

  if (!get_whole (plan, plan->flow->output, &all, error))
    return FALSE;

  pass->shown = all;
  if (viewport->n_axes == 0 ||
      clx_region_init (&pass->shown, &all.whole, viewport->origin, viewport->n_axes,
                       viewport->shape, viewport->n_axes, error))
    return TRUE;

  g_prefix_error (error, "Output “%s”: ", clx_graph_get_variable (plan->graph, plan->output)->name);
  return FALSE;
}

static gsize
get_size (const ClxRegion *region)
{
  return clx_shape_get_size_bytes (&region->part);
}

static void
extend (ClxContents *needed, const ClxRegion *more)
{
  ClxRegion *region = &needed->region;

  if (needed->stamp == 0 || get_size (region) == 0)
    *needed = (ClxContents){ 1, *more };

  for (guint a = 0; a < more->part.n_axes && get_size (more) > 0; a++)
    {
      gsize end =
          MAX (region->origin[a] + region->part.axes[a], more->origin[a] + more->part.axes[a]);

      region->origin[a] = MIN (region->origin[a], more->origin[a]);
      region->part.axes[a] = end - region->origin[a];
    }
}

static gboolean
find_regions (Pass *pass, const ClxSegment *segment, ClxRegion *regions, GError **error)
{
  const ClxPreviewPlan *plan = pass->plan;
  g_autofree ClxWanted *wanted = clx_preview_plan_list_wanted (plan, segment->outputs);

  if (wanted != NULL)
    {
      const ClxSlice *slice = get_slice (pass, segment, error);

      return slice != NULL && clx_slice_find_regions (slice, plan->inputs, wanted, regions, error);
    }

  for (guint i = 0; i < segment->inputs->len; i++)
    if (!get_whole (plan, clx_indices_get (segment->inputs, i), &regions[i], error))
      return FALSE;

  return TRUE;
}

static void
count_kept (Pass *pass, const ClxSegment *segment)
{
  for (guint i = 0; i < segment->outputs->len; i++)
    {
      gsize size = get_size (&pass->plan->needed[clx_indices_get (segment->outputs, i)].region);

      if (size > pass->plan->max_buffer_bytes ||
          !g_uint64_checked_add (&pass->kept_bytes, pass->kept_bytes, size))
        pass->kept_bytes = G_MAXUINT64;
    }
}

/* Cuts by @inputs, and works back from the output to what each segment needs of the earlier. */
static gboolean
try_cut (Pass *pass, const GArray *inputs, GError **error)
{
  ClxPreviewPlan *plan = pass->plan;

  g_clear_pointer (&pass->segments, g_array_unref);
  pass->segments = clx_flow_cut (plan->flow, inputs, pass->is_joined);
  pass->kept_bytes = 0;
  memset (plan->needed, 0, plan->flow->versions->len * sizeof (ClxContents));
  extend (&plan->needed[plan->flow->output], &pass->shown);

  for (guint s = pass->segments->len - 1; s > 0; s--)
    {
      const ClxSegment *segment = clx_segments_get (pass->segments, s);
      g_autofree ClxRegion *regions = g_new (ClxRegion, segment->inputs->len + 1);

      if (!find_regions (pass, segment, regions, error))
        return FALSE;

      for (guint i = 0; i < segment->inputs->len; i++)
        extend (&plan->needed[clx_indices_get (segment->inputs, i)], &regions[i]);
      count_kept (pass, clx_segments_get (pass->segments, s - 1));
    }

  return TRUE;
}

static gboolean
fits (const Pass *pass)
{
  return pass->kept_bytes <= pass->plan->max_kept_bytes && pass->kept_bytes < G_MAXUINT64;
}

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first, *b = second;

  return a->stamp != b->stamp ? (a->stamp < b->stamp) - (a->stamp > b->stamp)
                              : (a->first_user < b->first_user) - (a->first_user > b->first_user);
}

static void
add_candidate (const ClxPreviewPlan *plan, GArray *candidates, gboolean *is_listed, guint input,
               guint node)
{
  if (input >= plan->graph->n_inputs || is_listed[input])
    return;

  is_listed[input] = TRUE;
  g_array_append_vals (
      candidates,
      &(Candidate){ input, plan->stamps[input] > plan->first_stamp ? plan->stamps[input] : 0,
                    node },
      1);
}

/* The input that changed last is the likeliest to change next. Of those that have not changed, the
 * one that is used last leaves the most to keep. */
static GArray *
rank_inputs (const ClxPreviewPlan *plan)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree gboolean *is_listed = g_new0 (gboolean, plan->graph->n_inputs + 1);
  GArray *inputs = clx_indices_new ();

  for (guint n = 0; n < plan->flow->nodes->len; n++)
    {
      const ClxFlowNode *node = clx_flow_get_node (plan->flow, n);

      for (guint i = 0; node->is_needed && i < node->scalars->len; i++)
        add_candidate (plan, candidates, is_listed, clx_indices_get (node->scalars, i), n);
      for (guint i = 0; node->is_needed && i < node->touches->len; i++)
        add_candidate (plan, candidates, is_listed, clx_flow_node_get_touch (node, i)->before, n);
    }

  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < MIN (candidates->len, CLX_MAX_CUT_INPUTS); i++)
    clx_indices_add (inputs, g_array_index (candidates, Candidate, i).input);
  return inputs;
}

/* As long as all fits, the segments stay the same, and what is kept serves every slider. */
static gboolean
choose_cut (Pass *pass, GError **error)
{
  g_autoptr (GArray) ranked = rank_inputs (pass->plan);
  g_autoptr (GArray) chosen = clx_indices_new ();

  if (!try_cut (pass, ranked, error))
    return FALSE;
  if (fits (pass))
    return TRUE;

  for (guint i = 0; i < ranked->len; i++)
    {
      clx_indices_add (chosen, clx_indices_get (ranked, i));
      if (!try_cut (pass, chosen, error))
        return FALSE;
      if (!fits (pass))
        g_array_set_size (chosen, chosen->len - 1);
    }

  if (!try_cut (pass, chosen, error))
    return FALSE;
  if (fits (pass))
    return TRUE;

  /* There is no room for what the joined nodes take from the others. */
  for (guint n = 0; n < pass->plan->flow->nodes->len; n++)
    pass->is_joined[n] = TRUE;
  return try_cut (pass, chosen, error);
}

/* What is kept of a larger region serves too, while there is room for it. */
static void
check_kept (const Pass *pass)
{
  const ClxPreviewPlan *plan = pass->plan;
  const ClxFlow *flow = plan->flow;
  guint64 room_bytes = plan->max_kept_bytes - pass->kept_bytes;

  g_array_set_size (plan->kept, flow->versions->len);
  for (guint v = plan->kept->len; v-- > plan->graph->n_inputs;)
    {
      ClxContents *kept = &g_array_index (plan->kept, ClxContents, v), *needed = &plan->needed[v];

      if (needed->stamp != 0)
        needed->stamp = pass->stamps[clx_flow_get_version (flow, v)->node];

      if (kept->stamp != 0 && kept->stamp == needed->stamp &&
          clx_region_holds (&kept->region, &needed->region) &&
          get_size (&kept->region) - get_size (&needed->region) <= room_bytes)
        room_bytes -= get_size (&kept->region) - get_size (&needed->region);
      else
        kept->stamp = 0;
    }
}

static gboolean
has_any (const gboolean *flags, const GArray *versions)
{
  for (guint i = 0; i < versions->len; i++)
    if (flags[clx_indices_get (versions, i)])
      return TRUE;

  return FALSE;
}

/* The segments to run, last first. */
static GPtrArray *
find_due (const Pass *pass)
{
  ClxContents *kept = (ClxContents *) pass->plan->kept->data;
  g_autofree gboolean *is_missing = g_new0 (gboolean, pass->plan->flow->versions->len);
  GPtrArray *due = g_ptr_array_new ();

  is_missing[pass->plan->flow->output] = TRUE;
  for (guint s = pass->segments->len; s-- > 0;)
    {
      const ClxSegment *segment = clx_segments_get (pass->segments, s);

      if (!has_any (is_missing, segment->outputs))
        continue;

      g_ptr_array_add (due, (gpointer) segment);
      for (guint i = 0; i < segment->outputs->len; i++)
        kept[clx_indices_get (segment->outputs, i)].stamp = 0;
      for (guint i = 0; i < segment->inputs->len; i++)
        is_missing[clx_indices_get (segment->inputs, i)] =
            kept[clx_indices_get (segment->inputs, i)].stamp == 0;
    }

  return due;
}

static GPtrArray *
choose_due (Pass *pass, GError **error)
{
  if (!choose_cut (pass, error))
    return NULL;

  check_kept (pass);
  return find_due (pass);
}

/* What a pan finds missing would be out of view by the next run. */
static gboolean
list_due (Pass *pass, GError **error)
{
  g_autoptr (GPtrArray) due = choose_due (pass, error);

  if (due != NULL && due->len > 1 && pass->plan->is_panning)
    {
      for (guint i = 0; i < due->len; i++)
        for (guint n = 0; n < ((ClxSegment *) due->pdata[i])->nodes->len; n++)
          pass->is_joined[clx_indices_get (((ClxSegment *) due->pdata[i])->nodes, n)] = TRUE;

      g_ptr_array_unref (due);
      due = choose_due (pass, error);
    }

  for (guint i = due != NULL ? due->len : 0; i-- > 0;)
    {
      ClxSlice *slice = get_slice (pass, due->pdata[i], error);

      if (slice == NULL)
        return FALSE;
      g_ptr_array_add (pass->plan->due, clx_slice_ref (slice));
    }

  return due != NULL;
}

static guint64
get_later (guint64 a, guint64 b)
{
  return MAX (a, b);
}

/* What a drag affects runs with all its fusion, and without storing what the next move outdates. */
static void
stamp_nodes (Pass *pass)
{
  const ClxPreviewPlan *plan = pass->plan;
  guint n_nodes = plan->flow->nodes->len;

  pass->stamps = g_new (guint64, n_nodes + 1);
  for (guint n = 0; n < n_nodes; n++)
    pass->stamps[n] = plan->mode_stamp;
  clx_flow_spread (plan->flow, plan->stamps, get_later, pass->stamps);

  pass->is_joined = g_new (gboolean, n_nodes + 1);
  for (guint n = 0; n < n_nodes; n++)
    pass->is_joined[n] = plan->max_kept_bytes == 0 || pass->stamps[n] > plan->drag_stamp;
}

gboolean
clx_preview_plan_work_out (ClxPreviewPlan *self, GError **error)
{
  g_auto (Pass) pass = { self, .used = g_hash_table_new (NULL, NULL) };

  if (!clx_scalars_check_written (&(ClxScalars){ self->graph, self->inputs->values }, error))
    return FALSE;

  if (self->flow != NULL &&
      memcmp (self->flow->key, self->inputs->values, self->graph->key_bytes) != 0)
    g_clear_pointer (&self->flow, clx_flow_unref);
  if (self->flow == NULL)
    self->flow = clx_flow_new (self->graph, self->inputs->values, self->output);

  g_clear_pointer (&self->due, g_ptr_array_unref);
  g_free (self->needed);
  self->due = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_slice_unref);
  self->needed = g_new (ClxContents, self->flow->versions->len);
  stamp_nodes (&pass);
  if (!find_shown (&pass, error) || !list_due (&pass, error))
    return FALSE;

  if (g_hash_table_size (self->slices) > g_hash_table_size (pass.used) + MAX_IDLE_SLICES)
    g_hash_table_foreach_remove (self->slices, is_idle, pass.used);
  return TRUE;
}

ClxWanted *
clx_preview_plan_list_wanted (const ClxPreviewPlan *self, const GArray *versions)
{
  ClxWanted *wanted = self->viewport.n_axes > 0 ? g_new (ClxWanted, versions->len) : NULL;

  for (guint i = 0; wanted != NULL && i < versions->len; i++)
    wanted[i] = (ClxWanted){ CLX_WANT_REGION, self->needed[clx_indices_get (versions, i)].region };
  return wanted;
}

void
clx_preview_plan_clear (ClxPreviewPlan *self)
{
  g_free (self->stamps);
  g_clear_pointer (&self->kept, g_array_unref);
  g_clear_pointer (&self->flow, clx_flow_unref);
  g_clear_pointer (&self->slices, g_hash_table_unref);
  g_clear_pointer (&self->due, g_ptr_array_unref);
  g_free (self->needed);
}
