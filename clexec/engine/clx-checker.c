#include "clexec/engine/clx-checker-private.h"

#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-stack-private.h"
#include "clexec/source/instrument/clx-instrument-private.h"

static void
checked_kernel_free (gpointer data)
{
  ClxCheckedKernel *self = data;

  g_clear_pointer (&self->binary, clx_binary_unref);
  clx_fault_log_clear (&self->log);
  g_free (self->obstacle);
  g_free (self);
}

static ClxCheckedKernel *
checked_kernel_new (ClxKernel *kernel, gboolean observes, GError **error)
{
  guint index;
  ClxBinary *original = clx_kernel_get_binary (kernel, &index);
  ClxCheckedKernel *self = g_new0 (ClxCheckedKernel, 1);
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = clx_instrument (original->unit, clx_kernel_get_signature (kernel)->name,
                                          observes, &self->log, &cause);

  self->name = clx_kernel_get_signature (kernel)->name;
  if (text != NULL)
    self->binary = clx_program_cache_get_kernel (original->runtime->programs, text, original->flags,
                                                 CLX_CHECKED_KERNEL_NAME, &self->index, &cause);

  if (text == NULL)
    self->obstacle = g_strdup (cause->message);
  else if (g_error_matches (cause, CLX_ERROR, CLX_ERROR_BUILD))
    self->obstacle = g_strdup_printf ("its instrumented copy did not build: %.*s",
                                      (int) strcspn (cause->message, "\n"), cause->message);
  else if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      g_clear_pointer (&self, checked_kernel_free);
    }

  return self;
}

ClxCheckedKernel *
clx_kernel_get_checked (ClxKernel *kernel, gboolean observes, GError **error)
{
  const char *key = observes ? "clx-observed-kernel" : "clx-checked-kernel";
  ClxCheckedKernel *made;

  if (g_object_get_data (G_OBJECT (kernel), key) == NULL)
    {
      if ((made = checked_kernel_new (kernel, observes, error)) == NULL)
        return NULL;
      if (!g_object_replace_data (G_OBJECT (kernel), key, NULL, made, checked_kernel_free, NULL))
        checked_kernel_free (made);
    }

  return g_object_get_data (G_OBJECT (kernel), key);
}

/* Not g_warning(), which ends a program that is being tested. */
void
clx_checked_kernel_warn (ClxCheckedKernel *self, const char *obstacle)
{
  if (g_atomic_int_compare_and_exchange (&self->has_warned, FALSE, TRUE))
    g_message ("%s() runs unchecked, as %s", self->name, obstacle);
}

ClxChecker *
clx_checker_new (ClxCheckedKernel *checked, ClxLogArgument *observed, GError **error)
{
  ClxChecker self = { checked, clx_driver_kernel_new (checked->binary, checked->index, error) };

  if (self.kernel == NULL)
    return NULL;

  self.observed = observed;
  self.head = clx_fault_log_new_head (&checked->log);
  self.names = g_new0 (const char *, checked->log.n_parameters);
  return g_memdup2 (&self, sizeof self);
}

void
clx_checker_free (ClxChecker *self)
{
  clx_driver_kernel_free (self->kernel);
  g_free (self->head);
  g_free (self->names);
  g_free (self);
}

void
clx_checker_set_memory (ClxChecker *self, guint index, const char *name, gsize size_bytes)
{
  clx_fault_log_get_arguments (&self->checked->log, self->head)[index].amount = size_bytes;
  self->names[index] = name;
}

void
clx_checker_set_sampler (ClxChecker *self, guint index, ClxSamplerMode mode)
{
  clx_fault_log_get_arguments (&self->checked->log, self->head)[index].amount =
      (mode.addressing == CLX_ADDRESSING_NONE ? CLX_SAMPLER_UNBOUNDED : 0) |
      (mode.normalized_coords ? CLX_SAMPLER_NORMALIZED : 0);
}

gsize
clx_checker_limit_group (const ClxChecker *self)
{
  return clx_stack_limit_group (self->checked->binary, self->checked->index);
}

gboolean
clx_checker_fits (const ClxChecker *self, const ClxRange *range, guint64 local_bytes)
{
  ClxBinary *binary = self->checked->binary;
  const ClxSignature *signature = binary->signatures->pdata[self->checked->index];
  gsize n_items = range->local[0] * range->local[1] * range->local[2];

  if (n_items > signature->max_group_size ||
      !clx_stack_check_group (binary, self->checked->index, n_items, NULL))
    clx_checked_kernel_warn (self->checked, "its instrumented copy needs smaller work-groups");
  else if (local_bytes + signature->local_memory_bytes >
           binary->runtime->device->local_memory_bytes)
    clx_checked_kernel_warn (self->checked, "it leaves no local memory for the checks");
  else
    return TRUE;

  return FALSE;
}

static gboolean
read_log (ClxChecker *self, ClxWork *work, ClxAllocation *allocation, const ClxRegion *head,
          guint n_dims, GError **error)
{
  const ClxFaultLog *log = &self->checked->log;
  g_autoptr (ClxArray) start = clx_work_download_region (work, allocation, head, error);
  g_autoptr (ClxArray) whole = NULL;
  const guint8 *bytes;

  if (start == NULL)
    return FALSE;

  bytes = g_bytes_get_data (start->bytes, NULL);
  for (guint i = 0; self->observed != NULL && i < log->n_parameters; i++)
    self->observed[i] = clx_fault_log_get_arguments (log, bytes)[i];
  if (!clx_fault_log_has_faults (bytes))
    return TRUE;

  whole = clx_work_download (work, allocation, &head->whole, error);
  if (whole != NULL)
    clx_fault_log_describe (log, g_bytes_get_data (whole->bytes, NULL), self->names, n_dims, error);
  return FALSE;
}

gboolean
clx_checker_launch (ClxChecker *self, ClxWork *work, guint lane, const ClxRange *range,
                    ClxFence **mark, GError **error)
{
  const ClxFaultLog *log = &self->checked->log;
  ClxShape shape = { { CLX_SCALAR_UCHAR, 1 }, 1, { clx_fault_log_get_size_bytes (log) } };
  ClxRegion head = { shape, { shape.type, 1, { clx_fault_log_get_head_bytes (log) } } };
  g_autoptr (ClxAllocation) allocation =
      clx_allocation_acquire (clx_work_get_runtime (work), &shape, CLX_STORAGE_BUFFER, error);
  g_autoptr (ClxArray) start = clx_array_new_take (
      &head.part, g_bytes_new_static (self->head, clx_fault_log_get_head_bytes (log)));
  g_autoptr (ClxFence) fence = NULL;

  if (allocation == NULL || !clx_work_upload_region (work, allocation, &head, start, error) ||
      !clx_driver_kernel_set_allocation (self->kernel, log->n_parameters, allocation, error))
    return FALSE;

  /* Only a log that the device may still use stays with the work, as a loop has many. */
  if (!clx_driver_kernel_launch (self->kernel, work, lane, range, &fence, error) ||
      !clx_work_await (work, fence, error))
    {
      clx_work_adopt (work, allocation);
      return FALSE;
    }

  if (!read_log (self, work, allocation, &head, range->n_dims, error))
    return FALSE;

  if (mark != NULL)
    *mark = g_steal_pointer (&fence);
  return TRUE;
}
