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
compare (Fixture *f, guint mebibytes, double upload_limit, double download_limit)
{
  Transfers self = { (gsize) mebibytes << 20 };
  BenchCase cases[] = {
    { upload, &self }, { upload_raw, &self }, { download, &self }, { download_raw, &self }
  };
  g_autofree char *up = g_strdup_printf ("upload of %u MiB / clEnqueueWriteBuffer", mebibytes);
  g_autofree char *down = g_strdup_printf ("download of %u MiB / clEnqueueReadBuffer", mebibytes);
  g_autofree guint32 *data = g_malloc (self.size_bytes);

  for (gsize i = 0; i < self.size_bytes / 4; i++)
    data[i] = i * 2654435761U;
  self.array = make_array ("uchar", &self.size_bytes, 1, data);
  self.buffer = make_buffer (f, "uchar", &self.size_bytes, 1, NULL);
  raw_init (&self.raw, f, source);
  self.memory = raw_buffer (&self.raw, self.size_bytes);
  self.raw_read = g_malloc (self.size_bytes);

  bench_measure (cases, G_N_ELEMENTS (cases), 15);
  g_assert_true (g_bytes_equal (clx_array_get_bytes (self.read), clx_array_get_bytes (self.array)));
  g_assert_true (memcmp (self.raw_read, data, self.size_bytes) == 0);
  bench_report (up, cases[0].median_us / 1e3, cases[1].median_us / 1e3, "ms", upload_limit);
  bench_report (down, cases[2].median_us / 1e3, cases[3].median_us / 1e3, "ms", download_limit);

  CL (clReleaseMemObject (self.memory));
  raw_clear (&self.raw);
  g_free (self.raw_read);
  g_object_unref (self.buffer);
  clx_array_unref (self.array);
  clx_array_unref (self.read);
}

static void
bench_transfers (Fixture *f)
{
  compare (f, 256, bench_is_gpu (f) ? 1 / 3.0 : 1, 1);
  compare (f, 32, 0, 0);
  compare (f, 4, 0, 0);
}

int
main (int argc, char **argv)
{
  static const Bench benches[] = { { "transfers", bench_transfers } };

  return bench_main (argc, argv, source, benches, G_N_ELEMENTS (benches));
}
