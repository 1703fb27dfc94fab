#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"

/**
 * ClxSampler:
 *
 * How a kernel reads an image: the value of a `sampler_t` parameter.
 *
 * It never changes, and may be shared between threads.
 */
struct _ClxSampler
{
  GObject parent_instance;
  ClxSamplerMode mode;
  int is_usable; /* atomic */
};

G_DEFINE_FINAL_TYPE (ClxSampler, clx_sampler, G_TYPE_OBJECT)

static void
clx_sampler_class_init (ClxSamplerClass *klass)
{
}

static void
clx_sampler_init (ClxSampler *self)
{
}

gboolean
clx_sampler_mode_check (ClxSamplerMode mode, GError **error)
{
  const char *problem = NULL;

  if (mode.addressing > CLX_ADDRESSING_NONE || mode.filter > CLX_FILTER_LINEAR)
    problem = "A sampler has no such addressing or filter";
  else if (!mode.normalized_coords && (mode.addressing == CLX_ADDRESSING_REPEAT ||
                                       mode.addressing == CLX_ADDRESSING_MIRRORED_REPEAT))
    problem = "A sampler that repeats the image needs normalised coordinates";

  if (problem != NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, problem);
  return problem == NULL;
}

gboolean
clx_sampler_get_mode (ClxSampler *self, ClxSamplerMode *mode, GError **error)
{
  *mode = self->mode;
  if (g_atomic_int_get (&self->is_usable))
    return TRUE;

  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_CLOSED, "the sampler has been released");
  return FALSE;
}

cl_sampler
clx_sampler_mode_get_handle (ClxSamplerMode mode, ClxRuntime *runtime, GError **error)
{
  static const cl_addressing_mode addressings[] = { CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                                    CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT,
                                                    CL_ADDRESS_NONE };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runtime->table_lock);
  ClxHandle *handle = &runtime->samplers[mode.normalized_coords != 0][mode.addressing][mode.filter];
  cl_sampler sampler;
  cl_int status;

  if (handle->raw != NULL)
    return handle->raw;

  sampler = CLX_DRIVER (clCreateSampler (
      runtime->context.raw, mode.normalized_coords != 0, addressings[mode.addressing],
      mode.filter == CLX_FILTER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status));
  if (!clx_check (status, error, "create a sampler"))
    return NULL;

  clx_handle_track (&runtime->handles, handle, sampler, clx_release_sampler);
  return sampler;
}

/**
 * clx_sampler_new:
 * @context: a context
 * @normalized_coords: whether coordinates run from 0 to 1 and not over pixels
 * @addressing: what is read outside the image
 * @filter: what is read between pixels
 * @error: return location for an error
 *
 * Makes a sampler.
 *
 * Returns: (transfer full): the sampler, or %NULL if the settings conflict or the device has no
 *   images
 */
ClxSampler *
clx_sampler_new (ClxContext *context, gboolean normalized_coords, ClxAddressing addressing,
                 ClxFilter filter, GError **error)
{
  ClxSamplerMode mode = { !!normalized_coords, MIN ((guint) addressing, G_MAXUINT8),
                          MIN ((guint) filter, G_MAXUINT8) };
  ClxSampler *self;
  ClxRuntime *runtime;

  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);

  runtime = clx_context_get_runtime (context);
  if (!clx_runtime_check (runtime, error) || !clx_sampler_mode_check (mode, error))
    return NULL;

  if (!runtime->device->has_images)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
                   "%s has no images, and so no samplers", runtime->device->name);
      return NULL;
    }

  self = g_object_new (CLX_TYPE_SAMPLER, NULL);
  self->mode = mode;
  self->is_usable = TRUE;
  return self;
}

/**
 * clx_sampler_release:
 * @self: a sampler
 *
 * Ends the use of the sampler: later launches refuse it. The driver's object is shared by all
 * samplers with the same settings, and goes with the context. It may be repeated.
 */
void
clx_sampler_release (ClxSampler *self)
{
  g_return_if_fail (CLX_IS_SAMPLER (self));

  g_atomic_int_set (&self->is_usable, FALSE);
}
