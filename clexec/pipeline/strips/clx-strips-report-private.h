#pragma once

#include "clexec/pipeline/strips/clx-passes-private.h"

/* The account of a run in strips, gathered pass by pass. Each stage stands in it once, as the last
 * pass that needed it ran it. */
typedef struct
{
  const ClxSplitGraph *split;
  ClxReport *report;
  ClxTally tally;
  guint first_unit; /* of the latest pass */
  GArray *times;    /* of ClxUnitTime, or NULL once a strip has had none */
} ClxStripsReport;

/* @whole is the report of the plan that did not fit. */
void clx_strips_report_init (ClxStripsReport *self, const ClxSplitGraph *split,
                             const ClxReport *whole);
void clx_strips_report_clear (ClxStripsReport *self);

/* The strips of @pass are added after it, with the report of their plan. */
void clx_strips_report_add_pass (ClxStripsReport *self, const ClxPass *pass,
                                 const ClxReport *report);
void clx_strips_report_add_strip (ClxStripsReport *self, const ClxReport *report,
                                  const ClxTally *tally);

/* Gives a reference to the report, and moves its tally into @tally. */
ClxReport *clx_strips_report_finish (ClxStripsReport *self, ClxTally *tally);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxStripsReport, clx_strips_report_clear)
