#include "clexec/pipeline/preview/clx-segments-private.h"

#define MANY_USERS (CLX_NONE - 1)

static guint64
unite (guint64 a, guint64 b)
{
  return a | b;
}

static guint
get_writer (const ClxFlow *flow, guint version)
{
  return version != CLX_NONE ? clx_flow_get_version (flow, version)->node : CLX_NONE;
}

/* Doing a fill or a copy again costs no more than copying what it gave. */
static void
join_only_users (const ClxFlow *flow, guint64 *masks)
{
  g_autofree guint *users = g_new (guint, flow->nodes->len + 1);

  for (guint n = 0; n < flow->nodes->len; n++)
    users[n] = CLX_NONE;

  for (guint n = flow->nodes->len; n-- > 0;)
    {
      const ClxFlowNode *node = clx_flow_get_node (flow, n);
      ClxStageKind kind = clx_graph_get_stage (flow->graph, node->stage)->kind;

      if ((kind == CLX_STAGE_KIND_FILL || kind == CLX_STAGE_KIND_COPY) && users[n] < MANY_USERS)
        masks[n] = masks[users[n]];

      for (guint i = 0; node->is_needed && i < node->touches->len; i++)
        {
          const ClxTouch *touch = clx_flow_node_get_touch (node, i);
          guint writer = get_writer (flow, touch->before);

          if (writer != CLX_NONE)
            users[writer] = users[writer] == CLX_NONE && touch->after != CLX_NONE ? n : MANY_USERS;
        }
    }
}

/* For each node, a bit for each of @inputs that affects it. */
static guint64 *
find_masks (const ClxFlow *flow, const GArray *inputs, const gboolean *is_joined)
{
  g_autofree guint64 *bits = g_new0 (guint64, flow->graph->n_inputs + flow->graph->n_sizes);
  guint64 *masks = g_new (guint64, flow->nodes->len + 1);

  g_assert (inputs->len <= CLX_MAX_CUT_INPUTS);
  for (guint i = 0; i < inputs->len; i++)
    bits[clx_indices_get (inputs, i)] = (guint64) 1 << i;
  for (guint n = 0; n < flow->nodes->len; n++)
    masks[n] = is_joined[n] ? G_MAXUINT64 : 0;

  clx_flow_spread (flow, bits, unite, masks);
  join_only_users (flow, masks);
  return masks;
}

/* A node has all the bits of those that it needs, so its mask is no smaller. The sort is stable. */
static int
compare_masks (gconstpointer a, gconstpointer b, gpointer masks)
{
  guint64 first = ((guint64 *) masks)[*(const guint *) a];
  guint64 second = ((guint64 *) masks)[*(const guint *) b];

  return (first > second) - (first < second);
}

static ClxSegment *
add_segment (GArray *segments)
{
  ClxSegment segment = { clx_indices_new (), clx_indices_new (), clx_indices_new () };

  g_array_append_val (segments, segment);
  return &g_array_index (segments, ClxSegment, segments->len - 1);
}

static void
clear_segment (gpointer data)
{
  ClxSegment *segment = data;

  g_array_unref (segment->nodes);
  g_array_unref (segment->inputs);
  g_array_unref (segment->outputs);
}

static void
take_version (const ClxFlow *flow, GArray *segments, const guint *segment_of, guint version)
{
  guint writer = get_writer (flow, version), last = segments->len - 1;

  if (version == CLX_NONE || (writer != CLX_NONE && segment_of[writer] == last))
    return;

  clx_indices_add (clx_segments_get (segments, last)->inputs, version);
  if (writer != CLX_NONE)
    clx_indices_add (clx_segments_get (segments, segment_of[writer])->outputs, version);
}

GArray *
clx_flow_cut (const ClxFlow *flow, const GArray *inputs, const gboolean *is_joined)
{
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (ClxSegment));
  g_autofree guint64 *masks = find_masks (flow, inputs, is_joined);
  g_autofree guint *segment_of = g_new0 (guint, flow->nodes->len + 1);
  g_autoptr (GArray) order = clx_indices_new ();
  ClxSegment *segment = add_segment (segments);

  g_array_set_clear_func (segments, clear_segment);
  for (guint n = 0; n < flow->nodes->len; n++)
    if (clx_flow_get_node (flow, n)->is_needed)
      clx_indices_add (order, n);
  g_array_sort_with_data (order, compare_masks, masks);

  for (guint i = 0; i < order->len; i++)
    {
      guint n = clx_indices_get (order, i);
      const ClxFlowNode *node = clx_flow_get_node (flow, n);

      if (i > 0 && masks[n] != masks[clx_indices_get (order, i - 1)])
        segment = add_segment (segments);
      segment_of[n] = segments->len - 1;
      clx_indices_add (segment->nodes, n);
      for (guint t = 0; t < node->touches->len; t++)
        take_version (flow, segments, segment_of, clx_flow_node_get_touch (node, t)->before);
    }

  take_version (flow, segments, segment_of, flow->output);
  clx_indices_add (segment->outputs, flow->output);
  for (guint i = 0; i < segments->len; i++)
    {
      clx_indices_normalize (clx_segments_get (segments, i)->inputs);
      clx_indices_normalize (clx_segments_get (segments, i)->outputs);
    }

  return segments;
}
