#include "clx-fault-layer.h"

#include "clx-lazy-driver.h"

#include <dlfcn.h>

#define INJECTED CL_OUT_OF_RESOURCES

typedef struct
{
  const char *maker;
  guint n_refs;
  gsize size_bytes; /* of a buffer */
  gboolean failed;  /* an event's command; or a queue's last one, which had no event to say so */
  gboolean is_hung; /* an event, which no poll finds ended */
  gboolean is_poisoned; /* a queue, on which every command fails */
} Handle;

typedef struct
{
  void (CL_CALLBACK *func) (cl_event, cl_int, void *);
  void *data;
  cl_event event;
  cl_int status;
} Callback;

static cl_icd_dispatch driver;
static int small_gpu, has_empty_platform, lacks_fp64, kernel_group_limit; /* atomic */
static int local_factor = 1;                                              /* atomic */
static int refuses_large_groups, keeps_silence, is_silent;                /* atomic */
static const cl_platform_id empty_platform = (cl_platform_id) &has_empty_platform;

/* The handle of such a device is its address, and that of its platform the first one's address. */
static FaultDevice added_devices[8];
static guint n_added_devices;
static __thread gboolean is_forbidden;

static GMutex lock; /* guards all below */
static GHashTable *handles;
static guint n_references;
static gsize allocated_bytes, usable_bytes;
static FaultCallbacks callbacks;
static GQueue delayed;
static GHashTable *compiled; /* of text; NULL until they are counted */
static struct
{
  Fault fault;
  guint countdown;
  const char *hit;
  GDestroyNotify interrupt;
  gpointer data;
} armed;

/* Handles */

static Handle *
find_locked (gconstpointer raw)
{
  Handle *handle = g_hash_table_lookup (handles, raw);

  if (is_forbidden)
    g_error ("The driver was called from a thread that must not wait for it");
  if (handle == NULL)
    g_error ("The driver was given %p, which is not a live handle", raw);
  return handle;
}

static void
use (gconstpointer raw)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  find_locked (raw);
}

static gpointer
track (gpointer raw, const char *maker, gsize size_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Handle handle = { maker, .n_refs = 1, .size_bytes = size_bytes };

  if (raw != NULL)
    {
      g_hash_table_insert (handles, raw, g_memdup2 (&handle, sizeof handle));
      n_references++;
      allocated_bytes += size_bytes;
    }

  return raw;
}

static void
count (gpointer raw, int n_refs)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Handle *handle = find_locked (raw);

  handle->n_refs += n_refs;
  n_references += n_refs;
  if (handle->n_refs == 0)
    {
      allocated_bytes -= handle->size_bytes;
      g_hash_table_remove (handles, raw);
    }
}

static gboolean
exchange_failed (gpointer raw, gboolean failed)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Handle *handle = find_locked (raw);
  gboolean had_failed = handle->failed;

  handle->failed = failed;
  return had_failed;
}

static gboolean
has_failed (cl_event event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return find_locked (event)->failed;
}

static gboolean
is_hung (cl_event event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return find_locked (event)->is_hung;
}

/* Faults */

static gboolean
counts_commands (Fault fault)
{
  return fault == FAULT_FAIL_COMMAND || fault == FAULT_POISON_QUEUE || fault == FAULT_RESET;
}

static gboolean
is_hit_locked (const char *name)
{
  if (armed.countdown == 0 || --armed.countdown > 0)
    return FALSE;

  armed.hit = name;
  return TRUE;
}

/* On a lost device nothing runs any more, which a wait that really waits stands for. */
static gboolean
fails (const char *name, gboolean waits)
{
  GDestroyNotify interrupt = NULL;
  gboolean hit, failed;
  gpointer data;

  g_mutex_lock (&lock);
  hit = !counts_commands (armed.fault) && is_hit_locked (name);
  if (armed.fault == FAULT_LOSE_DEVICE)
    failed = armed.hit != NULL && !waits;
  else
    failed = hit && armed.fault == FAULT_FAIL_CALL;
  if (hit)
    interrupt = armed.interrupt;
  data = armed.data;
  g_mutex_unlock (&lock);

  if (interrupt != NULL)
    interrupt (data);
  return failed;
}

static gboolean
command_fails (const char *name, cl_command_queue queue)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  gboolean hit = counts_commands (armed.fault) && is_hit_locked (name);

  find_locked (queue)->is_poisoned |= hit && armed.fault == FAULT_POISON_QUEUE;
  return hit || find_locked (queue)->is_poisoned ||
         (armed.fault == FAULT_RESET && armed.hit != NULL);
}

static void
track_event (cl_event event, const char *maker, gboolean failed)
{
  track (event, maker, 0);
  g_mutex_lock (&lock);
  find_locked (event)->failed = failed;
  find_locked (event)->is_hung = failed && armed.fault == FAULT_RESET;
  g_mutex_unlock (&lock);
}

static gpointer
refuse (cl_int *status, cl_int why)
{
  if (status != NULL)
    *status = why;
  return NULL;
}

#define FAILS() fails (__func__ + strlen ("layer_"), FALSE)
#define LIST(...) __VA_ARGS__

/* Calls that make, keep and release handles */

#define DEFINE_CREATE(name, type, parent, parameters, arguments)                                   \
  static type layer_##name (LIST parameters, cl_int *status)                                       \
  {                                                                                                \
    use (parent);                                                                                  \
    return FAILS () ? refuse (status, INJECTED)                                                    \
                    : track (driver.name (LIST arguments, status), #name, 0);                      \
  }

#define DEFINE_REFERENCES(name, type)                                                              \
  static cl_int layer_clRetain##name (type raw)                                                    \
  {                                                                                                \
    if (FAILS ())                                                                                  \
      return INJECTED;                                                                             \
    count (raw, 1);                                                                                \
    return driver.clRetain##name (raw);                                                            \
  }                                                                                                \
                                                                                                   \
  static cl_int layer_clRelease##name (type raw)                                                   \
  {                                                                                                \
    count (raw, -1);                                                                               \
    return driver.clRelease##name (raw);                                                           \
  }

#define DEFINE_CALL(name, handle, parameters, arguments)                                           \
  static cl_int layer_##name parameters                                                            \
  {                                                                                                \
    use (handle);                                                                                  \
    return FAILS () ? INJECTED : driver.name arguments;                                            \
  }

#define DEFINE_QUERY(name, handle, parameters, arguments)                                          \
  DEFINE_CALL (name, handle,                                                                       \
               (LIST parameters, cl_uint what, size_t size, void *value, size_t *needed),          \
               (LIST arguments, what, size, value, needed))

/* clang-format off */
DEFINE_CREATE (clCreateCommandQueue, cl_command_queue, c,
               (cl_context c, cl_device_id d, cl_command_queue_properties p), (c, d, p))
DEFINE_CREATE (clCreateProgramWithBinary, cl_program, c,
               (cl_context c, cl_uint n, const cl_device_id *d, const size_t *sizes,
                const unsigned char **binaries, cl_int *each), (c, n, d, sizes, binaries, each))
DEFINE_CREATE (clCreateKernel, cl_kernel, p, (cl_program p, const char *name), (p, name))
DEFINE_CREATE (clCreateSubBuffer, cl_mem, m,
               (cl_mem m, cl_mem_flags f, cl_buffer_create_type t, const void *r), (m, f, t, r))
DEFINE_CREATE (clCreateImage, cl_mem, c,
               (cl_context c, cl_mem_flags f, const cl_image_format *format,
                const cl_image_desc *d, void *host), (c, f, format, d, host))
DEFINE_CREATE (clCreateSampler, cl_sampler, c,
               (cl_context c, cl_bool n, cl_addressing_mode a, cl_filter_mode f), (c, n, a, f))

DEFINE_REFERENCES (Context, cl_context)
DEFINE_REFERENCES (CommandQueue, cl_command_queue)
DEFINE_REFERENCES (Program, cl_program)
DEFINE_REFERENCES (Kernel, cl_kernel)
DEFINE_REFERENCES (MemObject, cl_mem)
DEFINE_REFERENCES (Sampler, cl_sampler)
DEFINE_REFERENCES (Event, cl_event)

DEFINE_CALL (clSetMemObjectDestructorCallback, m,
             (cl_mem m, void (CL_CALLBACK *f) (cl_mem, void *), void *data), (m, f, data))
DEFINE_CALL (clFlush, q, (cl_command_queue q), (q))
DEFINE_CALL (clSetKernelArg, k, (cl_kernel k, cl_uint i, size_t size, const void *value),
             (k, i, size, value))
DEFINE_CALL (clGetSupportedImageFormats, c,
             (cl_context c, cl_mem_flags f, cl_mem_object_type t, cl_uint n,
              cl_image_format *formats, cl_uint *n_all), (c, f, t, n, formats, n_all))

DEFINE_QUERY (clGetEventProfilingInfo, e, (cl_event e), (e))
DEFINE_QUERY (clGetKernelInfo, k, (cl_kernel k), (k))
DEFINE_QUERY (clGetKernelArgInfo, k, (cl_kernel k, cl_uint i), (k, i))
DEFINE_QUERY (clGetProgramBuildInfo, p, (cl_program p, cl_device_id d), (p, d))
/* clang-format on */

static cl_context
layer_clCreateContext (const cl_context_properties *properties, cl_uint n_devices,
                       const cl_device_id *devices,
                       void (CL_CALLBACK *func) (const char *, const void *, size_t, void *),
                       void *data, cl_int *status)
{
  if (FAILS ())
    return refuse (status, INJECTED);

  return track (driver.clCreateContext (properties, n_devices, devices, func, data, status),
                "clCreateContext", 0);
}

/* Compiling */

static GStrv
list_kernels (cl_program program)
{
  static __thread char names[1 << 14];

  *names = '\0';
  driver.clGetProgramInfo (program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL);
  return g_strsplit (names, ";", -1);
}

static gboolean
requires_large_group (cl_program program, cl_device_id device)
{
  g_auto (GStrv) names = list_kernels (program);
  size_t size[3] = { 0 };

  for (guint i = 0; names[i] != NULL && size[0] * size[1] * size[2] <= 1024; i++)
    {
      cl_kernel kernel = driver.clCreateKernel (program, names[i], NULL);

      driver.clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                       sizeof size, size, NULL);
      driver.clReleaseKernel (kernel);
    }

  return size[0] * size[1] * size[2] > 1024;
}

static cl_int
layer_clBuildProgram (cl_program program, cl_uint n_devices, const cl_device_id *devices,
                      const char *flags, void (CL_CALLBACK *func) (cl_program, void *), void *data)
{
  g_autofree char *all_flags = NULL;
  cl_int status;

  use (program);
  if (g_atomic_int_get (&keeps_silence) && g_regex_match_simple ("(^| )-w( |$)", flags, 0, 0))
    g_atomic_int_set (&is_silent, TRUE);
  if (g_atomic_int_get (&is_silent))
    flags = all_flags = g_strconcat (flags, " -w", NULL);

  status =
      FAILS () ? INJECTED : driver.clBuildProgram (program, n_devices, devices, flags, func, data);
  return status == CL_SUCCESS && g_atomic_int_get (&refuses_large_groups) &&
                 requires_large_group (program, devices[0])
             ? CL_BUILD_PROGRAM_FAILURE
             : status;
}

static void
note_compile (cl_program program, const char *name, cl_uint n_dims, const size_t *local)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  size_t size[3] = { 1, 1, 1 };

  memcpy (size, local, n_dims * sizeof *local);
  g_hash_table_add (
      compiled, g_strdup_printf ("%p %s %zu %zu %zu", program, name, size[0], size[1], size[2]));
}

static gboolean
note_launch (cl_kernel kernel, cl_uint n_dims, const size_t *local)
{
  cl_program program;
  char name[256];

  if (g_atomic_pointer_get (&compiled) == NULL)
    return TRUE;

  driver.clGetKernelInfo (kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
  driver.clGetKernelInfo (kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  note_compile (program, name, n_dims, local);
  return TRUE;
}

static cl_int
layer_clGetProgramInfo (cl_program program, cl_program_info what, size_t size, void *value,
                        size_t *needed)
{
  use (program);
  if (FAILS ())
    return INJECTED;

  if (what == CL_PROGRAM_BINARY_SIZES && g_atomic_pointer_get (&compiled) != NULL)
    {
      g_auto (GStrv) names = list_kernels (program);

      for (guint i = 0; names[i] != NULL; i++)
        note_compile (program, names[i], 1, (size_t[]){ 0 });
    }

  return driver.clGetProgramInfo (program, what, size, value, needed);
}

static cl_program
layer_clCreateProgramWithSource (cl_context context, cl_uint n_texts, const char **texts,
                                 const size_t *sizes, cl_int *status)
{
  g_autoptr (GString) source = g_string_new (NULL);

  use (context);
  if (FAILS ())
    return refuse (status, INJECTED);

  if (g_atomic_int_get (&lacks_fp64))
    g_string_append (source, "#undef cl_khr_fp64\n#undef __opencl_c_fp64\n"
                             "#define double double_requires_cl_khr_fp64\n#line 1\n");
  for (cl_uint i = 0; i < n_texts; i++)
    g_string_append_len (source, texts[i], sizes != NULL && sizes[i] > 0 ? (gssize) sizes[i] : -1);

  return track (
      driver.clCreateProgramWithSource (context, 1, (const char **) &source->str, NULL, status),
      "clCreateProgramWithSource", 0);
}

/* Platforms and devices */

static const FaultDevice *
find_added (gconstpointer handle)
{
  for (guint i = 0; i < n_added_devices; i++)
    if (handle == &added_devices[i])
      return handle;

  return NULL;
}

static cl_platform_id
get_added_platform (const FaultDevice *device)
{
  FaultDevice *first = added_devices;

  while (!g_str_equal (first->platform_name, device->platform_name))
    first++;
  return (cl_platform_id) first;
}

static cl_platform_id
get_real_platform (void)
{
  cl_platform_id platform = NULL;

  driver.clGetPlatformIDs (1, &platform, NULL);
  return platform;
}

static cl_int
answer (gconstpointer data, size_t data_size, size_t size, void *value, size_t *needed)
{
  if (value != NULL && size < data_size)
    return CL_INVALID_VALUE;

  if (value != NULL)
    memcpy (value, data, data_size);
  if (needed != NULL)
    *needed = data_size;
  return CL_SUCCESS;
}

static cl_int
layer_clGetPlatformIDs (cl_uint n_wanted, cl_platform_id *platforms, cl_uint *n_all)
{
  guint n_empty = g_atomic_int_get (&has_empty_platform);
  cl_int status;

  if (n_empty + n_added_devices == 0)
    return driver.clGetPlatformIDs (n_wanted, platforms, n_all);

  g_assert (n_wanted > 1 && n_all != NULL);
  platforms[0] = empty_platform;
  status = driver.clGetPlatformIDs (n_wanted - n_empty, platforms + n_empty, n_all);
  *n_all += n_empty;
  for (guint i = 0; i < n_added_devices && *n_all < n_wanted; i++)
    if (get_added_platform (&added_devices[i]) == (cl_platform_id) &added_devices[i])
      platforms[(*n_all)++] = (cl_platform_id) &added_devices[i];
  return status;
}

static cl_int
layer_clGetPlatformInfo (cl_platform_id platform, cl_platform_info what, size_t size, void *value,
                         size_t *needed)
{
  const FaultDevice *added = find_added (platform);

  if (added != NULL && what == CL_PLATFORM_NAME)
    return answer (added->platform_name, strlen (added->platform_name) + 1, size, value, needed);

  return driver.clGetPlatformInfo (added != NULL ? get_real_platform () : platform, what, size,
                                   value, needed);
}

static cl_int
layer_clGetDeviceIDs (cl_platform_id platform, cl_device_type type, cl_uint n_wanted,
                      cl_device_id *devices, cl_uint *n_all)
{
  if (FAILS ())
    return INJECTED;
  if (platform == empty_platform)
    return CL_DEVICE_NOT_FOUND;
  if (find_added (platform) == NULL)
    return driver.clGetDeviceIDs (platform, type, n_wanted, devices, n_all);

  *n_all = 0;
  for (guint i = 0; i < n_added_devices && *n_all < n_wanted; i++)
    if (get_added_platform (&added_devices[i]) == platform)
      devices[(*n_all)++] = (cl_device_id) &added_devices[i];
  return CL_SUCCESS;
}

static cl_int
query_added (const FaultDevice *device, cl_device_info what, size_t size, void *value,
             size_t *needed)
{
  cl_device_type type = device->is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  cl_bool has_compiler = !device->lacks_compiler;
  const char *text = what == CL_DEVICE_NAME      ? device->name
                     : what == CL_DEVICE_VENDOR  ? device->vendor
                     : what == CL_DEVICE_VERSION ? device->version
                                                 : NULL;
  const void *number = what == CL_DEVICE_HOST_UNIFIED_MEMORY  ? (void *) &device->has_unified_memory
                       : what == CL_DEVICE_MAX_COMPUTE_UNITS  ? (void *) &device->compute_units
                       : what == CL_DEVICE_COMPILER_AVAILABLE ? &has_compiler
                                                              : NULL;
  cl_device_id real;

  if (text != NULL)
    return answer (text, strlen (text) + 1, size, value, needed);
  if (number != NULL)
    return answer (number, sizeof (cl_uint), size, value, needed);
  if (what == CL_DEVICE_TYPE)
    return answer (&type, sizeof type, size, value, needed);

  driver.clGetDeviceIDs (get_real_platform (), CL_DEVICE_TYPE_ALL, 1, &real, NULL);
  return driver.clGetDeviceInfo (real, what, size, value, needed);
}

static void
hide_fp64 (cl_device_info what, void *value)
{
  char *name = what == CL_DEVICE_EXTENSIONS ? strstr (value, "cl_khr_fp64") : NULL;

  if (name != NULL)
    memset (name, ' ', strlen ("cl_khr_fp64"));
  else if (what == CL_DEVICE_DOUBLE_FP_CONFIG)
    *(cl_device_fp_config *) value = 0;
}

static cl_int
layer_clGetDeviceInfo (cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *needed)
{
  cl_int status;

  if (find_added (device) != NULL)
    return query_added (find_added (device), what, size, value, needed);

  status = FAILS () ? INJECTED : driver.clGetDeviceInfo (device, what, size, value, needed);
  if (status != CL_SUCCESS || value == NULL)
    return status;

  if (g_atomic_int_get (&lacks_fp64))
    hide_fp64 (what, value);
  if (!g_atomic_int_get (&small_gpu))
    return CL_SUCCESS;

  if (what == CL_DEVICE_TYPE)
    *(cl_device_type *) value = CL_DEVICE_TYPE_GPU;
  else if (what == CL_DEVICE_HOST_UNIFIED_MEMORY)
    *(cl_bool *) value = CL_FALSE;
  else if (what == CL_DEVICE_GLOBAL_MEM_SIZE)
    *(cl_ulong *) value = FAULT_SMALL_MEMORY_BYTES;
  else if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
    *(cl_ulong *) value = FAULT_SMALL_ALLOCATION_BYTES;
  else if (what == CL_DEVICE_LOCAL_MEM_SIZE)
    *(cl_ulong *) value = FAULT_SMALL_LOCAL_BYTES;
  else if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE)
    *(size_t *) value = FAULT_SMALL_GROUP_SIZE;

  return CL_SUCCESS;
}

static gsize
get_group_limit (void)
{
  gsize of_device = g_atomic_int_get (&small_gpu) ? FAULT_SMALL_GROUP_SIZE : G_MAXSIZE;
  gsize of_kernel = g_atomic_int_get (&kernel_group_limit);

  return of_kernel > 0 ? MIN (of_kernel, of_device) : of_device;
}

static cl_int
layer_clGetKernelWorkGroupInfo (cl_kernel kernel, cl_device_id device, cl_uint what, size_t size,
                                void *value, size_t *needed)
{
  cl_int status;

  use (kernel);
  status = FAILS () ? INJECTED
                    : driver.clGetKernelWorkGroupInfo (kernel, device, what, size, value, needed);
  if (status == CL_SUCCESS && what == CL_KERNEL_WORK_GROUP_SIZE && value != NULL)
    *(size_t *) value = MIN (*(size_t *) value, get_group_limit ());
  if (status == CL_SUCCESS && what == CL_KERNEL_LOCAL_MEM_SIZE && value != NULL)
    *(cl_ulong *) value *= g_atomic_int_get (&local_factor);

  return status;
}

static gboolean
has_room (gsize size_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return !g_atomic_int_get (&small_gpu) ||
         (size_bytes <= FAULT_SMALL_ALLOCATION_BYTES &&
          allocated_bytes + size_bytes <= FAULT_SMALL_MEMORY_BYTES);
}

static cl_mem
layer_clCreateBuffer (cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
  use (context);
  if (FAILS () || !has_room (size))
    return refuse (status, CL_MEM_OBJECT_ALLOCATION_FAILURE);

  return track (driver.clCreateBuffer (context, flags, size, host, status), "clCreateBuffer", size);
}

static gboolean
is_overcommitted (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return usable_bytes > 0 && allocated_bytes > usable_bytes;
}

static gboolean
group_fits (cl_uint n_dims, const size_t *local)
{
  gsize n_items = 1;

  for (cl_uint i = 0; local != NULL && i < n_dims; i++)
    n_items *= local[i];

  return n_items <= get_group_limit ();
}

/* Commands. A failure shows in the command's event, or else in the next event or blocking call on
 * its queue. Commands that wait for a failed one run all the same, as OpenCL allows. */

static void
use_all (cl_command_queue queue, cl_uint n_waits, const cl_event *waits)
{
  use (queue);
  for (cl_uint i = 0; i < n_waits; i++)
    use (waits[i]);
}

static cl_int
skip_command (cl_command_queue queue, gboolean blocking, cl_uint n_waits, const cl_event *waits,
              cl_event *event)
{
  cl_int status = driver.clEnqueueMarkerWithWaitList (queue, n_waits, waits, event);

  if (blocking)
    driver.clFinish (queue);
  return status;
}

static cl_int
end_command (const char *name, cl_command_queue queue, gboolean blocking, gboolean failed,
             cl_event *event, cl_int status)
{
  if (status != CL_SUCCESS)
    return status;

  failed |= exchange_failed (queue, FALSE);
  if (event != NULL && failed && blocking)
    driver.clReleaseEvent (g_steal_pointer (event));
  else if (event != NULL)
    track_event (*event, name, failed);
  else if (failed && !blocking)
    exchange_failed (queue, TRUE);

  return failed && blocking ? INJECTED : CL_SUCCESS;
}

#define DEFINE_COMMAND(name, handle, blocking, is_valid, parameters, arguments)                    \
  static cl_int layer_##name (LIST parameters, cl_uint n_waits, const cl_event *waits,             \
                              cl_event *event)                                                     \
  {                                                                                                \
    gboolean failed;                                                                               \
                                                                                                   \
    if (FAILS () || !(is_valid))                                                                   \
      return INJECTED;                                                                             \
    if ((gpointer) (handle) != q && is_overcommitted ())                                           \
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;                                                     \
                                                                                                   \
    use (handle);                                                                                  \
    use_all (q, n_waits, waits);                                                                   \
    failed = command_fails (#name, q);                                                             \
    return end_command (#name, q, blocking, failed, event,                                         \
                        failed ? skip_command (q, blocking, n_waits, waits, event)                 \
                               : driver.name (LIST arguments, n_waits, waits, event));             \
  }

/* clang-format off */
#define DEFINE_TRANSFERS(direction, host_type) \
  DEFINE_COMMAND (clEnqueue##direction##Buffer, m, blocking, TRUE, \
    (cl_command_queue q, cl_mem m, cl_bool blocking, size_t at, size_t size, host_type host), \
    (q, m, blocking, at, size, host)) \
  DEFINE_COMMAND (clEnqueue##direction##BufferRect, m, blocking, TRUE, \
    (cl_command_queue q, cl_mem m, cl_bool blocking, const size_t *at, const size_t *host_at, \
     const size_t *size, size_t a, size_t b, size_t c, size_t d, host_type host), \
    (q, m, blocking, at, host_at, size, a, b, c, d, host)) \
  DEFINE_COMMAND (clEnqueue##direction##Image, m, blocking, TRUE, \
    (cl_command_queue q, cl_mem m, cl_bool blocking, const size_t *at, const size_t *size, \
     size_t a, size_t b, host_type host), (q, m, blocking, at, size, a, b, host))

DEFINE_TRANSFERS (Read, void *)
DEFINE_TRANSFERS (Write, const void *)

DEFINE_COMMAND (clEnqueueMarkerWithWaitList, q, FALSE, TRUE, (cl_command_queue q), (q))
DEFINE_COMMAND (clEnqueueNDRangeKernel, k, FALSE,
  group_fits (n, local) && note_launch (k, n, local),
  (cl_command_queue q, cl_kernel k, cl_uint n, const size_t *at, const size_t *global,
   const size_t *local), (q, k, n, at, global, local))
DEFINE_COMMAND (clEnqueueFillBuffer, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, const void *pattern, size_t n, size_t at, size_t size),
  (q, m, pattern, n, at, size))
DEFINE_COMMAND (clEnqueueCopyBuffer, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, cl_mem into, size_t from, size_t to, size_t size),
  (q, m, into, from, to, size))
DEFINE_COMMAND (clEnqueueCopyBufferRect, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *to,
   const size_t *size, size_t a, size_t b, size_t c, size_t d),
  (q, m, into, from, to, size, a, b, c, d))
DEFINE_COMMAND (clEnqueueCopyImage, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *to,
   const size_t *size), (q, m, into, from, to, size))
DEFINE_COMMAND (clEnqueueCopyBufferToImage, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, cl_mem into, size_t from, const size_t *to, const size_t *size),
  (q, m, into, from, to, size))
DEFINE_COMMAND (clEnqueueCopyImageToBuffer, m, FALSE, TRUE,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *size, size_t to),
  (q, m, into, from, size, to))
/* clang-format on */

static void *
layer_clEnqueueMapBuffer (cl_command_queue queue, cl_mem memory, cl_bool blocking,
                          cl_map_flags flags, size_t at, size_t size, cl_uint n_waits,
                          const cl_event *waits, cl_event *event, cl_int *status)
{
  g_assert (blocking && event == NULL);
  use (memory);
  use_all (queue, n_waits, waits);
  if (FAILS () || command_fails ("clEnqueueMapBuffer", queue))
    return refuse (status, CL_MAP_FAILURE);

  return driver.clEnqueueMapBuffer (queue, memory, blocking, flags, at, size, n_waits, waits, event,
                                    status);
}

static cl_int
layer_clEnqueueUnmapMemObject (cl_command_queue queue, cl_mem memory, void *mapped, cl_uint n_waits,
                               const cl_event *waits, cl_event *event)
{
  use (memory);
  use_all (queue, n_waits, waits);
  if (FAILS ())
    return INJECTED;

  return end_command (
      "clEnqueueUnmapMemObject", queue, FALSE, command_fails ("clEnqueueUnmapMemObject", queue),
      event, driver.clEnqueueUnmapMemObject (queue, memory, mapped, n_waits, waits, event));
}

/* Waiting */

static cl_int
layer_clFinish (cl_command_queue queue)
{
  cl_int status;

  use (queue);
  status = fails ("clFinish", TRUE) ? INJECTED : driver.clFinish (queue);
  return status == CL_SUCCESS && exchange_failed (queue, FALSE) ? INJECTED : status;
}

static cl_int
layer_clWaitForEvents (cl_uint n_events, const cl_event *events)
{
  gboolean failed = FALSE;
  cl_int status;

  for (cl_uint i = 0; i < n_events; i++)
    failed |= has_failed (events[i]);

  status = fails ("clWaitForEvents", TRUE) ? INJECTED : driver.clWaitForEvents (n_events, events);
  return status == CL_SUCCESS && failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}

/* How often a running command is polled depends on timing. So only the answer that it has ended
 * counts as a call, and a sweep has the same steps on any machine. */
static cl_int
layer_clGetEventInfo (cl_event event, cl_event_info what, size_t size, void *value, size_t *needed)
{
  gboolean failed = has_failed (event);
  cl_int status = driver.clGetEventInfo (event, what, size, value, needed);

  if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && is_hung (event))
    *(cl_int *) value = CL_SUBMITTED;
  if (status != CL_SUCCESS || what != CL_EVENT_COMMAND_EXECUTION_STATUS ||
      *(cl_int *) value > CL_COMPLETE)
    return status;

  if (failed)
    *(cl_int *) value = INJECTED;
  return FAILS () ? INJECTED : CL_SUCCESS;
}

static void
deliver (gpointer data)
{
  g_autofree Callback *callback = data;

  callback->func (callback->event, callback->status, callback->data);
}

static void CL_CALLBACK
on_event (cl_event event, cl_int status, void *data)
{
  Callback *callback = data;

  callback->status = status;
  g_mutex_lock (&lock);
  if (callbacks == FAULT_CALLBACKS_DELAY)
    g_queue_push_tail (&delayed, g_steal_pointer (&callback));
  else if (callbacks == FAULT_CALLBACKS_DROP)
    g_clear_pointer (&callback, g_free);
  g_mutex_unlock (&lock);

  g_clear_pointer (&callback, deliver);
}

static cl_int
layer_clSetEventCallback (cl_event event, cl_int when,
                          void (CL_CALLBACK *func) (cl_event, cl_int, void *), void *data)
{
  Callback callback = { func, data, event };

  use (event);
  return FAILS () ? INJECTED
                  : driver.clSetEventCallback (event, when, on_event,
                                               g_memdup2 (&callback, sizeof callback));
}

/* What the loader calls */

cl_int
clGetLayerInfo (cl_layer_info what, size_t size, void *value, size_t *needed)
{
  if (what != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;

  if (value != NULL)
    *(cl_layer_api_version *) value = CL_LAYER_API_VERSION_100;
  if (needed != NULL)
    *needed = sizeof (cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int
clInitLayer (cl_uint n_entries, const cl_icd_dispatch *target, cl_uint *n_own_entries,
             const cl_icd_dispatch **own)
{
#define ENTRY(name) .cl##name = layer_cl##name
#define REFERENCES(name) ENTRY (Retain##name), ENTRY (Release##name)
  /* clang-format off */
  static const cl_icd_dispatch layer = {
    ENTRY (GetPlatformIDs), ENTRY (GetPlatformInfo), ENTRY (GetDeviceIDs), ENTRY (GetDeviceInfo),
    ENTRY (CreateContext), REFERENCES (Context), ENTRY (GetSupportedImageFormats),
    ENTRY (CreateCommandQueue), REFERENCES (CommandQueue), ENTRY (Flush), ENTRY (Finish),
    ENTRY (CreateProgramWithSource), ENTRY (CreateProgramWithBinary), REFERENCES (Program),
    ENTRY (BuildProgram), ENTRY (GetProgramInfo), ENTRY (GetProgramBuildInfo),
    ENTRY (CreateKernel), REFERENCES (Kernel), ENTRY (SetKernelArg),
    ENTRY (GetKernelInfo), ENTRY (GetKernelArgInfo), ENTRY (GetKernelWorkGroupInfo),
    ENTRY (CreateBuffer), ENTRY (CreateSubBuffer), ENTRY (CreateImage), REFERENCES (MemObject),
    ENTRY (SetMemObjectDestructorCallback), ENTRY (CreateSampler), REFERENCES (Sampler),
    REFERENCES (Event), ENTRY (GetEventInfo), ENTRY (GetEventProfilingInfo),
    ENTRY (WaitForEvents), ENTRY (SetEventCallback),
    ENTRY (EnqueueNDRangeKernel), ENTRY (EnqueueMarkerWithWaitList), ENTRY (EnqueueFillBuffer),
    ENTRY (EnqueueReadBuffer), ENTRY (EnqueueReadBufferRect), ENTRY (EnqueueReadImage),
    ENTRY (EnqueueWriteBuffer), ENTRY (EnqueueWriteBufferRect), ENTRY (EnqueueWriteImage),
    ENTRY (EnqueueCopyBuffer), ENTRY (EnqueueCopyBufferRect), ENTRY (EnqueueCopyImage),
    ENTRY (EnqueueCopyBufferToImage), ENTRY (EnqueueCopyImageToBuffer),
    ENTRY (EnqueueMapBuffer), ENTRY (EnqueueUnmapMemObject),
  };
  /* clang-format on */

  memcpy (&driver, target, MIN (n_entries * sizeof (gpointer), sizeof driver));
  lazy_driver_wrap (&driver);
  handles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  *n_own_entries = sizeof layer / sizeof (gpointer);
  *own = &layer;
  return CL_SUCCESS;
}

/* What the tests call */

void
fault_layer_install (void)
{
  Dl_info info;

  /* The loader opens this very file, and so gets the copy that the test has linked. */
  g_assert_true (dladdr (&driver, &info));
  g_setenv ("OPENCL_LAYERS", info.dli_fname, TRUE);
}

void
fault_layer_forbid_thread (gboolean forbidden)
{
  is_forbidden = forbidden;
}

void
fault_layer_arm (Fault fault, guint n, GDestroyNotify interrupt, gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  armed = (__typeof__ (armed)){ fault, n, NULL, interrupt, data };
}

const char *
fault_layer_disarm (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const char *hit = armed.hit;

  memset (&armed, 0, sizeof armed);
  return hit;
}

void
fault_layer_set_callbacks (FaultCallbacks mode)
{
  GQueue due;

  g_mutex_lock (&lock);
  callbacks = mode;
  due = delayed;
  g_queue_init (&delayed);
  g_mutex_unlock (&lock);

  g_queue_clear_full (&due, deliver);
}

void
fault_layer_set_small_gpu (gboolean is_small_gpu)
{
  g_atomic_int_set (&small_gpu, is_small_gpu);
}

void
fault_layer_set_local_factor (guint factor)
{
  g_atomic_int_set (&local_factor, factor);
}

void
fault_layer_set_kernel_group_limit (guint n_items)
{
  g_atomic_int_set (&kernel_group_limit, n_items);
}

void
fault_layer_set_fp64 (gboolean has_fp64)
{
  g_atomic_int_set (&lacks_fp64, !has_fp64);
}

void
fault_layer_set_usable_bytes (gsize size_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  usable_bytes = size_bytes;
}

void
fault_layer_add_empty_platform (void)
{
  g_atomic_int_set (&has_empty_platform, TRUE);
}

void
fault_layer_add_device (const FaultDevice *device)
{
  g_assert (n_added_devices < G_N_ELEMENTS (added_devices));
  added_devices[n_added_devices++] = *device;
}

void
fault_layer_reset_compiles (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (compiled == NULL)
    g_atomic_pointer_set (&compiled, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));
  g_hash_table_remove_all (compiled);
}

guint
fault_layer_count_compiles (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return g_hash_table_size (compiled);
}

void
fault_layer_set_refuses_large_groups (gboolean refuses)
{
  g_atomic_int_set (&refuses_large_groups, refuses);
}

void
fault_layer_set_keeps_silence (gboolean keeps)
{
  g_atomic_int_set (&keeps_silence, keeps);
  g_atomic_int_set (&is_silent, FALSE);
}

guint
fault_layer_count_handles (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (driver.clFlush == NULL)
    g_error ("The fault layer is not in use: this OpenCL loader ignores OPENCL_LAYERS");
  return n_references;
}

static void
print_handle (gpointer raw, gpointer handle, gpointer unused)
{
  g_printerr ("%p from %s()\n", raw, ((Handle *) handle)->maker);
}

void
fault_layer_print_handles (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  g_hash_table_foreach (handles, print_handle, NULL);
}
