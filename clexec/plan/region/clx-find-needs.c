/* Decides, for any regions at all, which stages run in part, which whole and which not at all. It
 * works backwards from the wanted outputs. A stage that runs whole has all of its buffers whole,
 * and so the stages that write those run whole too. */

#include "clexec/plan/clx-planner-private.h"
#include "clexec/source/region/clx-find-mappings-private.h"

/* A whole buffer of less than this share of an output's elements is no news: a table, say. */
#define NOTEWORTHY_SHARE 16

/* What keeps a stage from running in part. Each is a sentence, or NULL. */
typedef struct
{
  gboolean is_known;
  const char *runs_whole;
  const char **reads_whole; /* for each operand of a kernel */
} Limits;

typedef struct
{
  ClxPlanner *planner;
  ClxFusionView *view;
  Limits *limits;      /* for each stage */
  ClxNeed *stages;     /* likewise */
  ClxNeed *needs;      /* for each variable */
  const char **causes; /* for each that is needed whole */
  gboolean *is_cut;    /* for each stage: a reduction of a region */
  gboolean has_grown;
} Pass;

static void
init_pass (Pass *pass, ClxPlanner *planner)
{
  const ClxGraph *graph = planner->graph;

  *pass = (Pass){ planner,
                  clx_fusion_view_new (&planner->all),
                  g_new0 (Limits, graph->stages->len),
                  g_new (ClxNeed, graph->stages->len),
                  g_new (ClxNeed, graph->variables->len),
                  g_new (const char *, graph->variables->len),
                  g_new (gboolean, graph->stages->len) };
}

static void
clear_pass (Pass *pass)
{
  for (guint i = 0; i < pass->planner->graph->stages->len; i++)
    g_free (pass->limits[i].reads_whole);
  g_free (pass->limits);
  clx_fusion_view_free (pass->view);
  g_free (pass->stages);
  g_free (pass->needs);
  g_free (pass->causes);
  g_free (pass->is_cut);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, clear_pass)

/* The text lasts as long as the report. */
G_GNUC_PRINTF (2, 3)
static const char *
say (const Pass *pass, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert_const (pass->planner->plan->report->strings, text);
}

static const char *
get_name (const Pass *pass, const ClxOperand *operand)
{
  return clx_graph_get_variable (pass->planner->graph, operand->variable)->name;
}

static gboolean
shares_memory (const ClxPlanner *planner, guint variable)
{
  for (guint i = 0; variable < planner->graph->n_inputs && i < planner->graph->n_inputs; i++)
    if (i != variable && planner->hazards[i] == planner->hazards[variable])
      return TRUE;

  return FALSE;
}

static gboolean
have_same_cells (const ClxShape *a, const ClxShape *b)
{
  return a->n_axes == b->n_axes && memcmp (a->axes, b->axes, a->n_axes * sizeof *a->axes) == 0;
}

/* To follow “as”. */
static const char *
find_obstacle (const Pass *pass, guint index)
{
  const ClxPlanner *planner = pass->planner;
  const ClxStage *stage = clx_graph_get_stage (planner->graph, index);

  if (stage->kind == CLX_STAGE_KIND_REDUCE)
    return stage->has_axis              ? "it reduces along an axis"
           : clx_stage_is_total (stage) ? "a reduction takes every element"
                                        : "it finds an index among all elements";
  if (stage->uses_index)
    return "it uses the index of a loop";
  for (guint loop = stage->loop; loop != CLX_NONE;
       loop = clx_graph_get_stage (planner->graph, loop)->loop)
    if (clx_graph_get_stage (planner->graph, loop)->uses_index)
      return "the rounds of its loop depend on an index";
  if (stage->kind == CLX_STAGE_KIND_CALL)
    return "it is a call of other code";
  if (stage->kind == CLX_STAGE_KIND_FILL)
    return NULL;
  if (stage->loop != CLX_NONE &&
      clx_graph_get_stage (planner->graph, stage->loop)->loop != CLX_NONE)
    return "it is in a loop within a loop";

  for (guint i = 0; i < stage->n_operands; i++)
    if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
        shares_memory (planner, stage->operands[i].variable))
      return "it uses an input that shares its memory with another";
    else if (clx_planner_needs_copy (planner, stage, i))
      return "it updates an image in place";

  if (stage->kind == CLX_STAGE_KIND_COPY)
    return have_same_cells (clx_planner_get_shape (planner, &stage->operands[CLX_SOURCE]),
                            clx_planner_get_shape (planner, &stage->operands[CLX_DESTINATION]))
               ? NULL
               : "it copies between different shapes";

  return clx_values_get_mode (planner->plan->scalars.values) == CLX_PLAN_CHECKED
             ? "checked mode runs kernels as they are"
         : planner->unbuilt != NULL ? planner->unbuilt->pdata[index]
                                    : NULL;
}

/* Returns why the kernel runs whole, to follow “as”. */
static const char *
examine_kernel (const Pass *pass, guint index, Limits *limits)
{
  const ClxPlanner *planner = pass->planner;
  const ClxStage *stage = clx_graph_get_stage (planner->graph, index);
  g_autoptr (GPtrArray) reasons = NULL;
  g_autofree char *obstacle = NULL;
  g_autofree ClxAmount *current = g_new (ClxAmount, stage->n_operands);
  g_autoptr (GArray) members = clx_indices_new ();

  for (guint i = 0; i < stage->n_operands; i++)
    current[i] = clx_scalars_get_current_amount (&planner->plan->scalars, stage, i);

  clx_indices_add (members, planner->candidate_of[index]);
  reasons =
      clx_stage_explain_whole (clx_fusion_view_show (pass->view, members), current, &obstacle);
  if (reasons == NULL)
    return say (pass, "%s", obstacle);

  limits->reads_whole = g_new0 (const char *, stage->n_operands);
  for (guint i = 0; i < stage->n_operands; i++)
    if (reasons->pdata[i] != NULL && stage->facts->parameters[i].written)
      return say (pass, "%s", (const char *) reasons->pdata[i]);
    else if (reasons->pdata[i] != NULL)
      limits->reads_whole[i] =
          say (pass, "Stage “%s” needs all of “%s”, as %s", stage->name,
               get_name (pass, &stage->operands[i]), (const char *) reasons->pdata[i]);

  return NULL;
}

static const Limits *
get_limits (const Pass *pass, guint index)
{
  const ClxStage *stage = clx_graph_get_stage (pass->planner->graph, index);
  Limits *limits = &pass->limits[index];
  const char *obstacle;

  if (limits->is_known)
    return limits;

  obstacle = find_obstacle (pass, index);
  if (obstacle == NULL && stage->facts != NULL)
    obstacle = examine_kernel (pass, index, limits);
  if (obstacle != NULL)
    limits->runs_whole = say (pass, "Stage “%s” runs whole, as %s", stage->name, obstacle);

  limits->is_known = TRUE;
  return limits;
}

static void
require (Pass *pass, guint variable, ClxNeed need, const char *cause)
{
  if (need <= pass->needs[variable])
    return;

  pass->needs[variable] = need;
  pass->causes[variable] = need == CLX_NEED_ALL ? cause : NULL;
  pass->has_grown = TRUE;
}

static void
visit_stage (Pass *pass, guint index)
{
  const ClxStage *stage = clx_graph_get_stage (pass->planner->graph, index);
  const ClxOperand *operands = stage->operands;
  ClxNeed need = CLX_NEED_NOTHING;
  const Limits *limits = NULL;
  const char *cause = NULL;

  for (guint i = 0; i < stage->n_operands; i++)
    if (operands[i].kind == CLX_OPERAND_MEMORY && (operands[i].actual & CLX_USE_WRITE) &&
        pass->needs[operands[i].variable] > need)
      {
        need = pass->needs[operands[i].variable];
        cause = pass->causes[operands[i].variable];
      }

  if (need != CLX_NEED_NOTHING && (limits = get_limits (pass, index))->runs_whole != NULL)
    {
      need = CLX_NEED_ALL;
      cause = limits->runs_whole;
    }

  pass->stages[index] = need;
  for (guint i = 0; i < stage->n_operands; i++)
    if (operands[i].kind != CLX_OPERAND_MEMORY)
      continue;
    else if (need == CLX_NEED_PART && limits->reads_whole != NULL && limits->reads_whole[i] != NULL)
      require (pass, operands[i].variable, CLX_NEED_ALL, limits->reads_whole[i]);
    else
      require (pass, operands[i].variable, need, cause);
}

static void visit_stages (Pass *pass, guint first, guint end);

/* Returns whether the loop has to run. */
static gboolean
visit_round (Pass *pass, guint index)
{
  const ClxStage *loop = clx_graph_get_stage (pass->planner->graph, index);
  const ClxOperand *operands = loop->operands;
  guint n_rotated = clx_stage_count_rotated (loop);
  gboolean is_needed = FALSE;

  for (guint i = 0; i < n_rotated; i++)
    {
      guint other = clx_stage_get_rotated (loop, i);

      require (pass, clx_stage_get_rotated (loop, i + 1), pass->needs[other], pass->causes[other]);
      is_needed |= pass->needs[other] != CLX_NEED_NOTHING;
    }

  visit_stages (pass, index + 1, loop->end);
  for (guint i = index + 1; i < loop->end; i++)
    is_needed |= pass->stages[i] != CLX_NEED_NOTHING;

  if (is_needed && n_rotated > 0)
    require (pass, operands[CLX_LOOP_FIRST].variable, CLX_NEED_PART, NULL);
  if (is_needed && operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MEMORY)
    require (pass, operands[CLX_LOOP_FLAG].variable, CLX_NEED_ALL,
             say (pass, "Stage “%s” needs all that goes into “%s”, as that may end the loop",
                  loop->name, get_name (pass, &operands[CLX_LOOP_FLAG])));

  return is_needed;
}

static void
visit_loop (Pass *pass, guint index)
{
  gboolean has_grown = pass->has_grown;

  do
    {
      pass->has_grown = FALSE;
      pass->stages[index] = visit_round (pass, index) ? CLX_NEED_ALL : CLX_NEED_NOTHING;
      has_grown |= pass->has_grown;
    }
  while (pass->has_grown);

  pass->has_grown = has_grown;
}

/* Recurses only into loops, whose nesting is limited. */
static void
visit_stages (Pass *pass, guint first, guint end)
{
  const ClxGraph *graph = pass->planner->graph;
  guint loop = first < end ? clx_graph_get_stage (graph, first)->loop : CLX_NONE;

  for (guint i = end; i-- > first;)
    {
      const ClxStage *stage = clx_graph_get_stage (graph, i);

      if (stage->loop != loop)
        continue;

      if (stage->kind == CLX_STAGE_KIND_LOOP)
        visit_loop (pass, i);
      else if (!pass->is_cut[i])
        visit_stage (pass, i);
      else
        {
          pass->stages[i] = CLX_NEED_PART;
          require (pass, stage->operands[CLX_SOURCE].variable, CLX_NEED_PART, NULL);
        }
    }
}

static gboolean
is_callers (const ClxPlanner *planner, guint variable)
{
  return variable < planner->graph->n_inputs &&
         clx_values_get_source (planner->plan->scalars.values, variable) != CLX_SOURCE_HOST;
}

static void
start (Pass *pass)
{
  const ClxGraph *graph = pass->planner->graph;

  memset (pass->needs, 0, graph->variables->len * sizeof *pass->needs);
  memset (pass->causes, 0, graph->variables->len * sizeof *pass->causes);
  for (guint i = 0; i < graph->stages->len; i++)
    pass->is_cut[i] = FALSE;
  for (guint i = 0; i < graph->n_inputs; i++)
    {
      const ClxVariable *input = clx_graph_get_variable (graph, i);

      if (is_callers (pass->planner, i) && (input->is_written || input->is_swapped))
        require (pass, i, CLX_NEED_ALL,
                 say (pass, "The stages that change “%s” run whole, as it is the caller’s memory",
                      input->name));
    }
}

static void
restate_candidate (ClxCandidate *candidate, ClxNeed need)
{
  if (need == CLX_NEED_NOTHING)
    {
      g_array_set_size (candidate->vertex.uses, 0);
      g_clear_pointer ((gpointer *) &candidate->reduction, g_free);
      candidate->obstacle = "is not needed for the region";
      candidate->stage.facts = NULL;
      candidate->is_unneeded = TRUE;
    }
  else if (need == CLX_NEED_PART && candidate->reduction != NULL)
    {
      ((ClxFusionReduction *) candidate->reduction)->is_partial = TRUE;
      candidate->obstacle = "reduces only a region";
    }
  else
    candidate->stage.is_partial = need == CLX_NEED_PART && candidate->stage.facts != NULL;
}

void
clx_planner_find_needs (ClxPlanner *self)
{
  const ClxGraph *graph = self->graph;
  g_auto (Pass) pass;

  init_pass (&pass, self);
  start (&pass);
  for (guint i = 0; i < graph->outputs->len; i++)
    {
      guint output = clx_indices_get (graph->outputs, i);
      ClxWant kind = self->plan->wanted[i].kind;

      self->buffers[output].needed_after = kind != CLX_WANT_NOTHING || is_callers (self, output);
      if (kind == CLX_WANT_REGION)
        require (&pass, output, CLX_NEED_PART, NULL);
      else if (kind == CLX_WANT_PARTIAL_RESULT)
        {
          pass.is_cut[clx_graph_find_partial_reduction (graph, output)] = TRUE;
          require (&pass, output, CLX_NEED_ALL, NULL);
        }
    }

  visit_stages (&pass, 0, graph->stages->len);
  for (guint i = 0; i < self->candidates->len; i++)
    restate_candidate (&g_array_index (self->candidates, ClxCandidate, i),
                       pass.stages[clx_indices_get (self->stage_of, i)]);

  for (guint i = 0; i < graph->variables->len; i++)
    self->buffers[i].is_windowed = clx_plan_get_buffer (self->plan, i)->is_windowed =
        clx_graph_get_variable (graph, i)->is_memory && pass.needs[i] != CLX_NEED_ALL &&
        self->buffers[i].size_bytes > 0 && !is_callers (self, i);

  self->plan->causes = g_steal_pointer (&pass.causes);
}

/* For regions of the @n_outputs variables together. */
static GStrv
list_causes (Pass *pass, const guint *outputs, guint n_outputs)
{
  const ClxPlanner *planner = pass->planner;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gsize least = G_MAXSIZE;

  start (pass);
  for (guint i = 0; i < n_outputs; i++)
    {
      least = MIN (least, clx_shape_get_n_elements (&planner->buffers[outputs[i]].shape) /
                              NOTEWORTHY_SHARE);
      require (pass, outputs[i], CLX_NEED_PART, NULL);
    }

  visit_stages (pass, 0, planner->graph->stages->len);
  for (guint i = 0; i < planner->graph->variables->len; i++)
    if (pass->causes[i] != NULL && clx_shape_get_n_elements (&planner->buffers[i].shape) > least &&
        g_hash_table_add (seen, (gpointer) pass->causes[i]))
      g_strv_builder_add (notes, pass->causes[i]);

  return g_strv_builder_end (notes);
}

/* One pass is enough where there is nothing to say, however many outputs there are. */
GHashTable *
clx_planner_explain_needs (ClxPlanner *self)
{
  const ClxGraph *graph = self->graph;
  const guint *outputs = (const guint *) graph->outputs->data;
  GHashTable *notes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
  g_auto (GStrv) all = NULL;
  g_auto (Pass) pass;

  init_pass (&pass, self);
  all = list_causes (&pass, outputs, graph->outputs->len);
  for (guint i = 0; i < graph->outputs->len; i++)
    g_hash_table_insert (notes, g_strdup (clx_graph_get_variable (graph, outputs[i])->name),
                         all[0] == NULL ? g_strdupv (all) : list_causes (&pass, &outputs[i], 1));

  return notes;
}

guint
clx_graph_find_partial_reduction (const ClxGraph *self, guint variable)
{
  for (guint index = self->stages->len; index-- > 0;)
    {
      const ClxStage *stage = clx_graph_get_stage (self, index);

      for (guint i = 0; i < stage->n_operands; i++)
        if (stage->operands[i].kind == CLX_OPERAND_MEMORY &&
            stage->operands[i].variable == variable)
          return clx_stage_is_total (stage) && stage->loop == CLX_NONE && i == CLX_DESTINATION &&
                         variable >= self->n_inputs
                     ? index
                     : CLX_NONE;
    }

  return CLX_NONE;
}
