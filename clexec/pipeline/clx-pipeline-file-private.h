#pragma once

#include "clexec/pipeline/clx-script-private.h"
#include "clexec/runtime/clx-program.h"

G_BEGIN_DECLS

#define CLX_MAX_PIPELINE_FILE_BYTES (16 << 20)

typedef struct
{
  char *path;
  guint line;
} ClxFileSource;

/* What a pipeline file says. Its kernel statements have a name, but no kernel yet. */
typedef struct
{
  ClxScript *script;
  GArray *sources; /* of ClxFileSource */
  GPtrArray *include_dirs;
  ClxBuildOptions *options; /* with the defines */
} ClxPipelineFile;

/* Needs no device, and opens no file. @file_name is for messages. */
ClxPipelineFile *clx_pipeline_file_parse (GBytes *bytes, const char *file_name, GError **error);
void clx_pipeline_file_free (ClxPipelineFile *self);

/* Reads @file, builds its sources and finds its kernels. Blocks. */
ClxScript *clx_pipeline_file_load (ClxContext *context, GFile *file, GCancellable *cancellable,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPipelineFile, clx_pipeline_file_free)

G_END_DECLS
