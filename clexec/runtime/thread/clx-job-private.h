#pragma once

#include "clexec/base/clx-error.h"

/* A job is something slow on the host, such as a build, in a blocking and an async form.
 *
 * The function runs on another thread and returns a non-NULL result or sets an error. The
 * cancellable that it gets is a private one. On cancellation the caller has its error at once, and
 * the function runs on to its end. Its data, and a result that nobody took, are always freed in
 * the caller's thread, so they may hold the application's objects. */
typedef struct
{
  gpointer (*run) (gpointer data, GCancellable *cancellable, GError **error);
  GDestroyNotify free_data;
  GDestroyNotify free_result; /* or NULL */

  /* Optional; called in the caller's thread as it gets the outcome, to log it. */
  void (*report) (gpointer data, gpointer result, const GError *error, gint64 duration_ns);
} ClxJobClass;

/* Both take over @data. Without a cancellable the blocking form runs in the calling thread. */
gpointer clx_job_run (const ClxJobClass *job_class, gpointer data, GCancellable *cancellable,
                      GError **error);

/* Takes over @task too, and returns the result to it as a pointer. */
void clx_job_run_async (const ClxJobClass *job_class, gpointer data, GTask *task);

/* g_task_new() with @tag as its source tag and name. */
#define clx_task_new(source, tag, cancellable, callback, user_data)                                \
  clx_task_new_named (source, tag, #tag, cancellable, callback, user_data)
GTask *clx_task_new_named (gpointer source, gpointer tag, const char *name,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);

/* For a finish function: whether the function @tag made @result for @source. Two calls that differ
 * only in their arguments, such as a read of all and of a region, take each other's results. */
#define clx_task_is_from(result, source, tag)                                                      \
  (g_task_is_valid (result, source) && g_async_result_is_tagged (result, tag))
#define clx_task_is_from_either(result, source, tag, twin)                                         \
  (clx_task_is_from (result, source, tag) || clx_task_is_from (result, source, twin))

/* Takes over both, and returns @error to @task. */
void clx_task_fail (GTask *task, GError *error);
