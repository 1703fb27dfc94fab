#include "clexec/source/analyse/clx-model-private.h"

#define MAX_CALL_DEPTH 256

typedef struct
{
  guint64 *most_bytes; /* for each declaration, with all that it calls */
  gboolean *is_visited;
  guint64 least_bytes;
} Walk;

/* A compiler that inlines gives each call variables of its own. */
static guint64
visit (Walk *walk, const ClxSourceDeclaration *declaration, guint depth)
{
  guint64 most_bytes =
      declaration->has_gaps ? CLX_UNKNOWN_BYTES : declaration->private_size.most_bytes;

  if (walk->is_visited[declaration->index])
    return walk->most_bytes[declaration->index];
  if (depth == MAX_CALL_DEPTH)
    return CLX_UNKNOWN_BYTES;

  walk->is_visited[declaration->index] = TRUE;
  walk->least_bytes = clx_bytes_add (walk->least_bytes, declaration->private_size.least_bytes);
  for (guint i = 0; i < declaration->uses->len; i++)
    {
      const ClxSymbol *symbol = declaration->uses->pdata[i];

      for (guint j = 0; symbol->kind == CLX_SYMBOL_FUNCTION && j < symbol->declarations->len; j++)
        most_bytes =
            clx_bytes_add (most_bytes, visit (walk, symbol->declarations->pdata[j], depth + 1));
    }

  return walk->most_bytes[declaration->index] = most_bytes;
}

ClxPrivateSize
clx_find_private_size (const ClxTranslationUnit *unit, const char *kernel_name)
{
  const ClxSymbol *kernel = g_hash_table_lookup (unit->file_scope, kernel_name);
  g_autofree guint64 *most_bytes = g_new0 (guint64, unit->declarations->len);
  g_autofree gboolean *is_visited = g_new0 (gboolean, unit->declarations->len);
  Walk walk = { most_bytes, is_visited };
  ClxPrivateSize size = { 0, CLX_UNKNOWN_BYTES };

  if (kernel != NULL && kernel->definition != NULL)
    size.most_bytes = visit (&walk, kernel->definition, 0);

  if (!unit->is_read)
    size.most_bytes = CLX_UNKNOWN_BYTES;

  size.least_bytes = walk.least_bytes;
  return size;
}
