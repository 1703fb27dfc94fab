/* Builds every form of kernel that clexec generates, and runs none. So it also serves a driver that
 * has a compiler but no hardware. */

#include "clexec/engine/clx-checker-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "clexec/source/generate/clx-generate-guarded-private.h"
#include "clx-fixture.h"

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

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } forms[] = { { "probes", test_probes },   { "guarded", test_guarded },
                { "checked", test_checked }, { "fused", test_fused },
                { "maps", test_maps },       { "reductions", test_reductions } };
  Target targets[] = { { "gpu", CLX_DEVICE_KIND_GPU }, { "cpu", CLX_DEVICE_KIND_CPU } };
  int status;

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    for (guint j = 0; j < G_N_ELEMENTS (forms); j++)
      {
        g_autofree char *path = g_strdup_printf ("/forms/%s/%s", targets[i].name, forms[j].name);

        g_test_add_data_func (path, &targets[i], forms[j].func);
      }

  status = g_test_run ();
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    fixture_clear (&targets[i].fixture);
  return status;
}
