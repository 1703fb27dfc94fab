#pragma once

#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/schedule/clx-event-list.h"
#include "clexec/runtime/schedule/clx-fence-private.h"
#include "clexec/runtime/schedule/clx-scope-private.h"

/* Work is anything that puts commands on the device: a launch, a transfer, a run of a pipeline.
 *
 * It names the memory that it reads and writes, and is held on the host until earlier work on that
 * memory and its wait list have reached the driver. Then its submit function runs once, as plain
 * blocking code (see clx-lanes-private.h). The work ends when the device has drained. */
typedef struct
{
  /* Not called if the work is cancelled or fails while held. */
  gboolean (*submit) (ClxWork *work, gpointer data, GError **error);

  /* Optional. Makes the caller's result, in the caller's thread, once the work has ended well. */
  gpointer (*finish) (ClxWork *work, gpointer data, GError **error);
  GDestroyNotify free_result;

  /* Optional. Runs once the work has ended, however it did, in the thread that issued it. So the
   * data may hold the application's objects, and host memory that the device reads. */
  GDestroyNotify clear_data;

  /* Whether the submit function starts by waiting for the device, as a transfer does. Such work
   * takes no thread until its memory is idle. */
  gboolean needs_idle_memory;

  /* Optional. Runs in any thread, as soon as the work has submitted and nobody waits for it. It
   * gives back the device memory that the data holds, which must not be the application's. */
  GDestroyNotify drop_memory;

  /* Whether it writes the application's host memory. Then a caller that cancels still waits for
   * what is under way. */
  gboolean writes_host;
} ClxWorkClass;

typedef enum
{
  CLX_START_HERE,     /* submit in this thread, unless the work is held */
  CLX_START_IF_QUICK, /* the same, but only if that cannot take long */
  CLX_START_IN_WORKER,
} ClxStart;

/* The work comes with @data_size zeroed bytes for its class. */
ClxWork *clx_work_new (ClxScope *scope, const ClxWorkClass *work_class, gsize data_size,
                       GError **error);

/* Work that the submit function of @whole waits for, in any thread. It is cancelled with @whole,
 * and starts although the scope is closing. It claims nothing: the claims of @whole hold for it,
 * after clx_work_await_claims(). */
ClxWork *clx_work_new_part (ClxWork *whole, const ClxWorkClass *work_class, gsize data_size);
gpointer clx_work_get_data (ClxWork *self);
ClxRuntime *clx_work_get_runtime (ClxWork *self);

/* A reference keeps the work itself and its fence, but not its data. */
ClxWork *clx_work_ref (ClxWork *self);
void clx_work_unref (ClxWork *self);

/* Only for work that is not started. */
void clx_work_discard (ClxWork *self);

/* Before the start: orders the work among all other work on @allocation, and keeps @allocation
 * alive. */
void clx_work_claim (ClxWork *self, ClxAllocation *allocation, gboolean writes);

/* The same, taking over the reference to @allocation. */
void clx_work_take_claim (ClxWork *self, ClxAllocation *allocation, gboolean writes);

/* Before the start: moves the work into @scope, which is a child of its own. */
void clx_work_set_scope (ClxWork *self, ClxScope *scope);

/* Before the start: if it is given a cancellable, the work waits on the host while the device is
 * busy. See ClxThrottle. */
void clx_work_allow_throttling (ClxWork *self);

/* Both start the work and take it over. The result is that of the finish function, or TRUE as a
 * pointer if there is none. Cancelling returns at once and submits nothing more. */
gpointer clx_work_run (ClxWork *self, GCancellable *cancellable, GError **error);
void clx_work_run_async (ClxWork *self, GTask *task);

/* Like clx_work_run(), for a submit function that may compile. That cannot be interrupted, so it
 * runs in a worker if there is a @cancellable. */
gpointer clx_work_run_slow (ClxWork *self, GCancellable *cancellable, GError **error);

/* Before the start: holds the work until the events of @wait_list, which may be NULL, have reached
 * the driver, and fails it if one of them fails. */
gboolean clx_work_wait_for (ClxWork *self, ClxEventList *wait_list, GError **error);
void clx_work_add_dependency (ClxWork *self, ClxFence *fence);

/* Before the start, and as the last step that can fail: makes the blank @fence the work's own. */
gboolean clx_work_fill_fence (ClxWork *self, ClxFence *fence, GError **error);
ClxFence *clx_work_get_fence (ClxWork *self);

/* Before the start, which then adds the work's fence to @collector. That may be NULL. */
void clx_work_set_collector (ClxWork *self, ClxEventList *collector);

/* Starts work that nobody waits for, and takes it over. FALSE if it is refused, or is submitted in
 * this thread and fails. Its data is cleared as soon as it is submitted. */
gboolean clx_work_enqueue (ClxWork *self, ClxStart how, GError **error);

/* Like clx_work_run_async(), for one command on the shared lane that the driver has seen before.
 * That is submitted at once if the driver is free, which spares a change of threads. */
void clx_work_run_quick_async (ClxWork *self, GTask *task);

/* Gives the work its place in the order now, and holds it there until clx_work_resume() or until
 * its fence is cancelled. @on_needed is delivered once if later work, or a wait for the whole
 * scope, comes to depend on it meanwhile. This call itself calls nothing back. The work's data may
 * be cleared in any thread, so it must hold nothing of the application's directly.
 *
 * If @on_ready has a function, the resumed work does not run when its turn on its memory comes. It
 * delivers that notice, and waits to be resumed once more. */
void clx_work_defer (ClxWork *self, ClxNotice on_needed, ClxNotice on_ready);
void clx_work_resume (ClxWork *self);

/* Stops the work behind @fence, if it still has some to submit. */
void clx_fence_cancel (ClxFence *fence);

/* Once the fence of deferred work is done: takes over the work, and gives its result. */
gpointer clx_work_conclude (ClxWork *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxWork, clx_work_discard)
