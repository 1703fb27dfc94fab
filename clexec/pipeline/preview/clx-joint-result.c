#include "clexec/pipeline/preview/clx-joint-result-private.h"

struct _ClxJointResult
{
  ClxReport *report;
  ClxTally tally;
  GArray *times; /* of each unit */
  gboolean is_timed;
  gint64 end_ns;
};

ClxJointResult *
clx_joint_result_new (const ClxGraph *whole)
{
  ClxJointResult *self = g_new0 (ClxJointResult, 1);

  self->report = clx_report_new ();
  clx_graph_report_stages (whole, self->report);
  for (guint i = 0; i < self->report->stages->len; i++)
    clx_report_get_stage (self->report, i)->is_unneeded = TRUE;

  clx_tally_init (&self->tally, self->report);
  self->times = g_array_new (FALSE, TRUE, sizeof (ClxUnitTime));
  self->is_timed = TRUE;
  return self;
}

void
clx_joint_result_free (ClxJointResult *self)
{
  clx_report_unref (self->report);
  clx_tally_clear (&self->tally);
  g_array_unref (self->times);
  g_free (self);
}

static void
add_stage (ClxJointResult *self, guint position, const ClxReportStage *part, const ClxTally *tally)
{
  ClxReportStage *stage = clx_report_get_stage (self->report, position);

  stage->is_unneeded = part->is_unneeded;
  stage->unit = self->report->units->len + part->unit;
  stage->rank = part->rank;
  stage->phase = part->phase;
  stage->sweep_rounds = part->sweep_rounds;
  if (stage->loop == CLX_NONE)
    return;

  self->tally.rounds[stage->loop] = tally->rounds[part->loop];
  self->tally.sweeps[stage->loop] = tally->sweeps[part->loop];
}

/* The times of a slice count from the end of the one before it. */
static void
add_units (ClxJointResult *self, const ClxReport *part, const ClxUnitTime *times)
{
  gint64 start_ns = self->end_ns;

  self->is_timed &= times != NULL || part->units->len == 0;
  for (guint i = 0; i < part->units->len; i++)
    {
      ClxReportUnit unit = *clx_report_get_unit (part, i);
      ClxUnitTime time = times != NULL ? times[i] : (ClxUnitTime){ 0 };

      unit.name = g_string_chunk_insert (self->report->strings, unit.name);
      time.start_ns += start_ns;
      time.end_ns += start_ns;
      self->end_ns = MAX (self->end_ns, time.end_ns);
      g_array_append_val (self->report->units, unit);
      g_array_append_val (self->times, time);
    }
}

/* A copy that was merged with the stages leaves them its share of the time. */
static void
leave_out_stage (ClxJointResult *self, const ClxSlice *slice, const ClxReport *part, guint position)
{
  const ClxReportStage *added = clx_report_get_stage (part, position);

  clx_report_get_unit (self->report, self->report->units->len - part->units->len + added->unit)
      ->n_stages--;
  for (guint i = 0; i < slice->stages->len; i++)
    if (clx_indices_get (slice->stages, i) != CLX_NONE &&
        clx_report_get_stage (part, i)->unit == added->unit &&
        clx_report_get_stage (part, i)->rank > added->rank)
      clx_report_get_stage (self->report, clx_indices_get (slice->stages, i))->rank--;
}

void
clx_joint_result_add (ClxJointResult *self, const ClxSlice *slice, const ClxPipelineResult *result)
{
  const ClxReport *part = result->report;
  ClxReport *report = self->report;

  for (guint i = 0; i < slice->stages->len; i++)
    if (clx_indices_get (slice->stages, i) != CLX_NONE)
      add_stage (self, clx_indices_get (slice->stages, i), clx_report_get_stage (part, i),
                 &result->tally);
  add_units (self, part, result->tally.times);
  for (guint i = 0; i < slice->stages->len; i++)
    if (clx_indices_get (slice->stages, i) == CLX_NONE)
      leave_out_stage (self, slice, part, i);

  for (guint i = 0; i < part->fusions->len; i++)
    g_ptr_array_add (report->fusions, clx_fusion_ref (part->fusions->pdata[i]));
  self->tally.n_skipped += result->tally.n_skipped;
  report->n_strips += part->n_strips;
  report->n_summed_launches += clx_report_count_launches (part, &result->tally);
  report->n_merged += part->n_merged;
  report->reused_bytes += part->reused_bytes;
  report->peak_bytes = MAX (report->peak_bytes, result->peak_bytes);
}

ClxPipelineResult *
clx_joint_result_finish (ClxJointResult *self, const char *name, const ClxOutput *output)
{
  ClxReport *report = self->report;
  ClxPipelineResult *result;

  for (guint i = 0; i < report->stages->len; i++)
    {
      ClxReportStage *stage = clx_report_get_stage (report, i);

      if (!stage->is_unneeded)
        continue;

      stage->unit = report->units->len;
      g_array_append_vals (report->units, &(ClxReportUnit){ stage->name, 1 }, 1);
    }

  g_ptr_array_add (report->output_names, g_string_chunk_insert (report->strings, name));
  if (self->is_timed && self->times->len > 0)
    self->tally.times = g_array_steal (g_array_set_size (self->times, report->units->len), NULL);

  result = clx_pipeline_result_new (report);
  clx_tally_clear (&result->tally);
  result->tally = self->tally;
  self->tally = (ClxTally){ 0 };
  result->outputs[0] = (ClxOutput){ g_object_ref (output->memory), clx_array_ref (output->array) };
  return result;
}
