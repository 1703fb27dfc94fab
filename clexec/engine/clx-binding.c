#include "clexec/engine/clx-binding-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-allocation-pool-private.h"

typedef struct
{
  gboolean is_set, changed;
  ClxAllocation *allocation;
  guint64 allocation_id;
  gsize size_bytes; /* of an allocation or of local memory */
  ClxSamplerMode sampler;
  guint8 *bytes;
} Slot;

struct _ClxBinding
{
  const ClxSignature *signature;
  ClxDriverKernel *kernel; /* that was last applied to */
  gboolean changed;
  Slot slots[];
};

ClxBinding *
clx_binding_new (const ClxSignature *signature)
{
  ClxBinding *self = g_malloc0 (sizeof (ClxBinding) + signature->n_parameters * sizeof (Slot));

  self->signature = signature;
  return self;
}

void
clx_binding_free (ClxBinding *self)
{
  for (guint i = 0; i < self->signature->n_parameters; i++)
    g_free (self->slots[i].bytes);
  g_free (self);
}

/* Returns whether the slot is to take the new value. */
static gboolean
touch (ClxBinding *self, Slot *slot, gboolean differs)
{
  if (slot->is_set && !differs)
    return FALSE;

  slot->is_set = slot->changed = self->changed = TRUE;
  return TRUE;
}

void
clx_binding_set_bytes (ClxBinding *self, guint index, gconstpointer bytes)
{
  gsize size_bytes = self->signature->parameters[index]->size_bytes;
  Slot *slot = &self->slots[index];

  if (slot->bytes == NULL)
    slot->bytes = g_malloc0 (size_bytes);
  if (touch (self, slot, memcmp (slot->bytes, bytes, size_bytes) != 0))
    memcpy (slot->bytes, bytes, size_bytes);
}

void
clx_binding_set_allocation (ClxBinding *self, guint index, ClxAllocation *allocation)
{
  Slot *slot = &self->slots[index];
  guint64 id = allocation != NULL ? allocation->id : 0;

  if (touch (self, slot, slot->allocation_id != id))
    {
      slot->allocation = allocation;
      slot->allocation_id = id;
      slot->size_bytes = allocation != NULL ? allocation->size_bytes : 0;
    }
}

void
clx_binding_set_local (ClxBinding *self, guint index, gsize size_bytes)
{
  Slot *slot = &self->slots[index];

  /* OpenCL refuses a size of 0. */
  size_bytes = MAX (size_bytes, 1);
  if (touch (self, slot, slot->size_bytes != size_bytes))
    slot->size_bytes = size_bytes;
}

void
clx_binding_set_sampler (ClxBinding *self, guint index, ClxSamplerMode mode)
{
  Slot *slot = &self->slots[index];

  if (touch (self, slot, memcmp (&slot->sampler, &mode, sizeof mode) != 0))
    slot->sampler = mode;
}

/* The wrong read_image or write_image function gives undefined values and no error. */
static gboolean
check_image (const ClxAllocation *image, ClxImageUse use, GError **error)
{
  ClxScalar scalar = image->image_shape.type.scalar;
  gboolean is_normalized = image->storage == CLX_STORAGE_NORMALIZED_IMAGE;
  ClxImageUse needed = is_normalized || clx_scalar_is_float (scalar) ? CLX_IMAGE_USE_FLOAT
                       : clx_scalar_is_signed (scalar)               ? CLX_IMAGE_USE_SIGNED
                                                                     : CLX_IMAGE_USE_UNSIGNED;

  if (image->size_bytes == 0)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "the image is empty");
  else if (use != 0 && (use & (needed | CLX_IMAGE_USE_UNKNOWN)) == 0)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "the kernel takes its pixels for %s, and the value is %s image of %s%s",
                 use & CLX_IMAGE_USE_FLOAT    ? "floats"
                 : use & CLX_IMAGE_USE_SIGNED ? "signed integers"
                                              : "unsigned integers",
                 is_normalized ? "a normalised" : "an",
                 clx_element_type_get_name (image->image_shape.type),
                 use & CLX_IMAGE_USE_FLOAT ? " that is not normalised" : "");
  else
    return TRUE;

  return FALSE;
}

void
clx_memory_needs_add (ClxMemoryNeeds *needs, const ClxParameter *parameter, gsize size_bytes)
{
  if (parameter->kind == CLX_PARAMETER_KIND_LOCAL)
    needs->local_bytes += MIN (size_bytes, G_MAXUINT64 >> 16);
  else if (parameter->is_constant)
    needs->constant_bytes = MAX (needs->constant_bytes, size_bytes);
}

gboolean
clx_memory_needs_check (const ClxMemoryNeeds *needs, const ClxSignature *signature,
                        ClxRuntime *runtime, GError **error)
{
  const ClxDevice *device = runtime->device;
  guint64 local_bytes = needs->local_bytes + signature->local_memory_bytes;
  gboolean local_fits = local_bytes <= device->local_memory_bytes;

  if (local_fits && needs->constant_bytes <= device->max_constant_bytes)
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY,
               "%s() needs %" G_GUINT64_FORMAT " bytes of %s memory, but %s has %" G_GUINT64_FORMAT,
               signature->name, local_fits ? needs->constant_bytes : local_bytes,
               local_fits ? "constant" : "local", device->name,
               (guint64) (local_fits ? device->max_constant_bytes : device->local_memory_bytes));
  return FALSE;
}

guint64
clx_binding_count_local_bytes (const ClxBinding *self)
{
  ClxMemoryNeeds needs = { 0 };

  for (guint i = 0; i < self->signature->n_parameters; i++)
    clx_memory_needs_add (&needs, self->signature->parameters[i], self->slots[i].size_bytes);

  return needs.local_bytes;
}

static gboolean
check (ClxBinding *self, ClxBinary *binary, guint index, GError **error)
{
  ClxMemoryNeeds needs = { 0 };

  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      const ClxParameter *parameter = self->signature->parameters[i];

      clx_memory_needs_add (&needs, parameter, self->slots[i].size_bytes);
      if (parameter->kind == CLX_PARAMETER_KIND_IMAGE && self->slots[i].changed &&
          !check_image (self->slots[i].allocation,
                        clx_binary_get_facts (binary, index)->parameters[i].image_use, error))
        {
          clx_argument_prefix_error (error, self->signature, i);
          return FALSE;
        }
    }

  return clx_memory_needs_check (&needs, self->signature, binary->runtime, error);
}

static gboolean
apply_slot (const Slot *slot, const ClxParameter *parameter, ClxDriverKernel *kernel, guint index,
            GError **error)
{
  switch (parameter->kind)
    {
    case CLX_PARAMETER_KIND_BUFFER:
    case CLX_PARAMETER_KIND_IMAGE:
      return clx_driver_kernel_set_allocation (kernel, index, slot->allocation, error);
    case CLX_PARAMETER_KIND_LOCAL:
      return clx_driver_kernel_set_bytes (kernel, index, NULL, slot->size_bytes, error);
    case CLX_PARAMETER_KIND_SAMPLER:
      return clx_driver_kernel_set_sampler (kernel, index, slot->sampler, error);
    default:
      return clx_driver_kernel_set_bytes (kernel, index, slot->bytes, parameter->size_bytes, error);
    }
}

gboolean
clx_binding_apply (ClxBinding *self, ClxDriverKernel *kernel, ClxBinary *binary, guint index,
                   GError **error)
{
  gboolean is_other = kernel != self->kernel;

  if (!self->changed && !is_other)
    return TRUE;
  if (!check (self, binary, index, error))
    return FALSE;

  /* After a failure halfway, everything is set anew. */
  self->kernel = NULL;
  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      if ((is_other || self->slots[i].changed) &&
          !apply_slot (&self->slots[i], self->signature->parameters[i], kernel, i, error))
        return FALSE;
      self->slots[i].changed = FALSE;
    }

  self->kernel = kernel;
  self->changed = FALSE;
  return TRUE;
}
