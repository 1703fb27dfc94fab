#pragma once

#include "clexec/base/clx-array-private.h"
#include "clexec/base/clx-region-private.h"
#include "clexec/runtime/profile/clx-recording.h"
#include "clexec/runtime/schedule/clx-work-private.h"

/* What a submit function works with. A lane is an in-order queue, lent to the work while it
 * submits. Every lane starts after earlier commands on the work's memory, and the work ends after
 * the last command of every lane. Commands go out a window at a time, so any of these calls may
 * wait for the device, and fails with G_IO_ERROR_CANCELLED once the work is cancelled.
 *
 * Where a call has @mark, it may be NULL. If not, it gets a fence of that command, to be dropped
 * by the caller: that costs a driver event, so ask only where it is needed. */
#define CLX_MAX_LANES 4

/* How many commands fit a window. Zero it to learn anew; keep it for work that costs the same. */
typedef struct
{
  guint window;
  guint64 window_items;
} ClxPace;

/* Call once, before the first command on a lane. Transfers need none. @pace may be NULL. */
gboolean clx_work_open_lanes (ClxWork *self, guint n_lanes, gboolean timed, ClxPace *pace,
                              GError **error);

/* Instead, for work of a single command: lane 0 is the queue that all such work shares. */
void clx_work_open_shared_lane (ClxWork *self, gboolean timed);

/* Like clx_work_claim(), for an allocation that the submit function got from the pool and nobody
 * else knows. Call it before the first command or transfer that uses the allocation. */
void clx_work_adopt (ClxWork *self, ClxAllocation *allocation);

/* Runs @allocate, which gets all the memory of the work or none. If there is too little while other
 * work has some, it waits for that work to submit, and tries again. Call it once at most. */
typedef gboolean (*ClxAllocateFunc) (gpointer data, GError **error);
gboolean clx_work_allocate_in_turn (ClxWork *self, ClxAllocateFunc allocate, gpointer data,
                                    GError **error);

/* Makes the next command or mark on @lane wait for @mark. */
void clx_work_order_after (ClxWork *self, guint lane, ClxFence *mark);

/* A fence that ends when all that is on @lane so far has. */
ClxFence *clx_work_mark (ClxWork *self, guint lane, GError **error);

/* Blocks until @mark has ended. */
gboolean clx_work_await (ClxWork *self, ClxFence *mark, GError **error);

/* Blocks until the earlier commands on the memory that the work has claimed have ended. */
gboolean clx_work_await_claims (ClxWork *self, GError **error);

/* For submit functions that are busy on the host for long. */
gboolean clx_work_check_cancelled (ClxWork *self, GError **error);

/* What is passed to a clEnqueue function. */
typedef struct
{
  cl_command_queue queue;
  cl_uint n_waits;
  const cl_event *waits;
  cl_event *event;
  ClxFence *fence; /* that gets the event, or NULL */
  ClxQueue *owner; /* of the queue, and locked */
} ClxCommand;

typedef cl_int (*ClxEnqueueFunc) (const ClxCommand *command, gconstpointer data);

/* Puts one command on a lane. @n_items is a rough measure of its cost. An error reads
 * "Could not @verb @object". */
gboolean clx_work_emit (ClxWork *self, guint lane, ClxEnqueueFunc enqueue, gconstpointer data,
                        guint64 n_items, ClxFence **mark, const char *verb, const char *object,
                        GError **error);

/* In place of a command with nothing to do: a marker, if a mark is wanted. */
gboolean clx_work_emit_nothing (ClxWork *self, guint lane, ClxFence **mark, GError **error);

/* @element is one element of the shape's type. Either side of a copy may be an image. */
gboolean clx_work_fill (ClxWork *self, guint lane, ClxAllocation *allocation, const ClxShape *shape,
                        gconstpointer element, ClxFence **mark, GError **error);
gboolean clx_work_copy (ClxWork *self, guint lane, ClxAllocation *from, ClxAllocation *into,
                        const ClxShape *shape, ClxFence **mark, GError **error);

/* Starts reading up to 8 bytes from the start of a buffer, in turn on @lane. They are there, in
 * clx_work_get_peeked(), once the fence has ended. */
ClxFence *clx_work_peek (ClxWork *self, guint lane, ClxAllocation *allocation, gsize size_bytes,
                         GError **error);
gconstpointer clx_work_get_peeked (ClxFence *mark);

/* These return when the data has moved. They wait for earlier work on @allocation, but know nothing
 * of this work's lanes: await those first. An array has as many bytes as the shape, and any shape
 * and strides of its own. */
gboolean clx_work_upload (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                          const ClxArray *array, GError **error);
ClxArray *clx_work_download (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                             GError **error);

/* Like clx_work_download(), for an allocation that nothing will write again. One from
 * clx_allocation_acquire_for_host() may give the array its memory in place of a copy. */
ClxArray *clx_work_hand_over (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                              GError **error);

/* For an allocation that lies on the host: an array over its memory, which holds the contents until
 * the allocation is next written. */
ClxArray *clx_work_look_at (ClxWork *self, ClxAllocation *allocation, const ClxShape *shape,
                            GError **error);

/* Like clx_work_upload() and clx_work_download(), for parts of the device's memory. */
gboolean clx_work_upload_region (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                                 const ClxArray *array, GError **error);
ClxArray *clx_work_download_region (ClxWork *self, ClxAllocation *allocation,
                                    const ClxRegion *region, GError **error);
gboolean clx_work_download_into (ClxWork *self, ClxAllocation *allocation, const ClxRegion *region,
                                 const ClxArray *array, GError **error);

/* Whether the context's profiler is recording; and, for marks of timed lanes, a way to give it
 * their time under @name once they end. */
gboolean clx_work_is_profiled (ClxWork *self);
void clx_work_profile (ClxWork *self, ClxFence *mark, ClxActivity activity, const char *name);

gboolean clx_work_is_timed (ClxWork *self);
