#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

#define MAX_NAMED_CALLS 16

typedef enum
{
  UNSEEN,
  ON_PATH,
  DONE,
} State;

/* A function on the path from a kernel, and how many of its calls have been followed. */
typedef struct
{
  const ClxSymbol *function;
  guint n_followed;
} Step;

/* Of several functions with one name, only types would tell which is called. */
static gboolean
is_followed (const ClxSymbol *function)
{
  return function->definition != NULL && !function->is_overloaded;
}

static gboolean
refuse_cycle (const GArray *path, const ClxNode *call, GError **error)
{
  g_autoptr (GString) cycle = g_string_new (NULL);
  guint first = 0;

  while (g_array_index (path, Step, first).function != call->symbol)
    first++;
  for (guint i = first; i < MIN (path->len, first + MAX_NAMED_CALLS); i++)
    g_string_append_printf (cycle, "%s() → ", g_array_index (path, Step, i).function->name->text);

  return clx_refuse (error, CLX_ERROR_BUILD,
                     "%s:%u: OpenCL C does not allow recursion, but the kernel %s() reaches the "
                     "cycle %s%s%s()",
                     call->token->file, call->token->line,
                     g_array_index (path, Step, 0).function->name->text, cycle->str,
                     path->len > first + MAX_NAMED_CALLS ? "… → " : "", call->token->text);
}

static gboolean
check_kernel (const ClxSymbol *kernel, State *states, GError **error)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Step));

  g_array_append_vals (path, &(Step){ kernel }, 1);
  states[kernel->index] = ON_PATH;
  while (path->len > 0)
    {
      Step *step = &g_array_index (path, Step, path->len - 1);
      const GPtrArray *calls = step->function->definition->calls;
      const ClxNode *call = step->n_followed < calls->len ? calls->pdata[step->n_followed++] : NULL;

      if (call == NULL)
        {
          states[step->function->index] = DONE;
          g_array_set_size (path, path->len - 1);
        }
      else if (is_followed (call->symbol) && states[call->symbol->index] == ON_PATH)
        return refuse_cycle (path, call, error);
      else if (is_followed (call->symbol) && states[call->symbol->index] == UNSEEN)
        {
          states[call->symbol->index] = ON_PATH;
          g_array_append_vals (path, &(Step){ call->symbol }, 1);
        }
    }

  return TRUE;
}

gboolean
clx_translation_unit_check_recursion (const ClxTranslationUnit *unit, GError **error)
{
  g_autofree State *states = g_new0 (State, unit->symbols->len);

  for (guint i = 0; i < unit->symbols->len; i++)
    {
      const ClxSymbol *symbol = unit->symbols->pdata[i];

      if (symbol->is_kernel && symbol->definition != NULL && states[i] == UNSEEN &&
          !check_kernel (symbol, states, error))
        return FALSE;
    }

  return TRUE;
}
