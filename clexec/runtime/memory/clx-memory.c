#include "clexec/base/clx-property-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-buffer.h"
#include "clexec/runtime/memory/clx-image.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-schedule-private.h"
#include "clexec/runtime/schedule/clx-wait-private.h"

typedef struct
{
  ClxAllocation *allocation; /* kept by the work */
  ClxArray *array;
} Upload;

/**
 * ClxMemory:
 *
 * Device memory that knows its element type and shape: a [class@Buffer] or a [class@Image].
 *
 * Work that touches the same memory takes effect in the order in which it was issued. The memory
 * stays alive for as long as work needs it, whatever becomes of the object. It may be shared
 * between threads.
 */
G_DEFINE_ABSTRACT_TYPE (ClxMemory, clx_memory, G_TYPE_OBJECT)

static void
clx_memory_finalize (GObject *object)
{
  ClxMemory *self = CLX_MEMORY (object);

  g_clear_pointer (&self->allocation, clx_allocation_unref);
  g_clear_pointer (&self->on_host, clx_array_unref);
  g_clear_pointer (&self->upload, clx_fence_unref);
  g_clear_object (&self->context);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (clx_memory_parent_class)->finalize (object);
}

static void
clx_memory_class_init (ClxMemoryClass *klass)
{
  const ClxProperty properties[] = {
    /**
     * ClxMemory:context:
     *
     * The context that the memory belongs to.
     *
     * Since: 1.1
     */
    { "context", CLX_TYPE_CONTEXT, G_CALLBACK (clx_memory_get_context) },
    /**
     * ClxMemory:element-type:
     *
     * The type of the elements, as in OpenCL C.
     *
     * Since: 1.1
     */
    { "element-type", G_TYPE_STRING, G_CALLBACK (clx_memory_get_element_type) },
    /**
     * ClxMemory:size-bytes:
     *
     * The size of all elements together.
     *
     * Since: 1.1
     */
    { "size-bytes", CLX_PROPERTY_TYPE_SIZE, G_CALLBACK (clx_memory_get_size_bytes) },
  };

  G_OBJECT_CLASS (klass)->finalize = clx_memory_finalize;
  clx_install_properties (G_OBJECT_CLASS (klass), properties, G_N_ELEMENTS (properties));
}

static void
clx_memory_init (ClxMemory *self)
{
}

/**
 * ClxBuffer:
 *
 * Linear device memory: the value of a `global` or `constant` pointer.
 *
 * It suits a pointer to its own scalar type in any vector width, so `float[h, w, 4]` serves for
 * `float4 *`. A pointer to a struct takes any buffer that holds a whole number of them.
 */
struct _ClxBuffer
{
  ClxMemory parent_instance;
};

G_DEFINE_FINAL_TYPE (ClxBuffer, clx_buffer, CLX_TYPE_MEMORY)

static void
clx_buffer_class_init (ClxBufferClass *klass)
{
}

static void
clx_buffer_init (ClxBuffer *self)
{
}

/**
 * ClxImage:
 *
 * Device memory that kernels read and write as pixels: the value of an `image2d_t` or `image3d_t`.
 *
 * The element type is that of a pixel as it is stored: 1, 2 or 4 channels of `float`, `half` or an
 * integer of up to 32 bits.
 */
struct _ClxImage
{
  ClxMemory parent_instance;
};

G_DEFINE_FINAL_TYPE (ClxImage, clx_image, CLX_TYPE_MEMORY)

static void
clx_image_class_init (ClxImageClass *klass)
{
}

static void
clx_image_init (ClxImage *self)
{
}

static ClxMemory *
new_object (ClxContext *context, const ClxShape *shape, ClxStorage storage)
{
  ClxMemory *self =
      g_object_new (storage == CLX_STORAGE_BUFFER ? CLX_TYPE_BUFFER : CLX_TYPE_IMAGE, NULL);

  self->context = g_object_ref (context);
  self->shape = *shape;
  self->storage = storage;
  return self;
}

ClxMemory *
clx_memory_new_for_allocation (ClxContext *context, ClxAllocation *allocation,
                               const ClxShape *shape)
{
  ClxMemory *self = new_object (context, shape, allocation->storage);

  self->allocation = clx_allocation_ref (allocation);
  return self;
}

ClxMemory *
clx_memory_new_on_host (ClxContext *context, ClxArray *array, ClxStorage storage)
{
  ClxMemory *self = new_object (context, &array->shape, storage);

  self->on_host = clx_array_ref (array);
  return self;
}

ClxMemory *
clx_memory_new (ClxContext *context, const char *element_type, const gsize *axes, gsize n_axes,
                ClxStorage storage, GError **error)
{
  ClxRuntime *runtime = clx_context_get_runtime (context);
  g_autoptr (ClxAllocation) allocation = NULL;
  ClxShape shape;

  if (!clx_shape_parse (&shape, element_type, axes, n_axes, error) ||
      !clx_runtime_check (runtime, error))
    return NULL;

  allocation = clx_allocation_acquire (runtime, &shape, storage, error);
  return allocation != NULL ? clx_memory_new_for_allocation (context, allocation, &shape) : NULL;
}

const ClxShape *
clx_memory_peek_shape (ClxMemory *self)
{
  return &self->shape;
}

ClxArray *
clx_memory_ref_host_array (ClxMemory *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->on_host != NULL ? clx_array_ref (self->on_host) : NULL;
}

/* Nobody waits for this work, so its failure is left on the allocation for all that comes after. */
static gboolean
submit_upload (ClxWork *work, gpointer data, GError **error)
{
  Upload *upload = data;

  if (clx_work_upload (work, upload->allocation, &upload->array->shape, upload->array,
                       &upload->allocation->loss))
    return TRUE;

  g_propagate_error (error, g_error_copy (upload->allocation->loss));
  return FALSE;
}

static void
upload_clear (gpointer data)
{
  g_clear_pointer (&((Upload *) data)->array, clx_array_unref);
}

static const ClxWorkClass upload_class = { submit_upload, .clear_data = upload_clear,
                                           .needs_idle_memory = TRUE };

/* The lock keeps other threads' work on the new allocation behind the upload. */
static gboolean
move_to_device_locked (ClxMemory *self, GError **error)
{
  g_autoptr (ClxWork) work =
      clx_work_new (clx_context_get_scope (self->context), &upload_class, sizeof (Upload), error);
  g_autoptr (ClxAllocation) allocation = NULL;
  g_autoptr (ClxFence) fence = NULL;

  if (work == NULL || (allocation = clx_allocation_acquire (work->runtime, &self->shape,
                                                            self->storage, error)) == NULL)
    return FALSE;

  *(Upload *) clx_work_get_data (work) = (Upload){ allocation, clx_array_ref (self->on_host) };
  clx_work_claim (work, allocation, TRUE);
  fence = clx_fence_ref (clx_work_get_fence (work));
  if (!clx_schedule_start (g_steal_pointer (&work), CLX_START_IN_WORKER, NULL, error))
    return FALSE;

  self->allocation = g_steal_pointer (&allocation);
  self->upload = g_steal_pointer (&fence);
  g_clear_pointer (&self->on_host, clx_array_unref);
  return TRUE;
}

gboolean
clx_memory_await_upload (ClxMemory *self, GError **error)
{
  ClxFence *upload;

  g_mutex_lock (&self->lock);
  upload = self->upload;
  g_mutex_unlock (&self->lock);

  return upload == NULL ||
         (clx_wait (upload, CLX_WAIT_NONE, NULL, NULL) && clx_wait_get_outcome (upload, error));
}

static const char *
get_noun (ClxMemory *self)
{
  return CLX_IS_IMAGE (self) ? "image" : "buffer";
}

static ClxAllocation *
ref_allocation (ClxMemory *self, const char *article, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->on_host != NULL && !move_to_device_locked (self, error))
    g_prefix_error (error, "%s %s cannot return to the device: ", article, get_noun (self));
  else if (self->allocation == NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_CLOSED, "%s %s has been released", article,
                 get_noun (self));
  else
    return clx_allocation_ref (self->allocation);

  return NULL;
}

ClxAllocation *
clx_memory_ref_allocation (ClxMemory *self, ClxRuntime *runtime, GError **error)
{
  if (self->context == NULL || clx_context_get_runtime (self->context) == runtime)
    return ref_allocation (self, "the", error);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "the %s belongs to another context",
               get_noun (self));
  return NULL;
}

ClxAllocation *
clx_memory_ref_own_allocation (ClxMemory *self, GError **error)
{
  return clx_runtime_check (clx_context_get_runtime (self->context), error)
             ? ref_allocation (self, "The", error)
             : NULL;
}

/**
 * clx_memory_get_context:
 * @self: a buffer or an image
 *
 * Gets the context that the memory belongs to.
 *
 * Returns: (transfer none): the context
 */
ClxContext *
clx_memory_get_context (ClxMemory *self)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);

  return self->context;
}

/**
 * clx_memory_get_element_type:
 * @self: a buffer or an image
 *
 * Gets the type of the elements.
 *
 * Returns: the type, as in OpenCL C
 */
const char *
clx_memory_get_element_type (ClxMemory *self)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);

  return clx_element_type_get_name (self->shape.type);
}

/**
 * clx_memory_get_shape:
 * @self: a buffer or an image
 * @n_axes: (out): return location for the number of axes
 *
 * Gets the shape.
 *
 * Returns: (array length=n_axes) (transfer none): the length of each axis, slowest first
 */
const gsize *
clx_memory_get_shape (ClxMemory *self, gsize *n_axes)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), NULL);
  g_return_val_if_fail (n_axes != NULL, NULL);

  *n_axes = self->shape.n_axes;
  return self->shape.axes;
}

/**
 * clx_memory_get_size_bytes:
 * @self: a buffer or an image
 *
 * Gets the size of all elements together.
 *
 * Returns: the size in bytes
 */
gsize
clx_memory_get_size_bytes (ClxMemory *self)
{
  g_return_val_if_fail (CLX_IS_MEMORY (self), 0);

  return clx_shape_get_size_bytes (&self->shape);
}

/**
 * clx_memory_release:
 * @self: a buffer or an image
 *
 * Gives the memory back to the pool without waiting for a garbage collector. Work that was issued,
 * and views, keep it for as long as they need it. Afterwards using @self fails with
 * %CLX_ERROR_CLOSED. It may be repeated.
 */
void
clx_memory_release (ClxMemory *self)
{
  g_autoptr (ClxAllocation) allocation = NULL;
  g_autoptr (ClxArray) on_host = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));

  g_mutex_lock (&self->lock);
  allocation = g_steal_pointer (&self->allocation);
  on_host = g_steal_pointer (&self->on_host);
  g_mutex_unlock (&self->lock);
}
