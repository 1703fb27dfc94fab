#include "clexec/base/clx-suggest-private.h"
#include "clexec/engine/clx-launch-request-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

/**
 * ClxLaunch:
 *
 * A launch of one kernel that can be changed and made again, with the settings that the plain calls
 * of [class@ExecutionEngine] leave out: an offset, arguments by name, an event to fill, and a list
 * that collects events.
 *
 * Its setters do not fail; a mistake is reported when it is launched. A launch takes what the
 * object says at that moment. Use it from one thread at a time.
 */
struct _ClxLaunch
{
  GObject parent_instance;
  ClxKernel *kernel;
  GArray *global_size, *local_size, *offset;
  GArray *arguments;
  char *unknown_name;
  ClxEventList *wait_list, *collector;
  ClxEvent *event;
};

enum
{
  PROP_KERNEL = 1,
};

G_DEFINE_FINAL_TYPE (ClxLaunch, clx_launch, G_TYPE_OBJECT)

static void
clx_launch_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, CLX_LAUNCH (object)->kernel);
}

static void
clx_launch_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CLX_LAUNCH (object)->kernel = g_value_dup_object (value);
}

static void
clx_launch_finalize (GObject *object)
{
  ClxLaunch *self = CLX_LAUNCH (object);

  g_array_unref (self->global_size);
  g_array_unref (self->local_size);
  g_array_unref (self->offset);
  g_array_unref (self->arguments);
  g_free (self->unknown_name);
  g_clear_object (&self->wait_list);
  g_clear_object (&self->collector);
  g_clear_object (&self->event);
  g_clear_object (&self->kernel);

  G_OBJECT_CLASS (clx_launch_parent_class)->finalize (object);
}

static void
clx_launch_class_init (ClxLaunchClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = clx_launch_get_property;
  object_class->set_property = clx_launch_set_property;
  object_class->finalize = clx_launch_finalize;

  /**
   * ClxLaunch:kernel:
   *
   * The kernel to launch.
   */
  g_object_class_install_property (
      object_class, PROP_KERNEL,
      g_param_spec_object ("kernel", NULL, NULL, CLX_TYPE_KERNEL,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
clx_launch_init (ClxLaunch *self)
{
  self->global_size = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->local_size = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->offset = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->arguments = g_array_new (FALSE, TRUE, sizeof (GValue));
  g_array_set_clear_func (self->arguments, (GDestroyNotify) g_value_unset);
}

static void
refuse_name (ClxLaunch *self, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (self->kernel);
  g_autofree const char **names = g_new0 (const char *, signature->n_parameters + 1);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < signature->n_parameters; i++)
    names[i] = signature->parameters[i]->name;

  suggestion = clx_suggest (self->unknown_name, names);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "%s() has no parameter “%s”%s",
               signature->name, self->unknown_name, suggestion);
}

gboolean
clx_launch_get_request (ClxLaunch *self, ClxLaunchRequest *request, GError **error)
{
  if (self->kernel == NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "The launch has no kernel");
  else if (self->unknown_name != NULL)
    refuse_name (self, error);

  *request = (ClxLaunchRequest){
    self->kernel,
    (gsize *) self->global_size->data,
    (gsize *) self->local_size->data,
    (gsize *) self->offset->data,
    self->global_size->len,
    self->local_size->len,
    self->offset->len,
    (GValue *) self->arguments->data,
    self->arguments->len,
    self->wait_list,
    self->event,
    self->collector,
  };
  return self->kernel != NULL && self->unknown_name == NULL;
}

static void
set_sizes (GArray *array, const gsize *sizes, gsize n_dims)
{
  g_array_append_vals (g_array_set_size (array, 0), sizes, n_dims);
}

static void
set_value (ClxLaunch *self, guint index, const GValue *value)
{
  GValue *slot;

  g_array_set_size (self->arguments, MAX (self->arguments->len, index + 1));
  slot = &g_array_index (self->arguments, GValue, index);
  g_value_unset (slot);
  if (value != NULL && G_IS_VALUE (value))
    g_value_copy (value, g_value_init (slot, G_VALUE_TYPE (value)));
  else
    g_value_init (slot, G_TYPE_POINTER);
}

/**
 * clx_launch_new:
 * @kernel: a kernel
 *
 * Makes a launch, which still needs a global size and arguments.
 *
 * Returns: (transfer full): the launch
 */
ClxLaunch *
clx_launch_new (ClxKernel *kernel)
{
  g_return_val_if_fail (CLX_IS_KERNEL (kernel), NULL);

  return g_object_new (CLX_TYPE_LAUNCH, "kernel", kernel, NULL);
}

/**
 * clx_launch_get_kernel:
 * @self: a launch
 *
 * Gets the kernel.
 *
 * Returns: (transfer none): the kernel
 */
ClxKernel *
clx_launch_get_kernel (ClxLaunch *self)
{
  g_return_val_if_fail (CLX_IS_LAUNCH (self), NULL);

  return self->kernel;
}

/**
 * clx_launch_set_global_size:
 * @self: a launch
 * @global_size: (array length=n_dims): the number of items, x first
 * @n_dims: the number of dimensions
 *
 * Sets the range of items.
 */
void
clx_launch_set_global_size (ClxLaunch *self, const gsize *global_size, gsize n_dims)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (global_size != NULL || n_dims == 0);

  set_sizes (self->global_size, global_size, n_dims);
}

/**
 * clx_launch_set_local_size:
 * @self: a launch
 * @local_size: (array length=n_dims) (nullable): the size of a work-group, or %NULL to let clexec
 *   choose
 * @n_dims: the number of dimensions
 *
 * Sets the local size.
 */
void
clx_launch_set_local_size (ClxLaunch *self, const gsize *local_size, gsize n_dims)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (local_size != NULL || n_dims == 0);

  set_sizes (self->local_size, local_size, n_dims);
}

/**
 * clx_launch_set_offset:
 * @self: a launch
 * @offset: (array length=n_dims) (nullable): the id of the first item, or %NULL for zeros
 * @n_dims: the number of dimensions
 *
 * Sets where the global ids start.
 */
void
clx_launch_set_offset (ClxLaunch *self, const gsize *offset, gsize n_dims)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (offset != NULL || n_dims == 0);

  set_sizes (self->offset, offset, n_dims);
}

/**
 * clx_launch_set_arguments:
 * @self: a launch
 * @arguments: (array length=n_arguments) (nullable): the arguments, in order
 * @n_arguments: how many there are
 *
 * Replaces all arguments. Any that are left out at the end can be set by name.
 */
void
clx_launch_set_arguments (ClxLaunch *self, const GValue *arguments, gsize n_arguments)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (arguments != NULL || n_arguments == 0);

  g_clear_pointer (&self->unknown_name, g_free);
  g_array_set_size (self->arguments, 0);
  for (gsize i = 0; i < n_arguments; i++)
    set_value (self, i, &arguments[i]);
}

/**
 * clx_launch_set_argument:
 * @self: a launch
 * @name: the name of a parameter
 * @value: (nullable): its value; %NULL is a null buffer
 *
 * Sets one argument. An unknown name fails every launch until [method@Launch.set_arguments] starts
 * afresh.
 */
void
clx_launch_set_argument (ClxLaunch *self, const char *name, const GValue *value)
{
  const ClxSignature *signature;

  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (name != NULL);

  signature = self->kernel != NULL ? clx_kernel_get_signature (self->kernel) : NULL;
  for (guint i = 0; signature != NULL && i < signature->n_parameters; i++)
    if (g_str_equal (signature->parameters[i]->name, name))
      {
        set_value (self, i, value);
        return;
      }

  if (self->unknown_name == NULL)
    self->unknown_name = g_strdup (name);
}

/**
 * clx_launch_set_wait_list:
 * @self: a launch
 * @wait_list: (nullable): events that must end first
 *
 * Sets the wait list. It is read at each launch.
 */
void
clx_launch_set_wait_list (ClxLaunch *self, ClxEventList *wait_list)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (wait_list == NULL || CLX_IS_EVENT_LIST (wait_list));

  g_set_object (&self->wait_list, wait_list);
}

/**
 * clx_launch_set_event:
 * @self: a launch
 * @event: (nullable): a plain or profiling event from [method@EventPool.acquire]
 *
 * Sets the event that the next launch fills. An event serves once, so set another, or %NULL, before
 * the launch after that.
 */
void
clx_launch_set_event (ClxLaunch *self, ClxEvent *event)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (event == NULL || CLX_IS_EVENT (event));

  g_set_object (&self->event, event);
}

/**
 * clx_launch_set_collector:
 * @self: a launch
 * @collector: (nullable): a list
 *
 * Sets a list that gets the event of each launch.
 */
void
clx_launch_set_collector (ClxLaunch *self, ClxEventList *collector)
{
  g_return_if_fail (CLX_IS_LAUNCH (self));
  g_return_if_fail (collector == NULL || CLX_IS_EVENT_LIST (collector));

  g_set_object (&self->collector, collector);
}
