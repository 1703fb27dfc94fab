#include "clexec/pipeline/run/clx-plan-source-private.h"

/* NULL for a step that launches no generated kernel, or is the second pass of one. */
static const char *
find_text (const ClxPlan *plan, const ClxStep *step)
{
  if (step->kind != CLX_STEP_LAUNCH || step->pass > 0)
    return NULL;
  if (step->program != CLX_NONE)
    return clx_plan_get_program (plan, step->program)->fused->text;

  return clx_graph_get_stage (plan->scalars.graph, step->stage)->text;
}

/* Nothing in a name can end the comment: its one line ends in the closing quote. */
static void
append_heading (GString *source, const ClxReportUnit *unit)
{
  g_string_append_printf (source, "%s// %s “", source->len > 0 ? "\n" : "",
                          unit->n_stages > 1 ? "Stages" : "Stage");
  for (const char *c = unit->name; *c != '\0'; c++)
    g_string_append_c (source, g_ascii_iscntrl (*c) ? ' ' : *c);
  g_string_append (source, "”\n");
}

char *
clx_plan_to_source (const ClxPlan *plan)
{
  GString *source = g_string_new (NULL);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);
      const char *text = find_text (plan, step);

      if (text == NULL)
        continue;

      append_heading (source, clx_report_get_unit (plan->report, step->unit));
      g_string_append (source, text);
      if (!g_str_has_suffix (text, "\n"))
        g_string_append_c (source, '\n');
    }

  return g_string_free (source, FALSE);
}
