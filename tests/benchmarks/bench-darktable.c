/* Real kernels: what a chain of darktable's costs when it is merged, and what reading them costs.
 */

#include "clx-bench.h"

#include "../source/fixture.h"

#include <math.h>
#include <stdio.h>

#define N_STEPS 5
#define MAX_ANALYSIS_MS 100

typedef struct
{
  ClxPipeline *pipeline;
  GHashTable *inputs;
  guint n_steps;
} Chain;

static ClxProgram *
build_packaged (Fixture *fixture, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (get_darktable_folder (), name, NULL);
  g_autoptr (GError) error = NULL;
  ClxProgram *program = clx_program_new_from_file (fixture->context, file, NULL, NULL, &error);

  g_assert_no_error (error);
  return program;
}

static void
add_step (ClxPipelineBuilder *builder, ClxProgram *program, const char *name,
          const GValue *arguments, gsize n_arguments)
{
  g_autoptr (ClxKernel) kernel = clx_program_get_kernel (program, name, NULL);

  clx_pipeline_builder_add_buffer (builder, g_value_get_string (&arguments[1]),
                                   "image<float4>[h, w]");
  clx_pipeline_builder_add_stage (builder, NULL, kernel, "w, h", arguments, n_arguments);
}

/* Of the first step, or of all. */
static ClxPipeline *
build_chain (Fixture *fixture, guint n_steps, gboolean fusion)
{
  g_autoptr (ClxProgram) basic = build_packaged (fixture, "basic.cl");
  g_autoptr (ClxProgram) extended = build_packaged (fixture, "extended.cl");
  g_autoptr (ClxVector) scale = clx_vector_new (CLX_ARGS (1, 1.25, 0.75, 1), NULL);
  g_autoptr (ClxVector) offset = clx_vector_new (CLX_ARGS (0, 2, -2, 0), NULL);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "in", "image<float4>[h, w]");
  add_step (builder, basic, "exposure",
            CLX_ARGS ("in", n_steps == 1 ? "out" : "a", "w", "h", 0.5, 1.5));
  if (n_steps == N_STEPS)
    {
      add_step (builder, basic, "colorcorrection",
                CLX_ARGS ("a", "b", "w", "h", 1.125, 0.25, 1, -0.25, 2));
      add_step (builder, extended, "colorcontrast",
                CLX_ARGS ("b", "c", "w", "h", scale, offset, 0));
      add_step (builder, extended, "colorize", CLX_ARGS ("c", "d", "w", "h", 0.5, 60, 10, -20));
      add_step (builder, basic, "exposure", CLX_ARGS ("d", "out", "w", "h", -1, 0.75));
    }

  clx_pipeline_builder_add_output (builder, "out");
  pipeline = clx_pipeline_builder_build (builder, fixture->engine, NULL, &error);
  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, fusion);
  return pipeline;
}

static float
get_sample (gsize i)
{
  return (float) (i * 7 % 101);
}

/* The colorize step replaces the second and third channels. */
static float
get_expected (gsize i, guint n_steps)
{
  float exposed = (get_sample (i) - 0.5f) * 1.5f;
  const float colorized[] = { exposed * 0.5f + 60 - 25, 10, -20 };

  if (i % 4 == 3)
    return get_sample (i);

  return n_steps == 1 ? exposed : (colorized[i % 4] + 1) * 0.75f;
}

static ClxPipelineResult *
execute (const Chain *chain)
{
  g_autoptr (GError) error = NULL;
  ClxPipelineResult *result = clx_pipeline_execute (chain->pipeline, chain->inputs, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static void
run_chain (gpointer data)
{
  clx_pipeline_result_unref (execute (data));
}

/* Returns the number of launches. */
static guint64
check_chain (const Chain *chain, gsize n_floats)
{
  g_autoptr (ClxPipelineResult) result = execute (chain);
  g_autoptr (ClxMemory) output = clx_pipeline_result_get_output (result, "out", NULL);
  g_autofree float *found = read_all (output);

  for (gsize i = 0; i < n_floats; i++)
    if (!(fabsf (found[i] - get_expected (i, chain->n_steps)) < 1e-3f))
      g_error ("Float %zu is %g, not %g", i, found[i], get_expected (i, chain->n_steps));

  return clx_pipeline_result_get_launches (result);
}

static ClxImage *
make_picture (Fixture *fixture, const gsize shape[2])
{
  g_autofree float *data = g_new (float, shape[0] * shape[1] * 4);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxArray) array = NULL;
  ClxImage *image = clx_image_new (fixture->context, "float4", shape, 2, 0, &error);

  g_assert_no_error (error);
  for (gsize i = 0; i < shape[0] * shape[1] * 4; i++)
    data[i] = get_sample (i);

  array = make_array ("float4", shape, 2, data);
  clx_memory_write (CLX_MEMORY (image), array, NULL, &error);
  g_assert_no_error (error);
  return image;
}

static void
bench_chain (Fixture *fixture)
{
  const gsize *shape = bench_is_gpu (fixture) ? (gsize[]){ 4000, 6000 } : (gsize[]){ 1080, 1920 };
  g_autoptr (ClxImage) picture = make_picture (fixture, shape);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("in", CLX_VALUE (picture), NULL);
  g_autoptr (ClxPipeline) single = build_chain (fixture, 1, TRUE);
  g_autoptr (ClxPipeline) merged = build_chain (fixture, N_STEPS, TRUE);
  g_autoptr (ClxPipeline) apart = build_chain (fixture, N_STEPS, FALSE);
  Chain chains[] = { { single, inputs, 1 },
                     { merged, inputs, N_STEPS },
                     { apart, inputs, N_STEPS } };
  BenchCase cases[G_N_ELEMENTS (chains)];
  guint64 n_launches[G_N_ELEMENTS (chains)];

  for (guint i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      /* A processor reads images so slowly that trying work sizes would take minutes. */
      if (bench_is_gpu (fixture))
        g_assert_true (clx_pipeline_tune (chains[i].pipeline, inputs, NULL, NULL));

      n_launches[i] = check_chain (&chains[i], shape[0] * shape[1] * 4);
      cases[i] = (BenchCase){ run_chain, &chains[i] };
    }

  bench_measure (cases, G_N_ELEMENTS (cases), bench_is_gpu (fixture) ? 51 : 9);
  bench_report ("Five of darktable's pixel kernels, merged / the first", cases[1].median_us / 1e3,
                cases[0].median_us / 1e3, "ms", 1.3);
  bench_report ("  their launches", (double) n_launches[1], (double) n_launches[0], "", 1);
  bench_report ("  not merged / the first", cases[2].median_us / 1e3, cases[0].median_us / 1e3,
                "ms", 0);
}

typedef struct
{
  char *text;
  gboolean only_parses;
  guint n_kernels;
  guint n_elementwise;
} Reading;

static void
read_program (gpointer data)
{
  Reading *self = data;
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (self->text, NULL);

  g_assert_cmpstr (unit->failure, ==, NULL);
  self->n_kernels = self->n_elementwise = 0;
  for (guint i = 0; !self->only_parses && i < unit->declarations->len; i++)
    {
      const ClxSymbol *function = ((ClxSourceDeclaration *) unit->declarations->pdata[i])->function;
      g_autoptr (GPtrArray) parameters = NULL;
      g_autoptr (ClxKernelFacts) facts = NULL;

      if (function == NULL || !function->is_kernel)
        continue;

      parameters = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_parameter_unref);
      for (guint j = 0; j < function->parameters->len; j++)
        g_ptr_array_add (parameters, describe_parameter (function->parameters->pdata[j]));

      facts = clx_kernel_facts_new (unit, function->name->text, (ClxParameter **) parameters->pdata,
                                    parameters->len);
      self->n_kernels++;
      self->n_elementwise += facts->elementwise;
    }
}

static void
undefine_macros (GString *out, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new ("#\\s*define\\s+(\\w+)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      g_string_append_printf (out, "\n#undef %s\n", name);
    }
}

/* Each further copy has names of its own, and passes the guards of its headers anew. */
static char *
repeat (const char *text, guint n_copies)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (text, NULL);
  GString *copies = g_string_new (text);

  for (guint copy = 1; copy < n_copies; copy++)
    {
      undefine_macros (copies, text);
      for (guint i = 0; i < unit->symbols->len; i++)
        {
          const ClxSymbol *symbol = unit->symbols->pdata[i];
          const char *name = symbol->name->text;

          if (symbol->declarations != NULL)
            g_string_append_printf (copies, "\n#undef %s\n#define %s %s_%u\n", name, name, name,
                                    copy);
        }

      g_string_append (copies, text);
    }

  return g_string_free (copies, FALSE);
}

static void
bench_analysis (Fixture *fixture)
{
  g_autofree char *once = assemble_packaged (get_darktable_folder (), "basic.cl");
  g_autofree char *twice = repeat (once, 2);
  g_autofree char *four_times = repeat (once, 4);
  Reading readings[] = { { once }, { twice }, { four_times }, { once, TRUE } };
  BenchCase cases[G_N_ELEMENTS (readings)];
  double ms;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    cases[i] = (BenchCase){ read_program, &readings[i] };

  bench_measure (cases, G_N_ELEMENTS (cases), 15);
  g_assert_cmpuint (readings[0].n_kernels, >, 0);
  g_assert_cmpuint (readings[2].n_kernels, ==, 4 * readings[0].n_kernels);
  g_assert_cmpuint (readings[2].n_elementwise, ==, 4 * readings[0].n_elementwise);

  ms = cases[0].median_us / 1e3;
  bench_report ("Analysing every kernel of darktable's basic.cl / the goal", ms, MAX_ANALYSIS_MS,
                "ms", 1);
  bench_report ("  preprocessing and parsing / all of it", cases[3].median_us / 1e3, ms, "ms", 0);
  bench_report ("  twice the text / once", cases[1].median_us / 1e3, ms, "ms", 2.5);
  bench_report ("  four times the text / once", cases[2].median_us / 1e3, ms, "ms", 5);
  printf ("  %u of its %u kernels are element-wise\n", readings[0].n_elementwise,
          readings[0].n_kernels);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "chain", bench_chain }, { "analysis", bench_analysis } };

  /* PoCL would compile every kernel of both programs to give their binaries. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  return bench_main (argc, argv, NULL, benches, G_N_ELEMENTS (benches));
}
