#include "clexec/runtime/clx-buffer.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-core-private.h"
#include "clexec/runtime/clx-image.h"
#include "clexec/runtime/clx-memory-private.h"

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

  g_clear_pointer (&self->block, clx_block_unref);
  g_clear_object (&self->context);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (clx_memory_parent_class)->finalize (object);
}

static void
clx_memory_class_init (ClxMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = clx_memory_finalize;
}

static void
clx_memory_init (ClxMemory *self)
{
}

ClxMemory *
clx_memory_new_for_block (ClxContext *context, ClxBlock *block, const ClxShape *shape)
{
  ClxMemory *self =
      g_object_new (block->storage == CLX_STORAGE_BUFFER ? CLX_TYPE_BUFFER : CLX_TYPE_IMAGE, NULL);

  self->context = g_object_ref (context);
  self->shape = *shape;
  self->storage = block->storage;
  self->block = clx_block_ref (block);
  return self;
}

ClxMemory *
clx_memory_new (ClxContext *context, const char *element_type, const gsize *axes, gsize n_axes,
                ClxStorage storage, GError **error)
{
  ClxCore *core = clx_context_get_core (context);
  g_autoptr (ClxBlock) block = NULL;
  ClxShape shape;

  if (!clx_shape_parse (&shape, element_type, axes, n_axes, error) || !clx_core_check (core, error))
    return NULL;

  block = clx_block_acquire (core, &shape, storage, error);
  return block != NULL ? clx_memory_new_for_block (context, block, &shape) : NULL;
}

const ClxShape *
clx_memory_peek_shape (ClxMemory *self)
{
  return &self->shape;
}

static ClxBlock *
ref_block (ClxMemory *self, const char *article, GError **error)
{
  ClxBlock *block;

  g_mutex_lock (&self->lock);
  block = self->block != NULL ? clx_block_ref (self->block) : NULL;
  g_mutex_unlock (&self->lock);

  if (block == NULL)
    g_set_error (error, CLX_ERROR, CLX_ERROR_CLOSED, "%s %s has been released", article,
                 CLX_IS_IMAGE (self) ? "image" : "buffer");
  return block;
}

ClxBlock *
clx_memory_ref_block (ClxMemory *self, ClxCore *core, GError **error)
{
  g_autoptr (ClxBlock) block = ref_block (self, "the", error);

  if (block == NULL || block->core == core)
    return g_steal_pointer (&block);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "the %s belongs to another context",
               CLX_IS_IMAGE (self) ? "image" : "buffer");
  return NULL;
}

ClxBlock *
clx_memory_ref_own_block (ClxMemory *self, GError **error)
{
  return clx_core_check (clx_context_get_core (self->context), error)
             ? ref_block (self, "The", error)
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
  g_autoptr (ClxBlock) block = NULL;

  g_return_if_fail (CLX_IS_MEMORY (self));

  g_mutex_lock (&self->lock);
  block = g_steal_pointer (&self->block);
  g_mutex_unlock (&self->lock);
}
