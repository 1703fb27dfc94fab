#pragma once

#include "clexec/runtime/schedule/clx-fence-private.h"

G_BEGIN_DECLS

/* The latest command on each queue out of some set of commands. Queues run in order, so waiting
 * for these is waiting for the whole set. */
typedef struct
{
  ClxRecord **records;
  guint len, allocated;
} ClxUses;

/* Dropping a record may call the driver, which is not done under a lock. So these two put the
 * references that they no longer need here, to be dropped later. */
typedef struct
{
  ClxRecord *first[16];
  guint len;
  GPtrArray *more;
} ClxRecordBin;

void clx_uses_add (ClxUses *self, ClxRecord *record, ClxRecordBin *bin);
void clx_uses_reset (ClxUses *self, ClxRecordBin *bin);
void clx_uses_clear (ClxUses *self);

void clx_record_bin_add (ClxRecordBin *self, ClxRecord *record);
void clx_record_bin_empty (ClxRecordBin *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxRecordBin, clx_record_bin_empty)

G_END_DECLS
