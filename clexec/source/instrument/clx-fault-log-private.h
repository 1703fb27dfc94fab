#pragma once

#include "clexec/base/clx-error.h"
#include "clexec/source/parse/clx-lexer-private.h"

/* A fault log is the buffer through which an instrumented kernel learns the sizes of its arguments
 * and tells of its faults. The host writes its head before a launch and reads it afterwards. The
 * entries follow the head. */
typedef struct
{
  GArray *sites;    /* ClxAccessSite */
  GPtrArray *names; /* of what can be overrun: the parameters, then “NULL”, then variables */
  guint n_parameters;
  gboolean observes;
  gboolean stores_pointers;

  /* For each ClxAddressSpace, the room that its largest access needs. An access that is not to be
   * made goes to such a sink instead. */
  guint64 sink_bytes[4];
} ClxFaultLog;

typedef enum
{
  CLX_SITE_READS = 1 << 0,
  CLX_SITE_WRITES = 1 << 1,
  CLX_SITE_IMAGE_2D = 1 << 2,
  CLX_SITE_IMAGE_3D = 1 << 3,
} ClxSiteFlags;

typedef struct
{
  const ClxToken *token;
  ClxSiteFlags flags;
} ClxAccessSite;

typedef enum
{
  CLX_SAMPLER_UNBOUNDED = 1 << 0, /* it neither clamps nor repeats */
  CLX_SAMPLER_NORMALIZED = 1 << 1,
} ClxSamplerFlags;

/* The bytes of a buffer, or the x, y and z of an image, as the kernel gave them: also those that
 * lie outside, and before a sampler clamps them. If there were none, lowest is above highest. */
typedef struct
{
  gint32 lowest[3], highest[3];
} ClxObservedRange;

typedef struct
{
  guint64 amount;                 /* the size in bytes of memory, or the ClxSamplerFlags */
  ClxObservedRange read, written; /* if the log observes */
} ClxLogArgument;

void clx_fault_log_init (ClxFaultLog *self, guint n_parameters, gboolean observes);
void clx_fault_log_clear (ClxFaultLog *self);

/* The types and functions that instrumented code uses. */
void clx_fault_log_append_prelude (const ClxFaultLog *self, GString *out);

gsize clx_fault_log_get_head_bytes (const ClxFaultLog *self);
gsize clx_fault_log_get_size_bytes (const ClxFaultLog *self);

/* A head for a launch, but for the amounts of its arguments. */
guint8 *clx_fault_log_new_head (const ClxFaultLog *self);
ClxLogArgument *clx_fault_log_get_arguments (const ClxFaultLog *self, const guint8 *head);
gboolean clx_fault_log_has_faults (const guint8 *head);

/* Sets @error to the first fault of the lowest item in the whole log @bytes. @names has what to
 * call each parameter's memory, or NULL for the parameter's own name. */
void clx_fault_log_describe (const ClxFaultLog *self, const guint8 *bytes, const char *const *names,
                             guint n_dims, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxFaultLog, clx_fault_log_clear)
