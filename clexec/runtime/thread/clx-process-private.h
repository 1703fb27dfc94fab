#pragma once

#include "clexec/base/clx-error.h"

/* Drivers do not survive a fork, nor an exit while their threads compile or run. */

/* Call it in the application's thread before OpenCL is first used from there. */
void clx_process_prepare (void);

typedef enum
{
  CLX_PROCESS_RUNNING,
  CLX_PROCESS_EXITING,    /* the library starts no more work of its own accord */
  CLX_PROCESS_DISMANTLED, /* exit handlers have run, so the driver's compiler may be gone */
} ClxProcessPhase;

ClxProcessPhase clx_process_get_phase (void);
gboolean clx_process_is_forked (void);
gboolean clx_process_check (GError **error);

/* Runs @func on another thread; exit() waits for it. */
void clx_process_run_in_background (GDestroyNotify func, gpointer data);

/* Sets the one function that exit() calls before it waits. */
void clx_process_set_exit_hook (void (*hook) (void));
