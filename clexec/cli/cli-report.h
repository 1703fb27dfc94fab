#pragma once

/* What the command writes as JSON. Each function returns a whole document, ending in a newline. */

#include <clexec/clexec.h>

char *cli_report_devices (GPtrArray *devices, ClxDevice *chosen);
char *cli_report_kernels (GPtrArray *kernels);

/* What a run, or all the runs of a batch, came to. */
typedef struct
{
  ClxPipelineResult *last; /* NULL if no run succeeded */
  guint64 n_runs;
  guint64 launches;
  guint64 n_strips;
  guint64 peak_bytes;
  gint64 duration_ns;
  GPtrArray *warnings; /* or NULL */
} CliTotals;

/* Prints and notes the warnings of a run on @inputs, but for those that an earlier one had.
 * Returns whether it will go in strips. */
gboolean cli_totals_warn (CliTotals *self, ClxPipeline *pipeline, GHashTable *inputs,
                          GCancellable *cancellable);
void cli_totals_add (CliTotals *self, ClxPipelineResult *result);
void cli_totals_clear (CliTotals *self);
char *cli_report_runs (ClxPipeline *pipeline, const CliTotals *totals);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliTotals, cli_totals_clear)
