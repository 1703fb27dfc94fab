#pragma once

#include <clexec/pipeline/clx-pipeline.h>
#include <clexec/runtime/program/clx-kernel.h>

G_BEGIN_DECLS

/**
 * ClxReduction:
 * @CLX_REDUCTION_SUM: the sum of the elements
 * @CLX_REDUCTION_MIN: the smallest element
 * @CLX_REDUCTION_MAX: the largest element
 * @CLX_REDUCTION_ARGMIN: since 1.1, the index of the first NaN or else the first smallest element
 * @CLX_REDUCTION_ARGMAX: since 1.1, likewise for the largest
 *
 * What a reduce stage works out.
 */
typedef enum
{
  CLX_REDUCTION_SUM,
  CLX_REDUCTION_MIN,
  CLX_REDUCTION_MAX,
  CLX_REDUCTION_ARGMIN,
  CLX_REDUCTION_ARGMAX,
} ClxReduction;

#define CLX_TYPE_PIPELINE_BUILDER (clx_pipeline_builder_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxPipelineBuilder, clx_pipeline_builder, CLX, PIPELINE_BUILDER, GObject)

CLX_AVAILABLE_IN_1_0
ClxPipelineBuilder *clx_pipeline_builder_new (const char *name);

CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_input (ClxPipelineBuilder *self, const char *name,
                                     const char *declaration);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_default (ClxPipelineBuilder *self, const char *name,
                                       const GValue *value);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_buffer (ClxPipelineBuilder *self, const char *name,
                                      const char *declaration);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_output (ClxPipelineBuilder *self, const char *name);

CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_stage (ClxPipelineBuilder *self, const char *name, ClxKernel *kernel,
                                     const char *size, const GValue *arguments, gsize n_arguments);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_local_size (ClxPipelineBuilder *self, const char *stage,
                                          const char *size);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_argument (ClxPipelineBuilder *self, const char *stage,
                                        const char *parameter, const GValue *value);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_access (ClxPipelineBuilder *self, const char *stage,
                                      const char *parameter, ClxAccess access);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_dependency (ClxPipelineBuilder *self, const char *first,
                                          const char *then);

CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_fill (ClxPipelineBuilder *self, const char *name, const char *buffer,
                                    const GValue *value);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_copy (ClxPipelineBuilder *self, const char *name, const char *source,
                                    const char *destination);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_map (ClxPipelineBuilder *self, const char *name,
                                   const char *statements);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_add_reduce (ClxPipelineBuilder *self, const char *name,
                                      ClxReduction reduction, const char *source,
                                      const char *destination);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_set_axis (ClxPipelineBuilder *self, const char *stage, int axis);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_add_pipeline (ClxPipelineBuilder *self, const char *name,
                                        ClxPipeline *pipeline, GHashTable *bindings);

CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_begin_loop (ClxPipelineBuilder *self, const char *name,
                                      const GValue *repeat);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_loop_swap (ClxPipelineBuilder *self, const char *first,
                                         const char *second);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_set_loop_rotate (ClxPipelineBuilder *self, const char *const *names);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_set_loop_index (ClxPipelineBuilder *self, const char *name);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_set_loop_while (ClxPipelineBuilder *self, const char *flag,
                                          guint check_every);
CLX_AVAILABLE_IN_1_1
void clx_pipeline_builder_set_loop_check_first (ClxPipelineBuilder *self, gboolean check_first);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_end_loop (ClxPipelineBuilder *self);

CLX_AVAILABLE_IN_1_0
ClxPipeline *clx_pipeline_builder_build (ClxPipelineBuilder *self, ClxExecutionEngine *engine,
                                         GCancellable *cancellable, GError **error);
CLX_AVAILABLE_IN_1_0
void clx_pipeline_builder_build_async (ClxPipelineBuilder *self, ClxExecutionEngine *engine,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       gpointer user_data);
CLX_AVAILABLE_IN_1_0
ClxPipeline *clx_pipeline_builder_build_finish (ClxPipelineBuilder *self, GAsyncResult *result,
                                                GError **error);

G_END_DECLS
