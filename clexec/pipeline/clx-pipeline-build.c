#include "clexec/engine/clx-execution-engine-private.h"
#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/pipeline/describe/clx-pipeline-file-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/* The job gives a graph, and the pipeline is made from it in the caller's thread. */
typedef struct
{
  ClxExecutionEngine *engine;
  ClxDescription *description;
  GFile *file;
  GArray *sources; /* of ClxSourceBuild */
} Build;

static gpointer
run_build (gpointer data, GCancellable *cancellable, GError **error)
{
  Build *build = data;
  ClxScope *scope = clx_execution_engine_get_scope (build->engine);

  if (!clx_scope_check (scope, error))
    return NULL;

  if (build->description == NULL)
    build->description = clx_pipeline_file_load (clx_execution_engine_get_context (build->engine),
                                                 build->file, build->sources, cancellable, error);
  if (build->description == NULL)
    return NULL;

  return clx_graph_new (build->description, clx_scope_get_runtime (scope), cancellable, error);
}

static void
report_build (gpointer data, gpointer graph, const GError *error, gint64 duration_ns)
{
  Build *build = data;
  ClxContext *context = clx_execution_engine_get_context (build->engine);

  for (guint i = 0; i < build->sources->len; i++)
    {
      const ClxSourceBuild *source = &g_array_index (build->sources, ClxSourceBuild, i);

      clx_context_log (context, "build", source->name, source->duration_ns, source->error);
    }

  if (build->description != NULL && clx_execution_engine_get_scope (build->engine) != NULL)
    clx_context_log (context, "build pipeline", build->description->name, duration_ns, error);
}

static void
build_free (gpointer data)
{
  Build *build = data;

  g_clear_pointer (&build->description, clx_description_unref);
  g_clear_object (&build->file);
  g_array_unref (build->sources);
  g_object_unref (build->engine);
  g_free (build);
}

static const ClxJobClass build_class = {
  .run = run_build,
  .free_data = build_free,
  .free_result = (GDestroyNotify) clx_graph_unref,
  .report = report_build,
};

static Build *
build_new (ClxExecutionEngine *engine, ClxDescription *description, GFile *file)
{
  Build *build = g_new0 (Build, 1);

  build->engine = g_object_ref (engine);
  build->description = description;
  g_set_object (&build->file, file);
  build->sources = g_array_new (FALSE, FALSE, sizeof (ClxSourceBuild));
  g_array_set_clear_func (build->sources, (GDestroyNotify) clx_source_build_clear);
  return build;
}

ClxPipeline *
clx_pipeline_build (ClxExecutionEngine *engine, ClxDescription *description, GFile *file,
                    GCancellable *cancellable, GError **error)
{
  ClxGraph *graph =
      clx_job_run (&build_class, build_new (engine, description, file), cancellable, error);

  return graph != NULL ? clx_pipeline_new (engine, graph) : NULL;
}

void
clx_pipeline_build_async (ClxExecutionEngine *engine, ClxDescription *description, GFile *file,
                          GTask *task)
{
  g_task_set_task_data (task, g_object_ref (engine), g_object_unref);
  clx_job_run_async (&build_class, build_new (engine, description, file), task);
}

ClxPipeline *
clx_pipeline_build_finish (GTask *task, GError **error)
{
  ClxGraph *graph = g_task_propagate_pointer (task, error);

  return graph != NULL ? clx_pipeline_new (g_task_get_task_data (task), graph) : NULL;
}
