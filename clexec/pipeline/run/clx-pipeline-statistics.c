#include "clexec/pipeline/run/clx-pipeline-statistics-private.h"

/**
 * ClxPipelineStatistics:
 *
 * The counters of a [class@Pipeline] at one moment.
 *
 * They include the runs of its streams, on every device.
 */
G_DEFINE_BOXED_TYPE (ClxPipelineStatistics, clx_pipeline_statistics, clx_pipeline_statistics_ref,
                     clx_pipeline_statistics_unref)

/**
 * clx_pipeline_statistics_ref:
 * @self: statistics
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxPipelineStatistics *
clx_pipeline_statistics_ref (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_pipeline_statistics_unref:
 * @self: (transfer full): statistics
 *
 * Drops a reference.
 */
void
clx_pipeline_statistics_unref (ClxPipelineStatistics *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release (self);
}

/**
 * clx_pipeline_statistics_get_runs:
 * @self: statistics
 *
 * Gets how many runs have given a result.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_runs (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->runs;
}

/**
 * clx_pipeline_statistics_get_stages_run:
 * @self: statistics
 *
 * Gets how many stages those runs ran. One in a loop counts once for each round.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_stages_run (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->stages_run;
}

/**
 * clx_pipeline_statistics_get_runs_in_flight:
 * @self: statistics
 *
 * Gets how many runs have been issued and have not ended.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_runs_in_flight (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->runs_in_flight;
}

/**
 * clx_pipeline_statistics_get_plans:
 * @self: statistics
 *
 * Gets how many plans were made for the pipeline's own device. A run with the sizes of a recent one
 * makes none.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_plans (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->plans;
}

/**
 * clx_pipeline_statistics_get_fusions_found:
 * @self: statistics
 *
 * Gets how many pairs [method@PipelineResult.list_fusions] had, added up over the runs.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_fusions_found (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->fusions_found;
}

/**
 * clx_pipeline_statistics_get_fusions_applied:
 * @self: statistics
 *
 * Gets how many of those pairs ran as one kernel.
 *
 * Returns: the count
 */
guint64
clx_pipeline_statistics_get_fusions_applied (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->fusions_applied;
}

/**
 * clx_pipeline_statistics_get_reused_bytes:
 * @self: statistics
 *
 * Gets how much memory was saved by buffers that took the place of earlier ones, added up over the
 * runs.
 *
 * Returns: the size in bytes
 */
guint64
clx_pipeline_statistics_get_reused_bytes (ClxPipelineStatistics *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->reused_bytes;
}
