/* The forms that only a GPU is given must give the bytes of the stages run one by one: blocks in
 * registers, and loops over neighbours that several cells share. The numbers are small integers, so
 * that no contraction within a stage shows. */

#include "clexec/runtime/device/clx-device-private.h"
#include "tests/plan/imitation.h"
#include "tests/support/clx-fixture.h"

#define BLOCKS "clx_abreast"
#define VECTOR_LOADS "clx_v.s0"
#define VECTOR_STORES "clx_e / 4]"
#define LANES "+ (clx_part * "

/* “first” makes t of a, and “second” makes b of t and a. */
typedef struct
{
  const char *name;
  const char *type;
  const char *first, *second;
  const char *wanted;   /* in the generated source, at the first size */
  const char *unwanted; /* or NULL */
  gboolean keeps_t;     /* as an output */
} Case;

#define CROSS(p)                                                                                   \
  "AT (" p ", -1, 0) + AT (" p ", 1, 0) * (T) 2 + AT (" p ", 0, -1) - AT (" p ", 0, 1)"
#define LOOP(range, term) "T s = (T) 0; for (int k = " range "; k++) s += " term ";"

static const Case cases[] = {
  { "blocks/two-stencils", "float", "t[i] = " CROSS ("a") ";", "b[i] = " CROSS ("t") ";",
    VECTOR_STORES },
  { "blocks/after-a-map", "float", "t[i] = a[i] * 3 + x - y;",
    "b[i] = AT (t, -3, 2) - AT (t, 1, -2) * a[i];", VECTOR_LOADS },
  { "blocks/both-stored", "int", "t[i] = " CROSS ("a") ";", "b[i] = " CROSS ("t") " + t[i];",
    VECTOR_STORES, NULL, TRUE },
  { "blocks/separable", "uchar", LOOP ("-3; k <= 3", "AT (a, k, 0) * (k + 4)") "t[i] = s;",
    LOOP ("-3; k <= 3", "AT (t, 0, k) ^ k") "b[i] = s;", VECTOR_LOADS },
  { "blocks/only-across", "short2", "t[i] = AT (a, 5, 0).yx;", "b[i] = AT (t, -2, 0) - t[i];",
    VECTOR_LOADS },
  { "blocks/only-down", "float2", "t[i] = AT (a, 0, 4).yx;", "b[i] = AT (t, 0, -5) - t[i];",
    VECTOR_LOADS },
  { "blocks/pixels", "uchar4", "t[i] = " CROSS ("a") ";",
    "b[i] = max (AT (t, 1, 1), AT (t, -1, 0).wzyx);", VECTOR_LOADS },
  { "blocks/no-contraction", "float", "t[i] = (a[i] + AT (a, 1, 0)) * 0.3f;",
    "b[i] = AT (t, 0, 1) + AT (t, 0, -1) + t[i];", BLOCKS },
  { "blocks/no-contraction-of-doubles", "double", "t[i] = (a[i] + AT (a, 1, 0)) * 0.3;",
    "b[i] = AT (t, 0, 1) + AT (t, 0, -1) + t[i];", BLOCKS },
  { "blocks/wide-cells", "int3", "t[i] = a[i].zxy;", "b[i] = AT (t, 0, 1) - AT (t, 0, -1);",
    BLOCKS },
  { "blocks/choices", "int", "t[i] = a[i] > 7 ? AT (a, 1, 1) : -AT (a, -1, 0);",
    "b[i] = x > 0 && y < h - 1 ? t[i + w - 1] : t[i];", BLOCKS },
  { "blocks/with-a-third-id", "int",
    "uint z = get_global_id (2); t[(z * h + y) * w + x] = AT (a, 1, 0) + z;",
    "uint z = get_global_id (2); b[i] = t[(z * h + max (y - 2, 0)) * w + x] - t[z * w * h + y * w "
    "+ min (x + 1, w - 1)];",
    BLOCKS },
  { "blocks/a-lookup", "int", "t[i] = AT (a, 1, 0) + c[a[i] & 7];",
    "b[i] = " CROSS ("t") " + c[x];", BLOCKS },
  { "blocks/another-type", "int",
    "t[i] = ((global const short *) a)[2 * (y * w + max (x - 1, 0))];", "b[i] = " CROSS ("t") ";",
    BLOCKS, VECTOR_LOADS },
  { "blocks/a-mirrored-store", "int", "t[i] = " CROSS ("a") ";",
    "b[y * w + w - 1 - x] = " CROSS ("t") ";", BLOCKS, VECTOR_STORES },
  { "blocks/not-if-kept-rolled", "int", "t[i] = a[i];",
    "T s = 0;\n#pragma unroll 1\nfor (int k = -1; k <= 1; k++) s += AT (t, k, k); b[i] = s;",
    "barrier", BLOCKS },
  { "blocks/not-too-far", "int", "t[i] = AT (a, 0, 5);", "b[i] = AT (t, 0, -5);", "barrier",
    BLOCKS },
  { "lanes/across-and-down", "float", LOOP ("-r; k <= r", "AT (a, k, 0) * k") "t[i] = s;",
    LOOP ("-r; k <= r", "AT (t, 0, k) * (k + 2)") "b[i] = s;", LANES, BLOCKS },
  { "lanes/before-a-stencil", "int4", LOOP ("0; k <= r", "AT (a, -k, k).wzyx") "t[i] = s;",
    "b[i] = " CROSS ("t") ";", LANES, NULL, TRUE },
  { "lanes/of-three", "float3", "t[i] = a[i] + (float) x;",
    LOOP ("1; k < r + 1.0f", "AT (t, 0, -k).yzx - t[i]") "b[i] = s;", LANES },
  { "lanes/in-parts", "uchar8", "t[i] = ~a[i];", LOOP ("-r; k <= r", "AT (t, k, 1)") "b[i] = s;",
    "clx_part * 2 + 1" },
  { "lanes/by-position", "int", "t[i] = a[i] + 1;",
    LOOP ("max (y - r, 0); k <= min (y + r, h - 1)", "t[k * w + x] * k + x") "b[i] = s;", LANES },
  { "lanes/with-a-choice", "int", "t[i] = a[i] - 7;",
    LOOP ("-r; k <= r", "AT (t, k, k) * c[y]") "if (s > t[i]) s = -s; b[i] = s;", "barrier" },
};

/* Each width is another class, and the last sizes leave one block or none. */
static const gsize sizes[][2] = { { 77, 264 }, { 64, 136 }, { 41, 262 }, { 70, 131 },
                                  { 30, 24 },  { 12, 12 },  { 9, 7 } };

static Fixture fixture;

static ClxPipeline *
build (const Case *which, gboolean fuses)
{
  g_autofree char *source = g_strdup_printf (
      "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
      "typedef %s T;\n"
      "#define AT(p, dx, dy) p[clamp (y + (dy), 0, h - 1) * w + clamp (x + (dx), 0, w - 1)]\n"
      "#define START global const T *a, global const T *c, int w, int h, int r) { "
      "int x = get_global_id (0), y = get_global_id (1), i = y * w + x;\n"
      "kernel void first (global T *t, START %s }\n"
      "kernel void second (global const T *t, global T *b, START %s }\n",
      which->type, which->first, which->second);
  g_autofree char *picture = g_strconcat (which->type, "[h, w]", NULL);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (which->name);
  GError *error = NULL;
  g_autoptr (ClxProgram) program =
      clx_program_new_from_source (fixture.context, source, NULL, NULL, &error);
  g_autoptr (ClxKernel) first = NULL, second = NULL;
  ClxPipeline *pipeline;

  g_assert_no_error (error);
  first = clx_program_get_kernel (program, "first", NULL);
  second = clx_program_get_kernel (program, "second", NULL);
  clx_pipeline_builder_add_input (builder, "a", picture);
  clx_pipeline_builder_add_input (builder, "c", picture);
  clx_pipeline_builder_add_input (builder, "r", "int");
  clx_pipeline_builder_add_buffer (builder, "t", picture);
  clx_pipeline_builder_add_buffer (builder, "b", picture);
  clx_pipeline_builder_add_stage (builder, "first", first, "w, h",
                                  CLX_ARGS ("t", "a", "c", "w", "h", "r"));
  clx_pipeline_builder_add_stage (builder, "second", second, "w, h",
                                  CLX_ARGS ("t", "b", "a", "c", "w", "h", "r"));
  clx_pipeline_builder_add_output (builder, "b");
  if (which->keeps_t)
    clx_pipeline_builder_add_output (builder, "t");

  pipeline = clx_pipeline_builder_build (builder, fixture.engine, NULL, &error);
  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, fuses);
  return pipeline;
}

static GHashTable *
make_inputs (const Case *which, guint trial)
{
  gsize n_words = sizes[trial][0] * sizes[trial][1] * 4;
  g_autofree guint32 *words = g_new (guint32, 2 * n_words);
  g_autoptr (ClxArray) a = NULL, c = NULL;

  for (gsize i = 0; i < 2 * n_words; i++)
    {
      float number = (float) g_test_rand_int_range (0, 16);

      words[i] = g_test_rand_int () & 0x0f0f0f0f;
      if (g_str_has_prefix (which->type, "int"))
        words[i] &= 15;
      else if (g_str_has_prefix (which->type, "float"))
        memcpy (&words[i], &number, sizeof number);
    }

  a = make_array (which->type, sizes[trial], 2, words);
  c = make_array (which->type, sizes[trial], 2, words + n_words);
  return clx_inputs_new ("a", CLX_VALUE (a), "c", CLX_VALUE (c), "r",
                         CLX_VALUE (3 + (int) trial % 2), NULL);
}

static void
compare (const Case *which, const char *name, ClxPipelineResult *found, ClxPipelineResult *expected)
{
  g_autoptr (ClxArray) ours = clx_pipeline_result_get_array (found, name, NULL);
  g_autoptr (ClxArray) theirs = clx_pipeline_result_get_array (expected, name, NULL);
  gsize size_bytes;
  const guint8 *a = g_bytes_get_data (clx_array_get_bytes (ours), &size_bytes);
  const guint8 *b = g_bytes_get_data (clx_array_get_bytes (theirs), NULL);

  /* The fourth component of a vector of three may hold anything. */
  for (gsize i = 0; i < size_bytes; i++)
    if (a[i] != b[i] && !(g_str_has_suffix (which->type, "3") && i % 16 >= 12))
      {
        g_test_fail_printf ("Byte %zu of %zu of %s is %u, not %u", i, size_bytes, name, a[i], b[i]);
        return;
      }
}

static void
assert_form (const Case *which, ClxPipeline *pipeline, GHashTable *inputs)
{
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  g_autoptr (GPtrArray) fusions = clx_explanation_list_fusions (explanation);
  const char *source = clx_explanation_get_source (explanation);

  if (!clx_fusion_is_merged (fusions->pdata[0]))
    g_test_fail_printf ("%s", clx_fusion_get_reason (fusions->pdata[0]));
  else if (strstr (source, which->wanted) == NULL ||
           (which->unwanted != NULL && strstr (source, which->unwanted) != NULL))
    g_test_fail_printf ("Another form than expected");
  if (g_test_verbose ())
    g_test_message ("%s", source);
}

/* On rusticl some forms do not build, and the plan falls back to others. */
static void
run_case (const Case *which)
{
  g_autoptr (ClxPipeline) merged = build (which, TRUE), apart = build (which, FALSE);
  guint n_trials = g_test_thorough () ? G_N_ELEMENTS (sizes) : which == cases ? 4 : 2;
  GAsyncResult *outcomes[G_N_ELEMENTS (sizes)] = { NULL };
  GHashTable *inputs[G_N_ELEMENTS (sizes)];

  for (guint i = 0; i < n_trials; i++)
    {
      inputs[i] = make_inputs (which, i);
      if (i == 0 && !fixture_doubles_local_memory ())
        assert_form (which, merged, inputs[i]);
      clx_pipeline_execute_async (merged, inputs[i], NULL, keep_result, &outcomes[i]);
    }

  for (guint i = 0; i < n_trials; i++)
    {
      g_autoptr (GAsyncResult) outcome = await_result (&outcomes[i]);
      GError *error = NULL;
      g_autoptr (ClxPipelineResult) found = clx_pipeline_execute_finish (merged, outcome, &error);
      g_autoptr (ClxPipelineResult) expected = clx_pipeline_execute (apart, inputs[i], NULL, NULL);

      g_assert_no_error (error);
      compare (which, "b", found, expected);
      if (which->keeps_t)
        compare (which, "t", found, expected);
      g_hash_table_unref (inputs[i]);
    }
}

static void
test_case (gconstpointer data)
{
  const Case *which = data;

  if (g_str_equal (which->type, "double") &&
      !clx_device_has_doubles (clx_context_get_device (fixture.context)))
    g_test_skip ("The device has no doubles");
  else
    run_case (which);
}

int
main (int argc, char **argv)
{
  g_autoptr (ClxDevice) real = NULL, device = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/pipeline/gpu-stencils/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  /* No picture is too small for so few compute units, and merging always pays. */
  real = clx_device_get_default (NULL);
  device = clx_device_new (real->platform, real->id, NULL);
  device->kind = CLX_DEVICE_KIND_GPU;
  device->compute_units = 1;
  imitation = (Imitation){ 4 };
  fixture.context = clx_context_new (device, NULL, NULL);
  fixture.engine = clx_execution_engine_new (fixture.context);
  status = g_test_run ();

  g_object_unref (fixture.engine);
  g_assert_true (clx_context_close (fixture.context, NULL, NULL));
  g_object_unref (fixture.context);
  return status;
}
