/* Generated chains of stencils must give the same bytes merged and one by one, at every size.
 *
 * CLX_TEST_CHAINS says how many to run, from CLX_TEST_SEED on and CLX_TEST_STEP apart; an odd step
 * reaches every kind of chain. Without it, a sample is run that has one chain from each of some
 * kits. CLX_TEST_READS limits the work of a run, and so its size. With -m thorough, the stages that
 * run one by one are checked.
 * --verbose prints every chain, with the source that is generated for it.
 *
 * Compiling is nearly all of the cost. So consecutive chains share a kit, and the stages that run
 * one by one have work-groups of one item, which PoCL compiles once for all sizes. */

#include "stencil-chain.h"

#include "clexec/base/clx-element-type-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "tests/plan/imitation.h"
#include "tests/support/clx-fixture.h"

#define MAX_PARAMETERS 12

typedef struct
{
  ClxDeviceKind kind;      /* that the kernels are generated for */
  guint first_kit, n_kits; /* of the sample */
} Form;

typedef struct
{
  guint n_chains, n_shorter; /* with fewer launches */
  guint n_pairs, n_merged;   /* in which a stencil reads what another stage wrote */
} Tally;

typedef struct
{
  ClxContext *context;
  ClxExecutionEngine *engine, *reference;
  ClxSampler *samplers[2];
  guint64 max_reads;
  GTree *tallies; /* the name of a feature → Tally */
  guint32 kit_seed;
  Kit *kit;
  ClxProgram *program;
} Tester;

/* One trial of one pipeline. */
typedef struct
{
  ClxMemory *inputs[MAX_PICTURES]; /* those on the device */
  GAsyncResult *outcome;
  ClxPipelineResult *result;
  GError *error;
} Run;

static const char *
name_picture (guint picture)
{
  g_autofree char *name = g_strdup_printf ("m%u", picture);

  return g_intern_string (name);
}

static const char *
name_step (guint position)
{
  g_autofree char *name = g_strdup_printf ("step%u", position);

  return g_intern_string (name);
}

static const char *
get_type (const StencilChain *chain, guint picture)
{
  return chain->kit->format->types[chain->types[picture]];
}

/* Kernels that compute with floats see an image of bytes as normalised. */
static gboolean
is_normalized (const StencilChain *chain, guint picture)
{
  return *chain->kit->format->value == 'f' && *get_type (chain, picture) != 'f';
}

static char *
declare (const StencilChain *chain, guint picture)
{
  const Format *format = chain->kit->format;
  const char *rows = (const char *[]){ "", "h, ", "d, h, " }[format->n_axes - 1];
  const char *type = get_type (chain, picture);

  if (format->storage == STORAGE_IMAGES)
    return g_strdup_printf ("image<%s%s>[%sw]", type,
                            is_normalized (chain, picture) ? ", normalized" : "", rows);
  if (format->storage == STORAGE_PADDED_ROWS)
    return g_strdup_printf ("%s[%sw + %d]", type, rows, ROW_PADDING);
  if (format->n_channels > 1)
    return g_strdup_printf ("%s[%sw * %u]", type, rows, format->n_channels);

  return g_strdup_printf ("%s[%sw]", type, rows);
}

/* A picture's name, a size or a scalar input. */
static const char *
get_argument (const Step *step, const char *parameter)
{
  int picture = step_get_picture (step, parameter);

  if (picture >= 0)
    return name_picture (picture);
  if (g_str_equal (parameter, "r"))
    return step->radius;
  if (g_str_equal (parameter, "s"))
    return "w + " G_STRINGIFY (ROW_PADDING);
  if (step->range == RANGE_CROPPED && *parameter == 'w')
    return "(w + 1) / 2";
  if (step->range == RANGE_RESHAPED && (*parameter == 'w' || *parameter == 'h'))
    return *parameter == 'w' ? "h" : "w";

  return parameter;
}

static char *
print_range (const StencilChain *chain, const Step *step)
{
  static const char *const sizes[] = { "w", "h", "d" };
  static const guint multiples[] = { 16, 4, 2 };
  GString *range = g_string_new (NULL);

  for (guint axis = 0; axis < MIN (chain->kit->format->n_axes, G_N_ELEMENTS (sizes)); axis++)
    {
      const char *size = get_argument (step, sizes[axis]);
      guint multiple = multiples[axis];

      if (axis > 0)
        g_string_append (range, step->kernel->flags & KERNEL_FLAT ? " * " : ", ");
      if (step->range == RANGE_PADDED)
        g_string_append_printf (range, "((%s + %u) / %u * %u)", size, multiple - 1, multiple,
                                multiple);
      else
        g_string_append (range, size);
    }

  return g_string_free (range, FALSE);
}

static char *
print_map (const StencilChain *chain, const Step *step)
{
  return g_strdup_printf (*chain->kit->format->value == 'f' ? "m%u = (%s) (255) - m%u"
                                                            : "m%u = (%s) (85) ^ m%u",
                          step->b, get_type (chain, step->b), step->a);
}

static void
add_step (Tester *self, ClxPipelineBuilder *builder, const StencilChain *chain, guint position,
          gboolean is_merged)
{
  const Step *step = &chain->steps[position];
  g_autofree char *text =
      step->kernel != NULL ? print_range (chain, step) : print_map (chain, step);
  g_autoptr (ClxKernel) kernel = NULL;
  GValue arguments[MAX_PARAMETERS];
  GPtrArray *parameters;
  guint n_dims;

  if (step->kernel == NULL)
    {
      clx_pipeline_builder_add_map (builder, name_step (position), text);
      return;
    }

  parameters = step->kernel->parameters;
  for (guint i = 0; i < parameters->len; i++)
    arguments[i] = g_str_equal (parameters->pdata[i], "smp")
                       ? *CLX_VALUE (self->samplers[chain->clamps_to_edge])
                       : *CLX_VALUE (get_argument (step, parameters->pdata[i]));

  kernel = clx_program_get_kernel (self->program, step->kernel->name, NULL);
  clx_pipeline_builder_add_stage (builder, name_step (position), kernel, text, arguments,
                                  parameters->len);
  n_dims = step->kernel->flags & KERNEL_FLAT ? 1 : chain->kit->format->n_axes;
  if (!is_merged)
    clx_pipeline_builder_set_local_size (builder, name_step (position),
                                         n_dims == 1   ? "1"
                                         : n_dims == 2 ? "1, 1"
                                                       : "1, 1, 1");
}

static void
add_steps (Tester *self, ClxPipelineBuilder *builder, const StencilChain *chain, gboolean is_merged)
{
  for (guint i = 0; i < chain->n_steps; i++)
    {
      const Step *step = &chain->steps[i];

      if (step->is_looped && (i == 0 || !step[-1].is_looped))
        {
          clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE ("rounds"));
          if (chain->swap[0] != chain->swap[1])
            clx_pipeline_builder_set_loop_swap (builder, name_picture (chain->swap[0]),
                                                name_picture (chain->swap[1]));
        }

      add_step (self, builder, chain, i, is_merged);
      if (step->is_looped && (i + 1 == chain->n_steps || !step[1].is_looped))
        clx_pipeline_builder_end_loop (builder);
    }
}

static ClxPipeline *
build_pipeline (Tester *self, const StencilChain *chain, gboolean is_merged)
{
  static const char *const scalars[] = { "w", "h", "d", "r", "k", "rounds" };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  guint32 inputs = stencil_chain_find_inputs (chain);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "radius", "float");
  for (guint i = 0; i < G_N_ELEMENTS (scalars); i++)
    clx_pipeline_builder_add_input (builder, scalars[i], "int");

  for (guint i = 0; i < chain->n_pictures; i++)
    {
      g_autofree char *declaration = declare (chain, i);

      if (inputs >> i & 1)
        clx_pipeline_builder_add_input (builder, name_picture (i), declaration);
      else
        clx_pipeline_builder_add_buffer (builder, name_picture (i), declaration);
      if (chain->outputs >> i & 1)
        clx_pipeline_builder_add_output (builder, name_picture (i));
    }

  add_steps (self, builder, chain, is_merged);
  if (chain->reduction >= 0)
    {
      gboolean is_real =
          *chain->kit->format->value == 'f' && chain->kit->format->storage == STORAGE_IMAGES;

      clx_pipeline_builder_add_buffer (
          builder, "total", is_real ? chain->kit->format->value : get_type (chain, chain->reduced));
      clx_pipeline_builder_add_output (builder, "total");
      clx_pipeline_builder_add_reduce (builder, NULL, chain->reduction,
                                       name_picture (chain->reduced), "total");
    }

  pipeline = clx_pipeline_builder_build (builder, is_merged ? self->engine : self->reference, NULL,
                                         &error);
  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, is_merged);
  return pipeline;
}

static gsize
get_element_bytes (const char *name)
{
  ClxElementType type;

  g_assert_true (clx_element_type_parse (name, &type, NULL));
  return clx_element_type_get_size (type);
}

static gsize
get_row_length (const Format *format, const Trial *trial)
{
  return trial->size[0] * format->n_channels +
         (format->storage == STORAGE_PADDED_ROWS ? ROW_PADDING : 0);
}

static ClxArray *
make_picture (const StencilChain *chain, const Trial *trial, guint picture)
{
  const Format *format = chain->kit->format;
  const char *type = get_type (chain, picture);
  const gsize shape[] = { trial->size[2], trial->size[1], get_row_length (format, trial) };
  gsize n_words = shape[0] * shape[1] * shape[2] * get_element_bytes (type) / sizeof (guint32) + 1;
  g_autoptr (GRand) rand = g_rand_new_with_seed (trial->seed + picture);
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (gsize i = 0; i < n_words; i++)
    {
      float real = (float) ((words[i] = g_rand_int (rand)) & 255);

      if (*type == 'f')
        memcpy (&words[i], &real, sizeof real);
    }

  return make_array (type, shape + 3 - format->n_axes, format->n_axes, words);
}

static ClxMemory *
upload (Tester *self, const StencilChain *chain, guint picture, ClxArray *array)
{
  const char *type = get_type (chain, picture);
  ClxImageFlags flags = is_normalized (chain, picture) ? CLX_IMAGE_FLAGS_NORMALIZED : 0;
  g_autoptr (GError) error = NULL;
  gsize n_axes;
  const gsize *shape = clx_array_get_shape (array, &n_axes);
  ClxMemory *memory =
      chain->kit->format->storage == STORAGE_IMAGES
          ? (ClxMemory *) clx_image_new (self->context, type, shape, n_axes, flags, &error)
          : (ClxMemory *) clx_buffer_new (self->context, type, shape, n_axes, &error);

  g_assert_no_error (error);
  clx_memory_write (memory, array, NULL, &error);
  g_assert_no_error (error);
  return memory;
}

static GHashTable *
make_inputs (Tester *self, const StencilChain *chain, const Trial *trial, Run *run)
{
  guint32 pictures = stencil_chain_find_inputs (chain);
  GHashTable *inputs =
      clx_inputs_new ("w", CLX_VALUE (trial->size[0]), "h", CLX_VALUE (trial->size[1]), "d",
                      CLX_VALUE (trial->size[2]), "r", CLX_VALUE (trial->radius), "radius",
                      CLX_VALUE (trial->radius - trial->k % 4 / 4.0), "k", CLX_VALUE (trial->k),
                      "rounds", CLX_VALUE (trial->rounds), NULL);

  for (guint i = 0; i < chain->n_pictures; i++)
    if (pictures >> i & 1)
      {
        g_autoptr (ClxArray) array = make_picture (chain, trial, i);

        if (chain->on_device >> i & 1)
          run->inputs[i] = upload (self, chain, i, array);
        g_hash_table_insert (inputs, g_strdup (name_picture (i)),
                             g_boxed_copy (G_TYPE_VALUE, run->inputs[i] != NULL
                                                             ? CLX_VALUE (run->inputs[i])
                                                             : CLX_VALUE (array)));
      }

  return inputs;
}

/* All @trials are in flight at once. */
static void
run_trials (Tester *self, const StencilChain *chain, ClxPipeline *pipeline, const Trial *trials,
            guint n_trials, Run *runs)
{
  for (guint i = 0; i < n_trials; i++)
    {
      g_autoptr (GHashTable) inputs = make_inputs (self, chain, &trials[i], &runs[i]);

      clx_pipeline_execute_async (pipeline, inputs, NULL, keep_result, &runs[i].outcome);
    }

  for (guint i = 0; i < n_trials; i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&runs[i].outcome);

      runs[i].result = clx_pipeline_execute_finish (pipeline, outcome, &runs[i].error);
    }
}

static void
run_clear (Run *run)
{
  for (guint i = 0; i < MAX_PICTURES; i++)
    g_clear_object (&run->inputs[i]);
  g_clear_pointer (&run->result, clx_pipeline_result_unref);
  g_clear_error (&run->error);
}

/* Returns NULL if they agree in the first @n_compared elements of every row. */
static char *
compare_memories (const char *name, ClxMemory *found, ClxMemory *expected, gsize row_length,
                  gsize n_compared)
{
  g_autofree guint8 *ours = read_all (found), *theirs = read_all (expected);
  gsize element_bytes = get_element_bytes (clx_memory_get_element_type (found));
  gsize n_elements = clx_memory_get_size_bytes (found) / element_bytes, n_wrong = 0, first = 0,
        last = 0;

  for (gsize i = 0; i < n_elements; i++)
    if (i % row_length < n_compared &&
        memcmp (ours + i * element_bytes, theirs + i * element_bytes, element_bytes) != 0)
      {
        first = n_wrong++ == 0 ? i : first;
        last = i;
      }

  return n_wrong == 0
             ? NULL
             : g_strdup_printf ("%zu of %zu elements of %s differ, from column %zu of row %zu to "
                                "column %zu of row %zu",
                                n_wrong, n_elements, name, first % row_length, first / row_length,
                                last % row_length, last / row_length);
}

static char *
compare_outputs (const char *name, const Run *merged, const Run *apart, gsize row_length,
                 gsize n_compared)
{
  g_autoptr (ClxMemory) found = clx_pipeline_result_get_output (merged->result, name, NULL);
  g_autoptr (ClxMemory) expected = clx_pipeline_result_get_output (apart->result, name, NULL);

  return compare_memories (name, found, expected, row_length, n_compared);
}

/* The padding of rows is defined only in inputs that are not swapped. */
static char *
compare_runs (const StencilChain *chain, const Trial *trial, const Run *merged, const Run *apart)
{
  gsize row_length = get_row_length (chain->kit->format, trial);
  guint32 whole = stencil_chain_find_inputs (chain);
  char *fault = NULL;

  if (chain->swap[0] != chain->swap[1])
    whole &= ~(1u << chain->swap[0] | 1u << chain->swap[1]);

  for (guint i = 0; fault == NULL && i < chain->n_pictures; i++)
    {
      gsize n = whole >> i & 1 ? row_length : trial->size[0] * chain->kit->format->n_channels;

      if (chain->outputs >> i & 1)
        fault = compare_outputs (name_picture (i), merged, apart, row_length, n);
      if (fault == NULL && merged->inputs[i] != NULL)
        fault =
            compare_memories (name_picture (i), merged->inputs[i], apart->inputs[i], row_length, n);
    }

  if (fault == NULL && chain->reduction >= 0)
    fault = compare_outputs ("total", merged, apart, 1, 1);

  return fault;
}

static char *
find_fault (const StencilChain *chain, const Trial *trial, const Run *merged, const Run *apart)
{
  g_autoptr (GPtrArray) fusions = NULL;

  if (apart->error != NULL)
    return g_strconcat ("One by one: ", apart->error->message, NULL);
  if (merged->error != NULL)
    return g_strdup (merged->error->message);

  fusions = clx_pipeline_result_list_fusions (merged->result);
  for (guint i = 0; i < fusions->len; i++)
    if (strstr (clx_fusion_get_reason (fusions->pdata[i]), "did not build") != NULL)
      return g_strdup (clx_fusion_get_reason (fusions->pdata[i]));

  return compare_runs (chain, trial, merged, apart);
}

static void
append_step (GString *out, const StencilChain *chain, guint position)
{
  const Step *step = &chain->steps[position];
  g_autofree char *text =
      step->kernel != NULL ? print_range (chain, step) : print_map (chain, step);

  g_string_append_printf (out, "%s%s: %s", name_step (position),
                          step->is_looped ? ", in the loop" : "", text);
  for (guint i = 0; step->kernel != NULL && i < step->kernel->parameters->len; i++)
    g_string_append_printf (out, "%s%s", i == 0 ? " with " : ", ",
                            get_argument (step, step->kernel->parameters->pdata[i]));

  g_string_append_printf (out, "\n%s", step->kernel != NULL ? step->kernel->text : "");
}

static void
append_plan (GString *out, Tester *self, const StencilChain *chain, const Trial *trial)
{
  Run run = { 0 };
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, chain, TRUE);
  g_autoptr (GHashTable) inputs = make_inputs (self, chain, trial, &run);
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  g_autoptr (GPtrArray) fusions =
      explanation != NULL ? clx_explanation_list_fusions (explanation) : g_ptr_array_new ();

  for (guint i = 0; i < fusions->len; i++)
    g_string_append_printf (out, "%s and %s: %s\n", clx_fusion_get_producer (fusions->pdata[i]),
                            clx_fusion_get_consumer (fusions->pdata[i]),
                            clx_fusion_get_reason (fusions->pdata[i]));
  if (explanation != NULL && g_test_verbose ())
    g_string_append (out, clx_explanation_get_source (explanation));

  run_clear (&run);
}

static void
describe (Tester *self, const StencilChain *chain, const Trial *trial)
{
  g_autoptr (GString) out = g_string_new (NULL);
  guint32 inputs = stencil_chain_find_inputs (chain);

  g_string_printf (out, "w = %u, h = %u, d = %u, r = %d, k = %d; %u rounds that swap m%u and m%u\n",
                   trial->size[0], trial->size[1], trial->size[2], trial->radius, trial->k,
                   trial->rounds, chain->swap[0], chain->swap[1]);
  for (guint i = 0; i < chain->n_pictures; i++)
    if ((inputs | chain->outputs) >> i & 1)
      {
        g_autofree char *declaration = declare (chain, i);

        g_string_append_printf (out, "m%u: %s%s%s%s\n", i, declaration,
                                inputs >> i & 1 ? ", input" : "",
                                (inputs & chain->on_device) >> i & 1 ? " on the device" : "",
                                chain->outputs >> i & 1 ? ", output" : "");
      }

  for (guint i = 0; i < chain->n_steps; i++)
    append_step (out, chain, i);
  if (chain->best_phases > 0)
    g_string_append_printf (out, "The cost model is imitated, and likes %u phases\n",
                            chain->best_phases);
  if (chain->reduction >= 0)
    g_string_append_printf (out, "total: reduction %d of m%u\n", chain->reduction, chain->reduced);

  append_plan (out, self, chain, trial);
  g_test_message ("%s", out->str);
}

/* Takes @simpler for @chain if it has a fault too. */
static void
try_simpler (Tester *self, StencilChain *chain, const StencilChain *simpler, const Trial *trial,
             char **fault)
{
  g_autoptr (ClxPipeline) reference = build_pipeline (self, simpler, FALSE);
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, simpler, TRUE);
  Run merged = { 0 }, apart = { 0 };
  char *other;

  run_trials (self, simpler, reference, trial, 1, &apart);
  run_trials (self, simpler, pipeline, trial, 1, &merged);
  other = find_fault (simpler, trial, &merged, &apart);
  if (other != NULL)
    {
      g_free (*fault);
      *fault = other;
      *chain = *simpler;
    }

  run_clear (&merged);
  run_clear (&apart);
}

/* Reports @fault, which it takes over, with as few steps as show one. */
static void
report (Tester *self, StencilChain chain, const Trial *trial, char *fault)
{
  g_test_message ("Chain %u fails: %s", chain.seed, fault);
  g_test_fail ();

  for (guint i = chain.n_steps; i-- > 0 && chain.n_steps > 1;)
    {
      StencilChain simpler = chain;

      if (i == --simpler.n_steps)
        simpler.outputs |= 1u << chain.steps[i - 1].b;
      memmove (&simpler.steps[i], &simpler.steps[i + 1], (simpler.n_steps - i) * sizeof (Step));
      try_simpler (self, &chain, &simpler, trial, &fault);
    }

  g_test_message ("With %u steps: %s", chain.n_steps, fault);
  describe (self, &chain, trial);
  g_free (fault);
}

static void
count (Tester *self, const char *name, const Tally *more)
{
  Tally *tally = g_tree_lookup (self->tallies, name);

  if (tally == NULL)
    g_tree_insert (self->tallies, g_strdup (name), tally = g_new0 (Tally, 1));

  tally->n_chains += more->n_chains;
  tally->n_shorter += more->n_shorter;
  tally->n_pairs += more->n_pairs;
  tally->n_merged += more->n_merged;
}

/* Adds the pairs in which the step at @position reads neighbours. */
static void
count_pairs (const StencilChain *chain, guint position, ClxPipelineResult *result, Tally *tally)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);
  const Step *step = &chain->steps[position];
  guint producer = position;

  while (producer > 0 && chain->steps[producer - 1].b != step->a)
    producer--;
  if (producer-- == 0 || step->kernel == NULL || !(step->kernel->flags & KERNEL_STENCIL) ||
      chain->steps[producer].is_looped != step->is_looped)
    return;

  tally->n_pairs++;
  for (guint i = 0; i < fusions->len; i++)
    tally->n_merged +=
        clx_fusion_is_merged (fusions->pdata[i]) &&
        g_str_equal (clx_fusion_get_producer (fusions->pdata[i]), name_step (producer)) &&
        g_str_equal (clx_fusion_get_consumer (fusions->pdata[i]), name_step (position));
}

static Tally
measure (const StencilChain *chain, const Run *merged, const Run *apart)
{
  Tally tally = { 1, clx_pipeline_result_get_launches (merged->result) <
                         clx_pipeline_result_get_launches (apart->result) };

  for (guint i = 0; i < chain->n_steps; i++)
    count_pairs (chain, i, merged->result, &tally);

  return tally;
}

/* A kernel's feature counts once for the chain, and for the pairs that the kernel ends. */
static void
count_features (Tester *self, const StencilChain *chain, ClxPipelineResult *result, Tally whole)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  count (self, "all", &whole);
  count (self, chain->kit->format->name, &whole);
  count (self, (const char *[]){ "1 axis", "2 axes", "3 axes" }[chain->kit->format->n_axes - 1],
         &whole);
  if (chain->is_plain)
    count (self, "all that are plain", &whole);
  for (const char *const *name = chain->features; *name != NULL; name++)
    count (self, *name, &whole);

  for (guint i = 0; i < chain->n_steps; i++)
    for (guint j = 0; chain->steps[i].kernel != NULL && chain->steps[i].kernel->features[j] != NULL;
         j++)
      {
        const char *name = chain->steps[i].kernel->features[j];
        gboolean is_new = g_hash_table_add (seen, (gpointer) name);
        Tally tally = { is_new, is_new && whole.n_shorter };

        count_pairs (chain, i, result, &tally);
        count (self, name, &tally);
      }
}

/* The true cost model may find that tiles do not pay, and a thin picture has no inner region. */
static gboolean
must_merge (const StencilChain *chain, const Trial *trial)
{
  const Format *format = chain->kit->format;

  for (guint axis = 0; axis < G_N_ELEMENTS (trial->size); axis++)
    if (axis < format->n_axes && trial->size[axis] < 12)
      return FALSE;

  /* Drivers round what is written to a normalised image in their own ways. */
  for (guint i = 0; format->storage == STORAGE_IMAGES && i < chain->n_pictures; i++)
    if (is_normalized (chain, i))
      return FALSE;

  /* A tile has no room for the gaps between rows. */
  return chain->is_plain && chain->best_phases > 0 && format->storage != STORAGE_PADDED_ROWS;
}

static void
check_merges (Tester *self, const StencilChain *chain, const Trial *trials, const Run *merged,
              const Run *apart)
{
  Tally first = measure (chain, merged, apart);

  count_features (self, chain, merged->result, first);
  for (guint i = 1; i < N_TRIALS; i++)
    {
      g_autofree char *name = g_strconcat ("size: ", trials[i].name, NULL);
      Tally tally = measure (chain, &merged[i], &apart[i]);

      count (self, name, &tally);
    }

  if (must_merge (chain, trials) && (first.n_merged == 0 || first.n_shorter == 0))
    {
      g_test_message ("Chain %u is plain, but no stencil of it is merged", chain->seed);
      g_test_fail ();
      describe (self, chain, trials);
    }
}

/* Reports the first fault, and returns whether there is none. */
static gboolean
check_runs (Tester *self, const StencilChain *chain, const Trial *trials, const Run *merged,
            const Run *apart)
{
  for (guint i = 0; i < N_TRIALS; i++)
    {
      char *fault = find_fault (chain, &trials[i], &merged[i], &apart[i]);

      if (fault != NULL)
        {
          report (self, *chain, &trials[i], fault);
          return FALSE;
        }
    }

  return TRUE;
}

static void
check_chain (Tester *self, const StencilChain *chain)
{
  g_autoptr (ClxPipeline) reference = build_pipeline (self, chain, FALSE);
  g_autoptr (ClxPipeline) pipeline = build_pipeline (self, chain, TRUE);
  Run apart[N_TRIALS] = { 0 }, merged[N_TRIALS] = { 0 };
  Trial trials[N_TRIALS];

  imitation = (Imitation){ chain->best_phases };
  for (guint i = 0; i < N_TRIALS; i++)
    trials[i] = trial_make (chain, i, self->max_reads);
  if (g_test_verbose ())
    describe (self, chain, trials);

  run_trials (self, chain, reference, trials, N_TRIALS, apart);
  run_trials (self, chain, pipeline, trials, N_TRIALS, merged);
  if (check_runs (self, chain, trials, merged, apart))
    check_merges (self, chain, trials, merged, apart);

  for (guint i = 0; i < N_TRIALS; i++)
    {
      run_clear (&apart[i]);
      run_clear (&merged[i]);
    }
}

/* Returns whether the device can run its kernels. */
static gboolean
open_kit (Tester *self, guint32 seed)
{
  g_autoptr (GError) error = NULL;

  if (self->kit != NULL && self->kit_seed == seed)
    return self->program != NULL;

  g_clear_pointer (&self->kit, kit_free);
  g_clear_object (&self->program);
  self->kit = kit_new (self->kit_seed = seed);
  if (strstr (self->kit->text, "cl_khr_3d_image_writes") != NULL &&
      !clx_device_has_extension (clx_context_get_device (self->context), "cl_khr_3d_image_writes"))
    return FALSE;

  self->program = clx_program_new_from_source (self->context, self->kit->text, NULL, NULL, &error);
  g_assert_no_error (error);
  return TRUE;
}

static void
tester_init (Tester *self, const ClxDevice *real, ClxDeviceKind kind)
{
  g_autoptr (ClxDevice) device = clx_device_new (real->platform, real->id, NULL);
  g_autoptr (GError) error = NULL;

  device->kind = kind;
  *self = (Tester){ clx_context_new (device, NULL, &error) };
  g_assert_no_error (error);
  self->engine = clx_execution_engine_new (self->context);
  self->reference = clx_execution_engine_new (self->context);
  clx_execution_engine_set_checked (self->reference, g_test_thorough ());
  for (guint i = 0; i < 2; i++)
    self->samplers[i] = clx_sampler_new (self->context, FALSE,
                                         i ? CLX_ADDRESSING_CLAMP_TO_EDGE : CLX_ADDRESSING_CLAMP,
                                         CLX_FILTER_NEAREST, NULL);

  self->max_reads = get_setting ("CLX_TEST_READS", FIXTURE_SIZE (3000000, 20000));
  self->tallies = g_tree_new_full ((GCompareDataFunc) (GCallback) strcmp, NULL, g_free, g_free);
}

static void
tester_clear (Tester *self)
{
  g_clear_pointer (&self->kit, kit_free);
  g_clear_object (&self->program);
  g_tree_unref (self->tallies);
  g_object_unref (self->samplers[0]);
  g_object_unref (self->samplers[1]);
  g_object_unref (self->reference);
  g_object_unref (self->engine);
  g_assert_true (clx_context_close (self->context, NULL, NULL));
  g_object_unref (self->context);
}

static gboolean
print_tally (gpointer name, gpointer value, gpointer unused)
{
  const Tally *tally = value;

  g_test_message ("%5u of %5u chains have fewer launches, %5u of %5u stencils are merged: %s",
                  tally->n_shorter, tally->n_chains, tally->n_merged, tally->n_pairs,
                  (char *) name);
  return FALSE;
}

static void
test_chains (gconstpointer data)
{
  const Form *form = data;
  g_autoptr (ClxDevice) real = clx_device_get_default (NULL);
  guint n_chains = get_setting ("CLX_TEST_CHAINS", 0);
  guint step = get_setting ("CLX_TEST_STEP", 1);
  guint32 seed = get_setting ("CLX_TEST_SEED", 0);
  Tester tester;

  g_assert_nonnull (real);
  if (form->kind == CLX_DEVICE_KIND_CPU && real->kind != CLX_DEVICE_KIND_CPU)
    {
      g_test_skip ("A GPU is never given the forms for a CPU");
      return;
    }

  if (n_chains == 0)
    {
      step = CHAINS_PER_KIT + 1;
      seed += form->first_kit * step;
      n_chains = form->n_kits;
    }

  g_test_timer_start ();
  tester_init (&tester, real, form->kind);
  for (guint i = 0; i < n_chains; i++, seed += step)
    if (open_kit (&tester, seed / CHAINS_PER_KIT))
      {
        StencilChain chain = stencil_chain_make (tester.kit, seed);

        g_test_message ("Chain %u, after %.1f s", seed, g_test_timer_elapsed ());
        check_chain (&tester, &chain);
      }

  g_tree_foreach (tester.tallies, print_tally, NULL);
  tester_clear (&tester);
}

int
main (int argc, char **argv)
{
  static const Form cpu = { CLX_DEVICE_KIND_CPU, 0, 3 }, gpu = { CLX_DEVICE_KIND_GPU, 8, 2 };

  /* Nothing is built twice, and PoCL compiles every kernel of a program to give its binary. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/pipeline/stencil-chains/cpu", &cpu, test_chains);
  g_test_add_data_func ("/pipeline/stencil-chains/gpu", &gpu, test_chains);
  return g_test_run ();
}
