#include "clexec/source/generate/clx-stage-copy-private.h"

/* A loop over an element is unrolled only if the compiler knows its length. */
#define MAX_LITERAL 16

typedef struct
{
  const ClxLayout *layout;
  guint position;
  const ClxFusionStage *stage;
  const ClxStageLayout *placed;
  ClxEvaluator *evaluator;
  GPtrArray *copies;
  char *parameters;     /* the extras, as they are declared */
  char *arguments;      /* and as they are passed on */
  gboolean *is_counted; /* for each loop: an access needs its round, in clx_rounds */

  const ClxExpansion *expansion;
  ClxRewriter rewriter;
} Copier;

static void edit (Copier *self, const ClxNode *node);

static const ClxNote *
get_note (const Copier *self, const ClxNode *node)
{
  static const ClxNote none;
  const ClxNote *note = clx_expansion_find_note (self->expansion, node);

  return note != NULL ? note : &none;
}

/* Whether it only works out an address within a removed parameter. */
static gboolean
is_removed_address (const Copier *self, const ClxNode *node)
{
  const ClxNote *note = get_note (self, node);

  return (note->targets & self->placed->removed) && note->access == NULL && note->callee == NULL;
}

static gboolean
is_removed_variable (const Copier *self, const ClxExpansion *expansion, const ClxSymbol *symbol)
{
  const ClxPointerVariable *variable = g_hash_table_lookup (expansion->pointers, symbol);

  return variable != NULL && (variable->targets & self->placed->removed);
}

static void
append_node (Copier *self, GString *out, const ClxNode *node)
{
  edit (self, node);
  clx_rewriter_append_inline (&self->rewriter, out, node->first, node->last);
}

/* Appends "(void) (part), " for all in @node that is no removed address, for its side effects. */
static void
append_effects (Copier *self, GString *out, const ClxNode *node)
{
  if (is_removed_address (self, node))
    for (const ClxNode *child = node->child; child != NULL; child = child->next)
      append_effects (self, out, child);
  else if (node->kind != CLX_NODE_LITERAL)
    {
      g_string_append (out, "(void) (");
      append_node (self, out, node);
      g_string_append (out, "), ");
    }
}

static void
replace (Copier *self, const ClxNode *node, GString *text)
{
  clx_rewriter_replace (&self->rewriter, node->first, node->last, text->str);
  g_string_free (text, TRUE);
}

static guint
get_buffer (const Copier *self, const ClxAccessEntry *access)
{
  return self->stage->arguments[access->parameter].buffer;
}

static ClxElementOffset
locate (const Copier *self, const ClxAccessEntry *access)
{
  ClxElementOffset offset;

  clx_element_map_locate (&self->layout->buffers[get_buffer (self, access)].map,
                          &self->placed->memo->patterns[access->number], &offset);
  return offset;
}

static void
append_address (const Copier *self, GString *out, const ClxAccessEntry *access)
{
  const ClxKernelModel *model = self->stage->facts->model;
  gint64 size_bytes = clx_access_get_type_size (access);
  ClxElementOffset offset = locate (self, access);
  ClxRewriter speller = self->rewriter;

  speller.out = g_string_append_c (out, '(');
  if (self->layout->buffers[get_buffer (self, access)].type.width != 0)
    g_string_append (out, clx_element_type_get_name (access->type->element));
  else
    clx_rewriter_append_pointee (&speller, model->pointers[access->parameter].symbol);

  g_string_append_printf (out, " *) clx_r%u + (%" G_GINT64_FORMAT, get_buffer (self, access),
                          offset.first / size_bytes);
  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    if (loop->depth < CLX_MAX_LOOP_DEPTH && offset.round_factors[loop->depth] != 0)
      g_string_append_printf (out, " + %" G_GINT64_FORMAT " * clx_rounds[%u]",
                              offset.round_factors[loop->depth] / size_bytes, loop->number);
  g_string_append_c (out, ')');
}

static void
edit_object (Copier *self, const ClxNode *node, const ClxAccessEntry *access)
{
  gboolean is_arrow = clx_token_is (node->token, "->");
  GString *text = g_string_new (is_arrow ? "(" : "(*(");

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    append_effects (self, text, child);

  append_address (self, text, access);
  replace (self, node, g_string_append (text, is_arrow ? ")->" : "))"));
}

/* The function is still called, with the register's address and without an offset. */
static void
edit_call (Copier *self, const ClxNode *call, const ClxAccessEntry *access)
{
  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    if (child->next == NULL || (child->next->next == NULL && call->builtin != CLX_BUILTIN_PURE))
      {
        GString *text = g_string_new ("(");

        append_effects (self, text, child);
        if (child->next == NULL)
          append_address (self, text, access);
        replace (self, child, g_string_append (text, child->next == NULL ? ")" : "0)"));
      }
    else
      edit (self, child);
}

static void
edit_pixel (Copier *self, const ClxNode *call, const ClxAccessEntry *access)
{
  guint buffer = get_buffer (self, access);
  const char *type = clx_element_type_get_name (self->layout->buffers[buffer].type);
  GString *text = g_string_new ("(");

  /* A sampler cannot stand outside a call. */
  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    if (child == call->child || child->next == (access->writes ? call->last_child : NULL))
      append_effects (self, text, child);

  if (access->writes)
    {
      g_string_append_printf (text, "clx_write%u (clx_r%u, ", buffer, buffer);
      append_node (self, text, call->last_child);
      g_string_append_c (text, ')');
    }
  else
    g_string_append_printf (text, "*(%s *) clx_r%u", type, buffer);

  replace (self, call, g_string_append_c (text, ')'));
}

static void
edit_image_query (Copier *self, const ClxNode *call, guint64 targets)
{
  static const char *const members[] = { ".x", ".y", ".z", [CLX_ALL_AXES] = ".xy" };
  int axis = clx_image_query_get_axis (call);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "(clx_d%u%s)", self->stage->arguments[__builtin_ctzll (targets)].buffer,
                   axis == CLX_ALL_AXES && call->child->type->image_dims == 3 ? "" : members[axis]);
  replace (self, call, text);
}

static const char *
get_space (const ClxType *pointer)
{
  return pointer->target != NULL && pointer->target->space == CLX_SPACE_CONSTANT ? "constant"
                                                                                 : "global";
}

static void
edit_removed_address (Copier *self, const ClxNode *node)
{
  GString *text = g_string_new ("(");

  append_effects (self, text, node);
  g_string_append_printf (text, "clx_no_%s ())", get_space (node->type));
  replace (self, node, text);
}

static void
edit_loop (Copier *self, const ClxNode *node, const ClxLoop *loop)
{
  const ClxNode *body = node->last_child;
  g_autofree char *reset = g_strdup_printf ("{ clx_rounds[%u] = -1;", loop->number);
  g_autofree char *count = g_strdup_printf ("{ clx_rounds[%u]++;", loop->number);

  if (loop == self->stage->facts->model->grid_loop && self->placed->memo->takes_rounds)
    {
      clx_rewriter_insert_before (&self->rewriter, body->first, "{");
      clx_rewriter_insert_after (&self->rewriter, node->last, "break; }");
    }

  if (self->is_counted[loop->number])
    {
      clx_rewriter_insert_before (&self->rewriter, node->token, reset);
      clx_rewriter_insert_before (&self->rewriter, body->first, count);
      clx_rewriter_insert_after (&self->rewriter, node->last, "} }");
    }
}

static gboolean
settle_guard (Copier *self, const ClxNode *node, const ClxTerm *guard)
{
  ClxInterval truth = clx_evaluator_get_range (self->evaluator, guard);

  if (truth.low == truth.high)
    clx_rewriter_replace (&self->rewriter, node->first, node->last, truth.low ? "(1)" : "(0)");
  return truth.low == truth.high;
}

static ClxFunctionCopy *copy_function (const Copier *outer, const ClxExpansion *expansion);

static void
edit_helper_call (Copier *self, const ClxNode *call, const ClxExpansion *callee)
{
  const GPtrArray *parameters = callee->function->parameters;
  g_autofree char *opening = NULL;
  gboolean is_affected = FALSE;

  for (guint i = 0; i < parameters->len; i++)
    is_affected |= is_removed_variable (self, callee, parameters->pdata[i]);
  if (!is_affected)
    return;

  opening = g_strdup_printf ("%s (clx_it%s, clx_rounds,", copy_function (self, callee)->name,
                             self->arguments);
  clx_rewriter_replace (&self->rewriter, call->token, call->token + 1, opening);
}

/* Returns whether it has dealt with the children too. */
static gboolean
edit_whole (Copier *self, const ClxNode *node, const ClxNote *note)
{
  const ClxAccessEntry *access = note->access;

  if (access != NULL && (self->placed->in_register >> access->parameter & 1))
    (access->site == CLX_SITE_OBJECT ? edit_object
     : access->site == CLX_SITE_CALL ? edit_call
                                     : edit_pixel) (self, node, access);
  else if (is_removed_address (self, node))
    edit_removed_address (self, node);
  else if (node->kind == CLX_NODE_CALL && node->builtin == CLX_BUILTIN_QUERY &&
           node->child != NULL && is_removed_address (self, node->child))
    edit_image_query (self, node, get_note (self, node->child)->targets);
  else
    return note->guard != NULL && settle_guard (self, node, note->guard);

  return TRUE;
}

static void
edit (Copier *self, const ClxNode *node)
{
  const ClxNote *note = get_note (self, node);

  if (edit_whole (self, node, note))
    return;

  if (note->callee != NULL)
    edit_helper_call (self, node, note->callee);
  if (node->kind == CLX_NODE_DECLARE && is_removed_variable (self, self->expansion, node->symbol))
    {
      g_autofree char *name = g_strconcat ("clx_removed_", node->token->text, NULL);

      clx_rewriter_replace (&self->rewriter, node->token, node->token, name);
    }

  /* An inner loop that ends with an outer one has to be closed first. */
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    edit (self, child);
  if (note->loop != NULL)
    edit_loop (self, node, note->loop);
}

static ClxFunctionCopy *
copy_function (const Copier *outer, const ClxExpansion *expansion)
{
  const ClxKernelModel *model = outer->stage->facts->model;
  const ClxSymbol *function = expansion->function;
  gboolean is_kernel = expansion->number == 0;
  ClxFunctionCopy *copy = clx_function_copy_new (model, function);
  Copier self = *outer;

  copy->name = is_kernel ? g_strdup_printf ("clx_stage%u", self.position)
                         : g_strdup_printf ("clx_stage%u_%u", self.position, expansion->number);
  copy->extras = g_strconcat (self.parameters, is_kernel ? "" : ", int *clx_rounds", NULL);
  self.expansion = expansion;
  self.rewriter.edits = copy->edits;
  for (guint i = 0; i < function->parameters->len; i++)
    {
      const ClxSymbol *parameter = function->parameters->pdata[i];
      g_autofree char *text = g_strdup_printf ("%s void *clx_removed_%s",
                                               get_space (parameter->type), parameter->name->text);

      if (is_removed_variable (&self, expansion, parameter))
        clx_rewriter_replace (&self.rewriter, parameter->first, parameter->last, text);
    }

  edit (&self, function->body);
  if (is_kernel)
    {
      g_autofree char *text = g_strdup_printf ("int clx_rounds[%u];", MAX (model->loops->len, 1));

      if (model->loops->len > 0 || model->expansions->len > 1)
        clx_rewriter_insert_after (&self.rewriter, function->body->first, text);
    }

  g_ptr_array_add (self.copies, copy);
  return copy;
}

GArray *
clx_stage_list_extras (const ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxStageLayout *placed = &layout->stages[position];
  GArray *extras = g_array_new (FALSE, FALSE, sizeof (ClxStageExtra));

  for (guint buffer = 0; buffer < layout->group->n_buffers; buffer++)
    {
      guint64 given = 0;

      for (guint i = 0; i < stage->facts->n_parameters; i++)
        given |= (guint64) (stage->arguments[i].buffer == buffer) << i;

      if (given & placed->in_register)
        g_array_append_vals (extras, &(ClxStageExtra){ buffer, FALSE }, 1);
      if (given & placed->removed & stage->facts->model->measured_images)
        g_array_append_vals (extras, &(ClxStageExtra){ buffer, TRUE }, 1);
    }

  return extras;
}

/* Returns the parameters that decide the lengths of those loops. */
static guint64
find_counted_loops (Copier *self)
{
  const GPtrArray *accesses = self->stage->facts->model->accesses;
  guint64 parameters = 0;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      for (const ClxLoop *loop = access->loop;
           loop != NULL && (self->placed->in_register >> access->parameter & 1); loop = loop->outer)
        if (loop->depth < CLX_MAX_LOOP_DEPTH &&
            locate (self, access).round_factors[loop->depth] != 0)
          {
            self->is_counted[loop->number] = TRUE;
            parameters |= loop->condition->parameters;
          }
    }

  for (guint i = 0; i < self->stage->facts->n_parameters; i++)
    {
      const ClxParameter *parameter = self->stage->facts->model->parameters[i];
      const ClxAmount *amount = &self->stage->arguments[i].amount;

      if (parameter->kind != CLX_PARAMETER_KIND_VALUE || parameter->type.width != 1 ||
          !amount->is_known || amount->values[0] < 0 || amount->values[0] > MAX_LITERAL)
        parameters &= ~((guint64) 1 << i);
    }

  return parameters;
}

guint64
clx_copy_stage (const ClxLayout *layout, guint position, const ClxRewriter *rewriter,
                GPtrArray *copies)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxKernelModel *model = stage->facts->model;
  g_autoptr (GArray) extras = clx_stage_list_extras (layout, position);
  g_autoptr (GString) parameters = g_string_new (NULL);
  g_autoptr (GString) arguments = g_string_new (NULL);
  g_autofree gboolean *is_counted = g_new0 (gboolean, model->loops->len);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape;
  g_autoptr (ClxEvaluator) evaluator = clx_layout_new_evaluator (layout, position, &shape, amounts);
  Copier self = { layout,
                  position,
                  stage,
                  &layout->stages[position],
                  evaluator,
                  copies,
                  .is_counted = is_counted,
                  .rewriter = *rewriter };
  guint64 literals;

  for (guint i = 0; i < extras->len; i++)
    {
      ClxStageExtra extra = g_array_index (extras, ClxStageExtra, i);

      g_string_append_printf (parameters, extra.is_size ? ", int4 clx_d%u" : ", void *clx_r%u",
                              extra.buffer);
      g_string_append_printf (arguments, extra.is_size ? ", clx_d%u" : ", clx_r%u", extra.buffer);
    }

  self.parameters = parameters->str;
  self.arguments = arguments->str;
  literals = find_counted_loops (&self);
  copy_function (&self, model->expansions->pdata[0]);
  return literals;
}
