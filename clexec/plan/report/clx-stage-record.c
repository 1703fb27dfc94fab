#include "clexec/plan/report/clx-report-private.h"

/**
 * ClxStageRecord:
 *
 * What one stage did in a run, or would do according to an [struct@Explanation].
 *
 * It never changes.
 */
struct _ClxStageRecord
{
  ClxReport *report;
  const ClxReportStage *stage;
  guint64 runs;
  guint64 rounds;
  gboolean is_timed;
  gint64 start_ns;
  gint64 duration_ns;
};

G_DEFINE_BOXED_TYPE (ClxStageRecord, clx_stage_record, clx_stage_record_ref, clx_stage_record_unref)

static void
time_loop (ClxStageRecord *self, const ClxUnitTime *times, guint position)
{
  gint64 start_ns = G_MAXINT64;
  gint64 end_ns = 0;

  for (guint i = position; i < self->stage->end; i++)
    {
      const ClxUnitTime *time = &times[clx_report_get_stage (self->report, i)->unit];

      if (time->has_run)
        {
          start_ns = MIN (start_ns, time->start_ns);
          end_ns = MAX (end_ns, time->end_ns);
        }
    }

  self->start_ns = MIN (start_ns, end_ns);
  self->duration_ns = end_ns - self->start_ns;
}

static void
take_share (ClxStageRecord *self, const ClxUnitTime *time)
{
  guint n_stages = clx_report_get_unit (self->report, self->stage->unit)->n_stages;
  gint64 before_ns = time->busy_ns * self->stage->rank / n_stages;

  self->start_ns = time->start_ns + before_ns;
  self->duration_ns = time->busy_ns * (self->stage->rank + 1) / n_stages - before_ns;
}

/* The stages of a loop's body share the time of its sweeps, which come before its plain rounds. */
static void
add_sweep_share (ClxStageRecord *self, const ClxUnitTime *times, guint position)
{
  const ClxReportStage *loop = clx_report_get_stage (self->report, self->stage->parent);
  const ClxUnitTime *time = &times[loop->unit];
  guint n_stages = loop->end - self->stage->parent - 1, rank = position - self->stage->parent - 1;
  gint64 before_ns = time->busy_ns * rank / n_stages;

  if (!time->has_run)
    return;

  self->start_ns = time->start_ns + before_ns;
  self->duration_ns += time->busy_ns * (rank + 1) / n_stages - before_ns;
}

ClxStageRecord *
clx_stage_record_new (ClxReport *report, const ClxTally *tally, guint position)
{
  ClxStageRecord *self = g_atomic_rc_box_new0 (ClxStageRecord);

  self->report = clx_report_ref (report);
  self->stage = clx_report_get_stage (report, position);
  self->runs = clx_report_count_runs (report, tally, position);
  self->rounds = self->stage->loop != CLX_NONE ? tally->rounds[self->stage->loop] : 0;
  self->is_timed = tally->times != NULL;

  if (self->is_timed && self->stage->kind == CLX_STAGE_KIND_LOOP)
    time_loop (self, tally->times, position);
  else if (self->is_timed)
    take_share (self, &tally->times[self->stage->unit]);
  if (self->is_timed && self->stage->parent != CLX_NONE)
    add_sweep_share (self, tally->times, position);
  return self;
}

static gboolean
check_timed (const ClxStageRecord *self, GError **error)
{
  if (!self->is_timed)
    g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_AVAILABLE,
                 "The time of stage “%s” is not available; stages are timed only in a run with "
                 "profiling on",
                 self->stage->name);
  return self->is_timed;
}

/**
 * clx_stage_record_ref:
 * @self: a record
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxStageRecord *
clx_stage_record_ref (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxStageRecord *self = data;

  clx_report_unref (self->report);
}

/**
 * clx_stage_record_unref:
 * @self: (transfer full): a record
 *
 * Drops a reference.
 */
void
clx_stage_record_unref (ClxStageRecord *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

/**
 * clx_stage_record_get_name:
 * @self: a record
 *
 * Gets the name that the stage was given, or the one made up for it: `blur`, `blur#2`.
 *
 * Returns: the name
 */
const char *
clx_stage_record_get_name (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->stage->name;
}

/**
 * clx_stage_record_get_kind:
 * @self: a record
 *
 * Gets what the stage does.
 *
 * Returns: the kind
 */
ClxStageKind
clx_stage_record_get_kind (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->stage->kind;
}

/**
 * clx_stage_record_get_loop:
 * @self: a record
 *
 * Gets the loop that the stage is directly in.
 *
 * Returns: (nullable): the name of the loop, or %NULL at the top level
 */
const char *
clx_stage_record_get_loop (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->stage->parent != CLX_NONE
             ? clx_report_get_stage (self->report, self->stage->parent)->name
             : NULL;
}

/**
 * clx_stage_record_get_step:
 * @self: a record
 *
 * Gets the place of the stage in the order in which work goes to the device. Stages that were
 * merged into one kernel have the same step.
 *
 * Returns: the step, counted from 0
 */
guint
clx_stage_record_get_step (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->stage->unit;
}

/**
 * clx_stage_record_get_n_merged:
 * @self: a record
 *
 * Gets how many stages share its step.
 *
 * Returns: the count; 1 for a stage that runs by itself
 */
guint
clx_stage_record_get_n_merged (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return clx_report_get_unit (self->report, self->stage->unit)->n_stages;
}

/**
 * clx_stage_record_get_queue:
 * @self: a record
 *
 * Gets which of the run's queues the stage is on. Stages on different queues may overlap.
 *
 * Returns: the queue, counted from 0
 */
guint
clx_stage_record_get_queue (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return clx_report_get_unit (self->report, self->stage->unit)->lane;
}

/**
 * clx_stage_record_get_runs:
 * @self: a record
 *
 * Gets how often the stage ran: once, or once for each round of the loop that it is in.
 *
 * Returns: the count
 */
guint64
clx_stage_record_get_runs (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->runs;
}

/**
 * clx_stage_record_get_rounds:
 * @self: a record
 *
 * Gets how many rounds a loop made, added up over all the times it ran.
 *
 * Returns: the count; 0 for a stage that is no loop
 */
guint64
clx_stage_record_get_rounds (ClxStageRecord *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->rounds;
}

/**
 * clx_stage_record_get_start_ns:
 * @self: a record
 * @error: return location for an error
 *
 * Gets when the stage first started, on the device's clock. Fails with `CLX_ERROR_NOT_AVAILABLE`
 * unless the run was profiled.
 *
 * Returns: nanoseconds since the first stage started, or -1
 */
gint64
clx_stage_record_get_start_ns (ClxStageRecord *self, GError **error)
{
  g_return_val_if_fail (self != NULL, -1);

  return check_timed (self, error) ? self->start_ns : -1;
}

/**
 * clx_stage_record_get_duration_ns:
 * @self: a record
 * @error: return location for an error
 *
 * Gets the device's time for the stage, added up over its runs. Fails with
 * `CLX_ERROR_NOT_AVAILABLE` unless the run was profiled.
 *
 * Stages that were merged cannot be timed apart, so each has an equal share of their kernel's time.
 * A loop's time reaches from the first start to the last end within it.
 *
 * Returns: the time in nanoseconds, or -1
 */
gint64
clx_stage_record_get_duration_ns (ClxStageRecord *self, GError **error)
{
  g_return_val_if_fail (self != NULL, -1);

  return check_timed (self, error) ? self->duration_ns : -1;
}
