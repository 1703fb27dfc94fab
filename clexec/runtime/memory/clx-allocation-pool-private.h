#pragma once

#include "clexec/runtime/device/clx-handle-private.h"
#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/memory/clx-demand-private.h"
#include "clexec/runtime/schedule/clx-uses-private.h"
#include "clexec/runtime/thread/clx-owner-thread-private.h"

struct _ClxAllocation
{
  ClxRuntime *runtime;
  int n_refs;
  guint64 id; /* never used twice, unlike an address */
  ClxHandle handle;
  ClxStorage storage;
  ClxShape image_shape;
  gsize size_bytes;
  gboolean is_pooled;   /* the memory is the pool's, not borrowed or adopted */
  gboolean is_borrowed; /* it is the host's */
  GList link;           /* in the pool, while idle */

  gboolean is_for_host;    /* it lies in the host pool's memory */
  GBytes *on_host;         /* that memory, which the driver's buffer keeps alive */
  gboolean is_handed_over; /* to an array, so it is never written or reused */

  /* Of a root that other code has too. Each is set once, under the runtime's share_lock. */
  cl_mem shared_as; /* its handle, which closing does not take away; also read atomically */
  GObject *owner;   /* stands for that code, or NULL; likewise */
  ClxOwnerThread owner_thread;

  ClxAllocation *root; /* for a view, which leaves all below to it; else NULL */
  gsize offset_bytes;

  /* Held by a transfer while it has the memory mapped. PoCL mixes up two threads' mappings. */
  GMutex map_lock;

  /* Changed under the runtime's lock. Work whose claim is granted may read them without it. */
  ClxFence *last_write;
  ClxUses reads; /* since that write */
  GQueue claims; /* of ClxClaim, in the order issued */
  guint n_writers;
  guint n_deferred;        /* claims whose work has a notice to deliver */
  guint gated_use_stamp;   /* the runtime's gate_stamp, if gated work has a claim */
  guint gated_write_stamp; /* the same, if that claim writes */
  int is_resident;         /* it has been used, so the driver has really allocated it; atomic */
  GError *loss; /* why its contents never arrived, which fails all work on it; set by a writer */
};

typedef struct
{
  GMutex lock; /* guards all below */
  GTree *by_size;
  GQueue by_age;
  gboolean closed;
  ClxRecentDemand demand;
  guint64 capacity_bytes; /* of the device */
  guint64 limit_bytes, pooled_bytes, peak_bytes, n_allocations, n_reuses;
} ClxAllocationPool;

void clx_allocation_pool_init (ClxAllocationPool *self, guint64 capacity_bytes);
void clx_allocation_pool_clear (ClxAllocationPool *self);

/* Both block until the driver has the memory back. */
void clx_allocation_pool_trim (ClxRuntime *runtime, guint64 keep_bytes);
void clx_allocation_pool_close (ClxRuntime *runtime);

/* If @failure is a lack of memory, empties the pool and returns TRUE: it is worth a second try.
 * Otherwise sets @error to a copy of it. */
gboolean clx_allocation_pool_make_room (ClxRuntime *runtime, const GError *failure, GError **error);

/* For clx_allocation_unref(). */
void clx_allocation_pool_take_back (ClxAllocation *allocation);

/* An allocation outside the pool. It takes over @memory, which may be NULL. */
ClxAllocation *clx_allocation_new (ClxRuntime *runtime, cl_mem memory, gsize size_bytes);
void clx_allocation_free (ClxAllocation *self);
ClxAllocation *clx_allocation_new_view (ClxAllocation *self, gsize offset_bytes, gsize size_bytes,
                                        GError **error);

/* Adds a reference to an array, which is made if need be. */
void clx_allocation_add_to (ClxAllocation *self, GPtrArray **allocations);

/* Adds what a new use of @root must wait for, unless it is known to have ended or is on @queue.
 * The array of fences is made if need be. */
void clx_allocation_list_conflicts (ClxAllocation *root, gboolean writes, ClxQueue *queue,
                                    GPtrArray **fences);

/* Allocates anew. A buffer lies in @on_host, unless that is NULL, and keeps it for as long as the
 * driver needs it. */
cl_mem clx_allocate (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                     GBytes *on_host, GError **error);
gboolean clx_check_storage (ClxRuntime *runtime, const ClxShape *shape, ClxStorage storage,
                            GError **error);
