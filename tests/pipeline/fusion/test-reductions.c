/* Reductions that share a pass, in the CPU's and in the GPU's form, whatever the device. */

#include "workbench.h"

#include "clexec/runtime/device/clx-device-private.h"

#include <math.h>

/* Several blocks or work-groups, and a remainder. */
#define LENGTH ((gsize) 47 * FIXTURE_SIZE (1489, 27))

/* Their sum is far smaller than they are, so its last bits tell the order of the additions. */
static ClxArray *
make_noise (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree float *numbers = g_new0 (float, LENGTH);

  for (gsize i = 0; i < LENGTH / 2; i++)
    {
      numbers[i] = ldexp (g_rand_double_range (rand, -1, 1), g_rand_int_range (rand, -20, 40));
      numbers[LENGTH - 1 - i] = -numbers[i];
    }

  return make_array ("float", CLX_SIZE (LENGTH), numbers);
}

/* Every output must be the same with fusion and without. Returns the result with fusion. */
static ClxPipelineResult *
run_both_ways (const char *members)
{
  g_autofree char *text = g_strconcat ("'inputs': {'x': 'float[n]'}, ", members, NULL);
  g_autoptr (ClxPipeline) pipeline = load (text);
  g_autoptr (ClxArray) x = make_noise ();
  ClxPipelineResult *fused = execute (pipeline, INPUT_X (x));
  g_autoptr (ClxPipelineResult) plain = NULL;

  clx_pipeline_set_fusion (pipeline, FALSE);
  plain = execute (pipeline, INPUT_X (x));
  for (const char *const *name = clx_pipeline_result_get_output_names (plain); *name != NULL;
       name++)
    {
      g_autoptr (GBytes) expected = read_output (plain, *name);
      g_autoptr (GBytes) found = read_output (fused, *name);

      if (!g_bytes_equal (found, expected))
        g_error ("“%s” differs when merged", *name);
    }

  return fused;
}

static guint64
count_launches (const char *members)
{
  g_autoptr (ClxPipelineResult) result = run_both_ways (members);

  return clx_pipeline_result_get_launches (result);
}

static gboolean
is_gpu (void)
{
  return !clx_device_takes_cpu_forms (
      clx_context_get_device (clx_execution_engine_get_context (engine)));
}

/* clang-format off */
#define REDUCE(operation, from, into) \
  "{'name': '" into "', 'reduce': '" operation "', 'from': '" from "', 'into': '" into "'}"
#define A_B_C "'outputs': ['a', 'b', 'c'], 'buffers': {"
#define FLOATS A_B_C "'a': 'float', 'b': 'float', 'c': 'float', 't': 'float[n]'}, "

static void
test_behind_stages (void)
{
  g_assert_cmpuint (count_launches (
      A_B_C "'a': 'float', 'b': 'long', 'c': 'half', 't': 'float[n]', 'u': 'short[n]'},"
      "'stages': [{'map': 't = -x'}," REDUCE ("sum", "t", "a") ","
      "{'map': 'u = as_int (t) >> 16'}," REDUCE ("sum", "u", "b") "," REDUCE ("min", "t", "c") "]"),
      ==, 2);
}

static void
test_one_array (void)
{
  g_assert_cmpuint (count_launches (
      FLOATS "'stages': [" REDUCE ("min", "x", "a") "," REDUCE ("max", "x", "b") ","
      REDUCE ("sum", "x", "c") "]"), ==, 2);
}

/* The second map uses a result, and changes the source of a reduction before it. */
static void
test_later_stages (void)
{
  g_assert_cmpuint (count_launches (
      FLOATS "'stages': [{'map': 't = -x'}," REDUCE ("min", "t", "a") "," REDUCE ("max", "t", "b") ","
      "{'map': 't -= a'}," REDUCE ("max", "t", "c") "]"), ==, 4);
}

/* Rows of 37 start anywhere in a CPU's tiles, and the kernel's value tells its coordinates. */
static void
test_behind_rows (void)
{
  g_autoptr (GFile) file = write_file ("box.cl",
      "kernel void box (global uint *t)\n"
      "{ uint x = get_global_id (0), y = get_global_id (1), z = get_global_id (2);\n"
      "  t[(z * get_global_size (1) + y) * get_global_size (0) + x] = (x + 1) * (y * y + 3) ^ z << 9; }\n");

  g_assert_cmpuint (count_launches (
      "'sources': ['box.cl'], 'outputs': ['a', 't'], 'buffers': {'a': 'uint', 't': 'uint[n / 400, 5, 37]'},"
      "'stages': [{'kernel': 'box', 'size': '37, 5, n / 400', 'args': ['t']}," REDUCE ("sum", "t", "a") "]"),
      ==, 2);
}

/* The pixels are those of the buffer, so the order and the sum are too. */
static void
test_image (void)
{
  g_autoptr (ClxPipelineResult) result = run_both_ways (
      "'outputs': ['a', 'b'], 'buffers': {'a': 'float', 'b': 'float', 'p': 'image<float>[47, n / 47]'},"
      "'stages': [{'copy': 'x', 'into': 'p'}," REDUCE ("sum", "p", "a") "," REDUCE ("sum", "x", "b") "]");
  g_autoptr (GBytes) of_image = read_output (result, "a");
  g_autoptr (GBytes) of_buffer = read_output (result, "b");

  g_assert_true (g_bytes_equal (of_image, of_buffer));
}

/* An item of a GPU takes four floats at a time, but only one float4. */
static void
test_different_orders (void)
{
  g_assert_cmpuint (count_launches (
      "'outputs': ['a', 'b'], 'buffers': {'a': 'float', 'b': 'float4', 't': 'float[n]', 'v': 'float4[n]'},"
      "'stages': [{'map': 't = -x; v = (float4) (x, 1, -x, 0)'},"
      REDUCE ("sum", "t", "a") "," REDUCE ("sum", "v", "b") "]"), ==, is_gpu () ? 4 : 2);
}
/* clang-format on */

typedef struct
{
  GTestFunc func;
  ClxDeviceKind kind;
} Case;

static void
run_case (gconstpointer data)
{
  const Case *self = data;
  const ClxDevice *real = clx_context_get_device (context);
  g_autoptr (ClxDevice) device = clx_device_new (real->platform, real->id, NULL);
  g_autoptr (ClxContext) imitation = NULL;
  ClxExecutionEngine *usual = engine;

  device->kind = self->kind;
  imitation = clx_context_new (device, NULL, NULL);
  engine = clx_execution_engine_new (imitation);
  self->func ();
  g_object_unref (engine);
  engine = usual;
}

static void
add_cases (const char *name, GTestFunc func)
{
  for (int is_cpu = FALSE; is_cpu <= TRUE; is_cpu++)
    {
      g_autofree char *path =
          g_strdup_printf ("/pipeline/reductions/%s/%s", is_cpu ? "cpu" : "gpu", name);
      Case self = { func, is_cpu ? CLX_DEVICE_KIND_CPU : CLX_DEVICE_KIND_GPU };

      g_test_add_data_func_full (path, g_memdup2 (&self, sizeof self), run_case, g_free);
    }
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  add_cases ("take-one-pass-over-an-array", test_one_array);
  add_cases ("share-a-pass-behind-stages", test_behind_stages);
  add_cases ("stay-ahead-of-what-changes-their-source-or-uses-their-result", test_later_stages);
  add_cases ("follow-the-rows-of-a-kernel", test_behind_rows);
  add_cases ("take-an-image-as-a-buffer", test_image);
  add_cases ("keep-their-own-order", test_different_orders);
  return workbench_run ();
}
