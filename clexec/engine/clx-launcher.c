#include "clexec/engine/clx-binding-private.h"
#include "clexec/engine/clx-launcher-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-stack-private.h"
#include "clexec/runtime/program/clx-tuner-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/source/generate/clx-generate-guarded-private.h"

/* Enough for the levels of a pyramid. */
#define MAX_CHOICES 16

/* Where each local size costs a compile, only a steady range is tuned or given a size of its own:
 * one that has run for so many items, which takes about as long. A small launch counts for more. */
#define STEADY_ITEMS (1 << 26)
#define MIN_ITEMS_COUNTED (1 << 18)

/* How one range is launched. */
typedef struct
{
  ClxRange asked;
  ClxGrouping usual; /* chosen without measuring */
  ClxRange used;     /* the true global size, with the local size in use */
  ClxRange padded;
  gboolean needs_guard;
  gboolean is_warm;
  gboolean is_makeshift; /* the usual grouping is slow, but saved a compile */
  guint64 items_until_steady;
  ClxTuner *tuner; /* the runtime's; NULL if there is nothing left to tune */
} Choice;

/* The variant of the kernel for padded ranges. */
typedef struct
{
  ClxDriverKernel *kernel;
  gsize max_group_size;
  gsize true_size[3]; /* what it was last told */
} Guarded;

struct _ClxLauncher
{
  ClxBinary *binary;
  guint index;
  const ClxSignature *signature;
  ClxLauncherFlags flags;
  ClxBinding *binding;

  ClxDriverKernel *plain;
  Guarded guarded[3]; /* by the number of dimensions */
  gboolean cannot_guard;
  gboolean wants_checks;
  ClxChecker *checker; /* or NULL */

  GByteArray *last_fit;
  GPtrArray *choices; /* the current one first */
  int trial;          /* the tuner's candidate that the next launch tries, or -1 */
};

ClxLauncher *
clx_launcher_new (ClxKernel *kernel, ClxLauncherFlags flags)
{
  ClxLauncher *self = g_new0 (ClxLauncher, 1);

  self->binary = clx_binary_ref (clx_kernel_get_binary (kernel, &self->index));
  self->signature = clx_kernel_get_signature (kernel);
  self->flags = flags;
  self->binding = clx_binding_new (self->signature);
  self->choices = g_ptr_array_new_with_free_func (g_free);
  self->last_fit = g_byte_array_new ();
  self->trial = -1;
  return self;
}

void
clx_launcher_free (ClxLauncher *self)
{
  g_clear_pointer (&self->plain, clx_driver_kernel_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->guarded); i++)
    g_clear_pointer (&self->guarded[i].kernel, clx_driver_kernel_free);
  g_clear_pointer (&self->checker, clx_checker_free);
  g_byte_array_unref (self->last_fit);
  g_ptr_array_unref (self->choices);
  clx_binding_free (self->binding);
  clx_binary_unref (self->binary);
  g_free (self);
}

gboolean
clx_launcher_enable_checks (ClxLauncher *self, ClxKernel *kernel, ClxLogArgument *observed,
                            GError **error)
{
  ClxCheckedKernel *checked = clx_kernel_get_checked (kernel, observed != NULL, error);

  self->wants_checks = TRUE;
  if (checked == NULL || checked->binary == NULL)
    return checked != NULL;

  self->checker = clx_checker_new (checked, observed, error);
  return self->checker != NULL;
}

ClxChecker *
clx_launcher_get_checker (ClxLauncher *self)
{
  return self->checker;
}

void
clx_launcher_set_bytes (ClxLauncher *self, guint index, gconstpointer bytes)
{
  clx_binding_set_bytes (self->binding, index, bytes);
}

void
clx_launcher_set_allocation (ClxLauncher *self, guint index, ClxAllocation *allocation)
{
  clx_binding_set_allocation (self->binding, index, allocation);
}

void
clx_launcher_set_local (ClxLauncher *self, guint index, gsize size_bytes)
{
  clx_binding_set_local (self->binding, index, size_bytes);
  if (self->checker != NULL)
    clx_checker_set_memory (self->checker, index, NULL, size_bytes);
}

void
clx_launcher_set_sampler (ClxLauncher *self, guint index, ClxSamplerMode mode)
{
  clx_binding_set_sampler (self->binding, index, mode);
  if (self->checker != NULL)
    clx_checker_set_sampler (self->checker, index, mode);
}

static ClxWorkGroupLimits
get_limits (const ClxDevice *device, const ClxSignature *signature)
{
  ClxWorkGroupLimits limits = clx_signature_get_limits (signature, device->max_local_size);

  limits.preferred_multiple = signature->preferred_multiple;
  limits.compute_units = device->compute_units;
  limits.is_cpu = device->kind == CLX_DEVICE_KIND_CPU;
  return limits;
}

static gboolean
check_range (ClxBinary *binary, guint index, ClxRange *range, GError **error)
{
  const ClxSignature *signature = binary->signatures->pdata[index];
  const gsize *local = range->local;
  ClxWorkGroupLimits limits;

  if (range->local[0] == 0 && signature->required_local_size[0] == 0)
    return TRUE;

  limits = get_limits (binary->runtime->device, signature);
  return clx_range_fit_limits (range, &limits, signature->name, error) &&
         clx_stack_check_group (binary, index, local[0] * local[1] * local[2], error);
}

gboolean
clx_kernel_check_range (ClxKernel *kernel, ClxRange *range, GError **error)
{
  guint index;
  ClxBinary *binary = clx_kernel_get_binary (kernel, &index);

  return check_range (binary, index, range, error);
}

/* If the variant cannot be had, for whatever reason, the kernel itself still does the job. */
static gboolean
ensure_guarded (ClxLauncher *self, guint n_dims)
{
  ClxRuntime *runtime = self->binary->runtime;
  g_autoptr (ClxBinary) binary = NULL;
  g_autofree char *text = NULL;
  Guarded *guarded = &self->guarded[n_dims - 1];
  guint index;

  if (guarded->kernel != NULL || self->cannot_guard)
    return guarded->kernel != NULL;

  text = clx_generate_guarded (clx_binary_get_facts (self->binary, self->index), n_dims,
                               runtime->device->kind == CLX_DEVICE_KIND_CPU,
                               !runtime->device->cannot_pass_samplers);
  if (text != NULL)
    binary = clx_program_cache_get_kernel (runtime->programs, text, self->binary->flags,
                                           CLX_GUARDED_KERNEL_NAME, &index, NULL);
  if (binary != NULL)
    {
      guarded->kernel = clx_driver_kernel_new (binary, index, NULL);
      guarded->max_group_size = clx_stack_limit_group (binary, index);
    }

  self->cannot_guard = guarded->kernel == NULL;
  return guarded->kernel != NULL;
}

/* FALSE if it needs a variant that cannot be had. */
static gboolean
use_grouping (ClxLauncher *self, Choice *choice, const ClxGrouping *grouping)
{
  const gsize *local = grouping->local;
  gboolean needs_guard = grouping->is_guarded;

  if (needs_guard &&
      (!ensure_guarded (self, choice->asked.n_dims) ||
       local[0] * local[1] * local[2] > self->guarded[choice->asked.n_dims - 1].max_group_size))
    return FALSE;

  choice->is_warm &= choice->needs_guard == needs_guard &&
                     memcmp (choice->used.local, local, sizeof choice->used.local) == 0;
  choice->needs_guard = needs_guard;
  choice->used = choice->asked;
  memcpy (choice->used.local, local, sizeof choice->used.local);
  choice->padded = choice->used;
  for (guint i = 0; i < 3; i++)
    choice->padded.global[i] = (choice->used.global[i] + local[i] - 1) / local[i] * local[i];

  return TRUE;
}

static gboolean
use_local_size (ClxLauncher *self, Choice *choice, const gsize local[3])
{
  ClxGrouping grouping = { { local[0], local[1], local[2] },
                           !clx_range_is_divided_by (&choice->asked, local) &&
                               !(self->flags & CLX_LAUNCHER_FLAGS_GUARDS_ITSELF) };

  return use_grouping (self, choice, &grouping);
}

static void
use_best_known (ClxLauncher *self, Choice *choice)
{
  gsize local[3];
  gboolean is_settled = FALSE;

  if (choice->tuner == NULL || !clx_tuner_get_best (choice->tuner, local, &is_settled) ||
      !use_local_size (self, choice, local))
    use_grouping (self, choice, &choice->usual);
  if (is_settled)
    choice->tuner = NULL;
}

static gboolean
choose_usual (ClxLauncher *self, Choice *choice, const ClxWorkGroupLimits *limits,
              ClxPadding padding)
{
  g_autoptr (GArray) used = clx_binary_list_groupings (self->binary, self->index);

  choice->is_makeshift = FALSE;
  choice->usual =
      choice->items_until_steady == 0
          ? clx_choose_grouping (&choice->asked, limits, padding)
          : clx_reuse_grouping (&choice->asked, limits, padding, used, &choice->is_makeshift);
  if (!use_grouping (self, choice, &choice->usual))
    return FALSE;

  if (self->binary->runtime->device->compiles_at_launch)
    clx_binary_add_grouping (self->binary, self->index, &choice->usual);
  return TRUE;
}

/* The variant may allow smaller groups than the kernel itself. FALSE if there is none. */
static gboolean
fit_guarded (const ClxLauncher *self, guint n_dims, ClxWorkGroupLimits *limits)
{
  const Guarded *guarded = &self->guarded[n_dims - 1];

  if (guarded->kernel != NULL)
    limits->max_group_size = MIN (limits->max_group_size, guarded->max_group_size);
  return guarded->kernel != NULL;
}

static gboolean
choose_common (ClxLauncher *self, Choice *choice, ClxWorkGroupLimits limits)
{
  if (!ensure_guarded (self, choice->asked.n_dims))
    return FALSE;

  fit_guarded (self, choice->asked.n_dims, &limits);
  choice->usual = clx_choose_common_grouping (&choice->asked, &limits);
  return use_grouping (self, choice, &choice->usual);
}

static void
choose (ClxLauncher *self, Choice *choice)
{
  ClxWorkGroupLimits limits = get_limits (self->binary->runtime->device, self->signature);
  const ClxKernelFacts *facts = clx_binary_get_facts (self->binary, self->index);
  ClxPadding padding = CLX_PADDING_FREE;

  limits.max_group_size = clx_stack_limit_group (self->binary, self->index);
  limits.has_aggregates = facts->has_aggregates;
  if (!(self->flags & CLX_LAUNCHER_FLAGS_GUARDS_ITSELF))
    {
      limits.has_barrier = facts->has_barrier;
      padding = facts->depends_on_groups ? CLX_PADDING_NEVER : CLX_PADDING_COSTLY;
    }

  if (self->wants_checks)
    padding = CLX_PADDING_NEVER;
  if (self->checker != NULL)
    limits.max_group_size = MIN (limits.max_group_size, clx_checker_limit_group (self->checker));

  if (self->flags & CLX_LAUNCHER_FLAGS_RANGE_CHANGES)
    {
      if (padding == CLX_PADDING_NEVER || !choose_common (self, choice, limits))
        choose_usual (self, choice, &limits, CLX_PADDING_NEVER);
      choice->is_makeshift = FALSE;
      return;
    }

  if (!choose_usual (self, choice, &limits, padding) &&
      !(fit_guarded (self, choice->asked.n_dims, &limits) &&
        choose_usual (self, choice, &limits, padding)))
    choose_usual (self, choice, &limits, CLX_PADDING_NEVER);

  if (padding != CLX_PADDING_NEVER)
    choice->tuner = clx_tuner_lookup (self->binary, self->signature->name, &choice->asked, &limits,
                                      choice->usual.local);
  use_best_known (self, choice);
}

static Choice *
find_choice (ClxLauncher *self, const ClxRange *range)
{
  for (guint i = 0; i < self->choices->len; i++)
    {
      Choice *choice = self->choices->pdata[i];

      if (choice->asked.n_dims == range->n_dims &&
          memcmp (choice->asked.global, range->global,
                  sizeof *range - offsetof (ClxRange, global)) == 0)
        return choice;
    }

  return NULL;
}

/* Other launchers share the tuner, and may have found a better size since the last launch here. */
static gboolean
keeps_its_size (const Choice *choice)
{
  gsize best[3];
  gboolean is_settled;

  return (choice->items_until_steady > 0 || !clx_tuner_may_compile (choice->tuner)) &&
         memcmp (clx_tuner_get_best (choice->tuner, best, &is_settled) ? best : choice->usual.local,
                 choice->used.local, sizeof best) == 0;
}

static gboolean
deserves_better (const Choice *choice)
{
  return choice->is_makeshift && choice->items_until_steady == 0;
}

gboolean
clx_launcher_is_warm (ClxLauncher *self, const ClxRange *range)
{
  Choice *choice = find_choice (self, range);

  return choice != NULL && choice->is_warm && !deserves_better (choice) &&
         !clx_binary_get_facts (self->binary, self->index)->may_print &&
         (choice->tuner == NULL || keeps_its_size (choice));
}

/* A range that changes keeps its guarded groups while no axis passes a power of two. They have been
 * checked, and so few items cannot make too many of them. */
static gboolean
stretch_choice (ClxLauncher *self, const ClxRange *range)
{
  Choice *choice = self->choices->pdata[0];

  if (!choice->needs_guard || range->local[0] != 0 || clx_range_get_n_items (range) > G_MAXINT32)
    return FALSE;

  for (guint i = 0; i < 3; i++)
    if (range->global[i] == 0 ||
        g_bit_storage (range->global[i] - 1) != g_bit_storage (choice->asked.global[i] - 1))
      return FALSE;

  choice->asked = *range;
  return use_grouping (self, choice, &choice->usual);
}

gboolean
clx_launcher_set_range (ClxLauncher *self, const ClxRange *range, GError **error)
{
  ClxRange checked = *range;
  Choice *choice;
  guint place;

  if (!check_range (self->binary, self->index, &checked, error))
    return FALSE;

  if ((self->flags & CLX_LAUNCHER_FLAGS_RANGE_CHANGES) && self->choices->len > 0)
    {
      if (stretch_choice (self, &checked))
        return TRUE;
      g_ptr_array_set_size (self->choices, 1);
    }

  choice = find_choice (self, &checked);
  if (choice == NULL)
    {
      choice = g_new0 (Choice, 1);
      choice->asked = choice->used = choice->padded = checked;
      choice->items_until_steady =
          self->binary->runtime->device->compiles_at_launch ? STEADY_ITEMS : 0;
      if (checked.local[0] == 0 && clx_range_get_n_items (&checked) > 0)
        choose (self, choice);
      if (!check_range (self->binary, self->index, &choice->padded, error))
        {
          g_free (choice);
          return FALSE;
        }

      if (self->choices->len == MAX_CHOICES)
        g_ptr_array_set_size (self->choices, MAX_CHOICES - 1);
      g_ptr_array_add (self->choices, choice);
    }

  if (choice != self->choices->pdata[0] && g_ptr_array_find (self->choices, choice, &place))
    {
      g_ptr_array_insert (self->choices, 0, g_ptr_array_steal_index (self->choices, place));
      self->trial = -1;
    }

  return TRUE;
}

gboolean
clx_launcher_wants_timing (ClxLauncher *self, gboolean eager)
{
  Choice *choice = self->choices->pdata[0];
  gsize local[3];

  self->trial = -1;
  if (eager)
    choice->items_until_steady = 0;
  if (deserves_better (choice))
    choose (self, choice);
  if (choice->tuner == NULL)
    return FALSE;

  while (choice->items_until_steady == 0 &&
         (self->trial = clx_tuner_propose (choice->tuner, eager, local)) >= 0 &&
         !use_local_size (self, choice, local))
    clx_tuner_reject (choice->tuner, self->trial);

  if (self->trial < 0)
    use_best_known (self, choice);
  return self->trial >= 0;
}

static gboolean
set_true_size (ClxLauncher *self, Guarded *guarded, const gsize global[3], GError **error)
{
  for (guint i = 0; i < 3; i++)
    if (guarded->true_size[i] != global[i])
      {
        cl_ulong size = global[i];

        if (!clx_driver_kernel_set_bytes (guarded->kernel, self->signature->n_parameters + i, &size,
                                          sizeof size, error))
          return FALSE;
        guarded->true_size[i] = global[i];
      }

  return TRUE;
}

gboolean
clx_launcher_submit (ClxLauncher *self, ClxWork *work, guint lane, ClxFence **mark, GError **error)
{
  Choice *choice = self->choices->pdata[0];
  Guarded *guarded = &self->guarded[choice->used.n_dims - 1];
  gboolean is_trial = self->trial >= 0 && clx_work_is_timed (work);
  g_autoptr (ClxFence) fence = NULL;
  ClxDriverKernel *kernel;

  if (clx_range_get_n_items (&choice->used) == 0)
    return clx_work_emit_nothing (work, lane, mark, error);

  if (self->checker != NULL && clx_checker_fits (self->checker, &choice->used,
                                                 clx_binding_count_local_bytes (self->binding)))
    return clx_binding_apply (self->binding, self->checker->kernel, self->binary, self->index,
                              error) &&
           clx_checker_launch (self->checker, work, lane, &choice->used, mark, error);

  if (!choice->needs_guard && self->plain == NULL &&
      (self->plain = clx_driver_kernel_new (self->binary, self->index, error)) == NULL)
    return FALSE;

  kernel = choice->needs_guard ? guarded->kernel : self->plain;
  if (!clx_binding_apply (self->binding, kernel, self->binary, self->index, error) ||
      (choice->needs_guard && !set_true_size (self, guarded, choice->used.global, error)) ||
      !clx_driver_kernel_launch (kernel, work, lane, &choice->padded,
                                 mark != NULL || is_trial ? &fence : NULL, error))
    return FALSE;

  choice->is_warm = TRUE;
  choice->items_until_steady -= MIN (
      choice->items_until_steady, MAX (clx_range_get_n_items (&choice->used), MIN_ITEMS_COUNTED));
  if (choice->tuner != NULL)
    clx_tuner_note_launch (choice->tuner, is_trial ? self->trial : -1, fence,
                           clx_range_get_n_items (&choice->used));
  self->trial = -1;

  if (mark != NULL)
    *mark = g_steal_pointer (&fence);
  return TRUE;
}

const ClxRange *
clx_launcher_get_range (ClxLauncher *self)
{
  return &((Choice *) self->choices->pdata[0])->used;
}

GByteArray *
clx_launcher_get_last_fit (ClxLauncher *self)
{
  return self->last_fit;
}
