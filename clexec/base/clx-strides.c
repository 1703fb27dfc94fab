#include "clexec/base/clx-array-private.h"

/* An array as runs of bytes without a gap, along as few axes as possible. */
typedef struct
{
  gsize run_bytes;
  guint n_axes;
  gsize axes[CLX_MAX_AXES], strides_bytes[CLX_MAX_AXES]; /* fastest first */
} Runs;

static Runs
find_runs (const ClxArray *array)
{
  Runs runs = { clx_element_type_get_size (array->shape.type) };

  for (guint i = array->shape.n_axes; i-- > 0;)
    {
      gsize length = array->shape.axes[i], stride = array->strides_bytes[i];
      guint n = runs.n_axes;

      if (length == 0)
        return (Runs){ 0 };

      if (length == 1 || (n == 0 && stride == runs.run_bytes))
        runs.run_bytes *= length;
      else if (n > 0 && stride == runs.axes[n - 1] * runs.strides_bytes[n - 1])
        runs.axes[n - 1] *= length;
      else
        {
          runs.axes[n] = length;
          runs.strides_bytes[runs.n_axes++] = stride;
        }
    }

  return runs;
}

gboolean
clx_array_is_packed (const ClxArray *self)
{
  return find_runs (self).n_axes == 0;
}

gsize
clx_array_get_run_bytes (const ClxArray *self)
{
  return find_runs (self).run_bytes;
}

gboolean
clx_array_get_pitch (const ClxArray *self, gsize row_bytes, gsize *pitch_bytes)
{
  Runs runs = find_runs (self);

  *pitch_bytes = runs.n_axes == 0 ? row_bytes : runs.strides_bytes[0];
  return runs.n_axes == 0 || (runs.n_axes == 1 && runs.run_bytes == row_bytes);
}

static guint8 *
find_run (const ClxArray *array, const Runs *runs, gsize index)
{
  guint8 *run = array->data;

  for (guint i = 0; i < runs->n_axes; i++)
    {
      run += index % runs->axes[i] * runs->strides_bytes[i];
      index /= runs->axes[i];
    }

  return run;
}

static void
copy_runs (guint8 *into, gsize into_step, const guint8 *from, gsize from_step, gsize run_bytes,
           gsize n_runs)
{
  /* With a constant size, memcpy() is a move or two. */
#define COPY(size)                                                                                 \
  for (gsize i = 0; i < n_runs; i++)                                                               \
  memcpy (into + i * into_step, from + i * from_step, size)

  if (run_bytes == 1)
    COPY (1);
  else if (run_bytes == 2)
    COPY (2);
  else if (run_bytes == 3)
    COPY (3);
  else if (run_bytes == 4)
    COPY (4);
  else if (run_bytes == 8)
    COPY (8);
  else
    COPY (run_bytes);
#undef COPY
}

static void
copy_range (const ClxArray *array, gsize offset, gsize size_bytes, guint8 *packed, gboolean gathers)
{
  Runs runs = find_runs (array);

  g_assert (runs.run_bytes > 0 || size_bytes == 0);
  while (size_bytes > 0)
    {
      gsize index = offset / runs.run_bytes, skipped = offset % runs.run_bytes;
      gsize length = MIN (runs.run_bytes - skipped, size_bytes), n_runs = 1;
      guint8 *run = find_run (array, &runs, index) + skipped;

      if (length == runs.run_bytes && runs.n_axes > 0)
        n_runs = MIN (size_bytes / length, runs.axes[0] - index % runs.axes[0]);

      if (gathers)
        copy_runs (packed, length, run, runs.strides_bytes[0], length, n_runs);
      else
        copy_runs (run, runs.strides_bytes[0], packed, length, length, n_runs);

      packed += length * n_runs;
      offset += length * n_runs;
      size_bytes -= length * n_runs;
    }
}

void
clx_array_gather (const ClxArray *self, gsize offset_bytes, gsize size_bytes, gpointer into)
{
  copy_range (self, offset_bytes, size_bytes, into, TRUE);
}

void
clx_array_scatter (const ClxArray *self, gsize offset_bytes, gsize size_bytes, gconstpointer from)
{
  copy_range (self, offset_bytes, size_bytes, (guint8 *) from, FALSE);
}
