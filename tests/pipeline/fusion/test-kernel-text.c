/* Chains of generated kernels must give the same bytes merged, one by one and in checked mode, and
 * reach no more than the analysis predicts.
 *
 * CLX_TEST_KERNELS says how many to run, and CLX_TEST_SEED which chain comes first. CLX_TEST_MISSES
 * is the most near misses in a chain.
 *
 * Compiling is nearly all of the cost. So the stages run one by one as functions of a dispatcher,
 * one kernel for the whole chain. Some chains also run as unmerged and as checked
 * pipelines, which compile every kernel by itself: one in CLX_TEST_APART. */

#include "random-chain.h"

#include "clexec/engine/clx-execution-engine-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "tests/support/clx-fixture.h"

#define DEFAULT_KERNELS (14 * CHAIN_LENGTH)
#define BATCH_LENGTH 16
#define N_RUNS 3
#define TABLE_LENGTH 16
#define ALL_PARAMETERS ((1u << N_PARAMETERS) - 1)

typedef struct
{
  guint n_stages;
  guint n_merged;
} Tally;

typedef struct
{
  Fixture *fixture;
  ClxExecutionEngine *checker;
  gboolean is_gpu;
  ClxSampler *sampler;
  ClxArray *table, *pixels; /* for t and lut */
  ClxMemory *table_buffer, *table_image, *spare_image;
  GTree *tallies; /* the name of an idiom → Tally */
  guint n_ranges; /* that were both predicted and observed */

  /* Of the batch. */
  ClxProgram *kernels, *dispatchers;
} Tester;

/* Some consecutive stages of a chain: all of them, until a fault is narrowed down. */
typedef struct
{
  const Chain *chain;
  guint first, end;
  guint32 inputs, outputs; /* a bit for each memory */
  guint n_reductions;
} Part;

typedef struct
{
  guint32 k;
  int m, skew;
  ClxArray *before[MAX_MEMORIES];
  ClxArray *after[MAX_MEMORIES]; /* for the outputs */
} Run;

typedef enum
{
  MERGED,
  UNMERGED,
  CHECKED,
} Way;

static const char *const memory_names[MAX_MEMORIES] = {
  "m0", "m1",  "m2",  "m3",  "m4",  "m5",  "m6",  "m7",  "m8",
  "m9", "m10", "m11", "m12", "m13", "m14", "m15", "m16", "m17",
};
static const char *const reduction_names[] = { "sum", "min", "max" };

/* The memory that @stage takes for @parameter, or -1. */
static int
get_memory (const Stage *stage, Parameter parameter)
{
  const guint memories[] = { stage->source, stage->destination, stage->older };

  return stage_has (stage, parameter) && parameter < PARAMETER_LUT && parameter != PARAMETER_T
             ? (int) memories[parameter % PARAMETER_SRC]
             : -1;
}

static Part
cut (const Chain *chain, guint first, guint end)
{
  Part part = { chain, first, end, .n_reductions = end == CHAIN_LENGTH ? chain->n_reductions : 0 };
  guint32 written = 0, unread = 0;

  for (const Stage *stage = &chain->stages[first]; stage < &chain->stages[end]; stage++)
    {
      written |= (guint32) stage->is_fresh << stage->destination;
      for (Parameter i = 0; i < N_PARAMETERS; i++)
        if (get_memory (stage, i) >= 0)
          {
            part.inputs |= 1u << get_memory (stage, i) & ~written;
            unread &= ~(1u << get_memory (stage, i));
          }

      written |= 1u << stage->destination;
      unread |= 1u << stage->destination;
    }

  part.outputs = unread | (chain->outputs & written);
  return part;
}

static ClxArray *
make_random_array (GRand *rand, const char *element, gsize element_bytes, const gsize *shape,
                   gsize n_axes)
{
  gsize n_words = element_bytes / sizeof (guint32) * shape[0] * (n_axes == 2 ? shape[1] : 1);
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (gsize i = 0; i < n_words; i++)
    words[i] = g_rand_int (rand);

  return make_array (element, shape, n_axes, words);
}

static ClxMemory *
upload (Tester *self, ClxArray *array, gboolean is_image)
{
  const char *element = clx_array_get_element_type (array);
  g_autoptr (GError) error = NULL;
  gsize n_axes;
  const gsize *shape = clx_array_get_shape (array, &n_axes);
  ClxContext *context = self->fixture->context;
  ClxMemory *memory = is_image
                          ? (ClxMemory *) clx_image_new (context, element, shape, n_axes, 0, &error)
                          : (ClxMemory *) clx_buffer_new (context, element, shape, n_axes, &error);

  g_assert_no_error (error);
  clx_memory_write (memory, array, NULL, &error);
  g_assert_no_error (error);
  return memory;
}

static const guint32 *
get_words (ClxArray *array)
{
  return g_bytes_get_data (clx_array_get_bytes (array), NULL);
}

/* Returns NULL if they agree, but for the padding of rows. */
static char *
compare (const Chain *chain, const char *way, guint memory, ClxArray *found, ClxArray *expected)
{
  gsize pixel_words = chain->n_channels * chain->element_bytes / sizeof (guint32);

  for (gsize y = 0; y < chain->h; y++)
    for (gsize x = 0, i = y * chain->stride * pixel_words; x < chain->w * pixel_words; x++, i++)
      if (get_words (found)[i] != get_words (expected)[i])
        return g_strdup_printf ("%s, word %zu of m%u is %08x, not %08x", way, i, memory,
                                get_words (found)[i], get_words (expected)[i]);

  return NULL;
}

static ClxVector *
make_size (const Chain *chain)
{
  return clx_vector_new (CLX_ARGS (chain->stride, chain->h), NULL);
}

static char *
name_dispatcher (guint32 seed, gboolean in_groups)
{
  return g_strdup_printf ("%s_%u", in_groups ? "in_groups" : "alone", seed);
}

static ClxLaunch *
make_dispatch (Tester *self, const Chain *chain, const Stage *stage, const Run *run,
               ClxMemory **memories)
{
  gboolean is_grouped = (stage->idiom->flags & IS_GROUPED) != 0;
  g_autofree char *name = name_dispatcher (chain->seed, is_grouped);
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (self->dispatchers, name, NULL);
  g_autoptr (ClxVector) size = make_size (chain);
  ClxMemory *aux = chain->layout == LAYOUT_IMAGES ? memories[stage->older] : self->table_image;
  ClxLaunch *launch = clx_launch_new (kernel);

  clx_launch_set_global_size (launch, stage->range, stage->n_dims);
  clx_launch_set_local_size (launch, (gsize[]){ is_grouped ? GROUP_SIZE : 1, 1 }, stage->n_dims);
  clx_launch_set_arguments (launch, CLX_ARGS (NULL, NULL, NULL, self->table_buffer,
                                              self->table_image, self->spare_image, aux,
                                              self->table_image, self->sampler, chain->n, chain->w,
                                              chain->h, chain->stride, size, chain->stride, run->k,
                                              run->m, run->skew, stage - chain->stages));
  for (Parameter i = 0; i < N_PARAMETERS; i++)
    if (get_memory (stage, i) >= 0)
      clx_launch_set_argument (launch, parameters[i][1],
                               CLX_VALUE (memories[get_memory (stage, i)]));

  return launch;
}

static ClxAmount
get_amount (const Chain *chain, const Run *run, Parameter parameter)
{
  gint64 size_bytes = (gint64) sizeof (guint32) * chain->h * chain->stride * chain->n_channels;
  const gint64 values[N_PARAMETERS][3] = {
    [PARAMETER_A] = { size_bytes },
    [PARAMETER_B] = { size_bytes },
    [PARAMETER_C] = { size_bytes },
    [PARAMETER_T] = { TABLE_LENGTH * sizeof (guint32) },
    [PARAMETER_SRC] = { chain->w, chain->h, 1 },
    [PARAMETER_DST] = { chain->w, chain->h, 1 },
    [PARAMETER_AUX] = { chain->w, chain->h, 1 },
    [PARAMETER_LUT] = { 4, 4, 1 },
    [PARAMETER_SMP] = { TRUE },
    [PARAMETER_N] = { chain->n },
    [PARAMETER_W] = { chain->w },
    [PARAMETER_H] = { chain->h },
    [PARAMETER_STRIDE] = { chain->stride },
    [PARAMETER_SIZE] = { chain->stride, chain->h },
    [PARAMETER_PITCH] = { chain->stride },
    [PARAMETER_K] = { run->k },
    [PARAMETER_M] = { run->m },
    [PARAMETER_SKEW] = { run->skew },
  };

  return (ClxAmount){ TRUE, { values[parameter][0], values[parameter][1], values[parameter][2] } };
}

/* Coordinates are observed before a sampler brings them into the image, if there is one. */
static gboolean
holds (const ClxBox *box, const ClxObservedRange *observed, const ClxAmount *image)
{
  if (observed->lowest[0] > observed->highest[0])
    return TRUE;

  for (guint axis = 0; axis < (image != NULL ? 2 : 1); axis++)
    {
      gint64 lowest = observed->lowest[axis], highest = observed->highest[axis];

      if (image != NULL)
        {
          lowest = CLAMP (lowest, 0, image->values[axis] - 1);
          highest = CLAMP (highest, 0, image->values[axis] - 1);
        }

      if (box->first[axis] > lowest || box->last[axis] < highest)
        return FALSE;
    }

  return !box->is_empty;
}

static char *
describe_excess (const Stage *stage, Parameter parameter, const char *verb, const ClxBox *box,
                 const ClxObservedRange *observed)
{
  return g_strdup_printf ("%s %s %d to %d (rows %d to %d) of %s, but %s%" G_GINT64_FORMAT
                          " to %" G_GINT64_FORMAT " were predicted",
                          stage->name, verb, observed->lowest[0], observed->highest[0],
                          observed->lowest[1], observed->highest[1], parameters[parameter][1],
                          box->is_empty ? "none of " : "", box->first[0], box->last[0]);
}

/* What is predicted of the kernel must hold what was @observed of the dispatcher. */
static char *
check_footprint (Tester *self, const Chain *chain, const Stage *stage, const Run *run,
                 const ClxLogArgument *observed)
{
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (self->kernels, stage->name, NULL);
  ClxAmount amounts[N_PARAMETERS];
  ClxLaunchShape shape = { { stage->range[0], stage->range[1], 1 }, .amounts = amounts };
  Parameter taken[N_PARAMETERS];
  guint n = 0;

  if (stage->idiom->flags & IS_GROUPED)
    memcpy (shape.local, (guint64[]){ GROUP_SIZE, 1, 1 }, sizeof shape.local);
  for (Parameter i = 0; i < N_PARAMETERS; i++)
    if (stage_has (stage, i))
      {
        taken[n] = i;
        amounts[n++] = get_amount (chain, run, i);
      }

  for (guint i = 0; i < n && taken[i] < PARAMETER_SMP; i++)
    {
      ClxFootprint footprint = clx_find_footprint (clx_kernel_get_facts (kernel), &shape, i);
      const ClxAmount *image = taken[i] >= PARAMETER_SRC ? &amounts[i] : NULL;
      const ClxLogArgument *seen = &observed[taken[i]];

      if (!holds (&footprint.read, &seen->read, image))
        return describe_excess (stage, taken[i], "reads", &footprint.read, &seen->read);
      if (!holds (&footprint.written, &seen->written, image))
        return describe_excess (stage, taken[i], "writes", &footprint.written, &seen->written);

      self->n_ranges +=
          footprint.is_understood && (seen->read.lowest[0] <= seen->read.highest[0] ||
                                      seen->written.lowest[0] <= seen->written.highest[0]);
    }

  return NULL;
}

/* Runs the stages one by one: plainly, to fill in what @run must give, or in checked mode. */
static char *
dispatch (Tester *self, const Part *part, Run *run, Way way)
{
  const Chain *chain = part->chain;
  g_autoptr (GPtrArray) memories = g_ptr_array_new_with_free_func (g_object_unref);
  char *fault = NULL;

  for (guint i = 0; i < MAX_MEMORIES; i++)
    g_ptr_array_add (memories, upload (self, run->before[i], chain->layout == LAYOUT_IMAGES));

  for (guint i = part->first; fault == NULL && i < part->end; i++)
    {
      const Stage *stage = &chain->stages[i];
      g_autoptr (ClxLaunch) launch =
          make_dispatch (self, chain, stage, run, (ClxMemory **) memories->pdata);
      g_autoptr (GError) error = NULL;
      ClxLogArgument observed[N_PARAMETERS + 1];

      if (way == UNMERGED)
        clx_execution_engine_enqueue_launch (self->fixture->engine, launch, &error);
      else if (clx_execution_engine_observe (self->checker, launch, observed, &error))
        fault = check_footprint (self, chain, stage, run, observed);
      if (error != NULL)
        fault = g_strdup_printf ("%s: %s", stage->name, error->message);
    }

  for (guint i = 0; fault == NULL && i < MAX_MEMORIES; i++)
    if (part->outputs >> i & 1)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (ClxArray) found = clx_memory_read (memories->pdata[i], NULL, &error);

        g_assert_no_error (error);
        if (way == UNMERGED)
          run->after[i] = g_steal_pointer (&found);
        else
          fault = compare (chain, "checked", i, found, run->after[i]);
      }

  return fault;
}

/* The last run has another stride than the others, so it must not take their plan on trust. */
static void
run_init (Run *run, const Chain *chain, guint number)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (chain->seed * N_RUNS + number);

  *run = (Run){ g_rand_int (rand) };
  run->m = g_rand_int_range (rand, 1, chain->n);
  run->skew = (chain->layout == LAYOUT_ROWS ? chain->stride : chain->n) - (number == N_RUNS - 1);
  for (guint i = 0; i < MAX_MEMORIES; i++)
    run->before[i] = make_random_array (rand, chain->element, chain->element_bytes,
                                        CLX_SIZE (chain->h, chain->stride * chain->n_channels));
}

static void
run_clear (Run *run)
{
  for (guint i = 0; i < MAX_MEMORIES; i++)
    {
      clx_array_unref (run->before[i]);
      g_clear_pointer (&run->after[i], clx_array_unref);
    }
}

static void
add_stage (Tester *self, ClxPipelineBuilder *builder, const Chain *chain, const Stage *stage)
{
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (self->kernels, stage->name, NULL);
  g_autoptr (ClxVector) size = make_size (chain);
  g_autofree char *range =
      g_strdup_printf (stage->n_dims == 1 ? "%zu" : "%zu, %zu", stage->range[0], stage->range[1]);
  g_autofree char *stride = g_strdup_printf ("w + %u", chain->stride - chain->w);
  GValue arguments[N_PARAMETERS];
  guint n = 0;

  for (Parameter i = 0; i < N_PARAMETERS; i++)
    if (stage_has (stage, i))
      arguments[n++] = get_memory (stage, i) >= 0 ? *CLX_VALUE (memory_names[get_memory (stage, i)])
                       : i == PARAMETER_SMP       ? *CLX_VALUE (self->sampler)
                       : i == PARAMETER_SIZE      ? *CLX_VALUE (size)
                       : i == PARAMETER_N         ? *CLX_VALUE ("w * h")
                       : i == PARAMETER_STRIDE    ? *CLX_VALUE (stride)
                                                  : *CLX_VALUE (parameters[i][1]);

  clx_pipeline_builder_add_stage (builder, stage->name, kernel, range, arguments, n);
  if (stage->idiom->flags & IS_GROUPED)
    clx_pipeline_builder_set_local_size (builder, stage->name, G_STRINGIFY (GROUP_SIZE));
}

static ClxPipeline *
build_pipeline (Tester *self, const Part *part, Way way)
{
  static const char *const inputs[][2] = {
    { "w", "int" }, { "h", "int" },    { "pitch", "int" },  { "k", "uint" },
    { "m", "int" }, { "skew", "int" }, { "t", "uint[16]" }, { "lut", "image<uint4>[4, 4]" },
  };
  const Chain *chain = part->chain;
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autofree char *declaration =
      chain->layout == LAYOUT_IMAGES
          ? g_strdup_printf ("image<%s>[h, w]", chain->element)
          : g_strdup_printf ("uint[h, %u * (w + %u)]", chain->n_channels, chain->stride - chain->w);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline;

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    clx_pipeline_builder_add_input (builder, inputs[i][0], inputs[i][1]);
  for (guint i = 0; i < MAX_MEMORIES; i++)
    {
      if (part->inputs >> i & 1)
        clx_pipeline_builder_add_input (builder, memory_names[i], declaration);
      if (part->outputs >> i & 1)
        clx_pipeline_builder_add_output (builder, memory_names[i]);
    }

  for (const Stage *stage = &chain->stages[part->first]; stage < &chain->stages[part->end]; stage++)
    {
      if (stage->is_fresh)
        clx_pipeline_builder_add_buffer (builder, memory_names[stage->destination], declaration);
      add_stage (self, builder, chain, stage);
    }

  for (guint i = 0; i < part->n_reductions; i++)
    {
      clx_pipeline_builder_add_buffer (builder, reduction_names[i], "uint");
      clx_pipeline_builder_add_output (builder, reduction_names[i]);
      clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_SUM + i,
                                       memory_names[chain->stages[part->end - 1].destination],
                                       reduction_names[i]);
    }

  pipeline = clx_pipeline_builder_build (
      builder, way == CHECKED ? self->checker : self->fixture->engine, NULL, &error);
  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, way != UNMERGED);
  return pipeline;
}

static void
start (Tester *self, ClxPipeline *pipeline, const Part *part, const Run *run, GAsyncResult **slot)
{
  const Chain *chain = part->chain;
  g_autoptr (GHashTable) inputs = clx_inputs_new (
      "w", CLX_VALUE (chain->w), "h", CLX_VALUE (chain->h), "pitch", CLX_VALUE (chain->stride), "k",
      CLX_VALUE (run->k), "m", CLX_VALUE (run->m), "skew", CLX_VALUE (run->skew), "t",
      CLX_VALUE (self->table), "lut", CLX_VALUE (self->pixels), NULL);

  for (guint i = 0; i < MAX_MEMORIES; i++)
    if (part->inputs >> i & 1)
      g_hash_table_insert (inputs, g_strdup (memory_names[i]),
                           g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (run->before[i])));

  clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, slot);
}

static guint32
reduce (const Chain *chain, ClxArray *array, ClxReduction reduction)
{
  const guint32 *words = get_words (array);
  guint32 result = words[0];

  for (guint i = 1; i < chain->n * chain->n_channels; i++)
    result = reduction == CLX_REDUCTION_SUM   ? result + words[i]
             : reduction == CLX_REDUCTION_MIN ? MIN (result, words[i])
                                              : MAX (result, words[i]);

  return result;
}

static char *
check_result (const Part *part, const Run *run, ClxPipelineResult *result, Way way)
{
  static const char *const ways[] = { "merged", "unmerged", "as a checked pipeline" };
  const Chain *chain = part->chain;
  char *fault = NULL;

  for (guint i = 0; fault == NULL && i < MAX_MEMORIES; i++)
    if (part->outputs >> i & 1)
      {
        g_autoptr (ClxArray) found = clx_pipeline_result_get_array (result, memory_names[i], NULL);

        fault = compare (chain, ways[way], i, found, run->after[i]);
      }

  for (guint i = 0; fault == NULL && i < part->n_reductions; i++)
    {
      g_autoptr (ClxArray) found = clx_pipeline_result_get_array (result, reduction_names[i], NULL);
      ClxArray *source = run->after[chain->stages[part->end - 1].destination];

      if (*get_words (found) != reduce (chain, source, CLX_REDUCTION_SUM + i))
        fault = g_strdup_printf ("%s, the %s is wrong", ways[way], reduction_names[i]);
    }

  return fault;
}

static void
count (Tester *self, const char *name, gboolean is_miss, gboolean is_merged)
{
  char *key = g_strconcat (is_miss ? "near miss: " : "idiom: ", name, NULL);
  Tally *tally = g_tree_lookup (self->tallies, key);

  if (tally == NULL)
    g_tree_insert (self->tallies, key, tally = g_new0 (Tally, 1));
  else
    g_free (key);

  tally->n_stages++;
  tally->n_merged += is_merged;
}

/* Whether it is in one launch with the stage that wrote its source, or the first with a reader. */
static gboolean
is_merged (const GPtrArray *fusions, const char *name)
{
  gboolean is_consumer = FALSE, follows = FALSE, leads = FALSE;

  for (guint i = 0; i < fusions->len; i++)
    {
      ClxFusion *fusion = fusions->pdata[i];

      is_consumer |= g_str_equal (clx_fusion_get_consumer (fusion), name);
      follows |=
          g_str_equal (clx_fusion_get_consumer (fusion), name) && clx_fusion_is_merged (fusion);
      leads |=
          g_str_equal (clx_fusion_get_producer (fusion), name) && clx_fusion_is_merged (fusion);
    }

  return is_consumer ? follows : leads;
}

static void
count_merges (Tester *self, const Chain *chain, ClxPipelineResult *result)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  for (const Stage *stage = chain->stages; stage < chain->stages + CHAIN_LENGTH; stage++)
    count (self, stage->idiom->name, stage->idiom->flags & IS_MISS,
           is_merged (fusions, stage->name));
  if (chain->n_reductions > 0)
    count (self, "reductions", FALSE, is_merged (fusions, "sum"));
}

/* A reduction takes one element an item, so it need not join stages that take several. And a long
 * chain may need more parameters than a device allows. */
static char *
check_merges (const Chain *chain, ClxPipelineResult *result)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  for (guint i = 0; i < fusions->len; i++)
    {
      ClxFusion *fusion = fusions->pdata[i];
      const char *consumer = clx_fusion_get_consumer (fusion);
      const char *reason = clx_fusion_get_reason (fusion);
      gboolean must_merge = chain->must_merge && strstr (reason, "limit on") == NULL &&
                            (*consumer == 'k' || chain->layout & (LAYOUT_LINEAR | LAYOUT_ROWS));

      if (!clx_fusion_is_merged (fusion) &&
          (must_merge || strstr (reason, "did not build") != NULL))
        return g_strdup_printf ("%s and %s stay apart: %s", clx_fusion_get_producer (fusion),
                                consumer, reason);
    }

  return NULL;
}

/* All runs are in flight at once. */
static char *
check_pipeline (Tester *self, const Part *part, const Run *runs, Way way)
{
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, part, way);
  GAsyncResult *slots[N_RUNS] = { NULL };
  char *fault = NULL;

  for (guint i = 0; i < N_RUNS; i++)
    start (self, pipeline, part, &runs[i], &slots[i]);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&slots[i]);
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxPipelineResult) result =
          clx_pipeline_execute_finish (pipeline, outcome, &error);

      if (fault == NULL)
        fault =
            result != NULL ? check_result (part, &runs[i], result, way) : g_strdup (error->message);
      if (result != NULL && way == MERGED && i == 0 && part->end - part->first == CHAIN_LENGTH)
        count_merges (self, part->chain, result);
      if (fault == NULL && way == MERGED && i == N_RUNS - 1)
        fault = check_merges (part->chain, result);
    }

  return fault;
}

/* Returns the first fault, or NULL. */
static char *
check_part (Tester *self, Part part, Way last_way)
{
  Run runs[N_RUNS];
  char *fault = NULL;

  for (guint i = 0; i < N_RUNS; i++)
    {
      run_init (&runs[i], part.chain, i);
      fault = fault != NULL ? fault : dispatch (self, &part, &runs[i], UNMERGED);
      fault = fault != NULL ? fault : dispatch (self, &part, &runs[i], CHECKED);
    }

  for (Way way = MERGED; fault == NULL && way <= last_way; way++)
    fault = check_pipeline (self, &part, runs, way);
  for (guint i = 0; i < N_RUNS; i++)
    run_clear (&runs[i]);

  return fault;
}

static void
report (Part part, const char *fault)
{
  const Chain *chain = part.chain;

  g_test_message ("Seed %u: %s", chain->seed, fault);
  g_test_message ("%s; w = %u, h = %u, stride = %u; outputs %#x", chain->element, chain->w,
                  chain->h, chain->stride, part.outputs);
  for (const Stage *stage = &chain->stages[part.first]; stage < &chain->stages[part.end]; stage++)
    g_test_message ("// over %zu × %zu, from m%u and m%u into m%u\n%s", stage->range[0],
                    stage->range[1], stage->source, stage->older, stage->destination, stage->text);

  g_test_fail ();
}

/* Reports a fault with as few stages as show one. */
static void
check_chain (Tester *self, const Chain *chain, Way last_way)
{
  Part part = cut (chain, 0, CHAIN_LENGTH);
  g_autofree char *fault = check_part (self, part, last_way);

  for (guint step = CHAIN_LENGTH / 2; fault != NULL && step > 0; step /= 2)
    for (guint side = 0; side < 2 && part.end - part.first > step; side++)
      {
        Part less = cut (chain, part.first + side * step, part.end - !side * step);
        char *other = check_part (self, less, last_way);

        if (other != NULL)
          {
            g_free (fault);
            fault = other;
            part = less;
          }
      }

  if (fault != NULL)
    report (part, fault);
}

static void
append_dispatcher (GString *text, const Chain *chain, gboolean in_groups)
{
  g_autofree char *name = name_dispatcher (chain->seed, in_groups);

  g_string_append_printf (text, "kernel void %s (", name);
  append_parameters (text, ALL_PARAMETERS, TRUE);
  g_string_append (text, ", uint which)\n{ switch (which) {\n");
  for (guint i = 0; i < CHAIN_LENGTH; i++)
    if (((chain->stages[i].idiom->flags & IS_GROUPED) != 0) == in_groups)
      {
        g_string_append_printf (text, "  case %u: %s (", i, chain->stages[i].name);
        append_parameters (text, chain->stages[i].uses, FALSE);
        g_string_append (text, "); break;\n");
      }

  g_string_append (text, "  default: break; } }\n");
}

static ClxProgram *
build_batch (Tester *self, const GPtrArray *chains, gboolean as_functions)
{
  g_autoptr (GString) text = g_string_new (grammar_prelude);
  g_autoptr (ClxBuildOptions) options = clx_build_options_new ();
  g_autoptr (GError) error = NULL;
  ClxProgram *program;

  g_string_append_printf (text, "#define KERNEL %s\n", as_functions ? "" : "kernel");
  for (guint i = 0; i < chains->len; i++)
    {
      const Chain *chain = chains->pdata[i];

      g_string_append (text, chain->prelude);
      for (guint j = 0; j < CHAIN_LENGTH; j++)
        g_string_append (text, chain->stages[j].text);
      for (guint in_groups = 0; as_functions && in_groups < 2; in_groups++)
        append_dispatcher (text, chain, in_groups);
    }

  if (as_functions && !self->is_gpu)
    clx_build_options_set_optimization (options, CLX_OPTIMIZATION_NONE);

  program = clx_program_new_from_source (self->fixture->context, text->str, options, NULL, &error);
  g_assert_no_error (error);
  return program;
}

static void
check_batch (Tester *self, guint32 first_seed, guint n_chains)
{
  g_autoptr (GPtrArray) chains = g_ptr_array_new_with_free_func ((GDestroyNotify) chain_free);
  guint period = get_setting ("CLX_TEST_APART", self->is_gpu ? 5 : 101);

  for (guint i = 0; i < n_chains; i++)
    g_ptr_array_add (chains,
                     chain_new (first_seed + i, get_setting ("CLX_TEST_MISSES", USUAL_MISSES)));

  self->kernels = build_batch (self, chains, FALSE);
  self->dispatchers = build_batch (self, chains, TRUE);
  for (guint i = 0; i < n_chains; i++)
    check_chain (self, chains->pdata[i],
                 (first_seed + i + period - 1) % period == 0 ? CHECKED : MERGED);

  g_clear_object (&self->kernels);
  g_clear_object (&self->dispatchers);
}

static void
tester_init (Tester *self, Fixture *fixture)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (0);
  ClxContext *context = fixture->context;

  *self = (Tester){ fixture, clx_execution_engine_new (context) };
  clx_execution_engine_set_checked (self->checker, TRUE);
  self->is_gpu = clx_device_get_kind (clx_context_get_device (context)) == CLX_DEVICE_KIND_GPU;
  self->sampler =
      clx_sampler_new (context, FALSE, CLX_ADDRESSING_CLAMP_TO_EDGE, CLX_FILTER_NEAREST, NULL);
  self->table = make_random_array (rand, "uint", 4, CLX_SIZE (TABLE_LENGTH));
  self->pixels = make_random_array (rand, "uint4", 16, CLX_SIZE (4, 4));
  self->table_buffer = upload (self, self->table, FALSE);
  self->table_image = upload (self, self->pixels, TRUE);
  self->spare_image = upload (self, self->pixels, TRUE);
  self->tallies = g_tree_new_full ((GCompareDataFunc) (GCallback) strcmp, NULL, g_free, g_free);
}

static void
tester_clear (Tester *self)
{
  g_tree_unref (self->tallies);
  g_object_unref (self->spare_image);
  g_object_unref (self->table_image);
  g_object_unref (self->table_buffer);
  clx_array_unref (self->pixels);
  clx_array_unref (self->table);
  g_object_unref (self->sampler);
  g_object_unref (self->checker);
}

static gboolean
print_tally (gpointer name, gpointer value, gpointer unused)
{
  const Tally *tally = value;

  g_test_message ("%5u of %5u merged  %s", tally->n_merged, tally->n_stages, (char *) name);
  return FALSE;
}

static void
test_chains (Fixture *fixture)
{
  guint n_kernels = get_setting ("CLX_TEST_KERNELS", DEFAULT_KERNELS);
  guint n_chains = (n_kernels + CHAIN_LENGTH - 1) / CHAIN_LENGTH;
  guint first_seed = get_setting ("CLX_TEST_SEED", 0);
  Tester tester;

  if (clx_context_get_device (fixture->context)->cannot_pass_samplers)
    {
      g_test_skip ("The driver's compiler aborts on these kernels as they are written");
      return;
    }

  g_test_timer_start ();
  tester_init (&tester, fixture);
  for (guint i = 0; i < n_chains; i += BATCH_LENGTH)
    {
      g_test_message ("From seed %u, after %.0f s", first_seed + i, g_test_timer_elapsed ());
      check_batch (&tester, first_seed + i, MIN (BATCH_LENGTH, n_chains - i));
    }

  g_tree_foreach (tester.tallies, print_tally, NULL);
  g_test_message ("%u kernels; %u ranges were predicted and observed", n_chains * CHAIN_LENGTH,
                  tester.n_ranges);
  tester_clear (&tester);
}

int
main (int argc, char **argv)
{
  /* Nothing is built twice, and PoCL compiles every kernel of a program to give its binary. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  g_test_init (&argc, &argv, NULL);
  fixture_add_test ("/pipeline/kernel-text/all-ways-agree", NULL, test_chains);
  return g_test_run ();
}
