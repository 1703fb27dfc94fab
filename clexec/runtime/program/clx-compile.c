#include "clexec/base/clx-refuse-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-compile-private.h"
#include "clexec/source/parse/clx-assemble-private.h"

#include <sys/mman.h>

static cl_int
build (ClxRuntime *runtime, cl_program program, const char *flags)
{
  g_autofree char *all_flags = g_strconcat ("-cl-kernel-arg-info ", flags, NULL);
  cl_int status;

  g_atomic_int_inc (&runtime->n_busy);
  status = CLX_DRIVER (
      clBuildProgram (program, 1, &runtime->device->id, g_strchomp (all_flags), NULL, NULL));
  g_atomic_int_add (&runtime->n_busy, -1);
  return status;
}

static char *
read_log (ClxRuntime *runtime, cl_program program, GError **error)
{
  g_autofree char *log = NULL;
  gsize size_bytes = 0;

  if (!clx_check (CLX_DRIVER (clGetProgramBuildInfo (program, runtime->device->id,
                                                     CL_PROGRAM_BUILD_LOG, 0, NULL, &size_bytes)),
                  error, "read the compiler's log"))
    return NULL;

  log = g_malloc0 (size_bytes + 1);
  if (size_bytes > 0 &&
      !clx_check (CLX_DRIVER (clGetProgramBuildInfo (program, runtime->device->id,
                                                     CL_PROGRAM_BUILD_LOG, size_bytes, log, NULL)),
                  error, "read the compiler's log"))
    return NULL;

  return g_utf8_make_valid (log, -1);
}

cl_program
clx_compile (ClxRuntime *runtime, const char *text, const char *flags, char **log, GError **error)
{
  g_auto (cl_program) program = NULL;
  g_autofree char *raw_log = NULL, *messages = NULL;
  cl_int status;

  program = CLX_DRIVER (clCreateProgramWithSource (runtime->context.raw, 1, &text, NULL, &status));
  if (!clx_check (status, error, "create a program"))
    return NULL;

  status = build (runtime, program, flags);
  if (status != CL_BUILD_PROGRAM_FAILURE &&
      !clx_check (status, error, "compile with the flags “%s”", flags))
    return NULL;

  if (status == CL_SUCCESS && log == NULL)
    return g_steal_pointer (&program);

  raw_log = read_log (runtime, program, error);
  if (raw_log == NULL)
    return NULL;

  messages = clx_source_translate_log (text, raw_log);

  if (status != CL_SUCCESS)
    {
      g_autofree char *note = clx_source_note_odd_character (text);

      g_set_error (error, CLX_ERROR, CLX_ERROR_BUILD, "%s%s%s",
                   *messages != '\0' ? messages : "The compiler gave no reason",
                   note != NULL ? "\nnote: " : "", note != NULL ? note : "");
      return NULL;
    }

  *log = g_steal_pointer (&messages);
  return g_steal_pointer (&program);
}

cl_program
clx_compile_from_binary (ClxRuntime *runtime, GBytes *binary, const char *flags, GError **error)
{
  g_auto (cl_program) program = NULL;
  gsize size_bytes;
  const guint8 *data = g_bytes_get_data (binary, &size_bytes);
  cl_int status;

  program = CLX_DRIVER (clCreateProgramWithBinary (runtime->context.raw, 1, &runtime->device->id,
                                                   &size_bytes, &data, NULL, &status));
  if (!clx_check (status, error, "load a cached program") ||
      !clx_check (build (runtime, program, flags), error, "link a cached program"))
    return NULL;

  return g_steal_pointer (&program);
}

/* PoCL takes 256 MiB to measure a binary, and crashes if it cannot have them, as under a limit on
 * the address space. It compiles kernels first, so as much again must be free. */
static gboolean
check_room_for_binary (GError **error)
{
  const gsize size_bytes = (gsize) 512 << 20;
  void *room = mmap (NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  return (room != MAP_FAILED && munmap (room, size_bytes) == 0) ||
         clx_refuse (error, CLX_ERROR_OUT_OF_MEMORY, "There is no memory for a program's binary");
}

GBytes *
clx_compile_fetch_binary (cl_program program, GError **error)
{
  g_autofree guint8 *data = NULL;
  gsize size_bytes = 0;

  if (!check_room_for_binary (error))
    return NULL;

  /* In an adopted context of several devices the driver refuses this, and nothing is cached. */
  if (!clx_check (CLX_DRIVER (clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size_bytes,
                                                &size_bytes, NULL)),
                  error, "ask for the size of a program's binary"))
    return NULL;

  data = g_malloc0 (size_bytes);
  if (!clx_check (size_bytes == 0 ? CL_INVALID_BINARY
                                  : CLX_DRIVER (clGetProgramInfo (program, CL_PROGRAM_BINARIES,
                                                                  sizeof data, &data, NULL)),
                  error, "fetch a program's binary"))
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&data), size_bytes);
}

#define RENAMED_PREFIX "_cl_"

const char *
clx_get_source_name (const char *reported_name)
{
  return reported_name +
         (g_str_has_prefix (reported_name, RENAMED_PREFIX) ? strlen (RENAMED_PREFIX) : 0);
}

cl_kernel
clx_create_kernel (cl_program program, const char *name, cl_int *status)
{
  cl_kernel kernel = CLX_DRIVER (clCreateKernel (program, name, status));
  g_autofree char *renamed = NULL;

  if (*status != CL_INVALID_KERNEL_NAME)
    return kernel;

  renamed = g_strconcat (RENAMED_PREFIX, name, NULL);
  return CLX_DRIVER (clCreateKernel (program, renamed, status));
}
