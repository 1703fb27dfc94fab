#include "clexec/source/clx-analysis-private.h"
#include "clexec/source/clx-generate-guarded-private.h"

struct _ClxUnit
{
  char *text;
};

ClxUnit *
clx_unit_new (const char *text, GHashTable *driver_macros)
{
  ClxUnit *unit = g_new0 (ClxUnit, 1);

  unit->text = g_strdup (text);
  return unit;
}

void
clx_unit_free (ClxUnit *unit)
{
  g_free (unit->text);
  g_free (unit);
}

ClxKernelFacts *
clx_kernel_facts_new (const ClxUnit *unit, const char *kernel_name, ClxParameter *const *parameters,
                      guint n_parameters)
{
  ClxKernelFacts *facts = g_new0 (ClxKernelFacts, 1);

  facts->depends_on_groups = facts->has_barrier = TRUE;
  facts->reason = g_strdup_printf ("the body of %s() is not understood", kernel_name);
  facts->n_parameters = n_parameters;
  facts->parameters = g_new0 (ClxParameterFacts, n_parameters);
  for (guint i = 0; i < n_parameters; i++)
    facts->parameters[i] = (ClxParameterFacts){
      .read = TRUE,
      .written = parameters[i]->access != CLX_ACCESS_READ,
      .escapes = TRUE,
      .image_use = CLX_IMAGE_USE_UNKNOWN,
    };

  return facts;
}

void
clx_kernel_facts_free (ClxKernelFacts *facts)
{
  g_free (facts->parameters);
  g_free (facts->reason);
  g_free (facts);
}

char *
clx_generate_guarded (const ClxKernelFacts *facts)
{
  return NULL;
}
