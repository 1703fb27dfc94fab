#pragma once

#include "clexec/plan/clx-dependencies-private.h"
#include "clexec/plan/report/clx-fusion.h"
#include "clexec/plan/report/clx-stage-record.h"

/* A report is what a plan has to say for itself. It is plain data that never changes once the plan
 * is made, so results share it, and build their records only when asked. */

typedef struct
{
  const char *name;
  ClxStageKind kind;
  guint parent; /* the position of the loop that it is directly in, or CLX_NONE */
  guint end;    /* the position after it and its body */
  guint unit;
  guint rank;  /* among the stages of its unit */
  guint loop;  /* the number of a loop, for its tally; else CLX_NONE */
  guint phase; /* the same for stages of a unit that pass values in registers */

  /* The rounds that one sweep of a loop makes, or 0. Sweeps are the launches of the loop's unit. */
  guint sweep_rounds;

  gboolean is_unneeded; /* for the regions or the preview that ran, so it is left out */
} ClxReportStage;

/* What goes to the device as one: a stage, or stages that were merged. */
typedef struct
{
  const char *name;
  guint n_stages;
  guint n_launches;
  guint lane;
} ClxReportUnit;

typedef struct
{
  GStringChunk *strings;
  GArray *stages; /* in the pipeline's order */
  GArray *units;  /* in the order in which they are submitted */
  GArray *loops;  /* the position of each */
  GPtrArray *fusions;
  GPtrArray *output_names; /* ends in NULL */
  GPtrArray *warnings;     /* likewise */
  guint n_merged;
  guint64 peak_bytes;
  guint64 reused_bytes;

  /* Only in the report that a run in strips or a preview makes from those of its plans. */
  guint64 n_strips;
  guint64 n_summed_launches;
} ClxReport;

typedef struct
{
  gboolean has_run;
  gint64 start_ns;
  gint64 end_ns;
  gint64 busy_ns;
} ClxUnitTime;

/* What differs between runs of one plan. */
typedef struct
{
  guint64 *rounds;    /* of each loop, in all */
  guint64 *sweeps;    /* likewise; the rounds include theirs */
  ClxUnitTime *times; /* of each unit, counted from the first start; NULL if nothing was timed */
  guint64 n_skipped;  /* launches whose range was empty in their round */
} ClxTally;

ClxReport *clx_report_new (void);
ClxReport *clx_report_ref (ClxReport *self);
void clx_report_unref (ClxReport *self);

static inline ClxReportStage *
clx_report_get_stage (const ClxReport *self, guint position)
{
  return &g_array_index (self->stages, ClxReportStage, position);
}

static inline ClxReportUnit *
clx_report_get_unit (const ClxReport *self, guint unit)
{
  return &g_array_index (self->units, ClxReportUnit, unit);
}

guint64 clx_report_count_runs (const ClxReport *self, const ClxTally *tally, guint position);
guint64 clx_report_count_launches (const ClxReport *self, const ClxTally *tally);
GPtrArray *clx_report_list_stages (ClxReport *self, const ClxTally *tally);
GPtrArray *clx_report_list_fusions (const ClxReport *self);

ClxStageRecord *clx_stage_record_new (ClxReport *report, const ClxTally *tally, guint position);

/* Takes @reason, which is NULL for a merge in registers. */
ClxFusion *clx_fusion_new (const char *producer, const char *consumer, guint64 saved_bytes,
                           gboolean is_merged, char *reason);

void clx_tally_init (ClxTally *self, const ClxReport *report);
void clx_tally_clear (ClxTally *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxTally, clx_tally_clear)
