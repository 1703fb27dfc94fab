#pragma once

/* Many files for one input, through a stream, into folders. */

#include "cli-job.h"
#include "cli-report.h"

/* Whether @text, given to --out, is a folder or a pattern with {} rather than one file. */
gboolean cli_batch_is_destination (const char *text);

/* @inputs and @outputs hold resolved bindings, and @claims the job's other files. Files that fail
 * are named as they do, and counted in @n_failed; FALSE means that the batch as a whole could not
 * go on. */
gboolean cli_batch_run (ClxStream *stream, GPtrArray *inputs, GPtrArray *outputs, gboolean strip,
                        GHashTable *claims, CliTotals *totals, guint *n_failed,
                        GCancellable *cancellable, GError **error);
