#include "clexec/base/clx-property-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

/**
 * ClxKernel:
 *
 * One `kernel` function of a [class@Program].
 *
 * It holds no arguments: those go with each launch. So it may be shared between threads, engines
 * and pipelines of its context.
 */
struct _ClxKernel
{
  GObject parent_instance;
  ClxBinary *binary;
  guint index;
  const ClxSignature *signature;
  gpointer attachment;
  GDestroyNotify destroy_attachment;
};

G_DEFINE_FINAL_TYPE (ClxKernel, clx_kernel, G_TYPE_OBJECT)

static void
clx_kernel_finalize (GObject *object)
{
  ClxKernel *self = CLX_KERNEL (object);
  ClxRuntime *runtime = clx_kernel_get_runtime (self);

  if (self->attachment != NULL)
    self->destroy_attachment (self->attachment);
  g_clear_pointer (&self->binary, clx_binary_unref);
  g_clear_pointer (&runtime, clx_runtime_disown);

  G_OBJECT_CLASS (clx_kernel_parent_class)->finalize (object);
}

static void
clx_kernel_class_init (ClxKernelClass *klass)
{
  const ClxProperty properties[] = {
    /**
     * ClxKernel:name:
     *
     * The name of the function.
     *
     * Since: 1.1
     */
    { "name", G_TYPE_STRING, G_CALLBACK (clx_kernel_get_name) },
    /**
     * ClxKernel:max-work-group-size:
     *
     * How many items a work-group of this kernel can hold on its device.
     *
     * Since: 1.1
     */
    { "max-work-group-size", CLX_PROPERTY_TYPE_SIZE,
      G_CALLBACK (clx_kernel_get_max_work_group_size) },
  };

  G_OBJECT_CLASS (klass)->finalize = clx_kernel_finalize;
  clx_install_properties (G_OBJECT_CLASS (klass), properties, G_N_ELEMENTS (properties));
}

static void
clx_kernel_init (ClxKernel *self)
{
  static const ClxSignature empty = { (char *) "" };

  self->signature = &empty;
}

ClxKernel *
clx_kernel_new (ClxBinary *binary, guint index)
{
  ClxKernel *self = g_object_new (CLX_TYPE_KERNEL, NULL);

  clx_runtime_own (binary->runtime);
  self->binary = clx_binary_ref (binary);
  self->index = index;
  self->signature = binary->signatures->pdata[index];
  return self;
}

ClxKernel *
clx_kernel_new_generated (ClxRuntime *runtime, const char *text, const char *flags,
                          const char *kernel_name, GError **error)
{
  guint index;
  g_autoptr (ClxBinary) binary = clx_program_cache_get_kernel (
      runtime->programs, text, flags != NULL ? flags : "", kernel_name, &index, error);

  return binary != NULL && clx_binary_check_kernel (binary, kernel_name, error)
             ? clx_kernel_new (binary, index)
             : NULL;
}

ClxKernel *
clx_kernel_new_for_runtime (ClxKernel *self, ClxRuntime *runtime, GError **error)
{
  if (runtime == self->binary->runtime)
    return g_object_ref (self);

  return clx_kernel_new_generated (runtime, self->binary->text, self->binary->flags,
                                   self->signature->name, error);
}

ClxBinary *
clx_kernel_get_binary (ClxKernel *self, guint *index)
{
  *index = self->index;
  return self->binary;
}

const ClxSignature *
clx_kernel_get_signature (ClxKernel *self)
{
  return self->signature;
}

ClxRuntime *
clx_kernel_get_runtime (ClxKernel *self)
{
  return self->binary != NULL ? self->binary->runtime : NULL;
}

const ClxKernelFacts *
clx_kernel_get_facts (ClxKernel *self)
{
  return clx_binary_get_facts (self->binary, self->index);
}

const char *
clx_kernel_get_flags (ClxKernel *self)
{
  return self->binary->flags;
}

gpointer
clx_kernel_get_attachment (ClxKernel *self, gpointer (*create) (ClxKernel *kernel),
                           GDestroyNotify destroy)
{
  if (g_once_init_enter (&self->attachment))
    {
      self->destroy_attachment = destroy;
      g_once_init_leave (&self->attachment, create (self));
    }

  return self->attachment;
}

/**
 * clx_kernel_get_name:
 * @self: a kernel
 *
 * Gets the name of the function.
 *
 * Returns: the name
 */
const char *
clx_kernel_get_name (ClxKernel *self)
{
  g_return_val_if_fail (CLX_IS_KERNEL (self), NULL);

  return self->signature->name;
}

/**
 * clx_kernel_list_parameters:
 * @self: a kernel
 *
 * Lists what the kernel takes.
 *
 * Returns: (transfer container) (element-type ClxParameter): the parameters, in order
 */
GPtrArray *
clx_kernel_list_parameters (ClxKernel *self)
{
  GPtrArray *parameters;

  g_return_val_if_fail (CLX_IS_KERNEL (self), NULL);

  parameters = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_parameter_unref);
  for (guint i = 0; i < self->signature->n_parameters; i++)
    g_ptr_array_add (parameters, clx_parameter_ref (self->signature->parameters[i]));
  return parameters;
}

/**
 * clx_kernel_get_max_work_group_size:
 * @self: a kernel
 *
 * Gets how many items a work-group of this kernel can hold on its device.
 *
 * Returns: the number of items
 */
gsize
clx_kernel_get_max_work_group_size (ClxKernel *self)
{
  g_return_val_if_fail (CLX_IS_KERNEL (self), 0);

  return self->signature->max_group_size;
}

/**
 * clx_kernel_is_elementwise:
 * @self: a kernel
 *
 * Says whether each item touches only its own element of every buffer and image, so that a
 * pipeline can merge the kernel with the stages before and after it. Beside that element it may
 * read coefficients that are the same for all items. The first call for a program analyses its
 * source.
 *
 * Returns: %TRUE if the analysis shows that it does
 */
gboolean
clx_kernel_is_elementwise (ClxKernel *self)
{
  g_return_val_if_fail (CLX_IS_KERNEL (self), FALSE);

  return self->binary != NULL && clx_kernel_get_facts (self)->elementwise;
}
