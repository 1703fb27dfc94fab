/* Builds every form of kernel that clexec generates, and runs none. So it also serves a driver that
 * has a compiler but no hardware. */

#include "chain-tester.h"

#include "clexec/engine/clx-checker-private.h"
#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/run/clx-plan-build-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "clexec/source/generate/clx-generate-guarded-private.h"
#include "tests/plan/imitation.h"

static const char source[] =
    "#define X get_global_id (0)\n#define Y get_global_id (1)\n#define Z get_global_id (2)\n"
    "#define W get_global_size (0)\n#define H get_global_size (1)\n"
    "typedef float4 pixel; typedef enum { DARK, LIGHT } tone; typedef struct { int v[5]; } table;\n"
    "typedef sampler_t picker;\n"
    "kernel void typed (global pixel *a, tone t, table s, picker p) { a[X] = t + s.v[0]; }\n"
    "kernel void versioned (global int *a, global int *b)\n"
    "{\n#if __OPENCL_VERSION__ >= 120 && defined (M_PI_F) && !defined (cl_no_such_thing)\n"
    "  a[X] = 1;\n#else\n  b[X] = 1;\n#endif\n}\n"
    "kernel void line (global const float *a, global float *b) { b[X] = a[X] + 1; }\n"
    "kernel void plane (global const float *a, global float *b)\n"
    "{ b[Y * W + X] = a[Y * W + X] + a[Y * W]; }\n"
    "kernel void rows (global const float *a, global float *b) { b[Y * W + X] = a[Y * W + X] * Y; "
    "}\n"
    "kernel void box (global const float *a, global float *b)\n"
    "{ b[(Z * H + Y) * W + X] = a[(Z * H + Y) * W + X] * Z + Y; }\n"
    "kernel void paint (read_only image2d_t a, write_only image2d_t b, sampler_t s)\n"
    "{ write_imagef (b, (int2) (X, Y), read_imagef (a, s, (int2) (X, Y))); }\n"
    "kernel void spaces (global int *g, constant int *c, local int *l, table t)\n"
    "{ int *own[] = { t.v, t.v + 1 }; l[X] = c[X] + own[Y][X]; barrier (CLK_LOCAL_MEM_FENCE);\n"
    "  event_t e = async_work_group_copy (g, l, W, 0); wait_group_events (1, &e); }\n";

typedef struct
{
  const char *name;
  ClxDeviceKind kind; /* that the forms are generated for */
  Fixture fixture;
} Target;

static Fixture *
open_target (gconstpointer data)
{
  Target *target = (Target *) data;
  Fixture *f = &target->fixture;
  g_autoptr (ClxDevice) real = NULL, device = NULL;
  GError *error = NULL;

  if (f->context != NULL)
    return f;

  real = clx_device_get_default (&error);
  g_assert_no_error (error);
  device = clx_device_new (real->platform, real->id, NULL);
  device->kind = target->kind;
  device->compute_units = 1; /* so that small pictures get the forms of large ones */
  f->context = clx_context_new (device, NULL, &error);
  g_assert_no_error (error);
  f->engine = clx_execution_engine_new (f->context);
  f->program = clx_program_new_from_source (f->context, source, NULL, NULL, &error);
  g_assert_no_error (error);
  return f;
}

static void
test_probes (gconstpointer target)
{
  Fixture *f = open_target (target);
  ClxParameter **typed = clx_kernel_get_signature (fixture_kernel (f, "typed"))->parameters;
  const ClxKernelFacts *facts = clx_kernel_get_facts (fixture_kernel (f, "versioned"));

  g_assert_cmpstr (clx_element_type_get_name (typed[0]->type), ==, "float4");
  g_assert_true (typed[1]->is_enum);
  g_assert_cmpint (typed[2]->kind, ==, CLX_PARAMETER_KIND_STRUCT);
  g_assert_cmpuint (typed[2]->size_bytes, ==, 20);
  g_assert_cmpint (typed[3]->kind, ==, CLX_PARAMETER_KIND_SAMPLER);
  g_assert_true (facts->parameters[0].written);
  g_assert_false (facts->parameters[1].written);
}

static void
test_guarded (gconstpointer target)
{
  static const char *const names[] = { "line", "plane", "box", "paint", "typed" };
  Fixture *f = open_target (target);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      ClxKernel *kernel = fixture_kernel (f, names[i]);
      g_autofree char *text =
          clx_generate_guarded (clx_kernel_get_facts (kernel), i % 3 + 1,
                                ((Target *) target)->kind == CLX_DEVICE_KIND_CPU, TRUE);
      g_autoptr (ClxKernel) guarded = NULL;
      GError *error = NULL;

      g_assert_nonnull (text);
      guarded = clx_kernel_new_generated (clx_kernel_get_runtime (kernel), text, NULL,
                                          CLX_GUARDED_KERNEL_NAME, &error);
      g_assert_no_error (error);
    }
}

/* From the input x, through t, to the output y. */
static ClxPipelineBuilder *
begin (const char *x_type, const char *t_type, const char *y_declaration)
{
  g_autofree char *x = g_strconcat (x_type, "[8, 16, 32]", NULL);
  g_autofree char *t = g_strconcat (t_type, "[8, 16, 32]", NULL);
  ClxPipelineBuilder *builder = clx_pipeline_builder_new ("forms");

  clx_pipeline_builder_add_input (builder, "x", x);
  if (t_type != NULL)
    clx_pipeline_builder_add_buffer (builder, "t", t);
  clx_pipeline_builder_add_buffer (builder, "y", y_declaration);
  clx_pipeline_builder_add_output (builder, "y");
  return builder;
}

/* A group that does not build would be run as its stages, which the explanation shows. */
static void
assert_builds (Fixture *f, ClxPipelineBuilder *builder, const char *x_type, guint n_launches)
{
  static const guint8 zeros[8 * 16 * 32 * sizeof (double[16])];
  g_autoptr (ClxArray) x = make_array (x_type, CLX_SIZE (8, 16, 32), zeros);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
  g_autoptr (ClxExplanation) explanation = NULL;
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (GPtrArray) fusions = NULL;
  GError *error = NULL;

  pipeline = clx_pipeline_builder_build (builder, f->engine, NULL, &error);
  g_assert_no_error (error);
  explanation = clx_pipeline_explain (pipeline, inputs, NULL, &error);
  g_assert_no_error (error);

  fusions = clx_explanation_list_fusions (explanation);
  for (guint i = 0; i < fusions->len; i++)
    if (!clx_fusion_is_merged (fusions->pdata[i]))
      g_error ("%s", clx_fusion_get_reason (fusions->pdata[i]));
  g_assert_cmpuint (clx_explanation_get_launches (explanation), ==, n_launches);
}

static void
test_fused (gconstpointer target)
{
  static const char *const chains[][3] = {
    { "line", "line", "4096" },
    { "rows", "rows", "32, 128" },
    { "plane", "rows", "32, 128" },
    { "box", "box", "32, 16, 8" },
  };
  Fixture *f = open_target (target);

  for (guint i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autoptr (ClxPipelineBuilder) builder = begin ("float", "float", "float[8, 16, 32]");

      clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (f, chains[i][0]), chains[i][2],
                                      CLX_ARGS ("x", "t"));
      clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (f, chains[i][1]), chains[i][2],
                                      CLX_ARGS ("t", "y"));
      assert_builds (f, builder, "float", 1);
    }
}

/* With this much arithmetic on vectors, a CPU runs each stage in a loop of its own. */
static void
test_maps (gconstpointer target)
{
  g_autoptr (ClxPipelineBuilder) one = begin ("uchar", NULL, "float[8, 16, 32]");
  g_autoptr (ClxPipelineBuilder) two = begin ("uchar4", "float4", "float4[8, 16, 32]");
  Fixture *f = open_target (target);

  clx_pipeline_builder_add_map (one, NULL, "y = sqrt (x / 255.0f)");
  assert_builds (f, one, "uchar", 1);

  clx_pipeline_builder_add_map (two, NULL,
                                "t = convert_float4 (x); t += t * t * t * t * t * t * t");
  clx_pipeline_builder_add_map (two, NULL,
                                "y = t + t * (t + t * (t + t * (t + t * (t + t * (t + t * (t + t * "
                                "(t + t * (t + t * (t + t * t)))))))))");
  assert_builds (f, two, "uchar4", 1);
}

static void
check_reduction (Fixture *f, ClxReduction reduction, const char *from, const char *into)
{
  g_autofree char *declaration = g_strconcat (into, "[1]", NULL);
  g_autoptr (ClxPipelineBuilder) builder = begin (from, NULL, declaration);

  g_test_message ("Reduction %d of %s into %s", reduction, from, into);
  clx_pipeline_builder_add_reduce (builder, NULL, reduction, "x", "y");
  assert_builds (f, builder, from, 2);
}

/* A minimum and a maximum differ in one sign, so the types take turns. The CPU's form, which no
 * GPU is given, gets a sample. */
static void
test_reductions (gconstpointer target)
{
  static const char *const types[] = { "char",   "uchar", "short",  "ushort", "int",
                                       "uint",   "long",  "ulong",  "half",   "float",
                                       "uchar4", "half4", "float3", "int16",  "double" };
  g_autoptr (ClxPipelineBuilder) mapped = begin ("uchar", "float", "float[1]");
  Fixture *f = open_target (target);
  guint step = ((Target *) target)->kind == CLX_DEVICE_KIND_CPU ? 9 : 1;
  gboolean has_fp64 = clx_device_has_extension (clx_context_get_device (f->context), "cl_khr_fp64");

  for (guint i = 0; i < G_N_ELEMENTS (types) - !has_fp64; i += step)
    {
      check_reduction (f, CLX_REDUCTION_SUM, types[i], types[i]);
      check_reduction (f, i % 2 ? CLX_REDUCTION_MIN : CLX_REDUCTION_MAX, types[i], types[i]);
    }
  check_reduction (f, CLX_REDUCTION_SUM, "uchar4", "ulong4");

  clx_pipeline_builder_add_map (mapped, NULL, "t = x * 0.5f");
  clx_pipeline_builder_add_reduce (mapped, NULL, CLX_REDUCTION_SUM, "t", "y");
  clx_pipeline_builder_add_buffer (mapped, "least", "uchar");
  clx_pipeline_builder_add_output (mapped, "least");
  clx_pipeline_builder_add_reduce (mapped, NULL, CLX_REDUCTION_MIN, "x", "least");
  assert_builds (f, mapped, "uchar", 2);
}

static void
test_checked (gconstpointer target)
{
  static const char *const names[] = { "typed", "paint", "spaces" };
  Fixture *f = open_target (target);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (clx_kernel_get_checked (fixture_kernel (f, names[i]), FALSE, NULL)->obstacle,
                     ==, NULL);
}

/* Builds the plans for a whole run and for a region of every output, and counts their programs. */
static guint
build_plans (ClxPipeline *pipeline, GHashTable *table)
{
  const ClxGraph *graph = clx_pipeline_get_state (pipeline)->graph;
  g_autofree ClxWanted *regions = g_new0 (ClxWanted, graph->outputs->len);
  g_autoptr (GHashTable) setbacks = clx_setbacks_new ();
  g_autoptr (ClxInputs) inputs = NULL;
  GError *error = NULL;
  GHashTableIter iter;
  ClxSetback *setback;
  guint n_programs = 0;
  char *text;

  inputs = clx_inputs_bind (graph, table, clx_pipeline_get_mode (pipeline), &error);
  g_assert_no_error (error);
  for (guint i = 0; i < graph->outputs->len; i++)
    regions[i].kind = CLX_WANT_REGION;

  for (guint is_partial = 0; is_partial < 2; is_partial++)
    {
      g_autoptr (GPtrArray) kernels = NULL;
      g_autoptr (ClxPlan) plan = clx_plan_build (graph, inputs->values, is_partial ? regions : NULL,
                                                 setbacks, &kernels, &error);

      g_assert_no_error (error);
      n_programs += plan->programs->len;
    }

  g_hash_table_iter_init (&iter, setbacks);
  while (g_hash_table_iter_next (&iter, (gpointer *) &text, (gpointer *) &setback))
    if (setback->group_limit == 0)
      g_error ("%s\n%s", text, setback->failure);

  return n_programs;
}

/* One generated chain for each format of pictures. */
static void
test_stencils (gconstpointer target)
{
  g_autoptr (ClxDevice) real = clx_device_get_default (NULL);
  guint n_programs = 0;
  Tester tester;

  tester_init (&tester, real, ((Target *) target)->kind);
  for (guint32 kit = 0; kit < N_FORMATS; kit++)
    if (open_kit (&tester, kit))
      {
        StencilChain chain = stencil_chain_make (tester.kit, kit * (CHAINS_PER_KIT + 1));
        Trial trial = trial_make (&chain, 0, tester.max_reads);
        g_autoptr (ClxPipeline) pipeline = build_pipeline (&tester, &chain, TRUE);
        g_autoptr (GHashTable) inputs = NULL;

        chain.on_device = 0;
        inputs = make_inputs (&tester, &chain, &trial, (ClxMemory *[MAX_PICTURES]){ NULL });
        imitation = (Imitation){ chain.best_phases };
        g_test_message ("Chain %u", chain.seed);
        n_programs += build_plans (pipeline, inputs);
      }

  imitation = (Imitation){ 0 };
  tester_clear (&tester);
  g_assert_cmpuint (n_programs, >, N_FORMATS);
}

/* Every axis of every input is 512 long, and a scalar without a default is 2. */
static GHashTable *
make_any_inputs (ClxPipeline *pipeline)
{
  static const guint8 zeros[512 * 512 * sizeof (float[4])];
  g_autoptr (GPtrArray) ports = clx_pipeline_list_inputs (pipeline);
  GHashTable *inputs = clx_inputs_new (NULL, NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      ClxPort *port = ports->pdata[i];
      g_autoptr (ClxArray) array = NULL;

      if (clx_port_get_n_axes (port) > 0)
        array = make_array (clx_port_get_element_type (port), (const gsize[]){ 512, 512 },
                            clx_port_get_n_axes (port), zeros);
      if (!clx_port_has_default (port))
        g_hash_table_insert (
            inputs, g_strdup (clx_port_get_name (port)),
            g_boxed_copy (G_TYPE_VALUE, array != NULL ? CLX_VALUE (array) : CLX_VALUE (2)));
    }

  return inputs;
}

/* With the true cost model. The last ones have broadcasts, row kernels and values from buffers. */
static void
test_examples (gconstpointer target)
{
  static const char *const paths[] = {
    "benchmarks/stencils/gaussian.json", "benchmarks/stencils/harris.json",
    "benchmarks/stencils/steps.json",    "benchmarks/stencils/unsharp.json",
    "benchmarks/stencils/heat.json",     "../examples/editor/develop.json",
    "../examples/photo/enhance.json",    "../examples/wave/wave.json",
    "../examples/digits/digits.json",    "../examples/solver/poisson.json",
  };
  Fixture *f = open_target (target);

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GFile) file =
          g_file_new_for_path (g_test_get_filename (G_TEST_DIST, paths[i], NULL));
      g_autoptr (GHashTable) inputs = NULL;
      GError *error = NULL;
      g_autoptr (ClxPipeline) pipeline = clx_pipeline_new_from_file (f->engine, file, NULL, &error);

      g_assert_no_error (error);
      g_test_message ("%s", paths[i]);
      inputs = make_any_inputs (pipeline);
      g_assert_cmpuint (build_plans (pipeline, inputs), >, 0);
    }
}

/* Each reduction along each axis. */
static void
test_axes (gconstpointer target)
{
  static const char *const shapes[] = { "[16, 32]", "[8, 32]", "[8, 16]" };
  static const char *const types[] = { "float", "uchar", "half", "long" };
  static const guint8 zeros[8 * 16 * 32 * sizeof (gint64)];
  Fixture *f = open_target (target);

  for (guint i = 0; i < (CLX_REDUCTION_ARGMAX + 1) * G_N_ELEMENTS (shapes); i++)
    {
      ClxReduction reduction = i / G_N_ELEMENTS (shapes);
      const char *type = types[i % G_N_ELEMENTS (types)];
      guint axis = i % G_N_ELEMENTS (shapes);
      g_autofree char *declaration =
          g_strconcat (reduction >= CLX_REDUCTION_ARGMIN ? "int" : type, shapes[axis], NULL);
      g_autoptr (ClxPipelineBuilder) builder = begin (type, NULL, declaration);
      g_autoptr (ClxArray) x = make_array (type, CLX_SIZE (8, 16, 32), zeros);
      g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);
      g_autoptr (ClxPipeline) pipeline = NULL;
      GError *error = NULL;

      clx_pipeline_builder_add_reduce (builder, "reduce", reduction, "x", "y");
      clx_pipeline_builder_set_axis (builder, "reduce", (int) axis);
      pipeline = clx_pipeline_builder_build (builder, f->engine, NULL, &error);
      g_assert_no_error (error);
      g_assert_cmpuint (build_plans (pipeline, inputs), >, 0);
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc func;
    gboolean has_tiles; /* a CPU's need more private memory than a GPU has */
  } forms[] = {
    { "probes", test_probes },
    { "guarded", test_guarded },
    { "checked", test_checked },
    { "fused", test_fused },
    { "maps", test_maps },
    { "reductions", test_reductions },
    { "axes", test_axes },
    { "stencils", test_stencils, TRUE },
    { "examples", test_examples, TRUE },
  };
  Target targets[] = { { "gpu", CLX_DEVICE_KIND_GPU }, { "cpu", CLX_DEVICE_KIND_CPU } };
  int status;

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    for (guint j = 0; j < G_N_ELEMENTS (forms); j++)
      {
        g_autofree char *path = g_strdup_printf ("/forms/%s/%s", targets[i].name, forms[j].name);

        if (!forms[j].has_tiles || targets[i].kind == CLX_DEVICE_KIND_GPU)
          g_test_add_data_func (path, &targets[i], forms[j].func);
      }

  status = g_test_run ();
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    fixture_clear (&targets[i].fixture);
  return status;
}
