#pragma once

#include "clx-fixture.h"
#include "clx-measure.h"

#include <clexec/clexec-cl.h>

G_BEGIN_DECLS

/* Prints the device, and runs the named benchmarks, or all. */
typedef struct
{
  const char *name;
  FixtureFunc func;
} Bench;

int bench_main (int argc, char **argv, const char *source, const Bench *benches, guint n_benches);
gboolean bench_is_gpu (Fixture *fixture);

/* The raw API on the fixture's device and cl_context, with a queue and program of its own. */
typedef struct
{
  cl_context context;
  cl_device_id device;
  cl_command_queue queue;
  cl_program program;
} Raw;

#define CL(call) g_assert_cmpint (call, ==, CL_SUCCESS)

void raw_init (Raw *raw, Fixture *fixture, const char *source);
void raw_clear (Raw *raw);
cl_kernel raw_kernel (Raw *raw, const char *name);
cl_mem raw_buffer (Raw *raw, gsize size_bytes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Raw, raw_clear)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_kernel, clReleaseKernel, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_mem, clReleaseMemObject, NULL)

G_END_DECLS
