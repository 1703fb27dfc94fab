#include "clexec/base/clx-property-private.h"
#include "clexec/clx-enum-types.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/device/clx-driver-private.h"
#include "clexec/runtime/thread/clx-process-private.h"

/**
 * ClxDevice:
 *
 * One OpenCL device and its limits.
 *
 * A device never changes, and may be shared between threads.
 */
G_DEFINE_FINAL_TYPE (ClxDevice, clx_device, G_TYPE_OBJECT)

static void
clx_device_finalize (GObject *object)
{
  ClxDevice *self = CLX_DEVICE (object);

  if (self->is_part && !clx_process_is_forked ())
    clx_process_run_in_background (clx_release_device, self->id);

  g_free (self->name);
  g_free (self->vendor);
  g_free (self->platform_name);
  g_free (self->version);
  g_free (self->driver_version);
  g_strfreev (self->extensions);
  g_free (self->fingerprint);

  G_OBJECT_CLASS (clx_device_parent_class)->finalize (object);
}

static void
clx_device_class_init (ClxDeviceClass *klass)
{
  const ClxProperty properties[] = {
    /**
     * ClxDevice:name:
     *
     * The name that the driver gives the device.
     *
     * Since: 1.1
     */
    { "name", G_TYPE_STRING, G_CALLBACK (clx_device_get_name) },
    /**
     * ClxDevice:vendor:
     *
     * The maker of the device.
     *
     * Since: 1.1
     */
    { "vendor", G_TYPE_STRING, G_CALLBACK (clx_device_get_vendor) },
    /**
     * ClxDevice:platform-name:
     *
     * The name of the OpenCL platform that the device belongs to.
     *
     * Since: 1.1
     */
    { "platform-name", G_TYPE_STRING, G_CALLBACK (clx_device_get_platform_name) },
    /**
     * ClxDevice:version:
     *
     * The OpenCL version of the device, as the driver words it.
     *
     * Since: 1.1
     */
    { "version", G_TYPE_STRING, G_CALLBACK (clx_device_get_version) },
    /**
     * ClxDevice:driver-version:
     *
     * The version of the driver.
     *
     * Since: 1.1
     */
    { "driver-version", G_TYPE_STRING, G_CALLBACK (clx_device_get_driver_version) },
    /**
     * ClxDevice:kind:
     *
     * What sort of hardware the device is.
     *
     * Since: 1.1
     */
    { "kind", CLX_TYPE_DEVICE_KIND, G_CALLBACK (clx_device_get_kind) },
    /**
     * ClxDevice:compute-units:
     *
     * How many work-groups can run at once, at least: cores on a CPU.
     *
     * Since: 1.1
     */
    { "compute-units", G_TYPE_UINT, G_CALLBACK (clx_device_get_compute_units) },
    /**
     * ClxDevice:global-memory-bytes:
     *
     * The size of the device's memory.
     *
     * Since: 1.1
     */
    { "global-memory-bytes", G_TYPE_UINT64, G_CALLBACK (clx_device_get_global_memory_bytes) },
    /**
     * ClxDevice:local-memory-bytes:
     *
     * How much `local` memory one work-group can have.
     *
     * Since: 1.1
     */
    { "local-memory-bytes", G_TYPE_UINT64, G_CALLBACK (clx_device_get_local_memory_bytes) },
    /**
     * ClxDevice:max-allocation-bytes:
     *
     * The size of the largest buffer.
     *
     * Since: 1.1
     */
    { "max-allocation-bytes", G_TYPE_UINT64, G_CALLBACK (clx_device_get_max_allocation_bytes) },
    /**
     * ClxDevice:max-work-group-size:
     *
     * How many items a work-group can hold. A kernel may allow fewer.
     *
     * Since: 1.1
     */
    { "max-work-group-size", CLX_PROPERTY_TYPE_SIZE,
      G_CALLBACK (clx_device_get_max_work_group_size) },
  };

  G_OBJECT_CLASS (klass)->finalize = clx_device_finalize;
  clx_install_properties (G_OBJECT_CLASS (klass), properties, G_N_ELEMENTS (properties));
}

static void
clx_device_init (ClxDevice *self)
{
}

static cl_int
query (ClxDevice *self, cl_uint what, gsize size_bytes, gpointer value, gsize *needed_bytes)
{
  if (what == CL_PLATFORM_NAME || what == CL_PLATFORM_VERSION)
    return CLX_DRIVER (clGetPlatformInfo (self->platform, what, size_bytes, value, needed_bytes));

  return CLX_DRIVER (clGetDeviceInfo (self->id, what, size_bytes, value, needed_bytes));
}

/* Both do nothing once @status is a failure. */
static void
query_value (ClxDevice *self, cl_uint what, gpointer value, gsize size_bytes, cl_int *status)
{
  if (*status == CL_SUCCESS)
    *status = query (self, what, size_bytes, value, NULL);
}

static char *
query_text (ClxDevice *self, cl_uint what, cl_int *status)
{
  g_autofree char *text = NULL;
  gsize size_bytes = 0;

  if (*status == CL_SUCCESS)
    *status = query (self, what, 0, NULL, &size_bytes);

  text = g_malloc0 (size_bytes + 1);
  query_value (self, what, text, size_bytes, status);
  return g_utf8_make_valid (g_strstrip (text), -1);
}

static void
query_limits (ClxDevice *self, cl_int *status)
{
  gsize local_size[16] = { 0 };
  cl_uint alignment_bits = 0;

#define QUERY(what, value) query_value (self, what, &(value), sizeof (value), status)
  QUERY (CL_DEVICE_MAX_COMPUTE_UNITS, self->compute_units);
  QUERY (CL_DEVICE_GLOBAL_MEM_SIZE, self->global_memory_bytes);
  QUERY (CL_DEVICE_LOCAL_MEM_SIZE, self->local_memory_bytes);
  QUERY (CL_DEVICE_MAX_MEM_ALLOC_SIZE, self->max_allocation_bytes);
  QUERY (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, self->max_constant_bytes);
  QUERY (CL_DEVICE_MAX_CONSTANT_ARGS, self->max_constant_args);
  QUERY (CL_DEVICE_MAX_READ_IMAGE_ARGS, self->max_read_images);
  QUERY (CL_DEVICE_MAX_WRITE_IMAGE_ARGS, self->max_written_images);
  QUERY (CL_DEVICE_MAX_SAMPLERS, self->max_samplers);
  QUERY (CL_DEVICE_MAX_PARAMETER_SIZE, self->max_parameter_bytes);
  QUERY (CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits);
  QUERY (CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, self->preferred_float_width);
  QUERY (CL_DEVICE_MAX_WORK_GROUP_SIZE, self->max_group_size);
  QUERY (CL_DEVICE_MAX_WORK_ITEM_SIZES, local_size);
  QUERY (CL_DEVICE_HOST_UNIFIED_MEMORY, self->has_unified_memory);
  QUERY (CL_DEVICE_AVAILABLE, self->is_available);
  QUERY (CL_DEVICE_COMPILER_AVAILABLE, self->has_compiler);
  QUERY (CL_DEVICE_IMAGE_SUPPORT, self->has_images);
  QUERY (CL_DEVICE_IMAGE2D_MAX_WIDTH, self->max_image_2d[0]);
  QUERY (CL_DEVICE_IMAGE2D_MAX_HEIGHT, self->max_image_2d[1]);
  QUERY (CL_DEVICE_IMAGE3D_MAX_WIDTH, self->max_image_3d[0]);
  QUERY (CL_DEVICE_IMAGE3D_MAX_HEIGHT, self->max_image_3d[1]);
  QUERY (CL_DEVICE_IMAGE3D_MAX_DEPTH, self->max_image_3d[2]);
#undef QUERY

  self->base_alignment_bytes = MAX (alignment_bits / 8, 1);
  for (guint i = 0; i < 3; i++)
    self->max_local_size[i] = MAX (local_size[i], 1);
}

/* A setting can give a driver features, and so its compiler macros, under the same version. */
static char *
take_fingerprint (ClxDevice *self, cl_int *status)
{
  static const cl_uint texts[] = { CL_PLATFORM_NAME,    CL_PLATFORM_VERSION,
                                   CL_DEVICE_VENDOR,    CL_DEVICE_NAME,
                                   CL_DEVICE_VERSION,   CL_DRIVER_VERSION,
                                   CL_DEVICE_PROFILE,   CL_DEVICE_OPENCL_C_VERSION,
                                   CL_DEVICE_EXTENSIONS };
  static const char *const extra_flags[] = {
    "AMD_OCL_BUILD_OPTIONS",        "AMD_OCL_BUILD_OPTIONS_APPEND", "CLOVER_EXTRA_BUILD_OPTIONS",
    "CLOVER_EXTRA_COMPILE_OPTIONS", "OCLGRIND_BUILD_OPTIONS",       "POCL_EXTRA_BUILD_FLAGS",
  };
  GString *out = g_string_new (NULL);
  cl_device_fp_config float_features = 0;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = query_text (self, texts[i], status);

      g_string_append_printf (out, "%s\n", text);
    }

  for (guint i = 0; i < G_N_ELEMENTS (extra_flags); i++)
    if (g_getenv (extra_flags[i]) != NULL)
      g_string_append_printf (out, "%s=%s\n", extra_flags[i], g_getenv (extra_flags[i]));

  query_value (self, CL_DEVICE_SINGLE_FP_CONFIG, &float_features, sizeof float_features, status);
  query_value (self, CL_DEVICE_ADDRESS_BITS, &self->address_bits, sizeof self->address_bits,
               status);
  g_string_append_printf (out, "%u %u %zu %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                          self->address_bits, self->has_images, self->max_group_size,
                          (guint64) self->local_memory_bytes, (guint64) float_features);
  return g_string_free (out, FALSE);
}

ClxDevice *
clx_device_new (cl_platform_id platform, cl_device_id id, GError **error)
{
  g_autoptr (ClxDevice) self = g_object_new (CLX_TYPE_DEVICE, NULL);
  g_autofree char *extensions = NULL;
  cl_int status = CL_SUCCESS;
  cl_device_type type = 0;
  gboolean is_remote;

  self->platform = platform;
  self->id = id;
  self->name = query_text (self, CL_DEVICE_NAME, &status);
  self->vendor = query_text (self, CL_DEVICE_VENDOR, &status);
  self->platform_name = query_text (self, CL_PLATFORM_NAME, &status);
  self->version = query_text (self, CL_DEVICE_VERSION, &status);
  self->driver_version = query_text (self, CL_DRIVER_VERSION, &status);
  extensions = query_text (self, CL_DEVICE_EXTENSIONS, &status);
  self->extensions = g_strsplit (extensions, " ", -1);
  query_value (self, CL_DEVICE_TYPE, &type, sizeof type, &status);
  query_limits (self, &status);
  self->fingerprint = take_fingerprint (self, &status);
  if (!clx_check (status, error, "read the limits of a device"))
    return NULL;

  self->starts_unflushed = self->needs_a_parameter = self->pins_host_memory =
      self->has_cheap_finish = g_str_equal (self->platform_name, "NVIDIA CUDA");
  self->inlines_at_build = self->cannot_pass_samplers =
      g_str_equal (self->platform_name, "rusticl");
  self->cuts_loops_short = g_str_has_prefix (self->name, "llvmpipe");
  self->needs_one_thread = g_str_equal (self->platform_name, "Oclgrind");
  self->miscomputes_masks = g_str_equal (self->platform_name, "Oclgrind");
  self->stacks_groups = g_str_equal (self->platform_name, "Portable Computing Language");
  self->zeroes_integer_alpha = g_str_equal (self->platform_name, "Portable Computing Language");
  self->confuses_widths = g_str_equal (self->platform_name, "Portable Computing Language");
  self->compiles_at_launch = g_str_equal (self->platform_name, "Portable Computing Language");
  self->takes_debug_flag =
      !g_strv_contains ((const char *[]){ "Oclgrind", "rusticl", NULL }, self->platform_name);
  self->kind = type & CL_DEVICE_TYPE_CPU   ? CLX_DEVICE_KIND_CPU
               : type & CL_DEVICE_TYPE_GPU ? CLX_DEVICE_KIND_GPU
                                           : CLX_DEVICE_KIND_OTHER;

  self->polls_show_failure =
      self->kind == CLX_DEVICE_KIND_CPU || g_str_equal (self->platform_name, "NVIDIA CUDA");

  /* A remote device passes on what the server's says of itself. */
  is_remote = strstr (self->version, "remote") != NULL;
  self->shares_host_memory =
      self->kind == CLX_DEVICE_KIND_CPU && self->has_unified_memory && !is_remote;
  self->stages_transfers =
      self->kind == CLX_DEVICE_KIND_GPU && !self->has_unified_memory && !is_remote;
  return g_steal_pointer (&self);
}

/**
 * clx_device_split:
 * @self: a device
 * @compute_units_each: how many compute units each part gets
 * @error: return location for an error
 *
 * Divides a device, usually a CPU, into as many parts as fit. Work on a part leaves the other
 * cores alone.
 *
 * Returns: (transfer container) (element-type ClxDevice): the parts, or %NULL if the driver cannot
 *   divide the device so
 */
GPtrArray *
clx_device_split (ClxDevice *self, guint compute_units_each, GError **error)
{
  cl_device_partition_property how[] = { CL_DEVICE_PARTITION_EQUALLY, compute_units_each, 0 };
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree cl_device_id *ids = NULL;
  cl_uint n_parts = 0;

  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  if (!clx_process_check (error))
    return NULL;

  if (compute_units_each == 0 || compute_units_each > self->compute_units)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                   "A part cannot have %u compute units: the device has %u", compute_units_each,
                   self->compute_units);
      return NULL;
    }

  ids = g_new0 (cl_device_id, self->compute_units);
  if (!clx_check (CLX_DRIVER (clCreateSubDevices (
                      self->id, how, self->compute_units / compute_units_each, ids, &n_parts)),
                  error, "split %s", self->name))
    return NULL;

  for (guint i = 0; i < n_parts; i++)
    {
      ClxDevice *part = parts->len == i ? clx_device_new (self->platform, ids[i], error) : NULL;

      if (part == NULL)
        {
          CLX_DRIVER (clReleaseDevice (ids[i]));
          continue;
        }

      part->is_part = TRUE;
      g_ptr_array_add (parts, part);
    }

  return parts->len == n_parts ? g_steal_pointer (&parts) : NULL;
}

/**
 * clx_device_get_name:
 * @self: a device
 *
 * Gets the name that the driver gives the device.
 *
 * Returns: the text
 */
const char *
clx_device_get_name (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->name != NULL ? self->name : "";
}

/**
 * clx_device_get_vendor:
 * @self: a device
 *
 * Gets the maker of the device.
 *
 * Returns: the text
 */
const char *
clx_device_get_vendor (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->vendor != NULL ? self->vendor : "";
}

/**
 * clx_device_get_platform_name:
 * @self: a device
 *
 * Gets the name of the OpenCL platform that the device belongs to.
 *
 * Returns: the text
 */
const char *
clx_device_get_platform_name (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->platform_name != NULL ? self->platform_name : "";
}

/**
 * clx_device_get_version:
 * @self: a device
 *
 * Gets the OpenCL version of the device, as the driver words it.
 *
 * Returns: the text
 */
const char *
clx_device_get_version (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->version != NULL ? self->version : "";
}

/**
 * clx_device_get_driver_version:
 * @self: a device
 *
 * Gets the version of the driver.
 *
 * Returns: the text
 */
const char *
clx_device_get_driver_version (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);

  return self->driver_version != NULL ? self->driver_version : "";
}

/**
 * clx_device_get_kind:
 * @self: a device
 *
 * Gets what sort of hardware the device is.
 *
 * Returns: the kind
 */
ClxDeviceKind
clx_device_get_kind (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), CLX_DEVICE_KIND_OTHER);

  return self->kind;
}

/**
 * clx_device_get_compute_units:
 * @self: a device
 *
 * Gets how many work-groups can run at once, at least: cores on a CPU.
 *
 * Returns: the number of compute units
 */
guint
clx_device_get_compute_units (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), 0);

  return self->compute_units;
}

/**
 * clx_device_get_global_memory_bytes:
 * @self: a device
 *
 * Gets the size of the device's memory.
 *
 * Returns: the size in bytes
 */
guint64
clx_device_get_global_memory_bytes (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), 0);

  return self->global_memory_bytes;
}

/**
 * clx_device_get_local_memory_bytes:
 * @self: a device
 *
 * Gets how much `local` memory one work-group can have.
 *
 * Returns: the size in bytes
 */
guint64
clx_device_get_local_memory_bytes (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), 0);

  return self->local_memory_bytes;
}

/**
 * clx_device_get_max_allocation_bytes:
 * @self: a device
 *
 * Gets the size of the largest buffer.
 *
 * Returns: the size in bytes
 */
guint64
clx_device_get_max_allocation_bytes (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), 0);

  return self->max_allocation_bytes;
}

/**
 * clx_device_get_max_work_group_size:
 * @self: a device
 *
 * Gets how many items a work-group can hold. A kernel may allow fewer: see
 * [method@Kernel.get_max_work_group_size].
 *
 * Returns: the number of items
 */
gsize
clx_device_get_max_work_group_size (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), 0);

  return self->max_group_size;
}

/**
 * clx_device_has_images:
 * @self: a device
 *
 * Says whether [class@Image] and [class@Sampler] work on the device.
 *
 * Returns: %TRUE if they do
 */
gboolean
clx_device_has_images (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), FALSE);

  return self->has_images;
}

/**
 * clx_device_has_unified_memory:
 * @self: a device
 *
 * Says whether the device works in the host's memory.
 *
 * Returns: %TRUE if it does
 */
gboolean
clx_device_has_unified_memory (ClxDevice *self)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), FALSE);

  return self->has_unified_memory;
}

/**
 * clx_device_get_max_local_size:
 * @self: a device
 * @n_dims: (out): return location for the number of dimensions, which is 3
 *
 * Gets the largest local size in each dimension.
 *
 * Returns: (array length=n_dims) (transfer none): the sizes, x first
 */
const gsize *
clx_device_get_max_local_size (ClxDevice *self, gsize *n_dims)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), NULL);
  g_return_val_if_fail (n_dims != NULL, NULL);

  *n_dims = 3;
  return self->max_local_size;
}

/**
 * clx_device_has_extension:
 * @self: a device
 * @extension: a name such as `cl_khr_fp64`
 *
 * Says whether the device has an OpenCL extension.
 *
 * Returns: %TRUE if it has
 */
gboolean
clx_device_has_extension (ClxDevice *self, const char *extension)
{
  g_return_val_if_fail (CLX_IS_DEVICE (self), FALSE);
  g_return_val_if_fail (extension != NULL, FALSE);

  return self->extensions != NULL && *extension != '\0' &&
         g_strv_contains ((const char *const *) self->extensions, extension);
}
