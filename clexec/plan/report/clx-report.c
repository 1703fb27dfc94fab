#include "clexec/plan/report/clx-report-private.h"

ClxReport *
clx_report_new (void)
{
  ClxReport *self = g_atomic_rc_box_new0 (ClxReport);

  self->strings = g_string_chunk_new (256);
  self->stages = g_array_new (FALSE, FALSE, sizeof (ClxReportStage));
  self->units = g_array_new (FALSE, FALSE, sizeof (ClxReportUnit));
  self->loops = clx_indices_new ();
  self->fusions = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_fusion_unref);
  self->output_names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

ClxReport *
clx_report_ref (ClxReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxReport *self = data;

  g_string_chunk_free (self->strings);
  g_array_unref (self->stages);
  g_array_unref (self->units);
  g_array_unref (self->loops);
  g_ptr_array_unref (self->fusions);
  g_ptr_array_unref (self->output_names);
  g_ptr_array_unref (self->warnings);
}

void
clx_report_unref (ClxReport *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

guint64
clx_report_count_runs (const ClxReport *self, const ClxTally *tally, guint position)
{
  guint parent = clx_report_get_stage (self, position)->parent;

  if (clx_report_get_stage (self, position)->is_unneeded)
    return 0;

  return parent == CLX_NONE ? 1 : tally->rounds[clx_report_get_stage (self, parent)->loop];
}

/* How often the stage's unit goes to the device. */
static guint64
count_submissions (const ClxReport *self, const ClxTally *tally, guint position)
{
  const ClxReportStage *stage = clx_report_get_stage (self, position);
  const ClxReportStage *loop;

  if (stage->loop != CLX_NONE)
    return tally->sweeps[stage->loop];
  if (stage->parent == CLX_NONE)
    return 1;

  loop = clx_report_get_stage (self, stage->parent);
  return tally->rounds[loop->loop] == G_MAXUINT64
             ? G_MAXUINT64
             : tally->rounds[loop->loop] - tally->sweeps[loop->loop] * loop->sweep_rounds;
}

guint64
clx_report_count_launches (const ClxReport *self, const ClxTally *tally)
{
  guint64 count = 0;

  if (self->n_summed_launches > 0)
    return self->n_summed_launches;

  for (guint i = 0; i < self->stages->len; i++)
    {
      const ClxReportStage *stage = clx_report_get_stage (self, i);
      guint64 launches;

      if (stage->rank == 0 &&
          (!g_uint64_checked_mul (&launches, clx_report_get_unit (self, stage->unit)->n_launches,
                                  count_submissions (self, tally, i)) ||
           !g_uint64_checked_add (&count, count, launches)))
        return G_MAXUINT64;
    }

  return count - MIN (count, tally->n_skipped);
}

GPtrArray *
clx_report_list_stages (ClxReport *self, const ClxTally *tally)
{
  GPtrArray *list =
      g_ptr_array_new_full (self->stages->len, (GDestroyNotify) clx_stage_record_unref);

  for (guint i = 0; i < self->stages->len; i++)
    g_ptr_array_add (list, clx_stage_record_new (self, tally, i));

  return list;
}

GPtrArray *
clx_report_list_fusions (const ClxReport *self)
{
  GPtrArray *list = g_ptr_array_new_full (self->fusions->len, (GDestroyNotify) clx_fusion_unref);

  for (guint i = 0; i < self->fusions->len; i++)
    g_ptr_array_add (list, clx_fusion_ref (self->fusions->pdata[i]));

  return list;
}

void
clx_tally_init (ClxTally *self, const ClxReport *report)
{
  *self = (ClxTally){ g_new0 (guint64, report->loops->len), g_new0 (guint64, report->loops->len) };
}

void
clx_tally_clear (ClxTally *self)
{
  g_clear_pointer (&self->rounds, g_free);
  g_clear_pointer (&self->sweeps, g_free);
  g_clear_pointer (&self->times, g_free);
}
