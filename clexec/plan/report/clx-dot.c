#include "clexec/plan/report/clx-dot-private.h"

static void
append_label (GString *dot, const char *first, const char *second)
{
  g_autofree char *text = g_strjoin ("\n", first, second, NULL);

  g_string_append (dot, "label=\"");
  for (const char *c = text; *c != '\0'; c++)
    if (*c == '"' || *c == '\\')
      g_string_append_printf (dot, "\\%c", *c);
    else if (*c == '&')
      g_string_append (dot, "&amp;");
    else if (g_ascii_iscntrl (*c))
      g_string_append (dot, *c == '\n' ? "\\n" : " ");
    else
      g_string_append_c (dot, *c);
  g_string_append_c (dot, '"');
}

/* Stages that were merged share a frame, and so do a loop and its body. */
static void
append_stages (GString *dot, const ClxReport *report, guint position, guint end)
{
  for (; position < end; position = clx_report_get_stage (report, position)->end)
    {
      const ClxReportStage *stage = clx_report_get_stage (report, position);
      gboolean is_merged = clx_report_get_unit (report, stage->unit)->n_stages > 1;
      gboolean is_loop = stage->kind == CLX_STAGE_KIND_LOOP;
      g_autofree char *sweep =
          stage->sweep_rounds > 0 ? g_strdup_printf ("%u rounds in one kernel", stage->sweep_rounds)
                                  : NULL;

      if (is_merged || is_loop)
        g_string_append_printf (dot, "  subgraph cluster_%u { label=\"%s\"; style=%s;\n",
                                stage->unit, is_loop ? "" : "one kernel",
                                is_loop ? "dashed" : "rounded");

      g_string_append_printf (dot, "  s%u [", position);
      append_label (dot, stage->name, sweep);
      g_string_append (dot, is_loop ? ", shape=hexagon];\n" : "];\n");
      append_stages (dot, report, position + 1, stage->end);

      if (is_merged || is_loop)
        g_string_append (dot, "  }\n");
    }
}

static void
append_port (GString *dot, const ClxPlan *plan, char prefix, guint variable)
{
  g_autofree char *shape = clx_shape_to_string (&clx_plan_get_buffer (plan, variable)->shape);

  g_string_append_printf (dot, "  %c%u [shape=ellipse, ", prefix, variable);
  append_label (dot, clx_graph_get_variable (plan->scalars.graph, variable)->name, shape);
  g_string_append (dot, "];\n");
}

/* NULL for memory. */
static const char *
describe_passage (const ClxReport *report, guint writer, guint reader)
{
  const ClxReportStage *from = clx_report_get_stage (report, writer);
  const ClxReportStage *into = clx_report_get_stage (report, reader);

  return from->unit != into->unit ? NULL : from->phase == into->phase ? "in registers" : "in tiles";
}

/* Draws where the contents of @variable come from, if anywhere. @writer counts from 1. */
static void
append_flow (GString *dot, const ClxPlan *plan, guint variable, guint writer, char prefix,
             guint reader)
{
  const ClxGraph *graph = plan->scalars.graph;

  if (writer > 0)
    {
      g_string_append_printf (dot, "  s%u -> %c%u [", writer - 1, prefix, reader);
      append_label (dot, clx_graph_get_variable (graph, variable)->name,
                    prefix == 's' ? describe_passage (plan->report, writer - 1, reader) : NULL);
      g_string_append (dot, "];\n");
    }
  else if (variable < graph->n_inputs)
    g_string_append_printf (dot, "  i%u -> %c%u;\n", variable, prefix, reader);
}

static void
append_flows (GString *dot, const ClxPlan *plan, guint *writers, guint position, guint end)
{
  const ClxGraph *graph = plan->scalars.graph;

  for (; position < end; position = clx_report_get_stage (plan->report, position)->end)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, position);
      const ClxOperand *operands = stage->operands;

      append_flows (dot, plan, writers, position + 1,
                    clx_report_get_stage (plan->report, position)->end);
      for (guint i = 0; i < stage->n_operands; i++)
        if (operands[i].actual & CLX_USE_READ)
          append_flow (dot, plan, operands[i].variable, writers[operands[i].variable], 's',
                       position);
      for (guint i = 0; i < stage->n_operands; i++)
        if (operands[i].actual & CLX_USE_WRITE)
          writers[operands[i].variable] = position + 1;
    }
}

char *
clx_plan_to_dot (const ClxPlan *plan)
{
  const ClxGraph *graph = plan->scalars.graph;
  g_autofree guint *writers = g_new0 (guint, graph->variables->len);
  GString *dot = g_string_new ("digraph {\n  ");

  append_label (dot, graph->name, NULL);
  g_string_append (dot, ";\n  labelloc=t;\n  node [shape=box];\n");
  for (guint i = 0; i < graph->n_inputs; i++)
    if (clx_graph_get_variable (graph, i)->is_memory)
      append_port (dot, plan, 'i', i);

  append_stages (dot, plan->report, 0, graph->stages->len);
  append_flows (dot, plan, writers, 0, graph->stages->len);

  for (guint i = 0; i < graph->outputs->len; i++)
    {
      guint output = clx_indices_get (graph->outputs, i);

      append_port (dot, plan, 'o', output);
      append_flow (dot, plan, output, writers[output], 'o', output);
    }

  return g_string_free (g_string_append (dot, "}\n"), FALSE);
}
