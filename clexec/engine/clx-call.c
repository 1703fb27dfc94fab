#include "clexec/base/clx-local-memory-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/engine/clx-call-private.h"
#include "clexec/runtime/memory/clx-buffer.h"
#include "clexec/runtime/memory/clx-memory-private.h"
#include "clexec/runtime/schedule/clx-event-private.h"

static gboolean
refuse_value (const GValue *value, const char *advice, GError **error)
{
  g_autofree char *what = clx_value_describe (value);

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "the value is %s%s", what, advice);
  return FALSE;
}

static gpointer
get_object (const GValue *value, GType type)
{
  gboolean holds_object = G_VALUE_TYPE (value) == G_TYPE_OBJECT ||
                          G_VALUE_TYPE (value) == CLX_TYPE_BUFFER || G_VALUE_HOLDS_OBJECT (value);
  gpointer object = holds_object ? value->data[0].v_pointer : NULL;

  /* GType's own checks are slow for a subtype, and nearly every object here is a buffer. */
  if (object != NULL && G_OBJECT_TYPE (object) == CLX_TYPE_BUFFER)
    return type == CLX_TYPE_MEMORY ? object : NULL;

  return G_TYPE_CHECK_INSTANCE_TYPE (object, type) ? object : NULL;
}

static gboolean
bind_memory (ClxWork *work, const ClxParameter *parameter, const GValue *value, ClxBound *bound,
             GError **error)
{
  gboolean wants_buffer = parameter->kind == CLX_PARAMETER_KIND_BUFFER;
  ClxMemory *memory = get_object (value, CLX_TYPE_MEMORY);
  g_autoptr (ClxAllocation) allocation = NULL;

  if (memory == NULL)
    return (wants_buffer && clx_value_is_null (value)) ||
           refuse_value (value,
                         G_VALUE_HOLDS (value, CLX_TYPE_ARRAY)
                             ? "; upload it to a ClxBuffer or ClxImage first"
                             : "",
                         error);

  allocation = clx_memory_ref_allocation (memory, clx_work_get_runtime (work), error);
  if (allocation == NULL ||
      !clx_argument_check_memory (parameter, &memory->shape, memory->storage, "the value", error))
    return FALSE;

  bound->allocation = allocation;
  clx_work_take_claim (work, g_steal_pointer (&allocation), parameter->access != CLX_ACCESS_READ);
  bound->size_bytes = clx_shape_get_size_bytes (&memory->shape);
  return TRUE;
}

static gboolean
bind_local (const ClxParameter *parameter, const GValue *value, ClxBound *bound, GError **error)
{
  ClxLocalMemory *local =
      G_VALUE_TYPE (value) == CLX_TYPE_LOCAL_MEMORY ? g_value_get_boxed (value) : NULL;
  ClxShape shape;

  if (local == NULL)
    return refuse_value (value, "; local memory is passed as a ClxLocalMemory", error);
  if (!clx_local_memory_get_shape (local, &shape, error) ||
      !clx_argument_check_local (parameter, shape.type, error))
    return FALSE;

  bound->size_bytes = clx_shape_get_size_bytes (&shape);
  return TRUE;
}

static gboolean
bind_one (ClxWork *work, const ClxParameter *parameter, const GValue *value, ClxBound *bound,
          GError **error)
{
  ClxSampler *sampler;

  switch (parameter->kind)
    {
    case CLX_PARAMETER_KIND_VALUE:
    case CLX_PARAMETER_KIND_STRUCT:
      return clx_argument_store (parameter, value, bound->bytes, error);
    case CLX_PARAMETER_KIND_BUFFER:
    case CLX_PARAMETER_KIND_IMAGE:
      return bind_memory (work, parameter, value, bound, error);
    case CLX_PARAMETER_KIND_LOCAL:
      return bind_local (parameter, value, bound, error);
    case CLX_PARAMETER_KIND_SAMPLER:
      sampler = get_object (value, CLX_TYPE_SAMPLER);
      return sampler != NULL ? clx_sampler_get_mode (sampler, &bound->sampler, error)
                             : refuse_value (value, "", error);
    default:
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
                           "clexec has no value of that type");
      return FALSE;
    }
}

static gboolean
is_by_value (const ClxParameter *parameter)
{
  return parameter->kind == CLX_PARAMETER_KIND_VALUE ||
         parameter->kind == CLX_PARAMETER_KIND_STRUCT;
}

static gboolean
bind_all (ClxWork *work, ClxCall *call, const ClxLaunchRequest *request, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (request->kernel);
  guint8 *next_bytes = (guint8 *) &call->arguments[signature->n_parameters];
  ClxMemoryNeeds needs = { 0 };

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const ClxParameter *parameter = signature->parameters[i];
      gboolean is_given =
          i < request->n_arguments && G_VALUE_TYPE (&request->arguments[i]) != G_TYPE_INVALID;
      ClxBound *bound = &call->arguments[i];

      bound->bytes = next_bytes;
      next_bytes += is_by_value (parameter) ? parameter->size_bytes : 0;

      if (!is_given)
        g_set_error_literal (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                             "no argument was given for it");
      if (!is_given || !bind_one (work, parameter, &request->arguments[i], bound, error))
        {
          clx_argument_prefix_error (error, signature, i);
          g_prefix_error (error, "Cannot launch: ");
          return FALSE;
        }

      clx_memory_needs_add (&needs, parameter, bound->size_bytes);
    }

  return clx_memory_needs_check (&needs, signature, clx_work_get_runtime (work), error);
}

static gboolean
check_kernel (ClxScope *scope, const ClxLaunchRequest *request, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (request->kernel);

  if (clx_kernel_get_runtime (request->kernel) != clx_scope_get_runtime (scope))
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "%s() was not built for the engine's context", signature->name);
  else if (request->n_arguments > signature->n_parameters)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "%s() has %u parameters, but %zu arguments were given", signature->name,
                 signature->n_parameters, request->n_arguments);
  else
    return TRUE;

  return FALSE;
}

static gboolean
check_range (ClxCall *call, const ClxLaunchRequest *request, GError **error)
{
  if (clx_range_init (&call->range, request->global_size, request->n_dims, request->local_size,
                      request->n_local_dims, request->offset, request->n_offset_dims, error) &&
      clx_kernel_check_range (request->kernel, &call->range, error))
    return TRUE;

  g_prefix_error (error, "Cannot launch %s(): ", clx_kernel_get_name (request->kernel));
  return FALSE;
}

ClxWork *
clx_call_new_work (ClxScope *scope, const ClxWorkClass *work_class, const ClxLaunchRequest *request,
                   GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (request->kernel);
  gsize size_bytes = sizeof (ClxCall) + signature->n_parameters * sizeof (ClxBound);
  g_autoptr (ClxWork) work = NULL;
  ClxCall *call;

  for (guint i = 0; i < signature->n_parameters; i++)
    size_bytes += is_by_value (signature->parameters[i]) ? signature->parameters[i]->size_bytes : 0;

  work = clx_work_new (scope, work_class, size_bytes, error);
  if (work == NULL)
    return NULL;

  call = clx_work_get_data (work);
  call->kernel = g_object_ref (request->kernel);
  if (!check_kernel (scope, request, error) || !check_range (call, request, error) ||
      !bind_all (work, call, request, error) ||
      !clx_work_wait_for (work, request->wait_list, error))
    return NULL;

  return g_steal_pointer (&work);
}

void
clx_call_clear (gpointer call)
{
  g_object_unref (((ClxCall *) call)->kernel);
}

/* It needs the kernel's analysis, which may take long the first time. So it waits for the submit.
 */
static gboolean
check_overrun (const ClxCall *call, ClxLauncher *launcher, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (call->kernel);
  const ClxKernelFacts *facts = clx_kernel_get_facts (call->kernel);
  guint n_amounts = MIN (signature->n_parameters, CLX_MAX_ANALYSED_PARAMETERS), culprit;
  struct
  {
    ClxLaunchShape shape;
    ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  } launch;
  gsize size_bytes = sizeof launch.shape + n_amounts * sizeof (ClxAmount);
  GByteArray *passed = clx_launcher_get_last_fit (launcher);

  launch.shape = (ClxLaunchShape){ 0 };
  for (guint d = 0; d < 3; d++)
    {
      launch.shape.global[d] = call->range.global[d];
      launch.shape.offset[d] = call->range.offset[d];
    }

  for (guint i = 0; i < n_amounts; i++)
    launch.amounts[i] =
        facts->parameters[i].decides_layout
            ? clx_amount_from_value (signature->parameters[i], call->arguments[i].bytes)
        : signature->parameters[i]->kind == CLX_PARAMETER_KIND_BUFFER
            ? (ClxAmount){ TRUE, { call->arguments[i].size_bytes } }
            : (ClxAmount){ FALSE };

  if (passed->len == size_bytes && memcmp (passed->data, &launch, size_bytes) == 0)
    return TRUE;

  g_byte_array_append (g_byte_array_set_size (passed, 0), (const guint8 *) &launch, size_bytes);
  launch.shape.amounts = launch.amounts;
  if (clx_check_overrun (facts, &launch.shape, &culprit, error))
    return TRUE;

  g_byte_array_set_size (passed, 0);
  clx_argument_prefix_error (error, signature, culprit);
  g_prefix_error (error, "Cannot launch: ");
  return FALSE;
}

gboolean
clx_call_apply (const ClxCall *call, ClxLauncher *launcher, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (call->kernel);

  /* The checks can say more. */
  if (clx_launcher_get_checker (launcher) == NULL && !check_overrun (call, launcher, error))
    return FALSE;

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const ClxBound *bound = &call->arguments[i];
      ClxParameterKind kind = signature->parameters[i]->kind;

      if (is_by_value (signature->parameters[i]))
        clx_launcher_set_bytes (launcher, i, bound->bytes);
      else if (kind == CLX_PARAMETER_KIND_LOCAL)
        clx_launcher_set_local (launcher, i, bound->size_bytes);
      else if (kind == CLX_PARAMETER_KIND_SAMPLER)
        clx_launcher_set_sampler (launcher, i, bound->sampler);
      else
        clx_launcher_set_allocation (launcher, i, bound->allocation);
    }

  return clx_launcher_set_range (launcher, &call->range, error);
}

/* It has a launcher of its own, as it holds that for as long as the kernel runs. */
gboolean
clx_call_submit_checked (ClxWork *work, gpointer data, GError **error)
{
  ClxCall *call = data;
  const ClxSignature *signature = clx_kernel_get_signature (call->kernel);
  g_autoptr (ClxLauncher) launcher = clx_launcher_new (call->kernel, CLX_LAUNCHER_FLAGS_NONE);
  ClxFence *fence = clx_work_get_fence (work);
  g_autoptr (GError) failure = NULL;
  ClxCheckedKernel *checked;
  ClxChecker *checker;

  if (!clx_launcher_enable_checks (launcher, call->kernel, call->observed, error))
    return FALSE;

  checker = clx_launcher_get_checker (launcher);
  checked = clx_kernel_get_checked (call->kernel, call->observed != NULL, NULL);
  if (checker == NULL && call->observed != NULL)
    return clx_refuse (error, CLX_ERROR_NOT_SUPPORTED, "%s", checked->obstacle);
  if (checker == NULL)
    clx_checked_kernel_warn (checked, checked->obstacle);
  for (guint i = 0; checker != NULL && i < signature->n_parameters; i++)
    clx_checker_set_memory (checker, i, NULL, call->arguments[i].size_bytes);

  if (!clx_call_apply (call, launcher, error) ||
      !clx_work_open_lanes (work, 1, call->timed || clx_work_is_profiled (work), NULL, error))
    return FALSE;

  if (clx_launcher_submit (launcher, work, 0, NULL, &failure))
    {
      call->range = *clx_launcher_get_range (launcher);
      clx_work_profile (work, fence, CLX_ACTIVITY_KERNEL,
                        fence->name != NULL ? fence->name : signature->name);
      return TRUE;
    }

  if (g_error_matches (failure, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE))
    {
      g_prefix_error (&failure, "Kernel “%s”: ", signature->name);
      if (call->is_unawaited)
        g_message ("%s", failure->message);
    }

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gpointer
shared_launcher_new (ClxKernel *kernel)
{
  ClxSharedLauncher *shared = g_new0 (ClxSharedLauncher, 1);

  shared->launcher = clx_launcher_new (kernel, CLX_LAUNCHER_FLAGS_NONE);
  return shared;
}

static void
shared_launcher_free (gpointer data)
{
  g_autofree ClxSharedLauncher *shared = data;

  clx_launcher_free (shared->launcher);
  g_mutex_clear (&shared->lock);
}

ClxSharedLauncher *
clx_kernel_get_shared_launcher (ClxKernel *kernel)
{
  return clx_kernel_get_attachment (kernel, shared_launcher_new, shared_launcher_free);
}
