#include "clexec/pipeline/describe/clx-pipeline-file-private.h"

#include <stdio.h>

/* Takes each line of its input as a pipeline file, and prints "ok" or the reader's objection. */
int
main (void)
{
  g_autofree char *line = NULL;
  size_t capacity = 0;
  ssize_t length;

  while ((length = getline (&line, &capacity, stdin)) > 0)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (line, length);
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxPipelineFile) file = clx_pipeline_file_parse (bytes, "line", &error);

      puts (file != NULL ? "ok" : error->message);
    }

  return 0;
}
