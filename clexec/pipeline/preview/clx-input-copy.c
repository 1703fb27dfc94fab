#include "clexec/pipeline/preview/clx-input-copy-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-host-copy-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"

/* A larger input would crowd out the buffers, and a region needs only a part of it anyway. */
#define DEVICE_SHARE 4

typedef struct
{
  ClxContext *context;
  ClxShape shape;
  ClxStorage storage;
  gboolean may_upload;
  ClxArray *array;           /* the original, */
  ClxAllocation *allocation; /* or this, which the work keeps */
  GValue copy;
} Copy;

static gboolean
take_array (Copy *copy, ClxArray *array)
{
  g_value_take_boxed (g_value_init (&copy->copy, CLX_TYPE_ARRAY), array);
  return array != NULL;
}

static gboolean
upload (ClxWork *work, Copy *copy, GError **error)
{
  g_autoptr (ClxAllocation) allocation =
      clx_allocation_acquire (clx_work_get_runtime (work), &copy->shape, copy->storage, error);

  if (allocation == NULL)
    return FALSE;

  clx_work_adopt (work, allocation);
  g_value_take_object (g_value_init (&copy->copy, CLX_TYPE_MEMORY),
                       clx_memory_new_for_allocation (copy->context, allocation, &copy->shape));
  return clx_shape_get_n_elements (&copy->shape) == 0 ||
         clx_work_upload (work, allocation, &copy->shape, copy->array, error);
}

static gboolean
submit (ClxWork *work, gpointer data, GError **error)
{
  ClxRuntime *runtime = clx_work_get_runtime (work);
  Copy *copy = data;

  if (copy->allocation != NULL)
    return take_array (copy, clx_work_download (work, copy->allocation, &copy->shape, error));

  if (copy->may_upload &&
      clx_shape_get_size_bytes (&copy->shape) <=
          runtime->device->global_memory_bytes / DEVICE_SHARE &&
      clx_allocation_check (runtime, &copy->shape, copy->storage, 0, NULL))
    return upload (work, copy, error);

  return take_array (copy, clx_host_copy (runtime, copy->array, error));
}

static gpointer
finish (ClxWork *work, gpointer data, GError **error)
{
  return g_boxed_copy (G_TYPE_VALUE, &((Copy *) data)->copy);
}

static void
free_value (gpointer value)
{
  g_boxed_free (G_TYPE_VALUE, value);
}

static void
clear (gpointer data)
{
  Copy *copy = data;

  g_value_unset (&copy->copy);
  g_clear_pointer (&copy->array, clx_array_unref);
  g_clear_object (&copy->context);
}

static const ClxWorkClass copy_class = { submit, finish, free_value, clear };

ClxWork *
clx_input_copy_new (ClxContext *context, ClxScope *scope, const ClxVariable *input,
                    const GValue *value, gboolean may_upload, GError **error)
{
  g_autoptr (ClxWork) work = clx_work_new (scope, &copy_class, sizeof (Copy), error);
  Copy *copy;

  if (work == NULL)
    return NULL;

  copy = clx_work_get_data (work);
  *copy = (Copy){ g_object_ref (context), .storage = input->storage, .may_upload = may_upload };
  if (G_VALUE_HOLDS (value, CLX_TYPE_ARRAY))
    {
      copy->array = g_value_dup_boxed (value);
      clx_shape_regroup (&copy->array->shape, input->type, &copy->shape);
      return g_steal_pointer (&work);
    }

  copy->shape = *clx_memory_peek_shape (g_value_get_object (value));
  copy->allocation = clx_memory_ref_own_allocation (g_value_get_object (value), error);
  if (copy->allocation == NULL)
    return NULL;

  clx_work_take_claim (work, copy->allocation, FALSE);
  return g_steal_pointer (&work);
}
