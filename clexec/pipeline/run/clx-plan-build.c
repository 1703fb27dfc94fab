#include "clexec/pipeline/run/clx-plan-build-private.h"

#include "clexec/base/clx-debug-private.h"
#include "clexec/engine/clx-checker-private.h"
#include "clexec/runtime/program/clx-stack-private.h"

#define MAX_PASSES G_N_ELEMENTS (((ClxFused *) NULL)->passes)

static void
clear_kernel (gpointer kernel)
{
  if (kernel != NULL)
    g_object_unref (kernel);
}

/* Only a built kernel tells its local memory, and its limit, to which @group_limit is lowered. */
static gboolean
build_passes (const ClxGraph *graph, const ClxPlanProgram *program, gpointer *kernels,
              gsize *group_limit, GError **error)
{
  for (guint i = 0; i < program->fused->n_passes; i++)
    {
      ClxBinary *binary;
      guint index;

      kernels[i] = clx_kernel_new_generated (graph->runtime, program->fused->text, program->flags,
                                             program->fused->passes[i].kernel_name, error);
      if (kernels[i] == NULL)
        return FALSE;

      binary = clx_kernel_get_binary (kernels[i], &index);
      *group_limit = MIN (*group_limit, clx_stack_limit_group (binary, index));
      if (!clx_stack_check_group (binary, index, 1, NULL))
        return clx_refuse (error, CLX_ERROR_BUILD,
                           "the stages’ private arrays do not fit one stack");
      if (clx_kernel_get_signature (kernels[i])->local_memory_bytes >
          graph->target.local_memory_bytes)
        return clx_refuse (error, CLX_ERROR_BUILD,
                           "the driver gives it more local memory than there is");
    }

  return TRUE;
}

static void
forbid (GHashTable *setbacks, char *key, gsize group_limit, const char *failure)
{
  gsize failure_bytes = strlen (failure) + 1;
  ClxSetback *setback = g_malloc (sizeof *setback + failure_bytes);

  setback->group_limit = group_limit;
  memcpy (setback->failure, failure, failure_bytes);
  g_hash_table_insert (setbacks, key, setback);
}

GHashTable *
clx_setbacks_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
clx_setbacks_add_all (GHashTable *self, GHashTable *others)
{
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, others);
  while (g_hash_table_iter_next (&iter, &key, &value))
    forbid (self, g_strdup (key), ((ClxSetback *) value)->group_limit,
            ((ClxSetback *) value)->failure);
}

/* Fills @built with the kernels of each program. Sets @is_sound if none has had a setback. */
static gboolean
build_programs (const ClxPlan *plan, GHashTable *setbacks, GPtrArray *built, gboolean *is_sound,
                GError **error)
{
  const ClxGraph *graph = plan->scalars.graph;

  *is_sound = TRUE;
  g_ptr_array_set_size (built, (int) (plan->programs->len * MAX_PASSES));
  for (guint i = 0; i < plan->programs->len; i++)
    {
      const ClxPlanProgram *program = clx_plan_get_program (plan, i);
      gsize limit = graph->target.max_group_size;
      g_autoptr (GError) cause = NULL;

      if (build_passes (graph, program, &built->pdata[i * MAX_PASSES], &limit, &cause) &&
          clx_plan_program_get_group_size (program) <= limit)
        continue;

      /* Any other failure would not come again, and should not leave a slow plan behind. */
      if (cause != NULL && !g_error_matches (cause, CLX_ERROR, CLX_ERROR_BUILD))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }

      forbid (setbacks, clx_plan_program_to_key (program), cause != NULL ? 0 : limit,
              cause != NULL ? cause->message : "");
      *is_sound = FALSE;
    }

  return TRUE;
}

/* A program that CLX_DEBUG has put in checked mode may never ask for the plan's warnings. */
static gboolean
build_checked_kernels (const ClxGraph *graph, GHashTable *setbacks, GError **error)
{
  for (guint i = 0; i < graph->stages->len; i++)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);
      ClxCheckedKernel *checked;

      if (stage->kernel == NULL)
        continue;
      if ((checked = clx_kernel_get_checked (stage->kernel, FALSE, error)) == NULL)
        return FALSE;

      if (checked->obstacle != NULL)
        forbid (setbacks, g_strdup (stage->name), 0, checked->obstacle);
      if (checked->obstacle != NULL && clx_debug_is_set (CLX_DEBUG_CHECK))
        clx_checked_kernel_warn (checked, checked->obstacle);
    }

  return TRUE;
}

static GPtrArray *
list_kernels (const ClxPlan *plan, const GPtrArray *built)
{
  GPtrArray *kernels = g_ptr_array_new_full (plan->steps->len, clear_kernel);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);
      ClxKernel *kernel = NULL;

      if (step->kind == CLX_STEP_LAUNCH && step->program == CLX_NONE)
        kernel = g_object_ref (clx_graph_get_stage (plan->scalars.graph, step->stage)->kernel);
      else if (step->kind == CLX_STEP_LAUNCH)
        kernel = g_object_ref (built->pdata[step->program * MAX_PASSES + step->pass]);
      g_ptr_array_add (kernels, kernel);
    }

  return kernels;
}

ClxPlan *
clx_plan_build (const ClxGraph *graph, const guint8 *values, const ClxWanted *wanted,
                GHashTable *setbacks, GPtrArray **kernels, GError **error)
{
  g_autoptr (GPtrArray) built = NULL;

  if (clx_values_get_mode (values) == CLX_PLAN_CHECKED &&
      !build_checked_kernels (graph, setbacks, error))
    return NULL;

  for (;;)
    {
      g_autoptr (ClxPlan) plan = clx_plan_new_for_regions (graph, values, wanted, setbacks, error);
      /* Kept for this round, so that what did build is not built again. */
      G_GNUC_UNUSED g_autoptr (GPtrArray) earlier = built;
      gboolean is_sound;

      built = g_ptr_array_new_with_free_func (clear_kernel);
      if (plan == NULL || !build_programs (plan, setbacks, built, &is_sound, error))
        return NULL;

      if (is_sound)
        {
          *kernels = list_kernels (plan, built);
          return g_steal_pointer (&plan);
        }
    }
}
