#include "workbench.h"

/* Random graphs of integer stages. Each is run as a pipeline, and by an interpreter that launches
 * its stages one by one through the engine and knows nothing of the planner.
 *
 * CLX_TEST_GRAPHS says how many, and CLX_TEST_SEED which comes first. */

#define DEFAULT_GRAPHS 8
#define N_INPUTS 2
#define N_BUFFERS 7
#define N_MERGEABLE 16 /* the first kinds, which get most of the draws */
#define MAX_DEPTH 2

static const char *const names[N_BUFFERS] = { "x", "y", "b2", "b3", "b4", "b5", "b6" };
static const char *const flag_names[MAX_DEPTH] = { "flag0", "flag1" };

typedef enum
{
  PLAIN = 0,
  PARTIAL = 1 << 0, /* needs its output to be defined */
  GATHERS = 1 << 1, /* its output must be apart from what it reads */
  PLANAR = 1 << 2,
} Trait;

typedef struct
{
  const char *kernel;
  Trait traits;
  const char *map; /* the same as a map, in terms of $A, $B, $O and $K */
} Kind;

static const Kind kinds[] = {
  { "scale" },
  { "add" },
  { "hash" },
  { "shift" },
  { "scale", PLAIN, "$O = $A * $K + 1" },
  { "add", PLAIN, "$O = $A + $B + $K" },
  { "accumulate", PARTIAL, "$O += $A ^ $K" },
  { "accumulate", PARTIAL },
  { "early", PARTIAL },
  { "some", PARTIAL },
  { "twice" },
  { "churn" },
  { "rows", PLANAR },
  { "dense", PLANAR },
  { "columns", PLANAR },
  { "forage", GATHERS },
  { "lookup", GATHERS },
  { "stencil", GATHERS },
  { "by_macro", GATHERS },
  { "by_helper", GATHERS },
  { "by_copy", GATHERS },
  { "by_cast", GATHERS },
  { "by_index", GATHERS },
};

typedef struct
{
  enum
  {
    LAUNCH,
    FILL,
    COPY,
    REDUCE, /* out = a + the reduction of b */
    LOOP,   /* swaps a and b if they differ */
  } type;
  const Kind *kind;
  guint a, b, out;
  guint32 k;
  gboolean is_halved;
  ClxReduction reduction;
  guint repeat, countdown, check_every, end;
} Operation;

typedef struct
{
  GRand *rand;
  ClxPipelineBuilder *builder;
  GArray *operations;
  gsize width, height;
  guint32 slider;
  gboolean inputs_are_one;
  gboolean defined[N_BUFFERS];
  guint latest;
  ClxBuffer *memory[N_BUFFERS]; /* the interpreter's */
} Graph;

static void generate (Graph *graph, guint count, guint depth);

static guint
below (Graph *graph, guint limit)
{
  return g_rand_int_range (graph->rand, 0, limit);
}

static gboolean
overlap (const Graph *graph, guint a, guint b)
{
  return a == b || (graph->inputs_are_one && a < N_INPUTS && b < N_INPUTS);
}

static guint
pick_defined (Graph *graph)
{
  guint buffer = below (graph, 2) == 0 ? graph->latest : below (graph, N_BUFFERS);

  return graph->defined[buffer] ? buffer : below (graph, N_INPUTS);
}

static void
add_map (Graph *graph, const char *pattern, const Operation *operation, const char *k)
{
  g_autoptr (GString) text = g_string_new (pattern);

  g_string_replace (text, "$A", names[operation->a], 0);
  g_string_replace (text, "$B", names[operation->b], 0);
  g_string_replace (text, "$O", names[operation->out], 0);
  g_string_replace (text, "$K", k, 0);
  clx_pipeline_builder_add_map (graph->builder, NULL, text->str);
}

static gboolean
add_launch (Graph *graph, Operation *operation)
{
  const Kind *kind = operation->kind =
      &kinds[below (graph, below (graph, 2) ? N_MERGEABLE : G_N_ELEMENTS (kinds))];
  gboolean is_planar = (kind->traits & PLANAR) != 0;
  gboolean slides = kind->map != NULL || below (graph, 3) == 0;

  operation->is_halved = kind->map == NULL && below (graph, 8) == 0;
  if ((((kind->traits & PARTIAL) || operation->is_halved) && !graph->defined[operation->out]) ||
      ((kind->traits & GATHERS) && (overlap (graph, operation->out, operation->a) ||
                                    overlap (graph, operation->out, operation->b))))
    return FALSE;

  if (slides)
    operation->k = graph->slider;
  if (kind->map != NULL)
    add_map (graph, kind->map, operation, "slider");
  else
    clx_pipeline_builder_add_stage (graph->builder, NULL, get_kernel (kind->kernel),
                                    is_planar ? (operation->is_halved ? "w / 2, h" : "w, h")
                                              : (operation->is_halved ? "w * h / 2" : "w * h"),
                                    CLX_ARGS (names[operation->a], names[operation->b],
                                              names[operation->out], operation->k,
                                              is_planar ? "w" : "w * h"));
  if (slides && kind->map == NULL)
    clx_pipeline_builder_set_argument (graph->builder, NULL, "k", CLX_VALUE ("slider"));
  return TRUE;
}

static void
add_loop (Graph *graph, Operation operation, guint depth)
{
  guint index = graph->operations->len;
  const char *flag = flag_names[depth];
  Graph before = *graph;

  operation.repeat = below (graph, 5);
  operation.countdown = 1 + below (graph, 4);
  operation.check_every = below (graph, 3);
  if (graph->inputs_are_one && (operation.a < N_INPUTS || operation.b < N_INPUTS))
    operation.a = operation.b;
  g_array_append_val (graph->operations, operation);

  if (operation.check_every > 0)
    clx_pipeline_builder_add_fill (graph->builder, NULL, flag, CLX_VALUE (-operation.countdown));
  clx_pipeline_builder_begin_loop (graph->builder, NULL, CLX_VALUE (operation.repeat));
  if (operation.a != operation.b)
    clx_pipeline_builder_set_loop_swap (graph->builder, names[operation.a], names[operation.b]);
  generate (graph, 1 + below (graph, 4), depth + 1);
  if (operation.check_every > 0)
    {
      clx_pipeline_builder_add_stage (graph->builder, NULL, get_kernel ("increment"), "1",
                                      CLX_ARGS (flag));
      clx_pipeline_builder_set_loop_while (graph->builder, flag, operation.check_every);
    }
  clx_pipeline_builder_end_loop (graph->builder);
  g_array_index (graph->operations, Operation, index).end = graph->operations->len;

  /* What a loop of no rounds would write stays undefined. */
  if (operation.repeat == 0)
    *graph = before;
}

static gboolean
add_operation (Graph *graph, guint depth)
{
  guint dice = below (graph, 20);
  Operation operation = { .a = pick_defined (graph) };

  operation.b = pick_defined (graph);
  operation.out = below (graph, N_BUFFERS);
  operation.k = g_rand_int (graph->rand);
  operation.type = dice < 15 ? LAUNCH : MIN (dice - 14, LOOP);
  operation.reduction = below (graph, 3);

  if (operation.type == LOOP && depth < MAX_DEPTH)
    {
      add_loop (graph, operation, depth);
      return TRUE;
    }

  if (operation.type == FILL)
    clx_pipeline_builder_add_fill (graph->builder, NULL, names[operation.out],
                                   CLX_VALUE (operation.k));
  else if (operation.type == COPY && !overlap (graph, operation.a, operation.out))
    clx_pipeline_builder_add_copy (graph->builder, NULL, names[operation.a], names[operation.out]);
  else if (operation.type == REDUCE)
    {
      clx_pipeline_builder_add_reduce (graph->builder, NULL, operation.reduction,
                                       names[operation.b], "folded");
      add_map (graph, "$O = $A + $K", &operation, "folded");
    }
  else if (operation.type != LAUNCH || !add_launch (graph, &operation))
    return FALSE;

  graph->defined[operation.out] = TRUE;
  graph->latest = operation.out;
  g_array_append_val (graph->operations, operation);
  return TRUE;
}

static void
generate (Graph *graph, guint count, guint depth)
{
  while (count > 0)
    count -= add_operation (graph, depth);
}

static void
launch (Graph *graph, const char *kernel, const Operation *operation, Trait traits, guint32 k)
{
  gsize width = traits & PLANAR ? graph->width : graph->width * graph->height;
  gsize size[] = { operation->is_halved ? width / 2 : width, graph->height };
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxExecutionResult) result = clx_execution_engine_execute (
      engine, get_kernel (kernel), size, traits & PLANAR ? 2 : 1, CLX_AUTO,
      CLX_ARGS (graph->memory[operation->a], graph->memory[operation->b],
                graph->memory[operation->out], k, width),
      NULL, NULL, &error);

  g_assert_no_error (error);
}

static guint32
fold (ClxBuffer *buffer, ClxReduction reduction)
{
  g_autoptr (GBytes) bytes = read_memory (buffer);
  const guint32 *words = g_bytes_get_data (bytes, NULL);
  guint32 folded = words[0];

  for (gsize i = 1; i < g_bytes_get_size (bytes) / sizeof *words; i++)
    folded = reduction == CLX_REDUCTION_SUM   ? folded + words[i]
             : reduction == CLX_REDUCTION_MIN ? MIN (folded, words[i])
                                              : MAX (folded, words[i]);

  return folded;
}

static void
interpret (Graph *graph, guint index, guint end)
{
  for (; index < end; index++)
    {
      const Operation *operation = &g_array_index (graph->operations, Operation, index);
      ClxBuffer **memory = graph->memory;

      if (operation->type == LAUNCH)
        launch (graph, operation->kind->kernel, operation, operation->kind->traits, operation->k);
      else if (operation->type == FILL)
        g_object_unref (clx_memory_fill (CLX_MEMORY (memory[operation->out]),
                                         CLX_VALUE (operation->k), NULL, NULL));
      else if (operation->type != LOOP)
        launch (graph, "shift", operation, PLAIN,
                operation->type == REDUCE ? fold (memory[operation->b], operation->reduction) : 0);

      for (guint round = 1; round <= operation->repeat; round++)
        {
          ClxBuffer *first;

          interpret (graph, index + 1, operation->end);
          first = memory[operation->a];
          memory[operation->a] = memory[operation->b];
          memory[operation->b] = first;
          if (operation->check_every > 0 && round % operation->check_every == 0 &&
              round == operation->countdown)
            break;
        }

      if (operation->type == LOOP)
        index = operation->end - 1;
    }
}

static ClxArray *
make_noise (Graph *graph)
{
  gsize length = graph->width * graph->height;
  g_autofree guint32 *words = g_new (guint32, length);

  for (gsize i = 0; i < length; i++)
    words[i] = g_rand_int (graph->rand);
  return array_new ("uint", words, length * sizeof *words, CLX_SIZE (graph->height, graph->width));
}

static void
declare (Graph *graph)
{
  for (guint i = 0; i < N_BUFFERS; i++)
    (i < N_INPUTS ? clx_pipeline_builder_add_input
                  : clx_pipeline_builder_add_buffer) (graph->builder, names[i], "uint[h, w]");
  for (guint i = 0; i < MAX_DEPTH; i++)
    clx_pipeline_builder_add_buffer (graph->builder, flag_names[i], "uint");
  clx_pipeline_builder_add_buffer (graph->builder, "folded", "uint");
  clx_pipeline_builder_add_input (graph->builder, "slider", "uint");
}

static void
assert_same (GBytes *found, ClxBuffer *reference, guint32 seed, const char *name)
{
  g_autoptr (GBytes) expected = read_memory (reference);

  if (!g_bytes_equal (found, expected))
    g_error ("“%s” differs with CLX_TEST_SEED=%u", name, seed);
  g_bytes_unref (found);
}

/* @buffer stands in for @x unless it is NULL. */
static ClxPipelineResult *
run_with (Graph *graph, ClxPipeline *pipeline, ClxBuffer *buffer, ClxArray *x, ClxArray *y,
          guint32 slider)
{
  return execute (pipeline,
                  clx_inputs_new ("x", buffer != NULL ? CLX_VALUE (buffer) : CLX_VALUE (x), "y",
                                  graph->inputs_are_one ? CLX_VALUE (buffer) : CLX_VALUE (y),
                                  "slider", CLX_VALUE (slider), NULL));
}

static void
compare (Graph *graph, ClxPipeline *pipeline, ClxArray *x, ClxArray *y, guint32 seed)
{
  gboolean on_device = graph->inputs_are_one || below (graph, 2) == 0;
  g_autoptr (ClxBuffer) decoy = on_device ? upload (y) : NULL;
  g_autoptr (ClxBuffer) buffer = on_device ? upload (x) : NULL;
  g_autoptr (ClxPipelineResult) result = NULL;

  /* Whatever a run leaves in the plan's arguments or the pool's memory must be wrong for the next.
   */
  clx_pipeline_result_unref (run_with (graph, pipeline, decoy, y, x, ~graph->slider));
  result = run_with (graph, pipeline, buffer, x, y, graph->slider);

  for (guint i = 0; i < N_BUFFERS; i++)
    if (g_strv_contains (clx_pipeline_result_get_output_names (result), names[i]))
      assert_same (read_output (result, names[i]), graph->memory[i], seed, names[i]);
  if (on_device)
    assert_same (read_memory (buffer), graph->memory[0], seed, "the caller's x");
}

/* Returns how many pairs of stages were merged. */
static guint64
check_graph (guint32 seed)
{
  static const gsize widths[] = { 1, 8, 13, 64, 200 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (GArray) operations = g_array_new (FALSE, FALSE, sizeof (Operation));
  Graph graph = { rand, builder, operations, .defined = { TRUE, TRUE } };
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (ClxArray) x = NULL;
  g_autoptr (ClxArray) y = NULL;

  graph.width = widths[below (&graph, G_N_ELEMENTS (widths))];
  graph.height = below (&graph, 2) ? 7 : 16;
  graph.slider = g_rand_int (rand);
  graph.inputs_are_one = below (&graph, 8) == 0;
  declare (&graph);
  generate (&graph, 3 + below (&graph, 8), 0);
  for (guint i = 0; i < N_BUFFERS; i++)
    if (i == graph.latest || (graph.defined[i] && below (&graph, 3) == 0))
      clx_pipeline_builder_add_output (builder, names[i]);

  x = make_noise (&graph);
  y = make_noise (&graph);
  for (guint i = 0; i < N_BUFFERS; i++)
    graph.memory[i] =
        i == 1 && graph.inputs_are_one ? g_object_ref (graph.memory[0]) : upload (i == 0 ? x : y);
  interpret (&graph, 0, operations->len);

  pipeline = build (builder);
  compare (&graph, pipeline, x, y, seed);
  compare (&graph, pipeline, x, y, seed);

  for (guint i = 0; i < N_BUFFERS; i++)
    g_object_unref (graph.memory[i]);
  statistics = clx_pipeline_get_statistics (pipeline, NULL);
  return clx_pipeline_statistics_get_fusions_applied (statistics) / 2;
}

static guint
get_setting (const char *name, guint fallback)
{
  return g_getenv (name) != NULL ? g_ascii_strtoull (g_getenv (name), NULL, 10) : fallback;
}

static void
test_random_graphs (void)
{
  guint n_graphs = get_setting ("CLX_TEST_GRAPHS", DEFAULT_GRAPHS);
  guint first = get_setting ("CLX_TEST_SEED", 1);
  guint64 n_merged = 0;

  for (guint seed = first; seed < first + n_graphs; seed++)
    {
      g_test_message ("seed %u", seed);
      n_merged += check_graph (seed);
    }

  g_test_message ("%u graphs, %" G_GUINT64_FORMAT " merges", n_graphs, n_merged);
  g_assert_cmpuint (n_merged, >=, n_graphs / DEFAULT_GRAPHS);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/random/equals-the-stages-one-by-one", test_random_graphs);
  return workbench_run ();
}
