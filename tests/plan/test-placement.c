#include "clexec/plan/clx-slots-private.h"

#define MAX_STEPS 60
#define N_BUFFERS 32

typedef struct
{
  GArray *steps;
  ClxPlanBuffer buffers[N_BUFFERS];
  ClxPlacement *placements;
  guint n_lanes;
  guint slots[N_BUFFERS];
  GArray *largest;
} Graph;

static void
graph_clear (Graph *graph)
{
  g_array_unref (graph->steps);
  g_array_unref (graph->largest);
  g_free (graph->placements);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)

static Graph
graph_new (void)
{
  Graph graph = { clx_vertices_new () };

  for (guint i = 0; i < N_BUFFERS; i++)
    graph.buffers[i] =
        (ClxPlanBuffer){ .lifetime = i == 0 ? CLX_LIFETIME_INPUT : CLX_LIFETIME_INTERMEDIATE, 64 };
  return graph;
}

static ClxVertex *
add (Graph *graph, guint from, guint into)
{
  ClxVertex *step = clx_vertices_add (graph->steps);

  clx_vertex_add_use (step, from, CLX_USE_READ);
  clx_vertex_add_use (step, into, CLX_USE_WRITE);
  return step;
}

static void
plan (Graph *graph)
{
  const ClxVertex *steps = (const ClxVertex *) graph->steps->data;

  graph->placements = clx_place_steps (steps, graph->steps->len, N_BUFFERS, &graph->n_lanes);
  graph->largest =
      clx_assign_slots (steps, graph->placements, graph->steps->len, graph->buffers, N_BUFFERS);
  for (guint i = 0; i < N_BUFFERS; i++)
    graph->slots[i] = graph->buffers[i].slot;
}

static void
test_chain (void)
{
  g_auto (Graph) graph = graph_new ();

  for (guint i = 0; i < 14; i++)
    add (&graph, i, i + 1);
  graph.buffers[14].lifetime = CLX_LIFETIME_OUTPUT;
  plan (&graph);

  g_assert_cmpuint (graph.n_lanes, ==, 1);
  g_assert_cmpuint (graph.largest->len, ==, 3);
  for (guint i = 0; i < 14; i++)
    g_assert_false (graph.placements[i].is_awaited);
}

static void
test_branches (void)
{
  g_auto (Graph) graph = graph_new ();

  add (&graph, 0, 1);
  add (&graph, 1, 2);
  add (&graph, 0, 3);
  add (&graph, 3, 4);
  clx_vertex_add_use (add (&graph, 2, 5), 4, CLX_USE_READ);
  plan (&graph);

  g_assert_cmpuint (graph.n_lanes, ==, 2);
  g_assert_cmpuint (graph.placements[0].lane, ==, graph.placements[1].lane);
  g_assert_cmpuint (graph.placements[2].lane, ==, graph.placements[3].lane);
  g_assert_cmpuint (graph.slots[1], !=, graph.slots[3]);
  g_assert_cmpuint (graph.slots[1], !=, graph.slots[4]);
  for (guint i = 0; i < 5; i++)
    g_assert_cmpint (graph.placements[i].is_awaited, ==, i == 1);
}

/* For each step, a bit for each that ends before it, going only by lanes and waits. */
static void
find_predecessors (const Graph *graph, guint64 *before)
{
  for (guint i = 0; i < graph->steps->len; i++)
    for (guint j = 0; j < i; j++)
      {
        const ClxPlacement *earlier = &graph->placements[j];

        if (earlier->lane == graph->placements[i].lane ||
            (earlier->is_awaited && graph->placements[i].waits.steps[earlier->lane] == j + 1))
          before[i] |= before[j] | G_GUINT64_CONSTANT (1) << j;
      }
}

static void
check_pair (const Graph *graph, guint first, guint second, gboolean is_ordered)
{
  const ClxVertex *a = &g_array_index (graph->steps, ClxVertex, first);
  const ClxVertex *b = &g_array_index (graph->steps, ClxVertex, second);

  for (guint i = 0; i < b->after->len; i++)
    g_assert_true (is_ordered || clx_indices_get (b->after, i) != first);

  for (guint i = 0; i < a->uses->len; i++)
    for (guint j = 0; j < b->uses->len; j++)
      {
        ClxUse x = clx_vertex_get_use (a, i);
        ClxUse y = clx_vertex_get_use (b, j);

        if (graph->slots[x.buffer] == graph->slots[y.buffer] &&
            ((x.flags | y.flags) & CLX_USE_WRITE))
          g_assert_true (is_ordered);
      }
}

/* Plays the steps in order, and finds every buffer still in its slot when it is used again. */
static void
check_contents (const Graph *graph)
{
  guint holders[N_BUFFERS];
  gboolean used[N_BUFFERS] = { FALSE };

  for (guint s = 0; s < graph->steps->len; s++)
    for (guint u = 0; u < g_array_index (graph->steps, ClxVertex, s).uses->len; u++)
      {
        guint buffer = clx_vertex_get_use (&g_array_index (graph->steps, ClxVertex, s), u).buffer;
        const ClxPlanBuffer *largest =
            &graph->buffers[clx_indices_get (graph->largest, graph->slots[buffer])];

        g_assert_true (!used[buffer] || holders[graph->slots[buffer]] == buffer);
        g_assert_cmpuint (largest->size_bytes, >=, graph->buffers[buffer].size_bytes);
        g_assert_cmpuint (largest->format, ==, graph->buffers[buffer].format);
        used[buffer] = TRUE;
        holders[graph->slots[buffer]] = buffer;
      }

  for (guint i = 0; i < N_BUFFERS; i++)
    if (used[i] && graph->buffers[i].lifetime != CLX_LIFETIME_INTERMEDIATE)
      g_assert_cmpuint (holders[graph->slots[i]], ==, i);
}

static void
test_random (void)
{
  for (guint round = 0; round < 500; round++)
    {
      g_auto (Graph) graph = graph_new ();
      guint64 before[MAX_STEPS] = { 0 };

      for (guint i = 1; i < N_BUFFERS; i++)
        graph.buffers[i] = (ClxPlanBuffer){ .lifetime = g_test_rand_int_range (0, 6) == 0
                                                            ? CLX_LIFETIME_OUTPUT
                                                            : CLX_LIFETIME_INTERMEDIATE,
                                            g_test_rand_int_range (0, 4),
                                            g_test_rand_int_range (0, 5) == 0 };

      for (int i = 0; i < MAX_STEPS; i++)
        {
          int top = i / 2 + 2;
          ClxVertex *step = add (&graph, g_test_rand_int_range (MAX (top - 6, 0), top),
                                 g_test_rand_int_range (MAX (top - 3, 0), top + 1));

          if (i > 0 && g_test_rand_int_range (0, 8) == 0)
            clx_indices_add (step->after, g_test_rand_int_range (0, i));
        }

      plan (&graph);
      find_predecessors (&graph, before);
      check_contents (&graph);
      for (guint i = 0; i < MAX_STEPS; i++)
        for (guint j = 0; j < i; j++)
          check_pair (&graph, j, i, before[i] >> j & 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/placement/keeps-a-chain-on-one-lane-in-three-slots", test_chain);
  g_test_add_func ("/plan/placement/gives-branches-their-own-lanes-and-memory", test_branches);
  g_test_add_func ("/plan/placement/leaves-no-race-in-random-graphs", test_random);
  return g_test_run ();
}
