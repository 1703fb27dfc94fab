#include "clexec/pipeline/strips/clx-strips-report-private.h"

static const char *
keep (ClxStripsReport *self, const char *text)
{
  return g_string_chunk_insert (self->report->strings, text);
}

static void
add_unit (ClxStripsReport *self, ClxReportUnit unit)
{
  unit.name = keep (self, unit.name);
  g_array_append_val (self->report->units, unit);
  if (self->times != NULL)
    g_array_set_size (self->times, self->report->units->len);
}

void
clx_strips_report_init (ClxStripsReport *self, const ClxSplitGraph *split, const ClxReport *whole)
{
  ClxReport *report = clx_report_new ();

  *self =
      (ClxStripsReport){ split, report, .times = g_array_new (FALSE, TRUE, sizeof (ClxUnitTime)) };
  g_array_append_vals (report->loops, whole->loops->data, whole->loops->len);
  g_array_append_vals (report->stages, whole->stages->data, whole->stages->len);
  for (guint i = 0; i < report->stages->len; i++)
    {
      ClxReportStage *stage = clx_report_get_stage (report, i);

      stage->name = keep (self, stage->name);
      stage->is_unneeded = TRUE;
    }

  for (guint i = 0; i < whole->output_names->len; i++)
    g_ptr_array_add (report->output_names, (gpointer) keep (self, whole->output_names->pdata[i]));
  for (guint i = 0; i < whole->warnings->len; i++)
    g_ptr_array_add (report->warnings, g_strdup (whole->warnings->pdata[i]));
  clx_tally_init (&self->tally, report);
}

void
clx_strips_report_clear (ClxStripsReport *self)
{
  g_clear_pointer (&self->report, clx_report_unref);
  g_clear_pointer (&self->times, g_array_unref);
  clx_tally_clear (&self->tally);
}

static gboolean
join_same_stages (gconstpointer a, gconstpointer b)
{
  return g_str_equal (clx_fusion_get_producer ((ClxFusion *) a),
                      clx_fusion_get_producer ((ClxFusion *) b)) &&
         g_str_equal (clx_fusion_get_consumer ((ClxFusion *) a),
                      clx_fusion_get_consumer ((ClxFusion *) b));
}

static void
add_fusion (ClxReport *report, ClxFusion *fusion)
{
  guint old;

  if (g_ptr_array_find_with_equal_func (report->fusions, fusion, join_same_stages, &old))
    {
      report->n_merged -= clx_fusion_is_merged (report->fusions->pdata[old]);
      g_ptr_array_remove_index (report->fusions, old);
    }

  report->n_merged += clx_fusion_is_merged (fusion);
  g_ptr_array_add (report->fusions, clx_fusion_ref (fusion));
}

void
clx_strips_report_add_pass (ClxStripsReport *self, const ClxPass *pass, const ClxReport *report)
{
  self->first_unit = self->report->units->len;
  for (guint i = 0; i < report->units->len; i++)
    add_unit (self, *clx_report_get_unit (report, i));
  for (guint i = 0; i < report->fusions->len; i++)
    add_fusion (self->report, report->fusions->pdata[i]);

  for (guint i = 0; i < self->report->stages->len; i++)
    {
      const ClxReportStage *theirs = clx_report_get_stage (report, self->split->positions[i]);
      ClxReportStage *ours = clx_report_get_stage (self->report, i);

      if (theirs->is_unneeded && !ours->is_unneeded)
        continue;

      ours->unit = self->first_unit + theirs->unit;
      ours->rank = theirs->rank;
      ours->phase = theirs->phase;
      ours->sweep_rounds = theirs->sweep_rounds;
      ours->is_unneeded = theirs->is_unneeded;
    }

  self->report->peak_bytes = MAX (self->report->peak_bytes, pass->n_at_once * pass->strip_bytes);
}

/* The units follow each other, as if each had done all its strips at once. */
static void
line_up (GArray *times)
{
  gint64 now_ns = 0;

  for (guint i = 0; i < times->len; i++)
    {
      ClxUnitTime *time = &g_array_index (times, ClxUnitTime, i);

      time->start_ns = now_ns;
      time->end_ns = now_ns += time->busy_ns;
    }
}

void
clx_strips_report_add_strip (ClxStripsReport *self, const ClxReport *report, const ClxTally *tally)
{
  guint64 *n_launches = &self->report->n_summed_launches;

  self->report->n_strips++;
  if (!g_uint64_checked_add (n_launches, *n_launches, clx_report_count_launches (report, tally)))
    *n_launches = G_MAXUINT64;

  for (guint i = 0; i < report->loops->len; i++)
    if (!clx_report_get_stage (report, clx_indices_get (report->loops, i))->is_unneeded)
      {
        self->tally.rounds[i] = tally->rounds[i];
        self->tally.sweeps[i] = tally->sweeps[i];
      }

  if (tally->times == NULL)
    g_clear_pointer (&self->times, g_array_unref);
  for (guint i = 0; self->times != NULL && i < report->units->len; i++)
    {
      ClxUnitTime *time = &g_array_index (self->times, ClxUnitTime, self->first_unit + i);

      time->has_run |= tally->times[i].has_run;
      time->busy_ns += tally->times[i].busy_ns;
    }
}

ClxReport *
clx_strips_report_finish (ClxStripsReport *self, ClxTally *tally)
{
  if (self->times != NULL)
    {
      line_up (self->times);
      self->tally.times = g_array_steal (self->times, NULL);
    }

  clx_tally_clear (tally);
  *tally = self->tally;
  self->tally = (ClxTally){ 0 };
  return clx_report_ref (self->report);
}
