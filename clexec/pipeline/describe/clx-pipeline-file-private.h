#pragma once

#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/runtime/program/clx-program.h"

#define CLX_MAX_PIPELINE_FILE_BYTES (16 << 20)

typedef struct
{
  char *path;
  guint line;
} ClxFileSource;

/* What a pipeline file says. Its kernel statements have a name, but no kernel yet. */
typedef struct
{
  ClxDescription *description;
  GArray *sources; /* of ClxFileSource */
  GPtrArray *include_dirs;
  ClxBuildOptions *options; /* with the defines */
} ClxPipelineFile;

/* Needs no device, and opens no file. @file_name is for messages. */
ClxPipelineFile *clx_pipeline_file_parse (GBytes *bytes, const char *file_name, GError **error);
void clx_pipeline_file_free (ClxPipelineFile *self);

/* The build of one source, kept for the log: an application's log writer expects its own thread. */
typedef struct
{
  char *name;
  gint64 duration_ns;
  GError *error;
} ClxSourceBuild;

void clx_source_build_clear (ClxSourceBuild *self);

/* Reads @file, builds its sources, which it notes in @builds, and finds its kernels. Blocks. */
ClxDescription *clx_pipeline_file_load (ClxContext *context, GFile *file, GArray *builds,
                                        GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPipelineFile, clx_pipeline_file_free)
