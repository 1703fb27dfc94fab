#include "clx-bench.h"

#include <stdio.h>

/* Transfers from and to ordinary memory, beside the driver's own. Every page that the baseline
 * uses has been touched before. */

static const char source[] = "kernel void nothing (global int *a) {}\n";

typedef struct
{
  gsize size_bytes;
  ClxArray *array, *read;
  ClxBuffer *buffer;
  Raw raw;
  cl_mem memory;
  guint8 *raw_read;
} Transfers;

static void
upload (gpointer data)
{
  Transfers *self = data;

  g_assert_true (clx_memory_write (CLX_MEMORY (self->buffer), self->array, NULL, NULL));
}

static void
download (gpointer data)
{
  Transfers *self = data;

  g_clear_pointer (&self->read, clx_array_unref);
  self->read = clx_memory_read (CLX_MEMORY (self->buffer), NULL, NULL);
}

static void
upload_raw (gpointer data)
{
  Transfers *self = data;

  CL (clEnqueueWriteBuffer (self->raw.queue, self->memory, CL_TRUE, 0, self->size_bytes,
                            g_bytes_get_data (clx_array_get_bytes (self->array), NULL), 0, NULL,
                            NULL));
  CL (clFinish (self->raw.queue));
}

static void
download_raw (gpointer data)
{
  Transfers *self = data;

  CL (clEnqueueReadBuffer (self->raw.queue, self->memory, CL_TRUE, 0, self->size_bytes,
                           self->raw_read, 0, NULL, NULL));
}

static void
transfers_init (Transfers *self, Fixture *f, gsize size_bytes)
{
  guint32 *data = g_malloc (size_bytes);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size_bytes);

  for (gsize i = 0; i < size_bytes / 4; i++)
    data[i] = i * 2654435761U;
  *self = (Transfers){ size_bytes, clx_array_new ("uchar", &size_bytes, 1, bytes, NULL) };
  self->buffer = make_buffer (f, "uchar", &size_bytes, 1, NULL);
  raw_init (&self->raw, f, source);
  self->memory = raw_buffer (&self->raw, size_bytes);
}

static void
transfers_clear (Transfers *self)
{
  CL (clReleaseMemObject (self->memory));
  raw_clear (&self->raw);
  g_free (self->raw_read);
  g_object_unref (self->buffer);
  clx_array_unref (self->array);
  g_clear_pointer (&self->read, clx_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Transfers, transfers_clear)

static void
assert_round_trip (Transfers *self)
{
  download (self);
  g_assert_true (
      g_bytes_equal (clx_array_get_bytes (self->read), clx_array_get_bytes (self->array)));
}

static void
compare (const char *direction, const char *baseline, BenchCase cases[2], double limit)
{
  gsize size_bytes = ((Transfers *) cases[0].data)->size_bytes;
  g_autofree char *size = g_format_size_full (size_bytes, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *title = g_strdup_printf ("%s of %s / %s", direction, size, baseline);

  bench_measure (cases, 2, CLAMP (((gsize) 1 << 30) / size_bytes, 5, 501));
  bench_report (title, cases[0].median_us / 1e3, cases[1].median_us / 1e3, "ms", limit);
}

/* With sizes on both sides of where a GPU's uploads begin to be staged. */
static void
bench_uploads (Fixture *f)
{
  static const gsize kibibytes[] = { 64,   256,  1024,  2048,  4096,   6144,
                                     7168, 8192, 16384, 32768, 262144, 1048576 };

  for (guint i = 0; i < G_N_ELEMENTS (kibibytes) - !bench_is_gpu (f); i++)
    {
      gboolean is_bulk = kibibytes[i] == 262144;
      g_auto (Transfers) self;

      transfers_init (&self, f, kibibytes[i] << 10);
      compare ("upload", "clEnqueueWriteBuffer",
               (BenchCase[]){ { upload, &self }, { upload_raw, &self } },
               bench_is_gpu (f) ? (is_bulk ? 1 / 3.0 : 1.05) : is_bulk);
      assert_round_trip (&self);
    }
}

static void
bench_downloads (Fixture *f)
{
  for (gsize mebibytes = 4; mebibytes <= 256; mebibytes *= 8)
    {
      g_auto (Transfers) self;

      transfers_init (&self, f, mebibytes << 20);
      self.raw_read = g_malloc (self.size_bytes);
      upload (&self);
      upload_raw (&self);
      compare ("download", "clEnqueueReadBuffer",
               (BenchCase[]){ { download, &self }, { download_raw, &self } }, mebibytes == 256);
      assert_round_trip (&self);
      g_assert_cmpmem (self.raw_read, self.size_bytes,
                       g_bytes_get_data (clx_array_get_bytes (self.array), NULL), self.size_bytes);
    }
}

static void
compare_padded (Fixture *f, gsize height, gsize width)
{
  gsize size_bytes = 4 * height * width, pitch_bytes = 4 * width + 64;
  g_auto (Transfers) packed, larger;
  Transfers padded = { size_bytes };

  transfers_init (&packed, f, size_bytes);
  transfers_init (&larger, f, height * pitch_bytes);
  padded.buffer = packed.buffer;
  padded.array =
      clx_array_new_strided ("uchar4", CLX_SIZE (height, width), CLX_SIZE (pitch_bytes, 4),
                             clx_array_get_bytes (larger.array), 0, NULL);

  compare ("upload", "the same without padded rows",
           (BenchCase[]){ { upload, &padded }, { upload, &packed } }, 0);
  upload (&padded);
  assert_round_trip (&padded);
  clx_array_unref (padded.array);
  clx_array_unref (padded.read);
}

static void
bench_strides (Fixture *f)
{
  compare_padded (f, 720, 1280);
  compare_padded (f, 2160, 3840);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = {
    { "uploads", bench_uploads },
    { "downloads", bench_downloads },
    { "strides", bench_strides },
  };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
