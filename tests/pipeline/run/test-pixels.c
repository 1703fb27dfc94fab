/* Maps and reductions of images. */

#include "workbench.h"

#define H 3
#define W 5
#define N (H * W)

/* 0, 1, 2, ... */
static ClxArray *
make_counts (const gsize *shape, gsize n_axes)
{
  g_autoptr (ClxArray) counts = count_from (0, shape[0] * shape[1] * (n_axes == 3 ? shape[2] : 1));

  return make_array ("uint", shape, n_axes, g_bytes_get_data (clx_array_get_bytes (counts), NULL));
}

static ClxPipelineResult *
run_on_counts (const char *members, const gsize *shape, gsize n_axes)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = make_counts (shape, n_axes);

  return execute (pipeline, INPUT_X (x));
}

/* Compares element i of an output with @expected, an expression in i. */
#define assert_each(result, name, type, count, expected)                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GBytes) bytes_ = read_output (result, name);                                        \
                                                                                                   \
    g_assert_cmpuint (g_bytes_get_size (bytes_), ==, sizeof (type) * (gsize) (count));             \
    for (int i = 0; i < (count); i++)                                                              \
      g_assert_cmpfloat (((const type *) g_bytes_get_data (bytes_, NULL))[i], ==, (expected));     \
  }                                                                                                \
  G_STMT_END

/* clang-format off */
#define FROM_X "'inputs': {'x': 'uint[h, w]'}, "

static void
test_formats (void)
{
  g_autoptr (ClxPipelineResult) result = run_on_counts (
      FROM_X "'outputs': ['a', 'b', 'c', 'd', 'e', 'y'], 'buffers': {'y': 'float[h * w]',"
      "'a': 'image<float4>[h, w]', 'b': 'image<uchar4, normalized>[h, w]', 'c': 'image<char>[h, w]',"
      "'d': 'image<half4>[h, w]', 'e': 'image<uint>[h, w]'}, 'stages': ["
      "{'map': 'a = (float4) (0, 1, 2, 3) + 4 * x; b = a / 255; c = 120 + x; d = 2; e = ~x'},"
      "{'map': 'y = a.w + rint (255 * b.y) + c + d.z / 4 + ~e'}]", CLX_SIZE (H, W));

  assert_each (result, "a", float, 4 * N, i);
  assert_each (result, "b", guint8, 4 * N, i);
  assert_each (result, "c", gint8, N, (gint8) (120 + i));
  assert_each (result, "d", guint16, 4 * N, 0x4000);
  assert_each (result, "e", guint32, N, ~(guint32) i);
  assert_each (result, "y", float, N, (4 * i + 3) + (4 * i + 1) + (gint8) (120 + i) + 0.5 + i);
}

static void
test_cast_reads (void)
{
  g_autoptr (GFile) source = write_file ("cast.cl",
      "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
      "#define AT(dx) (int2) (get_global_id (0) + dx, get_global_id (1))\n"
      "#define MOVE(name, dx) kernel void name (read_only image2d_t a, write_only image2d_t b) "
      "{ write_imagef (b, AT (0), (float4) read_imagef (a, edge, AT (dx))); }\n"
      "MOVE (stay, 0) MOVE (shift, 1)\n");
  g_autoptr (ClxPipelineResult) result = run_on_counts (
      FROM_X "'sources': ['cast.cl'], 'outputs': ['c'], 'buffers': {'a': 'image<float4>[h, w]',"
      "'b': 'image<float4>[h, w]', 'c': 'image<float4>[h, w]'}, 'stages': [{'map': 'a = x'},"
      "{'kernel': 'stay', 'size': 'w, h', 'args': ['a', 'b']},"
      "{'kernel': 'shift', 'size': 'w, h', 'args': ['b', 'c']}]", CLX_SIZE (64, 200));
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  assert_each (result, "c", float, 4 * 64 * 200, (i >> 2) + ((i >> 2) % 200 < 199));
  for (guint i = 0; i < fusions->len; i++)
    g_assert_null (strstr (clx_fusion_get_reason (fusions->pdata[i]), "did not build"));
  g_assert_true (clx_fusion_is_merged (fusions->pdata[0]));
}

static void
test_two_channels (void)
{
  g_autoptr (ClxImage) probe = clx_image_new (context, "short2", CLX_SIZE (H, W), 0, NULL);
  g_autoptr (ClxPipelineResult) result = NULL;
  const char *members =
      FROM_X "'outputs': ['a', 'y'], 'buffers': {'a': 'image<short2>[h, w]', 'y': 'int[h, w]'},"
      "'stages': [{'map': 'a.x = -2 * (int) x; a.y = a.x - 1'}, {'map': 'y = a.x * a.y'}]";

  /* The kernels build in any case. */
  g_object_unref (load (members));
  if (probe == NULL)
    {
      g_test_skip ("The device has no images of two channels");
      return;
    }

  result = run_on_counts (members, CLX_SIZE (H, W));
  assert_each (result, "a", gint16, 2 * N, -i);
  assert_each (result, "y", gint32, N, 2 * i * (2 * i + 1));
}

static void
test_volume (void)
{
  g_autoptr (ClxPipelineResult) result = NULL;

  if (!clx_device_has_extension (clx_context_get_device (context), "cl_khr_3d_image_writes"))
    {
      g_test_skip ("The device cannot write 3D images");
      return;
    }

  result = run_on_counts (
      "'inputs': {'x': 'image<uint>[d, h, w]'}, 'outputs': ['y', 'z'],"
      "'buffers': {'y': 'uint[d * h * w]', 'z': 'image<float>[d, h, w]'},"
      "'stages': [{'map': 'y = 3 * x; z = x + 0.5f'}]", CLX_SIZE (2, H, W));
  assert_each (result, "y", guint32, 2 * N, 3 * i);
  assert_each (result, "z", float, 2 * N, i + 0.5);
}

/* The kernel reads the bytes as floats, so the map sees floats too. */
static void
test_format_from_a_kernel (void)
{
  g_autoptr (GFile) file = write_file ("first.cl",
      "kernel void first (read_only image2d_t a, global float *y)\n"
      "{ y[0] = read_imagef (a, (int2) (0, 0)).x; }\n");
  g_autoptr (ClxPipelineResult) result = run_on_counts (
      FROM_X "'sources': ['first.cl'], 'outputs': ['a'], 'buffers': {'a': 'image<uchar4>[h, w]', 'y': 'float'},"
      "'stages': [{'map': 'a = 0.2f'}, {'kernel': 'first', 'size': '1', 'args': ['a', 'y']}]",
      CLX_SIZE (H, W));

  assert_each (result, "a", guint8, 4 * N, 51);
}

static void
test_in_place (void)
{
  g_autoptr (ClxPipelineResult) result = run_on_counts (
      FROM_X "'outputs': ['a', 'b', 'c'], 'buffers': {'a': 'image<uint>[h, w]',"
      "'b': 'image<uint4>[h, w]', 'c': 'image<uint>[h, w]'}, 'stages': ["
      "{'map': 'a = x; b = 7; c = 9'},"
      "{'repeat': 3, 'stages': [{'map': 'a += x; b.yw = x; if (x & 1) return; c = x'}]}]",
      CLX_SIZE (H, W));

  assert_each (result, "a", guint32, N, 4 * i);
  assert_each (result, "b", guint32, 4 * N, i % 2 ? i / 4 : 7);
  assert_each (result, "c", guint32, N, i % 2 ? 9 : i);

  /* Most drivers would forgive a kernel that had no copies to read. */
  g_assert_cmpuint (clx_pipeline_result_get_peak_bytes (result), ==, sizeof (guint32[N]) * (1 + 2 * 6));
}

/* Runs @members on counts, with fusion and without. */
static void
check_both_ways (const char *members, const gsize *shape, gsize n_axes,
                 void (*check) (ClxPipelineResult *result), guint64 n_launches)
{
  g_autoptr (ClxPipeline) pipeline = load (members);
  g_autoptr (ClxArray) x = make_counts (shape, n_axes);

  for (int fusion = FALSE; fusion <= TRUE; fusion++)
    {
      g_autoptr (ClxPipelineResult) result = NULL;

      clx_pipeline_set_fusion (pipeline, fusion);
      result = execute (pipeline, INPUT_X (x));
      check (result);
      if (fusion)
        g_assert_cmpuint (clx_pipeline_result_get_launches (result), ==, n_launches);
    }
}

static void
check_volume_totals (ClxPipelineResult *result)
{
  const int n = 3 * 7 * 41;

  assert_each (result, "total", guint64, 1, n * (n - 1) / 2.0);
  assert_each (result, "most", guint32, 1, n - 1);
}

static void
test_reduces_a_volume (void)
{
  check_both_ways ("'inputs': {'x': 'image<uint>[d, h, w]'}, 'outputs': ['total', 'most'],"
                   "'buffers': {'total': 'ulong', 'most': 'uint'}, 'stages': ["
                   "{'reduce': 'sum', 'from': 'x', 'into': 'total'},"
                   "{'reduce': 'max', 'from': 'x', 'into': 'most'}]",
                   CLX_SIZE (3, 7, 41), check_volume_totals, 2);
}

static void
check_mapped_totals (ClxPipelineResult *result)
{
  assert_each (result, "total", float, 4, N * (N - 1) / 2.0 + N * i);
}

static void
test_reduces_behind_a_map (void)
{
  check_both_ways (FROM_X "'outputs': ['total'], 'buffers': {'a': 'image<float4>[h, w]',"
                   "'total': 'float4'}, 'stages': ["
                   "{'map': 'a = (float4) (0, 1, 2, 3) + x'},"
                   "{'reduce': 'sum', 'from': 'a', 'into': 'total'}]",
                   CLX_SIZE (H, W), check_mapped_totals, 2);
}

/* What is reduced is what the image holds, after rounding. */
static void
test_reduces_rounded_pixels (void)
{
  g_autoptr (ClxPipelineResult) result = run_on_counts (
      FROM_X "'outputs': ['bytes', 'halves', 'least'], 'buffers': {'b': 'image<uchar4, normalized>[h, w]',"
      "'d': 'image<half4>[h, w]', 'c': 'image<char>[h, w]', 'bytes': 'float4', 'halves': 'float4',"
      "'least': 'int'}, 'stages': [{'map': 'b = x < 4 ? 1.5f : 0.0001f; d = x + 1.00001f; c = 120 + x'},"
      "{'reduce': 'sum', 'from': 'b', 'into': 'bytes'}, {'reduce': 'sum', 'from': 'd', 'into': 'halves'},"
      "{'reduce': 'min', 'from': 'c', 'into': 'least'}]", CLX_SIZE (H, W));

  assert_each (result, "bytes", float, 4, 4);
  assert_each (result, "halves", float, 4, N * (N + 1) / 2.0);
  assert_each (result, "least", gint32, 1, -128);
}

static void
test_refused_reductions (void)
{
  assert_load_fails ("'inputs': {'x': 'image<uchar, normalized>[h, w]'}, 'buffers': {'y': 'uint'},"
                     "'outputs': ['y'], 'stages': [{'reduce': 'sum', 'from': 'x', 'into': 'y'}]",
                     CLX_ERROR_INVALID_ARGUMENT, "a normalised image gives a float");
  assert_load_fails (FROM_X "'buffers': {'y': 'image<uint>[1, 1]'}, 'outputs': ['y'],"
                     "'stages': [{'reduce': 'sum', 'from': 'x', 'into': 'y'}]",
                     CLX_ERROR_INVALID_ARGUMENT, "gives a buffer");
}

static void
test_refusals (void)
{
  g_autoptr (ClxPipeline) turned = load (
      FROM_X "'outputs': ['a', 'b'], 'buffers': {'a': 'image<uint>[h, w]', 'b': 'image<uint>[w, h]'},"
      "'stages': [{'map': 'a = x; b = x'}]");
  g_autoptr (ClxPipeline) longer = load (
      FROM_X "'outputs': ['a'], 'buffers': {'a': 'image<uint>[h + 1, w]'}, 'stages': [{'map': 'a = x'}]");
  g_autoptr (ClxArray) x = make_array ("uint", CLX_SIZE (H, W), (guint32[N]){ 0 });

  assert_run_fails (turned, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT, "images of a map have the same size");
  assert_run_fails (longer, INPUT_X (x), CLX_ERROR_INVALID_ARGUMENT, "the same number of elements");
  assert_load_fails ("'inputs': {'x': 'image<uint>[d, h, w]'}, 'buffers': {'y': 'image<uint>[h, w]'},"
                     "'outputs': ['y'], 'stages': [{'map': 'y = x'}]",
                     CLX_ERROR_PARSE, "“x” has another number of axes");
  assert_load_fails (FROM_X "'buffers': {'y': 'image<float3>[h, w]'}, 'outputs': ['y'],"
                     "'stages': [{'map': 'y = x'}]", CLX_ERROR_NOT_SUPPORTED, "1, 2 or 4 channels");
  assert_load_fails (FROM_X "'buffers': {'y': 'image<uint>[h, w]'}, 'outputs': ['y'],"
                     "'stages': [{'map': 'y += x'}]", CLX_ERROR_INVALID_PIPELINE, "reads “y”");
}
/* clang-format on */

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_test_add_func ("/pipeline/pixels/map/takes-every-kind-of-channel", test_formats);
  g_test_add_func ("/pipeline/pixels/merges-a-read-that-is-cast", test_cast_reads);
  g_test_add_func ("/pipeline/pixels/map/takes-two-channels", test_two_channels);
  g_test_add_func ("/pipeline/pixels/map/takes-three-dimensions", test_volume);
  g_test_add_func ("/pipeline/pixels/map/follows-the-format-of-a-kernel",
                   test_format_from_a_kernel);
  g_test_add_func ("/pipeline/pixels/map/updates-in-place", test_in_place);
  g_test_add_func ("/pipeline/pixels/map/names-what-does-not-fit", test_refusals);
  g_test_add_func ("/pipeline/pixels/reduce/takes-a-volume-in-one-pass", test_reduces_a_volume);
  g_test_add_func ("/pipeline/pixels/reduce/merges-with-a-map", test_reduces_behind_a_map);
  g_test_add_func ("/pipeline/pixels/reduce/takes-what-the-format-keeps",
                   test_reduces_rounded_pixels);
  g_test_add_func ("/pipeline/pixels/reduce/names-what-does-not-fit", test_refused_reductions);
  return workbench_run ();
}
