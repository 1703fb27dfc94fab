#include "clexec/pipeline/preview/clx-slice-private.h"

typedef struct
{
  const ClxFlow *flow;
  ClxSlice *slice;
  ClxGraph *graph;
  GHashTable *holders;   /* for each version, the slice's variable that holds it */
  GHashTable *renamed;   /* for each variable of the whole graph, the slice's at the node at hand */
  GHashTable *positions; /* for each stage of the whole graph, the slice's */
} Pass;

static void
put (GHashTable *table, guint key, guint value)
{
  g_hash_table_insert (table, GUINT_TO_POINTER (key), GUINT_TO_POINTER (value + 1));
}

/* CLX_NONE if it is not there. */
static guint
look_up (GHashTable *table, guint key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (table, GUINT_TO_POINTER (key))) - 1;
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

static gboolean
is_output (const Pass *pass, guint version)
{
  return g_array_binary_search (pass->slice->outputs, &version, compare_indices, NULL);
}

static guint
add_variable (Pass *pass, guint original)
{
  ClxVariable variable = *clx_graph_get_variable (pass->flow->graph, original);
  ClxGraph *graph = pass->graph;

  variable.is_output = variable.is_written = variable.is_swapped = FALSE;
  clx_graph_add_variable (graph, variable);
  clx_indices_add (pass->slice->variables, original);
  put (pass->renamed, original, graph->variables->len - 1);
  return graph->variables->len - 1;
}

/* Other scalars stay out, so that they are no part of the key of its plans. */
static void
add_inputs (Pass *pass, const ClxSegment *segment)
{
  const ClxGraph *whole = pass->flow->graph;
  g_autofree gboolean *is_used = g_new0 (gboolean, whole->n_inputs + whole->n_sizes + 1);
  ClxGraph *graph = pass->graph;

  for (guint i = 0; i < segment->inputs->len; i++)
    {
      guint version = clx_indices_get (segment->inputs, i);

      put (pass->holders, version,
           add_variable (pass, clx_flow_get_version (pass->flow, version)->variable));
    }

  for (guint n = 0; n < segment->nodes->len; n++)
    {
      GArray *scalars =
          clx_flow_get_node (pass->flow, clx_indices_get (segment->nodes, n))->scalars;

      for (guint i = 0; i < scalars->len; i++)
        is_used[clx_indices_get (scalars, i)] = TRUE;
    }

  for (guint i = 0; i < whole->n_inputs; i++)
    if (is_used[i] || clx_graph_get_variable (whole, i)->gives_size)
      add_variable (pass, i);
  graph->n_inputs = graph->variables->len;
  for (guint i = 0; i < whole->n_sizes; i++)
    add_variable (pass, whole->n_inputs + i);
}

static gboolean
is_changed_in_place (const Pass *pass, const ClxTouch *touch)
{
  return touch->before != CLX_NONE && !is_output (pass, touch->before) &&
         look_up (pass->holders, touch->before) >= pass->graph->n_inputs;
}

static void
add_buffers (Pass *pass, const ClxFlowNode *node)
{
  for (guint i = 0; i < node->touches->len; i++)
    {
      const ClxTouch *touch = clx_flow_node_get_touch (node, i);

      if (touch->after != CLX_NONE)
        put (pass->holders, touch->after,
             is_changed_in_place (pass, touch) ? look_up (pass->holders, touch->before)
                                               : add_variable (pass, touch->variable));
    }
}

/* Takes over the name and the operands. */
static void
add_stage (Pass *pass, ClxStage stage, guint original)
{
  ClxGraph *graph = pass->graph;

  for (guint i = 0; i < stage.n_operands; i++)
    if (stage.operands[i].kind == CLX_OPERAND_MEMORY)
      {
        ClxVariable *variable = clx_graph_get_variable (graph, stage.operands[i].variable);

        variable->is_written |= (stage.operands[i].actual & CLX_USE_WRITE) != 0;
        variable->is_swapped |= stage.kind == CLX_STAGE_KIND_LOOP && i >= CLX_LOOP_FIRST;
      }

  g_array_append_val (graph->stages, stage);
  clx_indices_add (pass->slice->stages, original);
}

static ClxOperand
name_memory (guint variable, ClxUseFlags use)
{
  return (ClxOperand){ CLX_OPERAND_MEMORY, .variable = variable, .declared = use, .actual = use };
}

/* Fills @destination with zeros if @source is CLX_NONE. */
static void
add_preparation (Pass *pass, const ClxStage *user, guint source, guint destination)
{
  static const GValue zero = { G_TYPE_INT };
  const ClxGraph *graph = pass->graph;
  ClxStage stage = {
    .name = g_strconcat (source != CLX_NONE ? "copy " : "fill ",
                         clx_graph_get_variable (graph, destination)->name, NULL),
    .kind = source != CLX_NONE ? CLX_STAGE_KIND_COPY : CLX_STAGE_KIND_FILL,
    .line = user->line,
    .loop = CLX_NONE,
    .end = graph->stages->len + 1,
    .after = clx_indices_new (),
    .operands = g_new (ClxOperand, 2),
    .n_operands = 2,
  };

  stage.operands[CLX_SOURCE] = source != CLX_NONE ? name_memory (source, CLX_USE_READ)
                                                  : (ClxOperand){ CLX_OPERAND_CONSTANT, &zero };
  stage.operands[CLX_DESTINATION] = name_memory (destination, CLX_USE_WRITE);
  add_stage (pass, stage, CLX_NONE);
}

/* A map can merge with the kernel that follows, so that the copy never gets to memory. It would
 * convert halves, skip padding, and be slow for small elements. */
static gboolean
copies_by_map (const Pass *pass, const ClxStage *user, const ClxVariable *buffer)
{
  return clx_values_get_mode (pass->flow->key) == CLX_PLAN_FUSED && user->facts != NULL &&
         buffer->storage == CLX_STORAGE_BUFFER && buffer->type.scalar != CLX_SCALAR_HALF &&
         buffer->type.scalar != CLX_SCALAR_DOUBLE && buffer->type.width != 3 &&
         clx_element_type_get_size (buffer->type) >= 4;
}

static ClxGraph *
build_copy_map (const Pass *pass, ClxElementType type, GError **error)
{
  g_autoptr (ClxDescription) description = clx_description_new (pass->graph->name, NULL);
  g_autofree char *declaration = g_strconcat (clx_element_type_get_name (type), "[n]", NULL);

  clx_description_add (description, CLX_STATEMENT_INPUT, "kept", declaration, NULL);
  clx_description_add (description, CLX_STATEMENT_BUFFER, "copied", declaration, NULL);
  clx_description_add (description, CLX_STATEMENT_MAP, NULL, "copied = kept", NULL);
  clx_description_add (description, CLX_STATEMENT_OUTPUT, "copied", NULL, NULL);
  return clx_graph_new (description, pass->graph->runtime, NULL, error);
}

static gboolean
add_copy_map (Pass *pass, const ClxStage *user, guint source, guint destination, GError **error)
{
  const ClxVariable *buffer = clx_graph_get_variable (pass->graph, destination);
  ClxGraph *lender = build_copy_map (pass, buffer->type, error);
  ClxStage stage;

  if (lender == NULL)
    return FALSE;

  clx_graph_keep (pass->graph, lender, (GDestroyNotify) clx_graph_unref);
  stage = *clx_graph_get_stage (lender, 0);
  stage.name = g_strconcat ("copy ", buffer->name, NULL);
  stage.line = user->line;
  stage.end = pass->graph->stages->len + 1;
  stage.after = clx_indices_new ();
  stage.operands = g_memdup2 (stage.operands, stage.n_operands * sizeof (ClxOperand));
  for (guint i = 0; i < stage.n_operands; i++)
    stage.operands[i].variable = stage.operands[i].variable == 0 ? source : destination;

  add_stage (pass, stage, CLX_NONE);
  return TRUE;
}

/* A loop of no rounds leaves zeros to a later stage, but is refused as the writer of an output. */
static gboolean
prepare_touch (Pass *pass, const ClxStage *stage, const ClxTouch *touch, GError **error)
{
  guint before = look_up (pass->holders, touch->before);
  guint holder = touch->after != CLX_NONE ? look_up (pass->holders, touch->after) : before;
  const ClxVariable *buffer = clx_graph_get_variable (pass->graph, holder);
  gboolean copies = before != CLX_NONE && before != holder;

  put (pass->renamed, touch->variable, holder);
  if (copies && copies_by_map (pass, stage, buffer))
    return add_copy_map (pass, stage, before, holder, error);

  if (copies || (before == CLX_NONE && stage->kind == CLX_STAGE_KIND_LOOP && buffer->is_output))
    add_preparation (pass, stage, before, holder);
  return TRUE;
}

static void
copy_stage (Pass *pass, guint index)
{
  const ClxStage *original = clx_graph_get_stage (pass->flow->graph, index);
  guint position = pass->graph->stages->len;
  ClxStage stage = *original;

  put (pass->positions, index, position);
  stage.name = g_strdup (original->name);
  stage.loop = look_up (pass->positions, original->loop);
  stage.end = position + (original->end - index);

  stage.after = clx_indices_new ();
  for (guint i = 0; i < original->after->len; i++)
    if (look_up (pass->positions, clx_indices_get (original->after, i)) != CLX_NONE)
      clx_indices_add (stage.after,
                       look_up (pass->positions, clx_indices_get (original->after, i)));

  stage.operands = g_memdup2 (original->operands, stage.n_operands * sizeof (ClxOperand));
  for (ClxOperand *operand = stage.operands; operand < stage.operands + stage.n_operands; operand++)
    if (operand->kind == CLX_OPERAND_MEMORY || operand->kind == CLX_OPERAND_SCALAR)
      operand->variable = look_up (pass->renamed, operand->variable);

  add_stage (pass, stage, index);
}

static gboolean
add_node (Pass *pass, const ClxFlowNode *node, GError **error)
{
  const ClxStage *stage = clx_graph_get_stage (pass->flow->graph, node->stage);

  for (guint i = 0; i < node->touches->len; i++)
    if (!prepare_touch (pass, stage, clx_flow_node_get_touch (node, i), error))
      return FALSE;

  for (guint i = node->stage; i < stage->end; i++)
    copy_stage (pass, i);
  return TRUE;
}

static void
add_outputs (Pass *pass)
{
  ClxGraph *graph = pass->graph;

  for (guint i = 0; i < pass->slice->outputs->len; i++)
    {
      guint holder = look_up (pass->holders, clx_indices_get (pass->slice->outputs, i));

      clx_graph_get_variable (graph, holder)->is_output = TRUE;
      clx_indices_add (graph->outputs, holder);
    }
}

ClxSlice *
clx_slice_new (const ClxFlow *flow, const ClxSegment *segment, ClxContext *context, ClxScope *scope,
               GError **error)
{
  g_autoptr (ClxSlice) self = g_atomic_rc_box_new0 (ClxSlice);
  g_autoptr (GHashTable) holders = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) renamed = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);
  Pass pass = { flow, self, clx_graph_new_part (flow->graph), holders, renamed, positions };

  *self = (ClxSlice){
    .state = clx_pipeline_state_new (context, scope, pass.graph, NULL),
    .inputs = g_array_copy (segment->inputs),
    .outputs = g_array_copy (segment->outputs),
    .variables = clx_indices_new (),
    .stages = clx_indices_new (),
  };
  clx_owner_thread_clear (&self->state->owner_thread);

  add_inputs (&pass, segment);
  for (guint i = 0; i < segment->nodes->len; i++)
    add_buffers (&pass, clx_flow_get_node (flow, clx_indices_get (segment->nodes, i)));
  add_outputs (&pass);
  for (guint i = 0; i < segment->nodes->len; i++)
    if (!add_node (&pass, clx_flow_get_node (flow, clx_indices_get (segment->nodes, i)), error))
      return NULL;

  clx_graph_lay_out_values (pass.graph);
  return g_steal_pointer (&self);
}

GBytes *
clx_slice_make_key (const ClxFlow *flow, const ClxSegment *segment)
{
  GArray *key = g_array_copy (segment->outputs);
  gsize size_bytes;

  clx_indices_add (key, CLX_NONE);
  clx_indices_add (key, clx_values_get_mode (flow->key));
  for (guint n = 0; n < segment->nodes->len; n++)
    {
      const ClxFlowNode *node = clx_flow_get_node (flow, clx_indices_get (segment->nodes, n));

      clx_indices_add (key, node->stage);
      for (guint i = 0; i < node->touches->len; i++)
        clx_indices_add (key, clx_flow_node_get_touch (node, i)->before);
    }

  size_bytes = key->len * sizeof (guint);
  return g_bytes_new_take (g_array_free (key, FALSE), size_bytes);
}

ClxSlice *
clx_slice_ref (ClxSlice *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxSlice *self = data;

  clx_pipeline_state_unref (self->state);
  g_array_unref (self->inputs);
  g_array_unref (self->outputs);
  g_array_unref (self->variables);
  g_array_unref (self->stages);
}

void
clx_slice_unref (ClxSlice *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static guint8 *
take_values (const ClxSlice *self, const guint8 *values)
{
  const ClxGraph *graph = self->state->graph;
  guint8 *own = g_malloc0 (graph->values_bytes);

  memcpy (own, values, sizeof (guint32));
  for (guint i = self->inputs->len; i < graph->n_inputs + graph->n_sizes; i++)
    {
      const ClxVariable *from =
          clx_graph_get_variable (graph->base, clx_indices_get (self->variables, i));

      memcpy (own + clx_graph_get_variable (graph, i)->offset_bytes, values + from->offset_bytes,
              clx_element_type_get_size (from->type));
    }

  return own;
}

ClxInputs *
clx_slice_bind (const ClxSlice *self, const ClxInputs *whole, const ClxInputData *kept,
                const ClxWanted *wanted)
{
  const ClxGraph *graph = self->state->graph;
  g_autofree guint8 *values = take_values (self, whole->values);
  g_autofree ClxInputData *data = g_new0 (ClxInputData, graph->n_inputs + 1);
  g_autoptr (ClxInputs) inputs = NULL;

  for (guint i = 0; i < self->inputs->len; i++)
    if (clx_indices_get (self->inputs, i) < whole->n_inputs)
      data[i] = whole->data[clx_indices_get (self->inputs, i)];
    else if (kept != NULL)
      data[i] = kept[i];

  inputs = clx_inputs_assemble (graph, values, data);
  return wanted != NULL ? clx_inputs_for_regions (inputs, graph, wanted) : clx_inputs_ref (inputs);
}

gboolean
clx_slice_find_regions (const ClxSlice *self, const ClxInputs *whole, const ClxWanted *wanted,
                        ClxRegion *regions, GError **error)
{
  g_autoptr (ClxInputs) inputs = clx_slice_bind (self, whole, NULL, wanted);
  ClxPlanExecutor *executor = clx_plan_cache_take (self->state->plans, inputs, error);

  if (executor == NULL)
    return FALSE;

  for (guint i = 0; i < self->inputs->len; i++)
    regions[i] = *clx_windows_get (clx_plan_executor_get_windows (executor), i);
  clx_plan_cache_give_back (self->state->plans, executor);
  return TRUE;
}
