#include "random-graph.h"

#include "clexec/clexec-cl.h"

#define N_INPUTS 2
#define N_BUFFERS 7
#define N_MERGEABLE 16 /* the first kinds, which get most of the draws */
#define MAX_DEPTH 2
#define N_TOTALS 3

static const char *const names[N_BUFFERS] = { "x", "y", "b2", "b3", "b4", "b5", "b6" };
const char *const random_graph_sliders[] = { "slider0", "slider1", "slider2", "slider3" };
static const char *const flag_names[MAX_DEPTH] = { "flag0", "flag1" };
static const char *const index_names[MAX_DEPTH] = { "t0", "t1" };
static const char *const line_names[] = { "row", "column" }; /* by the axis that is reduced */
static const char *const total_names[N_TOTALS] = { "total0", "total1", "total2" };

typedef enum
{
  PLAIN = 0,
  PARTIAL = 1 << 0, /* needs its output to be defined */
  GATHERS = 1 << 1, /* its output must be apart from what it reads */
  PLANAR = 1 << 2,
  LOADS = 1 << 3,   /* it may take a total by value */
  SHRINKS = 1 << 4, /* its range may follow an index */
} Trait;

typedef struct
{
  const char *kernel;
  Trait traits;
  const char *map; /* the same as a map, in terms of $A, $B, $O and $K */
} Kind;

static const Kind kinds[] = {
  { "scale" },
  { "add", SHRINKS },
  { "hash" },
  { "shift", LOADS },
  { "scale", PLAIN, "$O = $A * $K + 1" },
  { "add", PLAIN, "$O = $A + $B + $K" },
  { "accumulate", PARTIAL, "$O += $A ^ $K" },
  { "accumulate" }, /* an output that is not defined starts as zeros */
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
    REDUCE, /* b into a total */
    APPLY,  /* out = a + a total */
    SPREAD, /* out = a + what b reduces to along an axis */
    LOOP,   /* swaps a and b if they differ, or rotates them with out */
  } type;
  const Kind *kind;
  guint a, b, out;
  guint32 k;
  enum
  {
    K_ITSELF,
    K_SLIDER, /* that k picks */
    K_INDEX,
    K_TOTAL,
  } source;
  guint index;           /* the depth of the loop whose index it may use */
  gboolean is_shrinking; /* its range or its number of rounds, by that index */
  gboolean rotates, checks_first;
  gboolean is_halved;
  ClxReduction reduction;
  guint total;
  guint axis;
  guint repeat, countdown, check_every, end;
} Operation;

struct _RandomGraph
{
  guint32 seed;
  GRand *rand;
  ClxPipelineBuilder *builder;
  GArray *operations;
  gsize width, height;
  gboolean inputs_are_one;
  gboolean defined[N_BUFFERS];
  gboolean has_total[N_TOTALS];
  guint latest;
  guint latest_read;
};

struct _RandomRun
{
  const RandomGraph *graph;
  ClxArray *x, *y;
  guint32 slider; /* the value of the first; each other is one more */
  GBytes *expected[N_BUFFERS];
  guint32 totals[N_TOTALS];
};

typedef struct
{
  const RandomGraph *graph;
  guint32 slider;
  ClxBuffer *memory[N_BUFFERS];
  guint indices[MAX_DEPTH];
  guint32 totals[N_TOTALS];
} Interpreter;

static void generate (RandomGraph *graph, guint count, guint depth);

static guint
below (RandomGraph *graph, guint limit)
{
  return g_rand_int_range (graph->rand, 0, limit);
}

static gboolean
overlap (const RandomGraph *graph, guint a, guint b)
{
  return a == b || (graph->inputs_are_one && a < N_INPUTS && b < N_INPUTS);
}

/* Mostly what was written or read last, so that there are chains and shared reads. */
static guint
pick_defined (RandomGraph *graph)
{
  guint dice = below (graph, 5);
  guint buffer = dice < 2   ? graph->latest
                 : dice < 4 ? graph->latest_read
                            : below (graph, N_BUFFERS);

  return graph->defined[buffer] ? buffer : below (graph, N_INPUTS);
}

static void
add_map (RandomGraph *graph, const char *pattern, const Operation *operation, const char *k)
{
  g_autoptr (GString) text = g_string_new (pattern);

  g_string_replace (text, "$A", names[operation->a], 0);
  g_string_replace (text, "$B", names[operation->b], 0);
  g_string_replace (text, "$O", names[operation->out], 0);
  g_string_replace (text, "$K", k, 0);
  clx_pipeline_builder_add_map (graph->builder, NULL, text->str);
}

/* The same stage, within a pipeline of its own. */
static void
add_included (RandomGraph *graph, const Operation *operation, const GValue *k)
{
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new ("inner");
  g_autoptr (GHashTable) bindings =
      clx_inputs_new ("a", CLX_VALUE (names[operation->a]), "b", CLX_VALUE (names[operation->b]),
                      "out", CLX_VALUE (names[operation->out]), "k", k, NULL);
  g_autoptr (ClxPipeline) pipeline = NULL;

  clx_pipeline_builder_add_input (builder, "a", "uint[rows, columns]");
  clx_pipeline_builder_add_input (builder, "b", "uint[rows, columns]");
  clx_pipeline_builder_add_input (builder, "out", "uint[rows, columns]");
  clx_pipeline_builder_add_input (builder, "k", "uint");
  clx_pipeline_builder_add_stage (builder, NULL, get_kernel (operation->kind->kernel),
                                  "rows * columns",
                                  CLX_ARGS ("a", "b", "out", "k", "rows * columns"));
  pipeline = build (builder);
  clx_pipeline_builder_add_pipeline (graph->builder, NULL, pipeline, bindings);
}

static const char *
choose_source (RandomGraph *graph, Operation *operation, guint depth)
{
  if ((operation->kind->traits & LOADS) && graph->has_total[operation->total])
    {
      operation->source = K_TOTAL;
      return total_names[operation->total];
    }

  if (depth > 0 && below (graph, 3) == 0)
    {
      operation->source = K_INDEX;
      return index_names[operation->index];
    }

  operation->source = operation->kind->map != NULL || below (graph, 3) == 0 ? K_SLIDER : K_ITSELF;
  return operation->source == K_SLIDER ? random_graph_sliders[operation->k % RANDOM_GRAPH_N_SLIDERS]
                                       : NULL;
}

static gboolean
add_launch (RandomGraph *graph, Operation *operation, guint depth)
{
  const Kind *kind = operation->kind =
      &kinds[below (graph, below (graph, 2) ? N_MERGEABLE : G_N_ELEMENTS (kinds))];
  const char *source = choose_source (graph, operation, depth);
  const GValue *k = source != NULL ? CLX_VALUE (source) : CLX_VALUE (operation->k);
  g_autofree char *shrinking = g_strconcat ("w * h - 60 * ", index_names[operation->index], NULL);
  gboolean is_planar = (kind->traits & PLANAR) != 0, is_included;

  operation->is_shrinking = depth > 0 && (kind->traits & SHRINKS);
  operation->is_halved = kind->map == NULL && !operation->is_shrinking && below (graph, 8) == 0;
  if ((((kind->traits & PARTIAL) || operation->is_halved) && !graph->defined[operation->out]) ||
      ((kind->traits & GATHERS) && (overlap (graph, operation->out, operation->a) ||
                                    overlap (graph, operation->out, operation->b))))
    return FALSE;

  is_included = !is_planar && !operation->is_halved && !operation->is_shrinking &&
                operation->out != operation->a && operation->out != operation->b &&
                below (graph, 4) == 0;
  if (kind->map != NULL)
    add_map (graph, kind->map, operation, source);
  else if (is_included)
    add_included (graph, operation, k);
  else
    clx_pipeline_builder_add_stage (graph->builder, NULL, get_kernel (kind->kernel),
                                    operation->is_shrinking ? shrinking
                                    : is_planar ? (operation->is_halved ? "w / 2, h" : "w, h")
                                                : (operation->is_halved ? "w * h / 2" : "w * h"),
                                    CLX_ARGS (names[operation->a], names[operation->b],
                                              names[operation->out], 0, is_planar ? "w" : "w * h"));
  if (kind->map == NULL && !is_included)
    clx_pipeline_builder_set_argument (graph->builder, NULL, "k", k);
  return TRUE;
}

static void
add_loop (RandomGraph *graph, Operation operation, guint depth)
{
  guint index = graph->operations->len;
  const char *flag = flag_names[depth];
  RandomGraph before = *graph;
  g_autofree char *repeat = NULL;

  operation.repeat = below (graph, 5);
  operation.countdown = below (graph, 5);
  operation.check_every = below (graph, 3);
  if (graph->inputs_are_one && (operation.a < N_INPUTS || operation.b < N_INPUTS))
    operation.a = operation.b;
  operation.rotates = graph->defined[operation.out] && operation.out != operation.a &&
                      operation.out != operation.b && operation.a != operation.b &&
                      !(graph->inputs_are_one && operation.out < N_INPUTS);
  operation.checks_first = operation.check_every > 0 && below (graph, 2) == 0;
  operation.is_shrinking = depth > 0 && below (graph, 2) == 0;
  repeat = g_strdup_printf (operation.is_shrinking ? "%u - t0" : "%u", operation.repeat);
  g_array_append_val (graph->operations, operation);

  if (operation.check_every > 0)
    clx_pipeline_builder_add_fill (graph->builder, NULL, flag, CLX_VALUE (-operation.countdown));
  clx_pipeline_builder_begin_loop (graph->builder, NULL, CLX_VALUE (repeat));
  clx_pipeline_builder_set_loop_index (graph->builder, index_names[depth]);
  clx_pipeline_builder_set_loop_check_first (graph->builder, operation.checks_first);
  if (operation.rotates)
    clx_pipeline_builder_set_loop_rotate (
        graph->builder,
        (const char *[]){ names[operation.a], names[operation.b], names[operation.out], NULL });
  else if (operation.a != operation.b)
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

/* A few, of either of the operation's buffers, and perhaps into the same total. */
static void
add_reductions (RandomGraph *graph, Operation operation)
{
  for (guint count = 1 + below (graph, 3); count > 0; count--)
    {
      clx_pipeline_builder_add_reduce (graph->builder, NULL, operation.reduction,
                                       names[operation.b], total_names[operation.total]);
      g_array_append_val (graph->operations, operation);
      graph->has_total[operation.total] = TRUE;
      graph->latest_read = operation.b;

      operation.b = below (graph, 3) == 0 ? operation.a : operation.b;
      operation.reduction = below (graph, 3);
      operation.total = (operation.total + 1 + below (graph, 4) / 2) % N_TOTALS;
    }
}

static void
add_spread (RandomGraph *graph, Operation *operation)
{
  operation->axis = below (graph, 2);
  operation->reduction = below (graph, CLX_REDUCTION_ARGMAX + 1);
  clx_pipeline_builder_add_reduce (graph->builder, NULL, operation->reduction, names[operation->b],
                                   line_names[operation->axis]);
  clx_pipeline_builder_set_axis (graph->builder, NULL, (int) operation->axis);
  add_map (graph, "$O = $A + $K", operation, line_names[operation->axis]);
}

static gboolean
copy_by_hand (cl_command_queue queue, const ClxCallBuffer *buffers, gsize n_buffers, gpointer data,
              GError **error)
{
  return clEnqueueCopyBuffer (queue, buffers[0].memory, buffers[1].memory, 0, 0,
                              buffers[0].shape[0] * buffers[0].shape[1] * sizeof (guint32), 0, NULL,
                              NULL) == CL_SUCCESS;
}

static void
add_copy (RandomGraph *graph, const Operation *operation)
{
  const char *from[] = { names[operation->a], NULL }, *into[] = { names[operation->out], NULL };

  if (operation->k % 2 == 0)
    clx_pipeline_builder_add_copy (graph->builder, NULL, from[0], into[0]);
  else
    clx_pipeline_builder_add_call (graph->builder, NULL, from, into, copy_by_hand, NULL, NULL);
}

static gboolean
add_operation (RandomGraph *graph, guint depth)
{
  static const guint others[] = { FILL,  COPY,   REDUCE, REDUCE, REDUCE, APPLY,
                                  APPLY, SPREAD, SPREAD, LOOP,   LOOP };
  guint dice = below (graph, 15 + G_N_ELEMENTS (others));
  Operation operation = { .a = pick_defined (graph) };

  operation.b = pick_defined (graph);
  operation.out = below (graph, N_BUFFERS);
  operation.k = g_rand_int (graph->rand);
  operation.type = dice < 15 ? LAUNCH : others[dice - 15];
  operation.total = below (graph, N_TOTALS);
  operation.reduction = below (graph, 3);
  operation.index = below (graph, MAX (depth, 1));

  if (operation.type == LOOP && depth < MAX_DEPTH)
    {
      add_loop (graph, operation, depth);
      return TRUE;
    }

  if (operation.type == REDUCE)
    {
      add_reductions (graph, operation);
      return TRUE;
    }

  if (operation.type == FILL)
    clx_pipeline_builder_add_fill (graph->builder, NULL, names[operation.out],
                                   CLX_VALUE (operation.k));
  else if (operation.type == COPY && !overlap (graph, operation.a, operation.out))
    add_copy (graph, &operation);
  else if (operation.type == APPLY && graph->has_total[operation.total])
    add_map (graph, "$O = $A + $K", &operation, total_names[operation.total]);
  else if (operation.type == SPREAD)
    add_spread (graph, &operation);
  else if (operation.type != LAUNCH || !add_launch (graph, &operation, depth))
    return FALSE;

  graph->defined[operation.out] = TRUE;
  graph->latest = operation.out;
  graph->latest_read = operation.a;
  g_array_append_val (graph->operations, operation);
  return TRUE;
}

static void
generate (RandomGraph *graph, guint count, guint depth)
{
  while (count > 0)
    count -= add_operation (graph, depth);
}

static void
launch (Interpreter *self, const char *kernel, const Operation *operation, Trait traits, guint32 k)
{
  const RandomGraph *graph = self->graph;
  gsize width = traits & PLANAR ? graph->width : graph->width * graph->height;
  gsize cut = operation->is_shrinking ? MIN (60 * self->indices[operation->index], width) : 0;
  gsize size[] = { operation->is_halved ? width / 2 : width - cut, graph->height };
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxExecutionResult) result = clx_execution_engine_execute (
      engine, get_kernel (kernel), size, traits & PLANAR ? 2 : 1, CLX_AUTO,
      CLX_ARGS (self->memory[operation->a], self->memory[operation->b],
                self->memory[operation->out], k, width),
      NULL, NULL, &error);

  g_assert_no_error (error);
}

static guint32
fold_line (const guint32 *words, gsize length, gsize step, ClxReduction reduction)
{
  gboolean is_least = reduction == CLX_REDUCTION_MIN || reduction == CLX_REDUCTION_ARGMIN;
  guint32 sum = 0, best = 0;

  for (guint32 i = 0; i < length; i++)
    {
      sum += words[i * step];
      if (is_least ? words[i * step] < words[best * step] : words[i * step] > words[best * step])
        best = i;
    }

  return reduction == CLX_REDUCTION_SUM      ? sum
         : reduction >= CLX_REDUCTION_ARGMIN ? best
                                             : words[best * step];
}

static guint32
fold (ClxBuffer *buffer, ClxReduction reduction)
{
  g_autoptr (GBytes) bytes = read_memory (buffer);

  return fold_line (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) / sizeof (guint32), 1,
                    reduction);
}

static void
spread (Interpreter *self, const Operation *operation)
{
  gsize width = self->graph->width, height = self->graph->height;
  g_autoptr (GBytes) a = read_memory (self->memory[operation->a]);
  g_autoptr (GBytes) b = read_memory (self->memory[operation->b]);
  g_autofree guint32 *out = g_memdup2 (g_bytes_get_data (a, NULL), g_bytes_get_size (a));
  const guint32 *reduced = g_bytes_get_data (b, NULL);
  g_autoptr (ClxArray) array = NULL;

  for (gsize i = 0; i < width * height; i++)
    out[i] += operation->axis == 0
                  ? fold_line (reduced + i % width, height, width, operation->reduction)
                  : fold_line (reduced + i / width * width, width, 1, operation->reduction);

  array = array_new ("uint", out, g_bytes_get_size (a), CLX_SIZE (height, width));
  g_assert_true (clx_memory_write (CLX_MEMORY (self->memory[operation->out]), array, NULL, NULL));
}

static guint32
get_k (const Interpreter *self, const Operation *operation)
{
  return operation->source == K_SLIDER  ? self->slider + operation->k % RANDOM_GRAPH_N_SLIDERS
         : operation->source == K_INDEX ? self->indices[operation->index]
         : operation->source == K_TOTAL ? self->totals[operation->total]
                                        : operation->k;
}

static guint
count_rounds (const Interpreter *self, const Operation *loop)
{
  if (loop->checks_first && loop->countdown == 0)
    return 0;

  return loop->repeat - (loop->is_shrinking ? MIN (self->indices[0], loop->repeat) : 0);
}

static void
interpret (Interpreter *self, guint index, guint end, guint depth)
{
  for (; index < end; index++)
    {
      const Operation *operation = &g_array_index (self->graph->operations, Operation, index);
      ClxBuffer **memory = self->memory;

      if (operation->type == LAUNCH)
        launch (self, operation->kind->kernel, operation, operation->kind->traits,
                get_k (self, operation));
      else if (operation->type == FILL)
        g_object_unref (clx_memory_fill (CLX_MEMORY (memory[operation->out]),
                                         CLX_VALUE (operation->k), NULL, NULL));
      else if (operation->type == REDUCE)
        self->totals[operation->total] = fold (memory[operation->b], operation->reduction);
      else if (operation->type == SPREAD)
        spread (self, operation);
      else if (operation->type != LOOP)
        launch (self, "shift", operation, PLAIN,
                operation->type == APPLY ? self->totals[operation->total] : 0);

      for (guint round = 1; round <= count_rounds (self, operation); round++)
        {
          ClxBuffer *first;

          self->indices[depth] = round - 1;
          interpret (self, index + 1, operation->end, depth + 1);
          first = memory[operation->a];
          memory[operation->a] = memory[operation->b];
          if (operation->rotates)
            memory[operation->b] = memory[operation->out];
          memory[operation->rotates ? operation->out : operation->b] = first;
          if (operation->check_every > 0 && round % operation->check_every == 0 &&
              round == operation->countdown)
            break;
        }

      if (operation->type == LOOP)
        index = operation->end - 1;
    }
}

static ClxArray *
make_noise (const RandomGraph *graph, GRand *rand)
{
  gsize length = graph->width * graph->height;
  g_autofree guint32 *words = g_new (guint32, length);

  for (gsize i = 0; i < length; i++)
    words[i] = g_rand_int (rand);
  return array_new ("uint", words, length * sizeof *words, CLX_SIZE (graph->height, graph->width));
}

static void
declare (RandomGraph *graph)
{
  for (guint i = 0; i < N_BUFFERS; i++)
    (i < N_INPUTS ? clx_pipeline_builder_add_input
                  : clx_pipeline_builder_add_buffer) (graph->builder, names[i], "uint[h, w]");
  for (guint i = 0; i < MAX_DEPTH; i++)
    clx_pipeline_builder_add_buffer (graph->builder, flag_names[i], "uint");
  clx_pipeline_builder_add_buffer (graph->builder, line_names[0], "uint[w]");
  clx_pipeline_builder_add_buffer (graph->builder, line_names[1], "uint[h, 1]");
  for (guint i = 0; i < N_TOTALS; i++)
    clx_pipeline_builder_add_buffer (graph->builder, total_names[i], "uint");
  for (guint i = 0; i < RANDOM_GRAPH_N_SLIDERS; i++)
    clx_pipeline_builder_add_input (graph->builder, random_graph_sliders[i], "uint");
}

RandomGraph *
random_graph_new (guint32 seed)
{
  static const gsize widths[] = { 1, 8, 13, 64, 200 };
  RandomGraph *graph = g_new0 (RandomGraph, 1);

  graph->seed = seed;
  graph->rand = g_rand_new_with_seed (seed);
  graph->builder = clx_pipeline_builder_new (NULL);
  graph->operations = g_array_new (FALSE, FALSE, sizeof (Operation));
  graph->defined[0] = graph->defined[1] = TRUE;
  graph->width = widths[below (graph, G_N_ELEMENTS (widths))];
  graph->height = below (graph, 2) ? 7 : 16;
  graph->inputs_are_one = below (graph, 8) == 0;

  declare (graph);
  generate (graph, 3 + below (graph, 8), 0);
  for (guint i = 0; i < N_BUFFERS; i++)
    if (i == graph->latest || (graph->defined[i] && below (graph, 3) == 0))
      clx_pipeline_builder_add_output (graph->builder, names[i]);
  for (guint i = 0; i < N_TOTALS; i++)
    if (graph->has_total[i])
      clx_pipeline_builder_add_output (graph->builder, total_names[i]);

  return graph;
}

void
random_graph_free (RandomGraph *graph)
{
  g_rand_free (graph->rand);
  g_object_unref (graph->builder);
  g_array_unref (graph->operations);
  g_free (graph);
}

ClxPipeline *
random_graph_build (const RandomGraph *graph)
{
  return build (graph->builder);
}

RandomRun *
random_run_new (const RandomGraph *graph, guint32 variant)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed_array ((guint32[]){ graph->seed, variant }, 2);
  RandomRun *run = g_new0 (RandomRun, 1);
  Interpreter interpreter = { graph, g_rand_int (rand) };

  run->graph = graph;
  run->slider = interpreter.slider;
  run->x = make_noise (graph, rand);
  run->y = make_noise (graph, rand);
  for (guint i = 0; i < N_BUFFERS; i++)
    interpreter.memory[i] = i == 1 && graph->inputs_are_one ? g_object_ref (interpreter.memory[0])
                                                            : upload (i == 0 ? run->x : run->y);
  for (guint i = N_INPUTS; i < N_BUFFERS; i++)
    g_object_unref (
        clx_memory_fill (CLX_MEMORY (interpreter.memory[i]), CLX_VALUE (0), NULL, NULL));

  interpret (&interpreter, 0, graph->operations->len, 0);
  memcpy (run->totals, interpreter.totals, sizeof run->totals);
  for (guint i = 0; i < N_BUFFERS; i++)
    {
      run->expected[i] = read_memory (interpreter.memory[i]);
      g_object_unref (interpreter.memory[i]);
    }

  return run;
}

void
random_run_free (RandomRun *run)
{
  for (guint i = 0; i < N_BUFFERS; i++)
    g_bytes_unref (run->expected[i]);
  clx_array_unref (run->x);
  clx_array_unref (run->y);
  g_free (run);
}

GHashTable *
random_run_make_inputs (const RandomRun *run, gboolean on_device)
{
  gboolean are_one = run->graph->inputs_are_one;
  g_autoptr (ClxBuffer) buffer = on_device || are_one ? upload (run->x) : NULL;
  GHashTable *inputs =
      clx_inputs_new ("x", buffer != NULL ? CLX_VALUE (buffer) : CLX_VALUE (run->x), "y",
                      are_one ? CLX_VALUE (buffer) : CLX_VALUE (run->y), NULL);

  for (guint i = 0; i < RANDOM_GRAPH_N_SLIDERS; i++)
    g_hash_table_insert (inputs, g_strdup (random_graph_sliders[i]),
                         g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (run->slider + i)));
  return inputs;
}

/* Takes over @found. */
static void
assert_same (const RandomRun *run, GBytes *found, guint buffer, const char *role)
{
  if (!g_bytes_equal (found, run->expected[buffer]))
    g_error ("The %s “%s” differs in the graph of seed %u", role, names[buffer], run->graph->seed);
  g_bytes_unref (found);
}

void
random_run_check (const RandomRun *run, GHashTable *inputs, ClxPipelineResult *result)
{
  const GValue *x = g_hash_table_lookup (inputs, "x");

  for (guint i = 0; i < N_BUFFERS; i++)
    if (g_strv_contains (clx_pipeline_result_get_output_names (result), names[i]))
      assert_same (run, read_output (result, names[i]), i, "output");
  for (guint i = 0; i < N_TOTALS; i++)
    if (run->graph->has_total[i])
      {
        g_autoptr (GBytes) found = read_output (result, total_names[i]);

        if (*(const guint32 *) g_bytes_get_data (found, NULL) != run->totals[i])
          g_error ("“%s” differs in the graph of seed %u", total_names[i], run->graph->seed);
      }
  if (G_VALUE_HOLDS_OBJECT (x))
    assert_same (run, read_memory (g_value_get_object (x)), 0, "caller's buffer");
}
