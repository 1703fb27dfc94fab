#include "clexec/plan/clx-planner-private.h"

/* Fills each buffer that starts as zeros, at the start of the first vertex that needs its memory:
 * so ahead of a whole loop, and never for one that lives in registers, which start as zeros. */

typedef struct
{
  ClxPlanner *planner;
  GArray *steps; /* the new ones */
} Pass;

static void
add_step (Pass *pass, ClxStepKind kind, const ClxAttachment *attachments, guint n_attachments)
{
  GArray *all = pass->planner->plan->attachments;
  ClxStep step = {
    .kind = kind,
    .mark = CLX_NONE,
    .first_attachment = all->len,
    .n_attachments = n_attachments,
    .end = pass->steps->len + 1,
    .unit = CLX_NONE,
    .stage = CLX_NONE,
  };

  g_array_append_vals (all, attachments, n_attachments);
  g_array_append_val (pass->steps, step);
}

/* An image is filled from a buffer. */
static void
add_fill (Pass *pass, ClxVertex *vertex, guint buffer)
{
  ClxPlan *plan = pass->planner->plan;
  ClxPlanBuffer pattern = { clx_plan_get_buffer (plan, buffer)->shape, CLX_STORAGE_BUFFER,
                            .is_windowed = clx_plan_get_buffer (plan, buffer)->is_windowed };
  guint filled = buffer;

  if (clx_plan_get_buffer (plan, buffer)->storage != CLX_STORAGE_BUFFER)
    {
      filled = plan->buffers->len;
      g_array_append_val (plan->buffers, pattern);
      clx_vertex_add_use (vertex, filled, CLX_USE_READ | CLX_USE_WRITE);
    }

  add_step (pass, CLX_STEP_FILL, &(ClxAttachment){ CLX_DESTINATION, filled }, 1);
  if (filled != buffer)
    add_step (pass, CLX_STEP_COPY,
              (ClxAttachment[]){ { CLX_SOURCE, filled }, { CLX_DESTINATION, buffer } }, 2);
}

static void
add_fills (Pass *pass, ClxVertex *vertex)
{
  for (guint i = 0; i < vertex->uses->len; i++)
    {
      ClxUse *use = &g_array_index (vertex->uses, ClxUse, i);

      if (use->buffer < pass->planner->graph->variables->len &&
          pass->planner->needs_zeros[use->buffer])
        {
          pass->planner->needs_zeros[use->buffer] = FALSE;
          use->flags |= CLX_USE_WRITE;
          add_fill (pass, vertex, use->buffer);
        }
    }
}

/* A merged kernel has no argument for an output that its stages never mention. */
static void
fill_untouched_outputs (Pass *pass)
{
  ClxPlanner *planner = pass->planner;

  for (guint i = 0; i < planner->graph->outputs->len; i++)
    {
      guint output = clx_indices_get (planner->graph->outputs, i);
      ClxVertex *vertex;

      if (!planner->needs_zeros[output] || planner->plan->outputs[i] == CLX_NONE)
        continue;

      vertex = clx_vertices_add (planner->vertices);
      clx_vertex_add_use (vertex, output, CLX_USE_WRITE);
      add_fills (pass, vertex);
      clx_indices_add (planner->first_steps, pass->steps->len);
    }
}

void
clx_planner_insert_fills (ClxPlanner *self)
{
  ClxPlan *plan = self->plan;
  g_autoptr (GArray) old_steps = plan->steps;
  g_autofree guint *positions = g_new (guint, old_steps->len);
  Pass pass = { self, g_array_sized_new (FALSE, FALSE, sizeof (ClxStep), old_steps->len) };
  guint next = 0;

  plan->steps = pass.steps;
  for (guint v = 0; v < self->vertices->len; v++)
    {
      guint *end = &g_array_index (self->first_steps, guint, v + 1);

      add_fills (&pass, &g_array_index (self->vertices, ClxVertex, v));
      for (; next < *end; next++)
        {
          ClxStep step = g_array_index (old_steps, ClxStep, next);

          positions[next] = pass.steps->len;
          step.end += positions[next] - next;
          g_array_append_val (pass.steps, step);
        }
      *end = pass.steps->len;
    }

  for (guint i = 0; i < plan->settings->len; i++)
    {
      ClxSetting *setting = &g_array_index (plan->settings, ClxSetting, i);

      setting->step = positions[setting->step];
    }

  fill_untouched_outputs (&pass);
}
