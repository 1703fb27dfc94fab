#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxStageKind:
 * @CLX_STAGE_KIND_KERNEL: launches a kernel
 * @CLX_STAGE_KIND_FILL: sets every element to one value
 * @CLX_STAGE_KIND_COPY: copies a buffer or an image
 * @CLX_STAGE_KIND_MAP: runs statements on each element
 * @CLX_STAGE_KIND_REDUCE: folds a buffer into one element, or along an axis
 * @CLX_STAGE_KIND_LOOP: repeats other stages
 *
 * What a stage of a pipeline does.
 */
typedef enum
{
  CLX_STAGE_KIND_KERNEL,
  CLX_STAGE_KIND_FILL,
  CLX_STAGE_KIND_COPY,
  CLX_STAGE_KIND_MAP,
  CLX_STAGE_KIND_REDUCE,
  CLX_STAGE_KIND_LOOP,

  /**
   * CLX_STAGE_KIND_CALL:
   *
   * Gives other OpenCL code its turn.
   *
   * Since: 1.1
   */
  CLX_STAGE_KIND_CALL,
} ClxStageKind;

#define CLX_TYPE_STAGE_RECORD (clx_stage_record_get_type ())

typedef struct _ClxStageRecord ClxStageRecord;

CLX_AVAILABLE_IN_1_0
GType clx_stage_record_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxStageRecord *clx_stage_record_ref (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
void clx_stage_record_unref (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
const char *clx_stage_record_get_name (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
ClxStageKind clx_stage_record_get_kind (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
const char *clx_stage_record_get_loop (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
guint clx_stage_record_get_step (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
guint clx_stage_record_get_n_merged (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
guint clx_stage_record_get_queue (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_stage_record_get_runs (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_stage_record_get_rounds (ClxStageRecord *self);
CLX_AVAILABLE_IN_1_0
gint64 clx_stage_record_get_start_ns (ClxStageRecord *self, GError **error);
CLX_AVAILABLE_IN_1_0
gint64 clx_stage_record_get_duration_ns (ClxStageRecord *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxStageRecord, clx_stage_record_unref)

G_END_DECLS
