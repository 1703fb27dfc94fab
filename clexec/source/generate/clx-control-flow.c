#include "clexec/source/generate/clx-control-flow-private.h"

#include "clexec/source/analyse/clx-model-private.h"

/* Macros wrap their statements in do { } while (0). */
static gboolean
starts_loop (const ClxToken *token)
{
  return clx_token_is (token, "for") ||
         (clx_token_is (token, "while") && !clx_token_is_in (token + 2, " 0 false "));
}

ClxControlFlow
clx_find_control_flow (const ClxKernelFacts *facts)
{
  const GPtrArray *declarations = facts->model->declarations;
  ClxControlFlow flow = 0;

  if (declarations == NULL)
    return CLX_CONTROL_BRANCHES | CLX_CONTROL_LOOPS;

  for (guint i = 0; i < declarations->len; i++)
    {
      const ClxNode *body = ((const ClxSourceDeclaration *) declarations->pdata[i])->body;

      for (const ClxToken *token = body != NULL ? body->first : NULL;
           body != NULL && token + 2 < body->last; token++)
        if (starts_loop (token))
          flow |= CLX_CONTROL_LOOPS;
        else if (clx_token_is_in (token, " if switch goto "))
          flow |= CLX_CONTROL_BRANCHES;
    }

  return flow;
}
