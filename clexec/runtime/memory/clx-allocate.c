#include "clexec/runtime/clx-runtime-private.h"

/* 0 where OpenCL has no such channel. */
static cl_channel_type
get_channel_type (ClxScalar scalar, ClxStorage storage)
{
  static const cl_channel_type types[CLX_N_SCALARS][2] = {
    [CLX_SCALAR_CHAR] = { CL_SIGNED_INT8, CL_SNORM_INT8 },
    [CLX_SCALAR_UCHAR] = { CL_UNSIGNED_INT8, CL_UNORM_INT8 },
    [CLX_SCALAR_SHORT] = { CL_SIGNED_INT16, CL_SNORM_INT16 },
    [CLX_SCALAR_USHORT] = { CL_UNSIGNED_INT16, CL_UNORM_INT16 },
    [CLX_SCALAR_INT] = { CL_SIGNED_INT32 },
    [CLX_SCALAR_UINT] = { CL_UNSIGNED_INT32 },
    [CLX_SCALAR_HALF] = { CL_HALF_FLOAT },
    [CLX_SCALAR_FLOAT] = { CL_FLOAT },
  };

  return types[scalar][storage == CLX_STORAGE_NORMALIZED_IMAGE];
}

static cl_channel_order
get_channel_order (guint width)
{
  return width == 1 ? CL_R : width == 2 ? CL_RG : width == 4 ? CL_RGBA : 0;
}

static cl_image_format
get_format (const ClxShape *shape, ClxStorage storage)
{
  return (cl_image_format){ get_channel_order (shape->type.width),
                            get_channel_type (shape->type.scalar, storage) };
}

static cl_mem_object_type
get_image_type (const ClxShape *shape)
{
  return shape->n_axes == 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
}

static gboolean
check_image (ClxDevice *device, const ClxShape *shape, ClxStorage storage, GError **error)
{
  g_autofree char *text = clx_shape_to_string (shape);
  const gsize *max = shape->n_axes == 2 ? device->max_image_2d : device->max_image_3d;
  const char *problem = NULL;

  if (shape->n_axes != 2 && shape->n_axes != 3)
    problem = "an image has 2 or 3 axes";
  else if (get_channel_order (shape->type.width) == 0)
    problem = "a pixel has 1, 2 or 4 channels";
  else if (get_channel_type (shape->type.scalar, CLX_STORAGE_IMAGE) == 0)
    problem = "a channel has at most 32 bits";
  else if (get_channel_type (shape->type.scalar, storage) == 0)
    problem = "only 8-bit and 16-bit integer channels can be normalised";
  else if (!device->has_images)
    problem = "the device has no images";

  if (problem != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED, "%s cannot be an image: %s", text,
                   problem);
      return FALSE;
    }

  for (guint i = 0; i < shape->n_axes; i++)
    if (shape->axes[i] > max[shape->n_axes - 1 - i])
      {
        g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                     "%s cannot be an image: %s allows at most %zu pixels along axis %u", text,
                     device->name, max[shape->n_axes - 1 - i], i);
        return FALSE;
      }

  return TRUE;
}

/* Some drivers make an image of any format, and fail or abort only when it is used. */
static gboolean
check_format (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage, GError **error)
{
  g_autoptr (ClxRuntimeUse) use = clx_runtime_enter (runtime, error);
  cl_mem_object_type type = get_image_type (shape);
  cl_image_format format = get_format (shape, storage);
  g_autofree char *text = NULL;
  cl_image_format formats[512];
  cl_uint n_formats = 0;

  /* Without cl_khr_3d_image_writes a 3D image can only be read, and is listed as such. */
  if (use == NULL || !clx_check (CLX_DRIVER (clGetSupportedImageFormats (
                                     runtime->context.raw, CL_MEM_READ_ONLY, type,
                                     G_N_ELEMENTS (formats), formats, &n_formats)),
                                 error, "list the device's image formats"))
    return FALSE;

  for (guint i = 0; i < MIN (n_formats, G_N_ELEMENTS (formats)); i++)
    if (memcmp (&formats[i], &format, sizeof format) == 0)
      return TRUE;

  text = clx_shape_to_string (shape);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
               "%s cannot be an image: %s lacks that pixel format", text, runtime->device->name);
  return FALSE;
}

gboolean
clx_check_storage (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage, GError **error)
{
  return storage == CLX_STORAGE_BUFFER ||
         (check_image (runtime->device, shape, storage, error) &&
          (clx_shape_get_n_elements (shape) == 0 || check_format (runtime, shape, storage, error)));
}

static void CL_CALLBACK
on_deleted (cl_mem memory, void *bytes)
{
  g_bytes_unref (bytes);
}

static cl_mem
create_on_host (ClxRuntime *runtime, GBytes *bytes, cl_int *status)
{
  g_auto (cl_mem) memory = CLX_DRIVER (
      clCreateBuffer (runtime->context.raw, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                      g_bytes_get_size (bytes), (gpointer) g_bytes_get_data (bytes, NULL), status));

  if (*status == CL_SUCCESS)
    *status = CLX_DRIVER (clSetMemObjectDestructorCallback (memory, on_deleted, bytes));
  if (*status != CL_SUCCESS)
    return NULL;

  g_bytes_ref (bytes);
  return g_steal_pointer (&memory);
}

cl_mem
clx_allocate (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage, GBytes *on_host,
              GError **error)
{
  g_autofree char *text = clx_shape_to_string (shape);
  gsize size_bytes = clx_shape_get_size_bytes (shape);
  cl_mem_flags flags = CL_MEM_READ_WRITE;
  cl_int status;
  cl_mem memory;

  /* Without it PoCL allocates on first use, and aborts if that fails. */
  if (runtime->device->shares_host_memory)
    flags |= CL_MEM_ALLOC_HOST_PTR;

  if (on_host != NULL)
    {
      memory = create_on_host (runtime, on_host, &status);
    }
  else if (storage == CLX_STORAGE_BUFFER)
    {
      memory = CLX_DRIVER (clCreateBuffer (runtime->context.raw, flags, size_bytes, NULL, &status));
    }
  else
    {
      cl_image_format format = get_format (shape, storage);
      cl_image_desc description = {
        .image_type = get_image_type (shape),
        .image_width = shape->axes[shape->n_axes - 1],
        .image_height = shape->axes[shape->n_axes - 2],
        .image_depth = shape->n_axes == 3 ? shape->axes[0] : 0,
      };

      memory = CLX_DRIVER (
          clCreateImage (runtime->context.raw, flags, &format, &description, NULL, &status));
    }

  return clx_check (status, error, "allocate %zu bytes for %s", size_bytes, text) ? memory : NULL;
}
