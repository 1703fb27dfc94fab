/* Arrays with generated strides, against a loop over their indices. */

#include "clx-fixture.h"

#include "clexec/base/clx-array-private.h"
#include "clexec/runtime/device/clx-device-private.h"

#define GAP 0xa5

static const char source[] = "kernel void nothing (global int *a) {}";

/* Which way transfers take on the default device. */
typedef enum
{
  WAY_OWN,
  WAY_STAGED,
  WAY_PLAIN,
} Way;

typedef struct
{
  ClxShape shape;
  gsize strides[CLX_MAX_AXES], offset, size_bytes;
  guint8 *memory; /* ends with the last element */
  ClxArray *array;
} Layout;

static void
layout_clear (Layout *self)
{
  clx_array_unref (self->array);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, layout_clear)

static gsize
pick (gsize first, gsize last)
{
  return g_test_rand_int_range (first, last + 1);
}

/* Half of them have only padded rows. The memory is all GAP. */
static Layout
layout_new (const ClxShape *shape)
{
  gsize element_bytes = clx_element_type_get_size (shape->type), span = element_bytes;
  gboolean is_picture = g_test_rand_bit ();
  Layout self = { *shape, .offset = pick (0, 9) };
  guint order[CLX_MAX_AXES] = { 0, 1, 2, 3, 4, 5, 6, 7 };
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;

  for (guint i = 1; !is_picture && i < shape->n_axes; i++)
    {
      guint j = pick (0, 2) == 0 ? pick (0, i) : i;

      order[i] = order[j];
      order[j] = i;
    }

  for (guint i = shape->n_axes; i-- > 0;)
    {
      gsize gap = pick (1, 5) * (g_test_rand_bit () ? element_bytes : 1);

      self.strides[order[i]] =
          span + ((is_picture ? i + 2 == shape->n_axes : g_test_rand_bit ()) ? gap : 0);
      span = self.strides[order[i]] * shape->axes[order[i]];
    }

  self.size_bytes = self.offset + element_bytes;
  for (guint i = 0; i < shape->n_axes; i++)
    self.size_bytes += (shape->axes[i] - 1) * self.strides[i];
  self.memory = memset (g_malloc (self.size_bytes), GAP, self.size_bytes);
  bytes = g_bytes_new_take (self.memory, self.size_bytes);
  self.array =
      clx_array_new_strided (clx_element_type_get_name (shape->type), shape->axes, shape->n_axes,
                             self.strides, shape->n_axes, bytes, self.offset, &error);
  g_assert_no_error (error);
  return self;
}

/* Stores @packed in @memory, which is laid out like @self. */
static void
layout_store (const Layout *self, guint8 *memory, const guint8 *packed)
{
  gsize element_bytes = clx_element_type_get_size (self->shape.type);
  gsize n_elements = clx_shape_get_n_elements (&self->shape);

  for (gsize i = 0; i < n_elements; i++)
    {
      gsize offset = self->offset, rest = i;

      for (guint axis = self->shape.n_axes; axis-- > 0; rest /= self->shape.axes[axis])
        offset += rest % self->shape.axes[axis] * self->strides[axis];
      memcpy (memory + offset, packed + i * element_bytes, element_bytes);
    }
}

/* Gaps included. */
static void
assert_layout_holds (const Layout *self, const guint8 *packed)
{
  g_autofree guint8 *expected = memset (g_malloc (self->size_bytes), GAP, self->size_bytes);

  layout_store (self, expected, packed);
  g_assert_cmpmem (self->memory, self->size_bytes, expected, self->size_bytes);
}

static guint8 *
make_noise (const ClxShape *shape)
{
  gsize size_bytes = clx_shape_get_size_bytes (shape);
  guint8 *data = g_malloc (size_bytes);
  guint32 state = g_test_rand_int ();

  for (gsize i = 0; i < size_bytes; i++)
    data[i] = (state = state * 1664525 + 1013904223) >> 24;
  return data;
}

static ClxShape
pick_shape (gboolean is_image)
{
  static const char *const types[] = { "uchar4", "ushort4", "int4", "uchar", "short3", "long" };
  guint n_axes = is_image ? pick (2, 3) : pick (0, 4);
  gsize axes[4];
  ClxShape shape;

  for (guint i = 0; i < n_axes; i++)
    axes[i] = pick (is_image && n_axes == 3 && i == 0 ? 2 : 1,
                    i + 1 == n_axes && g_test_rand_bit () ? 90 : 5);
  g_assert_true (clx_shape_parse (&shape, types[pick (0, is_image ? 2 : 5)], axes, n_axes, NULL));
  return shape;
}

static ClxRegion
pick_region (const ClxShape *shape)
{
  ClxRegion region;

  clx_region_init_whole (&region, shape);
  for (guint i = 0; i < shape->n_axes; i++)
    if (g_test_rand_bit ())
      {
        region.origin[i] = pick (0, shape->axes[i] - 1);
        region.part.axes[i] = pick (1, shape->axes[i] - region.origin[i]);
      }
  return region;
}

/* Where a region lies in packed data. */
static Layout
locate (const ClxRegion *region)
{
  gsize stride = clx_element_type_get_size (region->whole.type);
  Layout place = { region->part };

  for (guint i = region->whole.n_axes; i-- > 0; stride *= region->whole.axes[i])
    {
      place.strides[i] = stride;
      place.offset += region->origin[i] * stride;
    }
  return place;
}

static ClxContext *
open_context (Way way)
{
  g_autoptr (ClxDevice) usual = clx_device_get_default (NULL);
  g_autoptr (ClxDevice) device = clx_device_new (usual->platform, usual->id, NULL);

  if (way != WAY_OWN)
    {
      device->shares_host_memory = FALSE;
      device->stages_transfers = device->has_cheap_finish = way == WAY_STAGED;
    }
  return clx_context_new (device, NULL, NULL);
}

static void
check_transfers (ClxContext *context, const ClxShape *shape, gboolean is_image)
{
  const char *type = clx_element_type_get_name (shape->type);
  gsize size_bytes = clx_shape_get_size_bytes (shape);
  ClxRegion region = pick_region (shape);
  Layout place = locate (&region);
  g_auto (Layout) from = layout_new (shape), patch = layout_new (&region.part);
  g_auto (Layout) into = layout_new (shape);
  g_autofree guint8 *data = make_noise (shape), *news = make_noise (&region.part), *got = NULL;
  g_autoptr (ClxMemory) memory =
      is_image ? CLX_MEMORY (clx_image_new (context, type, shape->axes, shape->n_axes, 0, NULL))
               : CLX_MEMORY (clx_buffer_new (context, type, shape->axes, shape->n_axes, NULL));

  layout_store (&from, from.memory, data);
  g_assert_true (clx_memory_write (memory, from.array, NULL, NULL));
  got = read_all (memory);
  g_assert_cmpmem (got, size_bytes, data, size_bytes);

  layout_store (&patch, patch.memory, news);
  layout_store (&place, data, news);
  g_assert_true (
      clx_memory_write_region (memory, region.origin, shape->n_axes, patch.array, NULL, NULL));
  g_assert_true (clx_memory_read_into (memory, into.array, NULL, NULL));
  assert_layout_holds (&into, data);
}

static void
test_transfers (gconstpointer way)
{
  g_autoptr (ClxContext) context = open_context (GPOINTER_TO_INT (way));
  gboolean has_images = clx_context_get_device (context)->has_images;

  for (guint i = 0; i < get_setting ("CLX_TEST_LAYOUTS", FIXTURE_SIZE (300, 30)); i++)
    {
      gboolean is_image = has_images && i % 3 == 0;
      ClxShape shape = pick_shape (is_image);

      check_transfers (context, &shape, is_image);
    }

  /* In several chunks and bands, which end within rows. */
  for (guint i = 0; i < FIXTURE_SIZE (4, 0); i++)
    {
      ClxShape shape;

      clx_shape_parse (&shape, "int4", CLX_SIZE (pick (500, 600), pick (950, 1000)), NULL);
      check_transfers (context, &shape, has_images && i == 0);
    }
}

static void
test_views (void)
{
  for (guint i = 0; i < 1000; i++)
    {
      ClxShape shape = pick_shape (FALSE), seen = shape;
      g_auto (Layout) layout = layout_new (&shape);
      g_autofree guint8 *data = make_noise (&shape), *news = NULL;
      g_autoptr (ClxArray) view = NULL;
      ClxRegion region;
      Layout place;

      /* As single components, or with the last axis as a vector. */
      if (shape.type.width > 1 && g_test_rand_bit ())
        clx_shape_regroup (&shape, (ClxElementType){ shape.type.scalar, 1 }, &seen);
      else
        clx_shape_regroup (&shape, (ClxElementType){ shape.type.scalar, 4 }, &seen);

      region = pick_region (&seen);
      place = locate (&region);
      news = make_noise (&region.part);
      layout_store (&layout, layout.memory, data);
      view = clx_array_new_view (layout.array, &region);
      clx_array_scatter (view, 0, clx_shape_get_size_bytes (&region.part), news);

      layout_store (&place, data, news);
      assert_layout_holds (&layout, data);
      g_assert_cmpmem (g_bytes_get_data (clx_array_get_bytes (layout.array), NULL),
                       g_bytes_get_size (clx_array_get_bytes (layout.array)), data,
                       clx_shape_get_size_bytes (&shape));
    }
}

static gpointer
read_often (gpointer memory)
{
  int data[4] = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, sizeof data);
  g_autoptr (ClxArray) into =
      clx_array_new_strided ("int", CLX_SIZE (2), CLX_SIZE (8), bytes, 0, NULL);
  GError *error = NULL;

  for (guint i = 0; i < FIXTURE_SIZE (2000, 20); i++)
    {
      data[2] = 0;
      clx_memory_read_into (memory, into, NULL, &error);
      g_assert_no_error (error);
      g_assert_cmpint (data[2], ==, 7);
    }
  return NULL;
}

/* On a CPU each read maps the buffer. */
static void
test_reads_at_once (Fixture *f)
{
  g_autoptr (ClxBuffer) buffer = make_ints (f, 2, 7);
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("reader", read_often, buffer);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

static void
test_getters (void)
{
  guint8 pixels[] = { 9, 1, 2, 9, 9, 3, 4 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (pixels, sizeof pixels);
  g_autoptr (ClxArray) array =
      clx_array_new_strided ("uchar", CLX_SIZE (2, 2), CLX_SIZE (4, 1), bytes, 1, NULL);
  g_autoptr (ClxArray) packed = make_array ("short3", CLX_SIZE (2, 3), (short[24]){ 0 });
  gsize n_axes, size_bytes;

  g_assert_cmpmem (clx_array_get_strides (array, &n_axes), 2 * sizeof (gsize), ((gsize[]){ 4, 1 }),
                   2 * sizeof (gsize));
  g_assert_cmpuint (clx_array_get_strides (packed, &n_axes)[0], ==, 24);
  g_assert_true (g_bytes_get_data (clx_array_get_strided_bytes (array), &size_bytes) == pixels + 1);
  g_assert_cmpuint (size_bytes, ==, 6);
  g_assert_true (clx_array_get_bytes (packed) == clx_array_get_strided_bytes (packed));

  g_assert_cmpmem (g_bytes_get_data (clx_array_get_bytes (array), NULL), 4, "\1\2\3\4", 4);
  pixels[5] = 7;
  g_assert_cmpmem (g_bytes_get_data (clx_array_get_bytes (array), NULL), 4, "\1\2\7\4", 4);
}

static void
test_mistakes (Fixture *f)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_malloc0 (100), 100);
  g_autoptr (ClxBuffer) buffer = make_ints (f, 6, 0);
  g_autoptr (ClxArray) other = make_array ("int", CLX_SIZE (2, 3), (int[6]){ 0 });
  GError *error = NULL;

  clx_array_unref (
      clx_array_new_strided ("int", CLX_SIZE (0, 9), CLX_SIZE (0, 0), bytes, 100, NULL));
  clx_array_new_strided ("int", CLX_SIZE (2, 3), CLX_SIZE (4), bytes, 0, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "int[2, 3]", "2 axes, got 1");
  clx_array_new_strided ("int", CLX_SIZE (2, 3), CLX_SIZE (11, 4), bytes, 0, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "overlap", "axis 0", "needs 12");
  clx_array_new_strided ("int", CLX_SIZE (2, 3), CLX_SIZE (4, 4), bytes, 0, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "overlap");
  clx_array_new_strided ("uchar3", CLX_SIZE (5), CLX_SIZE (3), bytes, 0, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "the room of four");
  clx_array_new_strided ("int", CLX_SIZE (2, 3), CLX_SIZE (88, 4), bytes, 1, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "100 bytes from offset 1");
  clx_array_new_strided ("int", CLX_SIZE (1), CLX_SIZE (4), bytes, G_MAXSIZE, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "100 in all");
  clx_array_new_strided ("int", CLX_SIZE (3), CLX_SIZE ((gsize) -4), bytes, 8, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "negative");
  clx_memory_read_into (CLX_MEMORY (buffer), other, NULL, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "int[6]", "int[2, 3]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/runtime/strides/transfers/own", GINT_TO_POINTER (WAY_OWN),
                        test_transfers);
  g_test_add_data_func ("/runtime/strides/transfers/staged", GINT_TO_POINTER (WAY_STAGED),
                        test_transfers);
  g_test_add_data_func ("/runtime/strides/transfers/plain", GINT_TO_POINTER (WAY_PLAIN),
                        test_transfers);
  g_test_add_func ("/runtime/strides/a-view-is-that-part", test_views);
  g_test_add_func ("/runtime/strides/bytes-come-packed-and-current", test_getters);
  fixture_add_test ("/runtime/strides/threads-read-one-buffer", source, test_reads_at_once);
  fixture_add_test ("/runtime/strides/mistakes", source, test_mistakes);
  return g_test_run ();
}
