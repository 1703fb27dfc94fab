#pragma once

#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/schedule/clx-lanes-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

/* The inside of ClxWork, for the files that schedule it and give it commands. */

typedef struct
{
  GList link; /* first, to stand for the claim in the allocation's queue; its data is the work */
  ClxAllocation *root;
  gboolean writes;
  gboolean granted;
} ClxClaim;

typedef struct
{
  ClxQueue *queue;
  ClxFence *tail;   /* of the last command, if that has a fence */
  GPtrArray *waits; /* of ClxFence, for the next command; or NULL */
  gboolean used;
} ClxLane;

typedef enum
{
  CLX_WORK_NEW,
  CLX_WORK_HELD,
  CLX_WORK_RUNNING,
} ClxWorkState;

#define CLX_INLINE_CLAIMS 6

struct _ClxWork
{
  const ClxWorkClass *work_class;
  ClxRuntime *runtime;
  ClxScope *scope;
  ClxFence *fence;
  ClxWork *whole; /* that it is a part of, or NULL; valid while it is in the schedule */
  ClxOwnerThread owner_thread; /* set once another thread may be the last to hold the work */
  int n_refs;                  /* on this memory */
  int n_holders;               /* on the class's data: the schedule, and a caller that waits */
  gboolean is_awaited;
  gboolean is_deferred; /* it starts with a blocker that clx_work_resume() takes away */
  gboolean allows_throttling, is_throttled;

  ClxClaim *claims;
  guint n_claims, max_claims;
  GPtrArray *views;        /* of ClxAllocation: claimed through their roots; or NULL */
  GPtrArray *dependencies; /* of ClxFence, each with a reference to its runtime; or NULL */
  ClxEventList *collector; /* borrowed until the start; or NULL */

  /* Guarded by the runtime's lock. */
  ClxWorkState state;
  guint n_blockers;
  gboolean waits_for_idle;
  gboolean is_gated;
  gboolean has_parts;
  ClxNotice on_needed; /* has a function while deferred work has been neither needed nor resumed */
  ClxNotice on_ready;  /* has a function until that has been called */

  /* The submitting thread's. */
  GPtrArray *adopted; /* of ClxAllocation, or NULL */
  GPtrArray *marks;   /* of ClxFence not known to have ended, or NULL */
  ClxLane lanes[CLX_MAX_LANES];
  guint n_lanes;
  gboolean shares_lane;
  gboolean window_is_full;
  gboolean holds_memory; /* from clx_work_allocate_in_turn() */
  struct _ClxPacer *pacer;

  ClxClaim inline_claims[CLX_INLINE_CLAIMS];
};

/* Puts the work in the schedule, which takes over the caller's hold on it. Returns FALSE only if
 * the scope is closed, or the submit function ran here and failed. @ran_here may be NULL. */
gboolean clx_schedule_start (ClxWork *work, ClxStart how, gboolean *ran_here, GError **error);
void clx_schedule_run_worker (gpointer work, gpointer runtime);

/* The fences to wait for to see all work of @scope issued so far end. Deferred work among it
 * learns that it is needed. */
GPtrArray *clx_schedule_list_unfinished (ClxScope *scope);

/* Lets wait lists name the work, once it has its place in the schedule. Any sooner, and work that
 * waits for it could get ahead of it in the queue of an allocation, where neither would ever go. */
void clx_work_announce (ClxWork *self);

void clx_work_drop_memory (ClxWork *self);
void clx_work_let_go (ClxWork *self);

/* Once work that holds memory has given it back. */
void clx_work_end_turn (ClxWork *self);

/* After the submit function: gives the fence a driver event that covers every lane, if there were
 * commands. On failure the device has drained instead. */
gboolean clx_work_close_lanes (ClxWork *self, GError **error);
