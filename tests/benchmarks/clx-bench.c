#include "clx-bench.h"

#include <stdio.h>

gboolean
bench_is_gpu (Fixture *fixture)
{
  return clx_device_get_kind (clx_context_get_device (fixture->context)) == CLX_DEVICE_KIND_GPU;
}

int
bench_main (int argc, char **argv, const char *source, const Bench *benches, guint n_benches)
{
  GError *error = NULL;
  g_autoptr (ClxDevice) device = clx_device_get_default (&error);

  g_assert_no_error (error);
  printf ("%-58s %10s %10s\n", clx_device_get_name (device), "clexec", "baseline");

  for (guint i = 0; i < n_benches; i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, benches[i].name))
      {
        g_auto (Fixture) fixture = { 0 };

        fixture_init (&fixture, source);
        benches[i].func (&fixture);
      }

  return 0;
}

void
raw_init (Raw *raw, Fixture *fixture, const char *source)
{
  cl_int status;

  raw->context = clx_context_get_cl_context (fixture->context, NULL);
  raw->device = clx_device_get_cl_device (clx_context_get_device (fixture->context));
  raw->queue = clCreateCommandQueue (raw->context, raw->device, 0, &status);
  CL (status);
  raw->program = clCreateProgramWithSource (raw->context, 1, &source, NULL, &status);
  CL (status);
  CL (clBuildProgram (raw->program, 1, &raw->device, NULL, NULL, NULL));
}

void
raw_clear (Raw *raw)
{
  CL (clReleaseProgram (raw->program));
  CL (clReleaseCommandQueue (raw->queue));
}

cl_kernel
raw_kernel (Raw *raw, const char *name)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (raw->program, name, &status);

  CL (status);
  return kernel;
}

cl_mem
raw_buffer (Raw *raw, gsize size_bytes)
{
  cl_int status, zero = 0;
  cl_mem memory = clCreateBuffer (raw->context, CL_MEM_READ_WRITE, size_bytes, NULL, &status);

  CL (status);
  CL (clEnqueueFillBuffer (raw->queue, memory, &zero, sizeof zero, 0, size_bytes, 0, NULL, NULL));
  CL (clFinish (raw->queue));
  return memory;
}
