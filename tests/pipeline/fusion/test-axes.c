/* Reductions along an axis and maps that broadcast, against a loop on the host and against the run
 * without fusion, in the CPU's and in the GPU's form. CLX_TEST_AXES sets the number of random
 * pipelines. */

#include "workbench.h"

#include "clexec/base/clx-array-private.h"
#include "clexec/base/clx-number-private.h"
#include "clexec/runtime/device/clx-device-private.h"

#include <math.h>

static const char *const operations[] = { "sum", "min", "max", "argmin", "argmax" };

/* “t = x + bias” for x[a, b, c] and bias[b, 1], and then reductions of t along an axis. */
typedef struct
{
  const char *from;
  const char *into;
  const char *index;
  guint wanted; /* a bit for each ClxReduction */
  int axis;     /* 3 for none */
  gboolean keeps_axis;
} Case;

typedef enum
{
  FEW_VALUES, /* so that sums are exact, and extremes come often */
  WITH_NANS,
  EXTREMES, /* every float is an infinity of one sign, like the total of no elements */
  NOISE,    /* whose sums tell the order of the additions */
} Filling;

static gsize
get_offset (ClxElementType type, gsize element, guint component)
{
  return element * clx_element_type_get_size (type) + component * clx_scalar_get_size (type.scalar);
}

static double
get_number (ClxArray *array, gsize element, guint component)
{
  ClxElementType type = array->shape.type;
  const guint8 *bytes = g_bytes_get_data (clx_array_get_bytes (array), NULL);
  ClxNumber number = clx_number_load (type.scalar, bytes + get_offset (type, element, component));

  return number.kind == CLX_NUMBER_REAL     ? number.d
         : number.kind == CLX_NUMBER_SIGNED ? (double) number.i
                                            : (double) number.u;
}

static ClxNumber
draw_number (ClxScalar scalar, Filling filling, gsize n_elements)
{
  int whole = g_test_rand_int_range (0, g_test_rand_int_range (1, 50));

  if (!clx_scalar_is_float (scalar))
    return (ClxNumber){ CLX_NUMBER_SIGNED, .i = whole - 9 * clx_scalar_is_signed (scalar) };
  if (filling == NOISE)
    return (ClxNumber){ CLX_NUMBER_REAL, .d = ldexp (g_test_rand_double_range (-1, 1), whole) };
  if (filling == EXTREMES)
    return (ClxNumber){ CLX_NUMBER_REAL, .d = INFINITY };

  return (ClxNumber){ CLX_NUMBER_REAL,
                      .d = filling == WITH_NANS && g_test_rand_double () * (double) n_elements < 4
                               ? NAN
                               : whole - 9.0 };
}

static ClxArray *
draw_array (const char *name, const gsize *axes, guint n_axes, Filling filling)
{
  g_autofree guint8 *bytes = NULL;
  gsize n_elements;
  ClxShape shape;

  g_assert_true (clx_shape_parse (&shape, name, axes, n_axes, NULL));
  n_elements = clx_shape_get_n_elements (&shape);
  bytes = g_malloc0 (clx_shape_get_size_bytes (&shape) + 1);
  for (gsize i = 0; i < n_elements; i++)
    for (guint k = 0; k < shape.type.width; k++)
      g_assert_true (clx_number_store (draw_number (shape.type.scalar, filling, n_elements),
                                       shape.type.scalar, bytes + get_offset (shape.type, i, k),
                                       NULL));

  return array_new (name, bytes, clx_shape_get_size_bytes (&shape), axes, n_axes);
}

static ClxPipeline *
build_case (const Case *self)
{
  static const char *const shapes[2][4] = { { "[b, c]", "[a, c]", "[a, b]", "" },
                                            { "[1, b, c]", "[a, 1, c]", "[a, b, 1]", "[1]" } };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autofree char *whole = g_strconcat (self->from, "[a, b, c]", NULL);
  g_autofree char *bias = g_strconcat (self->from, "[b, 1]", NULL);

  clx_pipeline_builder_add_input (builder, "x", whole);
  clx_pipeline_builder_add_input (builder, "bias", bias);
  clx_pipeline_builder_add_buffer (builder, "t", whole);
  clx_pipeline_builder_add_map (builder, NULL, "t = x + bias");
  for (guint i = 0; i < G_N_ELEMENTS (operations); i++)
    {
      g_autofree char *declaration =
          g_strconcat (i >= CLX_REDUCTION_ARGMIN ? self->index : self->into,
                       shapes[self->keeps_axis][self->axis + 3 * (self->axis < 0)], NULL);

      if (!(self->wanted >> i & 1))
        continue;

      clx_pipeline_builder_add_buffer (builder, operations[i], declaration);
      clx_pipeline_builder_add_reduce (builder, NULL, i, "t", operations[i]);
      if (self->axis < 3)
        clx_pipeline_builder_set_axis (builder, NULL, self->axis);
      clx_pipeline_builder_add_output (builder, operations[i]);
    }

  return build (builder);
}

typedef struct
{
  ClxArray *x, *bias;
  const gsize *axes;
  gsize length, n_inner;
} Data;

static double
fold (const Data *data, ClxReduction operation, gsize result, guint component)
{
  gboolean is_least = operation == CLX_REDUCTION_MIN || operation == CLX_REDUCTION_ARGMIN;
  double sum = 0, best = 0;
  gsize place = 0;

  for (gsize i = 0; i < data->length; i++)
    {
      gsize element =
          (result / data->n_inner * data->length + i) * data->n_inner + result % data->n_inner;
      double value = get_number (data->x, element, component) +
                     get_number (data->bias, element / data->axes[2] % data->axes[1], component);

      sum += value;
      if (i == 0 || (!isnan (best) && (isnan (value) || (is_least ? value < best : value > best))))
        {
          best = value;
          place = i;
        }
    }

  return operation == CLX_REDUCTION_SUM      ? sum
         : operation >= CLX_REDUCTION_ARGMIN ? (double) place
                                             : best;
}

static void
compare_with_host (const Data *data, ClxReduction operation, ClxArray *found)
{
  const ClxShape *shape = &found->shape;

  for (gsize i = 0; i < clx_shape_get_n_elements (shape); i++)
    for (guint k = 0; k < shape->type.width; k++)
      {
        double ours = get_number (found, i, k), right = fold (data, operation, i, k);

        if (ours != right && !(isnan (ours) && isnan (right)))
          g_error ("Result %zu.%u of %s over [%zu, %zu, %zu] is %g, and not %g", i, k,
                   operations[operation], data->axes[0], data->axes[1], data->axes[2], ours, right);
      }
}

static void
compare_runs (ClxArray *fused, ClxArray *plain)
{
  const ClxShape *shape = &plain->shape;

  for (gsize i = 0; i < clx_shape_get_n_elements (shape); i++)
    for (guint k = 0; k < shape->type.width; k++)
      g_assert_true (get_number (fused, i, k) == get_number (plain, i, k) ||
                     (isnan (get_number (fused, i, k)) && isnan (get_number (plain, i, k))));
}

/* Returns the number of launches with fusion. */
static guint64
run_case (const Case *self, ClxPipeline *pipeline, const gsize axes[3], Filling filling)
{
  g_autoptr (ClxArray) x = draw_array (self->from, axes, 3, filling);
  g_autoptr (ClxArray) bias = draw_array (self->from, CLX_SIZE (axes[1], 1), FEW_VALUES);
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_pipeline_result_unref);
  int axis = self->axis + 3 * (self->axis < 0);
  Data data = { x, bias, axes, 1, 1 };

  for (int i = 0; i < 3; i++)
    {
      data.length *= axis == 3 || axis == i ? axes[i] : 1;
      data.n_inner *= i > axis ? axes[i] : 1;
    }

  for (int fuses = FALSE; fuses <= TRUE; fuses++)
    {
      clx_pipeline_set_fusion (pipeline, fuses);
      g_ptr_array_add (results, execute (pipeline, clx_inputs_new ("x", CLX_VALUE (x), "bias",
                                                                   CLX_VALUE (bias), NULL)));
    }

  for (guint i = 0; i < G_N_ELEMENTS (operations); i++)
    if (self->wanted >> i & 1)
      {
        g_autoptr (ClxArray) plain =
            clx_pipeline_result_get_array (results->pdata[0], operations[i], NULL);
        g_autoptr (ClxArray) fused =
            clx_pipeline_result_get_array (results->pdata[1], operations[i], NULL);

        compare_runs (fused, plain);
        if (filling != NOISE)
          compare_with_host (&data, i, fused);
      }

  return clx_pipeline_result_get_launches (results->pdata[1]);
}

/* Short and long rows, narrow and wide columns, with and without whole vectors and several parts.
 */
static void
test_shapes (void)
{
  static const gsize shapes[][3] = {
    { 301, 3, 1 }, { 5, 777, 1 },  { 67, 132, 1 }, { 2, 40000, 1 }, { 3, 2, 2051 },
    { 2, 45, 3 },  { 2, 33, 132 }, { 1, 9000, 8 }, { 0, 5, 3 },     { 2, 5, 0 },
  };
  const Case self = { "float", "float", "int", 1 << CLX_REDUCTION_SUM | 1 << CLX_REDUCTION_ARGMIN,
                      1 };
  g_autoptr (ClxPipeline) pipeline = build_case (&self);
  guint launch_counts = 0;

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    for (Filling filling = FIXTURE_SIZE (FEW_VALUES, NOISE); filling <= NOISE; filling++)
      launch_counts |= 1 << run_case (&self, pipeline, shapes[i], filling);

  g_assert_cmphex (launch_counts, ==, 1 << 0 | 1 << 1 | 1 << 2);
}

static void
test_random (void)
{
  static const char *const types[][3] = {
    { "uchar", "ulong", "uint" },      { "char4", "int4", "long4" },
    { "short3", "long3", "int3" },     { "half", "float", "int" },
    { "float2", "float2", "ulong2" },  { "int", "float", "long" },
    { "ushort16", "uint16", "int16" }, { "float3", "float3", "uint3" },
  };
  const char *count = g_getenv ("CLX_TEST_AXES");

  for (guint64 n = count != NULL ? g_ascii_strtoull (count, NULL, 10) : 1; n > 0; n--)
    {
      const char *const *type = types[g_test_rand_int_range (0, G_N_ELEMENTS (types))];
      guint one = 1 << g_test_rand_int_range (0, 5);
      Case self = { type[0],
                    type[1],
                    type[2],
                    one | 1 << g_test_rand_int_range (0, 5),
                    g_test_rand_int_range (-3, 4),
                    g_test_rand_bit () };
      g_autoptr (ClxPipeline) pipeline = build_case (&self);

      for (guint round = 0; round < 2; round++)
        {
          gsize axes[3];

          for (guint i = 0; i < 3; i++)
            axes[i] = g_test_rand_int_range (1, 6);
          axes[g_test_rand_int_range (0, 3)] = g_test_rand_int_range (1, FIXTURE_SIZE (6000, 100));
          g_test_message ("%s along %d of [%zu, %zu, %zu]", self.from, self.axis, axes[0], axes[1],
                          axes[2]);
          run_case (&self, pipeline, axes, g_test_rand_int_range (FEW_VALUES, NOISE));
        }
    }
}

/* Returns the number of launches with fusion. */
static guint64
run_both_ways (ClxPipeline *pipeline, gsize n_rows, gsize length)
{
  g_autoptr (ClxArray) x = draw_array ("float", CLX_SIZE (n_rows, length), NOISE);
  g_autoptr (ClxPipelineResult) plain = NULL, fused = NULL;

  clx_pipeline_set_fusion (pipeline, FALSE);
  plain = execute (pipeline, INPUT_X (x));
  clx_pipeline_set_fusion (pipeline, TRUE);
  fused = execute (pipeline, INPUT_X (x));
  for (const char *const *name = clx_pipeline_result_get_output_names (plain); *name != NULL;
       name++)
    {
      g_autoptr (GBytes) expected = read_output (plain, *name);
      g_autoptr (GBytes) found = read_output (fused, *name);

      if (!g_bytes_equal (found, expected))
        g_error ("“%s” differs when merged, for [%zu, %zu]", *name, n_rows, length);
    }

  return clx_pipeline_result_get_launches (fused);
}

/* clang-format off */
#define ROWS(operation, from, into) \
  "{'reduce': '" operation "', 'from': '" from "', 'into': '" into "', 'axis': 1}"
#define WITH_ROWS "'inputs': {'x': 'float[n, m]'}, 'buffers': {'y': 'float[n, m]', " \
  "'t': 'float[n, m]', 'top': 'float[n, 1]', 'sum': 'float[n, 1]', 'line': 'float[n]', 'at': 'int[n, 1]'}, "

static void
test_row_kernel (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      WITH_ROWS "'outputs': ['y', 'x', 'sum'], 'stages': [" ROWS ("max", "x", "top") ","
      "{'map': 't = x - top; if (x > 0) y = x'}," ROWS ("sum", "t", "sum") "," ROWS ("argmin", "t", "at") ","
      "{'map': 'y += t / sum; x = at'}]");
  gboolean has_large_groups = clx_kernel_get_max_work_group_size (get_kernel ("scale")) >= 256;

  g_assert_cmpuint (run_both_ways (pipeline, 70, 10), ==, 1);
  g_assert_cmpuint (run_both_ways (pipeline, 3, 2600), ==, has_large_groups ? 1 : 3);
  g_assert_cmpuint (run_both_ways (pipeline, 2, 20000), ==, has_large_groups ? 3 : 5);
}

/* A result without the axis is broadcast as a row, so that items read those of other rows. */
static void
test_other_rows (void)
{
  g_autoptr (ClxPipeline) pipeline = load (
      WITH_ROWS "'outputs': ['y'], 'stages': [" ROWS ("max", "x", "line") ", {'map': 'y = x - line'}]");

  g_assert_cmpuint (run_both_ways (pipeline, 300, 300), ==, 2);
}
/* clang-format on */

static void
run_as (ClxDeviceKind kind, gconstpointer func)
{
  const ClxDevice *real = clx_context_get_device (context);
  g_autoptr (ClxDevice) device = clx_device_new (real->platform, real->id, NULL);
  g_autoptr (ClxContext) imitation = NULL;
  ClxExecutionEngine *usual = engine;

  device->kind = kind;
  imitation = clx_context_new (device, NULL, NULL);
  engine = clx_execution_engine_new (imitation);
  ((GTestFunc) func) ();
  g_object_unref (engine);
  engine = usual;
}

static void
run_as_cpu (gconstpointer func)
{
  run_as (CLX_DEVICE_KIND_CPU, func);
}

static void
run_as_gpu (gconstpointer func)
{
  run_as (CLX_DEVICE_KIND_GPU, func);
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_data_func ("/pipeline/axes/cpu/take-every-shape", test_shapes, run_as_cpu);
  g_test_add_data_func ("/pipeline/axes/gpu/take-every-shape", test_shapes, run_as_gpu);
  g_test_add_data_func ("/pipeline/axes/cpu/take-every-type", test_random, run_as_cpu);
  g_test_add_data_func ("/pipeline/axes/gpu/take-every-type", test_random, run_as_gpu);
  g_test_add_data_func ("/pipeline/axes/gpu/keep-a-row-in-one-kernel", test_row_kernel, run_as_gpu);
  g_test_add_data_func ("/pipeline/axes/gpu/wait-for-the-results-of-other-rows", test_other_rows,
                        run_as_gpu);
  return workbench_run ();
}
