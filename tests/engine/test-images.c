#include "clx-fixture.h"

static const char source[] =
    "kernel void shift (read_only image2d_t in, write_only image2d_t out, sampler_t s, float dx)\n"
    "{ int2 p = (int2) (get_global_id (0), get_global_id (1));\n"
    "  write_imagef (out, p, read_imagef (in, s, (float2) (p.x + 0.5f + dx, p.y + 0.5f))); }\n"
    "kernel void voxel (read_only image3d_t in, global int *o)\n"
    "{ o[0] = read_imageui (in, (int4) (2, 1, 1, 0)).x; }\n";

static ClxMemory *
make_image (Fixture *f, const char *type, const gsize *shape, gsize n_axes, ClxImageFlags flags,
            gconstpointer data)
{
  g_autoptr (ClxArray) array = data != NULL ? make_array (type, shape, n_axes, data) : NULL;
  GError *error = NULL;
  ClxMemory *image = CLX_MEMORY (clx_image_new (f->context, type, shape, n_axes, flags, &error));

  g_assert_no_error (error);
  g_assert_true (array == NULL || clx_memory_write (image, array, NULL, NULL));
  return image;
}

static void
test_samplers (Fixture *f)
{
  const guint8 pixels[8] = { 0, 0, 0, 0, 255, 255, 255, 255 };
  g_autoptr (ClxMemory) in =
      make_image (f, "uchar4", CLX_SIZE (1, 2), CLX_IMAGE_FLAGS_NORMALIZED, pixels);
  g_autoptr (ClxMemory) out = make_image (f, "float4", CLX_SIZE (1, 2), 0, NULL);
  g_autoptr (ClxSampler) edge =
      clx_sampler_new (f->context, FALSE, CLX_ADDRESSING_CLAMP_TO_EDGE, CLX_FILTER_LINEAR, NULL);
  g_autoptr (ClxSampler) border =
      clx_sampler_new (f->context, FALSE, CLX_ADDRESSING_CLAMP, CLX_FILTER_NEAREST, NULL);
  g_autofree float *blended = NULL, *shifted = NULL;
  GError *error = NULL;

  run (f, "shift", CLX_SIZE (2, 1), CLX_ARGS (in, out, edge, 0.5));
  blended = read_all (out);
  g_assert_cmpfloat_with_epsilon (blended[0], 0.5, 0.01);
  g_assert_cmpfloat_with_epsilon (blended[4], 1, 0.01);

  run (f, "shift", CLX_SIZE (2, 1), CLX_ARGS (in, out, border, 1));
  shifted = read_all (out);
  g_assert_cmpfloat (shifted[0], ==, 1);
  g_assert_cmpfloat (shifted[4], ==, 0);

  clx_sampler_release (border);
  clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "shift"), CLX_SIZE (2, 1), CLX_AUTO,
                                CLX_ARGS (in, out, border, 1), NULL, &error);
  assert_refused (&error, CLX_ERROR_CLOSED, "sampler_t s", "released");
  clx_sampler_new (f->context, FALSE, CLX_ADDRESSING_REPEAT, CLX_FILTER_NEAREST, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "normalised");
}

static void
test_volumes (Fixture *f)
{
  g_autoptr (ClxMemory) in =
      make_image (f, "ushort", CLX_SIZE (2, 2, 3), 0, (guint16[12]){ [11] = 700 });
  g_autoptr (ClxBuffer) o = make_ints (f, 1, 0);

  run (f, "voxel", CLX_SIZE (1), CLX_ARGS (in, o));
  assert_ints (o, 700);
}

static GError *
try_voxel (Fixture *f, gpointer in)
{
  g_autoptr (ClxBuffer) o = make_ints (f, 1, 0);
  GError *error = NULL;

  g_assert_null (clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "voxel"), CLX_SIZE (1),
                                               CLX_AUTO, CLX_ARGS (in, o), NULL, &error));
  return error;
}

static void
test_refuses_wrong_images (Fixture *f)
{
  g_autoptr (ClxMemory) flat = make_image (f, "ushort", CLX_SIZE (2, 3), 0, NULL);
  g_autoptr (ClxMemory) floats = make_image (f, "float", CLX_SIZE (2, 2, 3), 0, NULL);
  g_autoptr (ClxMemory) empty = make_image (f, "ushort", CLX_SIZE (0, 2, 3), 0, NULL);
  g_autoptr (ClxBuffer) buffer = make_ints (f, 12, 0);
  GError *error = try_voxel (f, flat);

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "image3d_t in", "2D image");
  error = try_voxel (f, buffer);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "image3d_t in", "a buffer");
  error = try_voxel (f, NULL);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "image3d_t in", "null");
  error = try_voxel (f, floats);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "unsigned integers", "float");
  error = try_voxel (f, empty);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "empty");

  clx_image_new (f->context, "float3", CLX_SIZE (2, 2), 0, &error);
  assert_refused (&error, CLX_ERROR_NOT_SUPPORTED, "1, 2 or 4 channels");
  clx_image_new (f->context, "float", CLX_SIZE (2, 2), CLX_IMAGE_FLAGS_NORMALIZED, &error);
  assert_refused (&error, CLX_ERROR_NOT_SUPPORTED, "normalised");
  clx_image_new (f->context, "float", CLX_SIZE (1, 1 << 24), 0, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "at most");
}

static void
test_fills_and_copies (Fixture *f)
{
  g_autoptr (ClxMemory) image =
      make_image (f, "uchar", CLX_SIZE (3, 4), CLX_IMAGE_FLAGS_NORMALIZED, NULL);
  g_autoptr (ClxMemory) plain = make_image (f, "uchar", CLX_SIZE (3, 4), 0, NULL);
  g_autoptr (ClxBuffer) buffer = make_buffer (f, "uchar", CLX_SIZE (3, 4), NULL);
  g_autoptr (ClxArray) corner = NULL;
  const guint8 expected[] = { 200, 200, 7, 7, 7, 200, 200, 7, 7, 200, 200, 7 };
  g_autofree guint8 *got = NULL;

  g_object_unref (clx_memory_fill (image, CLX_VALUE (7), NULL, NULL));
  g_object_unref (clx_memory_fill_region (image, CLX_SIZE (1, 1), CLX_SIZE (2, 2), CLX_VALUE (200),
                                          NULL, NULL));
  g_object_unref (clx_memory_copy (image, plain, NULL, NULL));
  g_object_unref (clx_memory_copy (plain, CLX_MEMORY (buffer), NULL, NULL));
  g_object_unref (clx_memory_copy_region (plain, CLX_SIZE (1, 1), CLX_SIZE (1, 2),
                                          CLX_MEMORY (buffer), CLX_SIZE (0, 0), NULL, NULL));
  got = read_all (buffer);
  g_assert_cmpmem (got, sizeof expected, expected, sizeof expected);

  corner = clx_memory_read_region (image, CLX_SIZE (2, 2), CLX_SIZE (1, 2), NULL, NULL);
  g_assert_cmpmem (g_bytes_get_data (clx_array_get_bytes (corner), NULL), 2, &expected[10], 2);
}

static void
test_are_pooled (Fixture *f)
{
  g_autoptr (ClxMemoryPoolStatistics) statistics = NULL;

  g_object_unref (make_image (f, "float4", CLX_SIZE (8, 4), 0, NULL));
  g_object_unref (make_image (f, "float4", CLX_SIZE (4, 8), 0, NULL));
  g_object_unref (make_image (f, "int4", CLX_SIZE (8, 4), 0, NULL));
  g_object_unref (make_image (f, "float4", CLX_SIZE (8, 4), 0, NULL));

  statistics = clx_memory_pool_get_statistics (clx_context_get_memory_pool (f->context), NULL);
  g_assert_cmpuint (clx_memory_pool_statistics_get_allocations (statistics), ==, 3);
  g_assert_cmpuint (clx_memory_pool_statistics_get_reuses (statistics), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/engine/images/" path, source, func)
  ADD ("samplers", test_samplers);
  ADD ("volumes", test_volumes);
  ADD ("refuses-wrong-images", test_refuses_wrong_images);
  ADD ("fills-and-copies", test_fills_and_copies);
  ADD ("are-pooled", test_are_pooled);

  return g_test_run ();
}
