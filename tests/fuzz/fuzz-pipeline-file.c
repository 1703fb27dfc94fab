#include "clexec/pipeline/describe/clx-pipeline-file-private.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineFile) file = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  file = clx_pipeline_file_parse (bytes, "fuzz.json", &error);
  g_assert ((file == NULL) == (error != NULL));
  g_assert (error == NULL || g_str_has_prefix (error->message, "fuzz.json:"));
  return 0;
}
