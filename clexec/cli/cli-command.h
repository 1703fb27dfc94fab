#pragma once

#include <clexec/clexec.h>

/* @arguments starts with the command's own name. An error of G_OPTION_ERROR means wrong usage. */
typedef gboolean CliCommand (GStrv *arguments, GCancellable *cancellable, GError **error);

CliCommand cli_devices;
CliCommand cli_check;
CliCommand cli_explain;
CliCommand cli_run;
