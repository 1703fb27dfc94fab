/* Runs generated kernels on the raw API beside the kernels that they were made from. Both the CPU's
 * and the GPU's form are run, whatever the device. */

#include "../source/fixture.h"

#include "clexec/source/generate/clx-generate-guarded-private.h"
#include "clexec/source/generate/clx-map-private.h"

#include <clexec/clexec-cl.h>
#include <math.h>

#define N_BUFFERS 6
#define CHECK(call) g_assert_cmpint ((call), ==, CL_SUCCESS)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

/* Buffers take their numbers from @values, ints their values; floats are all 0.5. */
typedef struct
{
  const char *text;
  const char *name;
  guint64 range[3];
  int values[8];
} Step;

static void
open_device (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxDevice) chosen = clx_device_get_default (&error);

  g_assert_no_error (error);
  device = clx_device_get_cl_device (chosen);
  context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue (context, device, 0, NULL);
  g_assert_nonnull (queue);
}

static cl_kernel
build (const char *text, const char *name)
{
  cl_program program = clCreateProgramWithSource (context, 1, &text, NULL, NULL);
  char log[8192] = "";
  cl_kernel kernel;

  if (clBuildProgram (program, 0, NULL, "-w", NULL, NULL) != CL_SUCCESS)
    {
      clGetProgramBuildInfo (program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
      g_error ("%s\n%s", text, log);
    }

  kernel = clCreateKernel (program, name, NULL);
  clReleaseProgram (program);
  return kernel;
}

static void
launch (cl_kernel kernel, guint n_dims, const guint64 *range, const guint64 *local)
{
  size_t global_size[3], local_size[3];

  for (guint d = 0; d < n_dims; d++)
    {
      local_size[d] = local == NULL ? 1 : local[0] != 0 ? local[d] : 4;
      global_size[d] = (range[d] + local_size[d] - 1) / local_size[d] * local_size[d];
    }

  CHECK (
      clEnqueueNDRangeKernel (queue, kernel, n_dims, NULL, global_size, local_size, 0, NULL, NULL));
  CHECK (clFinish (queue));
  clReleaseKernel (kernel);
}

static void
set_argument (cl_kernel kernel, guint i, const ClxParameter *parameter, int value, cl_mem *memory)
{
  const float halves[] = { 0.5f, 0.5f };

  if (parameter->kind == CLX_PARAMETER_KIND_BUFFER)
    CHECK (clSetKernelArg (kernel, i, sizeof (cl_mem), &memory[value]));
  else
    CHECK (clSetKernelArg (kernel, i, parameter->size_bytes,
                           parameter->type.scalar == CLX_SCALAR_FLOAT ? (void *) halves : &value));
}

static void
run_fused (const ClxFusionGroup *group, const Step *steps, Analysed **kernels, cl_mem *memory)
{
  g_autofree char *reason = clx_fusion_group_check (group);
  g_autoptr (ClxFused) fused = clx_generate_fused (group);
  cl_mem scratch;

  g_assert_cmpstr (reason, ==, NULL);
  scratch = clCreateBuffer (context, 0, MAX (fused->scratch_bytes, 1), NULL, NULL);
  for (const ClxFusedPass *pass = fused->passes; pass < fused->passes + fused->n_passes; pass++)
    {
      cl_kernel kernel = build (fused->text, pass->kernel_name);

      for (guint i = 0; i < pass->arguments->len; i++)
        {
          const ClxFusedArgument *it = &g_array_index (pass->arguments, ClxFusedArgument, i);

          if (it->kind == CLX_FUSED_ARGUMENT_STAGE)
            set_argument (kernel, i, kernels[it->stage]->parameters->pdata[it->parameter],
                          steps[it->stage].values[it->parameter], memory);
          else if (it->kind == CLX_FUSED_ARGUMENT_SIZE)
            CHECK (clSetKernelArg (kernel, i, sizeof it->size, &it->size));
          else
            CHECK (clSetKernelArg (kernel, i, sizeof (cl_mem),
                                   it->kind == CLX_FUSED_ARGUMENT_BUFFER ? &memory[it->buffer]
                                                                         : &scratch));
        }
      launch (kernel, pass->n_dims, pass->range, pass->local);
    }

  clReleaseMemObject (scratch);
}

typedef enum
{
  PLAIN,
  FUSED_FOR_CPU,
  FUSED_FOR_GPU,
  GUARDED,
} Way;

static void
run_alone (const Step *step, const Analysed *analysed, guint n_dims, cl_mem *memory, Way way)
{
  g_autofree char *guarded =
      way == GUARDED ? clx_generate_guarded (analysed->facts, 3, FALSE, TRUE) : NULL;
  cl_kernel kernel =
      guarded ? build (guarded, CLX_GUARDED_KERNEL_NAME) : build (step->text, step->name);
  guint n = analysed->parameters->len;

  for (guint i = 0; i < n; i++)
    set_argument (kernel, i, analysed->parameters->pdata[i], step->values[i], memory);
  for (guint d = 0; way == GUARDED && d < 3; d++)
    CHECK (clSetKernelArg (kernel, n + d, 8, &(guint64){ MAX (step->range[d], 1) }));

  launch (kernel, n_dims, step->range, way == GUARDED ? (guint64[]){ 0 } : NULL);
}

/* Returns the contents of all buffers afterwards. */
static GBytes *
execute (const Step *steps, guint n_steps, guint n_floats, Way way)
{
  float *data = g_new (float, (gsize) N_BUFFERS *n_floats);
  gsize size_bytes = n_floats * sizeof (float);
  ClxFusionArgument arguments[8][8];
  ClxFusionBuffer buffers[N_BUFFERS];
  ClxFusionStage stages[8];
  Analysed *kernels[8];
  cl_mem memory[N_BUFFERS];
  ClxFusionGroup group = {
    { way == FUSED_FOR_CPU, 4096, 8, 256 }, buffers, N_BUFFERS, stages, n_steps
  };

  for (guint i = 0; i < N_BUFFERS * n_floats; i++)
    data[i] = 1 + i * 7 % 23;
  for (guint i = 0; i < N_BUFFERS; i++)
    {
      memory[i] =
          clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, size_bytes, data + i * n_floats, NULL);
      buffers[i] = (ClxFusionBuffer){ "buffer", size_bytes, TRUE, TRUE };
    }

  for (guint i = 0; i < n_steps; i++)
    {
      const guint64 *range = steps[i].range;

      kernels[i] = analyse (steps[i].text, steps[i].name);
      stages[i] = (ClxFusionStage){ steps[i].name, kernels[i]->facts, arguments[i],
                                    range[2]   ? 3
                                    : range[1] ? 2
                                               : 1,
                                    .range = { range[0], range[1], range[2] } };
      for (guint j = 0; j < kernels[i]->parameters->len; j++)
        {
          const ClxParameter *parameter = kernels[i]->parameters->pdata[j];
          int value = steps[i].values[j];

          arguments[i][j] =
              (ClxFusionArgument){ parameter->kind == CLX_PARAMETER_KIND_BUFFER ? (guint) value
                                                                                : CLX_NO_BUFFER,
                                   { TRUE, { value } } };
        }

      if (way == PLAIN || way == GUARDED)
        run_alone (&steps[i], kernels[i], stages[i].n_dims, memory, way);
    }

  if (way == FUSED_FOR_CPU || way == FUSED_FOR_GPU)
    run_fused (&group, steps, kernels, memory);

  for (guint i = 0; i < N_BUFFERS; i++)
    {
      CHECK (clEnqueueReadBuffer (queue, memory[i], TRUE, 0, size_bytes, data + i * n_floats, 0,
                                  NULL, NULL));
      clReleaseMemObject (memory[i]);
    }
  for (guint i = 0; i < n_steps; i++)
    analysed_free (kernels[i]);

  return g_bytes_new_take (data, N_BUFFERS * size_bytes);
}

static void
assert_same (const Step *steps, guint n_steps, guint n_floats, Way last)
{
  g_autoptr (GBytes) expected = execute (steps, n_steps, n_floats, PLAIN);

  for (Way way = FUSED_FOR_CPU; way <= last; way++)
    {
      g_autoptr (GBytes) found = execute (steps, n_steps, n_floats, way);

      if (!g_bytes_equal (found, expected))
        g_test_fail_printf ("%s differs in way %d", steps[0].name, way);
    }
}

static const char first[] =
    "#define K 3\ntypedef float real; constant real table[] = { 1, 2 };\n"
    "typedef struct S { float x, y; } S; enum { x = 1 };\n"
    "size_t at (void) { return get_global_id (1) * get_global_size (0) + get_global_id (0); }\n"
    "static real f (real v) { S s = { v, table[x] }; return s.x + s.y + K; }\n"
    "kernel void add (global real *a, global real *b) { b[at ()] = f (a[at ()]); }\n"
    "kernel void blur (global const float *a, global float *b, int w, int h) {\n"
    "  int i = get_global_id (0), j = get_global_id (1); if (i >= w || j >= h) return;\n"
    "  b[mad24 (j, w, i)] = a[j * w + max (i - 1, 0)] + j; }\n"
    "kernel void three (global float *a, global float *b) { size_t i = get_global_id (0);\n"
    "  vstore3 (vload3 (i, a).zxy, i, b); }\n"
    "kernel void cube (global float *a) { a[(get_global_id (2) * get_global_size (1) +\n"
    "  get_global_id (1)) * get_global_size (0) + get_global_id (0)] += get_global_id (2); }\n";

static const char second[] =
    "#define K 5\ntypedef int real; constant real table[] = { 7, 8 }; struct S { int i; };\n"
    "real f (real v) { return v + table[1] + K; }\n"
    "kernel void some (global float *a, global float *b, int n) { int i = get_global_id (0);\n"
    "  if (i < n) { if (a[i] > 20) return; b[i] = f (i); b[i] += a[i]; } }\n"
    "kernel void look (global float *a, constant float *t, int n) { int i = get_global_id (0);\n"
    "  if (i + 1 > n) return; a[i] = t[(int) a[i] % 8] + get_global_size (0); }\n";

static void
test_mixed (void)
{
  const Step picture[] = {
    { first, "blur", { 16, 8 }, { 0, 1, 13, 7 } },
    { first, "add", { 13, 7 }, { 1, 2 } },
    { second, "some", { 96 }, { 2, 3, 91 } },
    { second, "some", { 91 }, { 3, 3, 40 } },
  };
  const Step table[] = { { second, "look", { 301 }, { 0, 1, 290 } },
                         { second, "some", { 301 }, { 0, 2, 290 } } };
  const Step packed[] = { { first, "three", { 31 }, { 0, 1 } },
                          { first, "three", { 31 }, { 1, 1 } } };
  const Step cube[] = { { first, "cube", { 3, 5, 7 }, { 0 } },
                        { second, "some", { 105 }, { 0, 1, 105 } } };

  assert_same (picture, G_N_ELEMENTS (picture), 91, GUARDED);
  assert_same (table, G_N_ELEMENTS (table), 290, FUSED_FOR_GPU);
  assert_same (packed, G_N_ELEMENTS (packed), 93, FUSED_FOR_GPU);
  assert_same (cube, G_N_ELEMENTS (cube), 105, FUSED_FOR_GPU);
}

static void
test_ufo (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (ufo_elementwise); i++)
    {
      g_autofree char *text = assemble_packaged (UFO_FOLDER, ufo_elementwise[i][0]);
      g_auto (GStrv) names = g_strsplit (ufo_elementwise[i][1], " ", -1);
      Step steps[8] = { 0 };
      guint n = 0;

      /* Each kernel reads what the one before it wrote. */
      for (; names[n] != NULL; n++)
        {
          steps[n] = (Step){ text, names[n], { 13, i < 2 ? 0 : 7 } };
          for (guint j = 0; j < G_N_ELEMENTS (steps[n].values); j++)
            steps[n].values[j] = (n + j) % N_BUFFERS;
        }

      /* Every file costs three builds, so a quick run takes those with several kernels. */
      if (n > 1 || g_test_slow ())
        assert_same (steps, n, 2 * 13 * 7, g_test_slow () ? GUARDED : FUSED_FOR_CPU);
    }
}

/* Reduces @data, or the result of @map on it, into @result. */
static void
reduce (ClxFusionReduction reduction, const ClxMap *map, gboolean is_cpu, void *data, gsize n,
        void *result)
{
  gsize size_bytes = n * clx_element_type_get_size (reduction.from_type);
  cl_mem memory[3] = { clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, MAX (size_bytes, 1), data,
                                       NULL),
                       clCreateBuffer (context, 0, 16, NULL, NULL) };
  ClxFusionBuffer buffers[] = { { "x", size_bytes, TRUE },
                                { "total", 16, FALSE, TRUE },
                                { "y", size_bytes } };
  g_autoptr (Analysed) kernel = map != NULL ? analyse (map->source, CLX_MAP_KERNEL_NAME) : NULL;
  ClxFusionStage stage = { "map", map ? kernel->facts : NULL, (ClxFusionArgument[]){ { 2 }, { 0 } },
                           1, .range = { n } };
  ClxFusionGroup group = {
    { is_cpu, 1024, 8, 256 }, buffers, 3, &stage, map != NULL, &reduction, 1
  };

  reduction.from = map != NULL ? 2 : 0;
  reduction.into = 1;
  run_fused (&group, &(Step){ 0 }, &kernel, memory);
  CHECK (clEnqueueReadBuffer (queue, memory[1], TRUE, 0,
                              clx_element_type_get_size (reduction.into_type), result, 0, NULL,
                              NULL));
  clReleaseMemObject (memory[0]);
  clReleaseMemObject (memory[1]);
}

static void
test_reductions (gconstpointer is_cpu_pointer)
{
  const ClxElementType real = { CLX_SCALAR_FLOAT, 1 };
  const ClxMapName names[] = { { "x", real, TRUE }, { "y", real, TRUE } };
  const ClxFusionReduction sum = { "sum", CLX_REDUCE_SUM, 0, real, 0, real };
  const ClxFusionReduction min = { "min", CLX_REDUCE_MIN, 0, real, 0, real };
  const ClxFusionReduction bytes = { "sum", CLX_REDUCE_SUM,       0, { CLX_SCALAR_CHAR, 2 },
                                     0,     { CLX_SCALAR_INT, 2 } };
  const guint n = 40003;
  gboolean is_cpu = GPOINTER_TO_INT (is_cpu_pointer);
  g_autoptr (ClxMap) map = clx_map_new ("y = 2 * x", names, 2, NULL);
  g_autofree float *data = g_new (float, n);
  int pair[2];
  float result;

  /* Plain summation would lose all the small elements. */
  for (guint i = 0; i < n; i++)
    data[i] = i == 0 ? 0x1p30f : i == n - 1 ? -0x1p30f : 1;
  reduce (sum, map, is_cpu, data, n, &result);
  g_assert_cmpfloat (result, ==, 2 * (n - 2));

  data[5] = INFINITY;
  reduce (sum, map, is_cpu, data, n, &result);
  g_assert_cmpfloat (result, ==, INFINITY);
  reduce (min, NULL, is_cpu, data, n, &result);
  g_assert_cmpfloat (result, ==, -0x1p30f);
  reduce (min, NULL, is_cpu, data, 0, &result);
  g_assert_cmpfloat (result, ==, INFINITY);

  data[7] = NAN;
  reduce (min, NULL, is_cpu, data, n, &result);
  g_assert_true (isnan (result));

  reduce (bytes, NULL, is_cpu, (gint8[]){ 100, -1, 100, -2, 100, -3, 100, -4, 100, -5 }, 5, pair);
  g_assert_cmpint (pair[0], ==, 500);
  g_assert_cmpint (pair[1], ==, -15);
}

static void
test_halves (gconstpointer is_cpu)
{
  const ClxElementType half = { CLX_SCALAR_HALF, 1 };
  const ClxMapName names[] = { { "x", half, TRUE }, { "y", half, TRUE } };
  const ClxFusionReduction sum = { "sum", CLX_REDUCE_SUM, 0, half, 0, half };
  g_autoptr (ClxMap) map = clx_map_new ("y = 2 * x", names, 2, NULL);
  guint16 data[] = { 0x3c00, 0x4000, 0x4500 }; /* 1, 2, 5 */
  cl_mem memory = clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL);
  cl_kernel kernel = build (map->source, CLX_MAP_KERNEL_NAME);
  guint16 result;

  for (guint i = 0; i < 2; i++)
    CHECK (clSetKernelArg (kernel, i, sizeof (cl_mem), &memory));
  launch (kernel, 1, (guint64[]){ 3 }, NULL);
  CHECK (clEnqueueReadBuffer (queue, memory, TRUE, 0, sizeof data, data, 0, NULL, NULL));
  clReleaseMemObject (memory);

  reduce (sum, NULL, GPOINTER_TO_INT (is_cpu), data, 3, &result);
  g_assert_cmphex (result, ==, 0x4c00); /* 16 */
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/generated/mixed-programs-ranges-and-guards", test_mixed);
  g_test_add_data_func ("/generated/reductions/cpu-form", GINT_TO_POINTER (TRUE), test_reductions);
  g_test_add_data_func ("/generated/reductions/gpu-form", GINT_TO_POINTER (FALSE), test_reductions);
  g_test_add_data_func ("/generated/halves/cpu-form", GINT_TO_POINTER (TRUE), test_halves);
  g_test_add_data_func ("/generated/halves/gpu-form", GINT_TO_POINTER (FALSE), test_halves);
  g_test_add_func ("/generated/ufo-kernels-give-the-same-bytes", test_ufo);

  open_device ();
  status = g_test_run ();
  clReleaseCommandQueue (queue);
  clReleaseContext (context);
  return status;
}
