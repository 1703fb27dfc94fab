#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/device/clx-driver-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

#define MAX_PLATFORMS 32
#define MAX_DEVICES 256

#define ADVICE                                                                                     \
  "Install your GPU's OpenCL driver, or PoCL to run on the processor (pocl-opencl-icd on Debian "  \
  "and Ubuntu, pocl on Fedora and Arch). Mesa's rusticl lists only the devices of the drivers "    \
  "that RUSTICL_ENABLE names, as in RUSTICL_ENABLE=radeonsi,iris"

/* A platform that is empty or broken must not hide the next. Its error matters only if no other
 * has a device, so the first is kept in @failure. */
static void
add_platform (GPtrArray *devices, cl_platform_id platform, GError **failure)
{
  cl_device_id ids[MAX_DEVICES];
  cl_uint n_ids = 0;
  cl_int status =
      CLX_DRIVER (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &n_ids));

  if (status == CL_DEVICE_NOT_FOUND ||
      !clx_check (status, *failure == NULL ? failure : NULL, "list the devices of a platform"))
    return;

  for (guint i = 0; i < MIN (n_ids, MAX_DEVICES); i++)
    {
      ClxDevice *device = clx_device_new (platform, ids[i], *failure == NULL ? failure : NULL);

      if (device != NULL)
        g_ptr_array_add (devices, device);
    }
}

static GPtrArray *
discover (GError **error)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) failure = NULL;
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint n_platforms = 0;

  /* The loader reports a machine without drivers as a failure. */
  if (CLX_DRIVER (clGetPlatformIDs (MAX_PLATFORMS, platforms, &n_platforms)) != CL_SUCCESS)
    n_platforms = 0;

  for (guint i = 0; i < MIN (n_platforms, MAX_PLATFORMS); i++)
    add_platform (devices, platforms[i], &failure);
  if (devices->len > 0)
    return g_steal_pointer (&devices);

  g_set_error (error, CLX_ERROR, CLX_ERROR_NO_DEVICE, "%s. " ADVICE,
               n_platforms == 0  ? "No OpenCL driver is installed"
               : failure != NULL ? failure->message
                                 : "The installed OpenCL drivers have no device");
  return NULL;
}

/**
 * clx_device_list:
 * @error: return location for an error
 *
 * Lists the devices of every platform. A device's place in the list is its index for `CLX_DEVICE`.
 *
 * The first call loads the drivers, which can take a second. [func@Context.new_async] finds the
 * default device without holding up the caller.
 *
 * Returns: (transfer container) (element-type ClxDevice): at least one device, or %NULL with advice
 * on what to install
 */
GPtrArray *
clx_device_list (GError **error)
{
  /* Drivers are not safe to load from two threads at once. */
  static GMutex lock; /* guards devices */
  static GPtrArray *devices;
  g_autoptr (GMutexLocker) locker = NULL;
  GPtrArray *copy;

  if (!clx_process_check (error))
    return NULL;

  clx_process_prepare ();
  locker = g_mutex_locker_new (&lock);
  if (devices == NULL && (devices = discover (error)) == NULL)
    return NULL;

  copy = g_ptr_array_new_full (devices->len, g_object_unref);
  for (guint i = 0; i < devices->len; i++)
    g_ptr_array_add (copy, g_object_ref (devices->pdata[i]));
  return copy;
}

/* Clover lists recent AMD cards, for which it builds nothing. */
static gboolean
is_usable (ClxDevice *device)
{
  return device->is_available && device->has_compiler &&
         !g_str_equal (device->platform_name, "Clover") &&
         !g_str_has_prefix (device->version, "OpenCL 1.0") &&
         !g_str_has_prefix (device->version, "OpenCL 1.1");
}

/* A GPU with its own memory, any GPU, PoCL, any other CPU, a simulator. A GPU that two drivers list
 * goes to its maker's. */
static guint
rank (ClxDevice *device)
{
  if (!is_usable (device))
    return 0;
  if (device->kind == CLX_DEVICE_KIND_GPU)
    return (device->has_unified_memory ? 4 : 6) + !g_str_equal (device->platform_name, "rusticl");
  if (g_str_equal (device->platform_name, "Portable Computing Language"))
    return 3;
  return device->needs_one_thread ? 1 : 2;
}

/* Each maker means something else by a compute unit, and one driver may serve several makers. */
static gboolean
is_better (ClxDevice *device, ClxDevice *other)
{
  if (rank (device) != rank (other))
    return rank (device) > rank (other);

  return device->platform == other->platform && g_str_equal (device->vendor, other->vendor) &&
         device->compute_units > other->compute_units;
}

static gboolean
matches (ClxDevice *device, const char *wanted)
{
  g_autofree char *both =
      g_strconcat (device->name, "\n", device->platform_name, "\n", device->version, NULL);
  g_autofree char *haystack = g_utf8_casefold (both, -1);
  g_autofree char *needle = g_utf8_casefold (wanted, -1);

  return strstr (haystack, needle) != NULL;
}

static ClxDevice *
choose (GPtrArray *devices, const char *wanted)
{
  ClxDevice *best = NULL;
  guint64 index;

  /* A larger number is part of a name, as in "4090". */
  if (g_ascii_string_to_unsigned (wanted, 10, 0, 99, &index, NULL))
    return index < devices->len ? devices->pdata[index] : NULL;

  for (guint i = 0; i < devices->len; i++)
    if (matches (devices->pdata[i], wanted) &&
        (best == NULL || is_better (devices->pdata[i], best)))
      best = devices->pdata[i];

  return best;
}

/**
 * clx_device_find:
 * @index_or_name: an index into [func@Device.list], or part of the name, platform or version of a
 *   device, in any case
 * @error: return location for an error
 *
 * Finds a device as `CLX_DEVICE` does. Of several that match, it takes the best.
 *
 * Returns: (transfer full): the device, or %NULL with a list of those there are
 */
ClxDevice *
clx_device_find (const char *index_or_name, GError **error)
{
  g_autoptr (GPtrArray) devices = NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *wanted = NULL;
  ClxDevice *device;

  g_return_val_if_fail (index_or_name != NULL, NULL);

  devices = clx_device_list (error);
  if (devices == NULL)
    return NULL;

  wanted = g_strstrip (g_utf8_make_valid (index_or_name, -1));
  device = choose (devices, wanted);
  if (device != NULL)
    return g_object_ref (device);

  for (guint i = 0; i < devices->len; i++)
    g_string_append_printf (names, "%s%u “%s”", i > 0 ? ", " : "", i,
                            clx_device_get_name (devices->pdata[i]));
  g_set_error (error, CLX_ERROR, CLX_ERROR_NO_DEVICE, "No device matches “%s”; the devices are %s",
               wanted, names->str);
  return NULL;
}

/**
 * clx_device_get_default:
 * @error: return location for an error
 *
 * Gets the device that the environment variable `CLX_DEVICE` names, or else the best GPU, or else
 * PoCL on the processor. A discrete GPU comes before an integrated one, and a device that cannot
 * build OpenCL 1.2 programs, as under Mesa's Clover, after all others.
 *
 * Returns: (transfer full): the device, or %NULL if there is none
 */
ClxDevice *
clx_device_get_default (GError **error)
{
  const char *wanted = g_getenv ("CLX_DEVICE");
  ClxDevice *device = clx_device_find (wanted != NULL ? wanted : "", error);

  if (device == NULL && wanted != NULL && *wanted != '\0')
    g_prefix_error (error, "CLX_DEVICE: ");
  return device;
}
