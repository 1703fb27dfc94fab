#include "clexec/source/vectorise/clx-widener-private.h"

/* These bound the work, and the depth of the stack. */
#define MAX_PASSES 32
#define MAX_FRAMES 256
#define MAX_DEPTH 128

static void edit (ClxWidener *self, const ClxNode *node);

const ClxNote *
clx_wide_get_note (const ClxWidener *self, const ClxNode *node)
{
  static const ClxNote none;
  const ClxExpansion *expansion = self->frame->expansion;
  const ClxNote *note = expansion != NULL ? clx_expansion_find_note (expansion, node) : NULL;

  return note != NULL ? note : &none;
}

void
clx_wide_learn (ClxWidener *self, GHashTable *set, const ClxSymbol *symbol)
{
  self->has_learnt |= g_hash_table_add (set, (gpointer) symbol);
}

static void
learn_that (ClxWidener *self, gboolean *fact)
{
  self->has_learnt |= !*fact;
  *fact = TRUE;
}

static gboolean
is_logic (const ClxNode *node)
{
  return node->kind == CLX_NODE_BINARY && clx_token_is_in (node->token, " && || ") &&
         clx_type_is_integer (node->type);
}

static gboolean
is_statement (const ClxNode *node)
{
  return node->kind >= CLX_NODE_DECLARE;
}

static gboolean
has_own_effect (const ClxNode *node)
{
  gboolean takes_pointer = FALSE;

  if (node->kind != CLX_NODE_CALL)
    return node->kind == CLX_NODE_ASSIGN || node->kind == CLX_NODE_STEP || is_statement (node);
  if (node->symbol == NULL && node->builtin != CLX_BUILTIN_PURE)
    return node->builtin == CLX_BUILTIN_STORE || node->builtin == CLX_BUILTIN_WRITE_IMAGE;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    takes_pointer |= child->type->kind != CLX_KIND_NUMBER && child->type->kind != CLX_KIND_BOOL;
  return takes_pointer;
}

gboolean
clx_wide_has_effects (const ClxNode *node)
{
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (clx_wide_has_effects (child))
      return TRUE;

  return has_own_effect (node);
}

int
clx_wide_decide (const ClxWidener *self, const ClxNode *node)
{
  const ClxNote *note = clx_wide_get_note (self, node);
  int first, second, decisive = clx_token_is (node->token, "||");

  if (note->guard != NULL)
    return self->request->settle (note, self->request->data);
  if (!is_logic (node) && !clx_node_is (node, CLX_NODE_UNARY, "!"))
    return -1;

  first = clx_wide_decide (self, node->child);
  if (node->kind == CLX_NODE_UNARY)
    return first < 0 ? -1 : !first;
  if (first == decisive)
    return first;

  second = clx_wide_decide (self, node->last_child);
  return first >= 0 || (second == decisive && !clx_wide_has_effects (node->child)) ? second : -1;
}

/* Whether it compares two positions whose distance is the same for all items, as the condition of
 * “for (i = x - 1; i <= x + 1; i++)” does. */
static gboolean
compares_distance (const ClxWidener *self, const ClxNode *node)
{
  const ClxNote *note = clx_wide_get_note (self, node);
  const GPtrArray *loops = self->request->model->loops;
  ClxEvaluator *evaluator = self->request->evaluator;
  const ClxLoop *loop = note->guard_loop;
  const ClxTerm *term = note->guard;
  ClxBounds a, b;

  if (term == NULL || !(term->dependence & CLX_DEPENDS_ON_ID))
    return FALSE;

  for (guint i = 0; i < loops->len; i++)
    if (((const ClxLoop *) loops->pdata[i])->condition == term &&
        ((const ClxLoop *) loops->pdata[i])->outer == note->guard_loop)
      loop = loops->pdata[i];

  term = term->kind == CLX_TERM_NOT ? term->a : term;
  if ((term->kind != CLX_TERM_LESS && term->kind != CLX_TERM_EQUAL) ||
      !clx_evaluator_enter (evaluator, loop))
    return FALSE;

  a = clx_evaluator_get_bounds (evaluator, term->a);
  b = clx_evaluator_get_bounds (evaluator, term->b);
  return clx_interval_is_point (a.rest) && clx_interval_is_point (b.rest) &&
         memcmp (a.factors, b.factors, CLX_AXIS_ROUND * sizeof *a.factors) == 0;
}

static gboolean
asks_position (const ClxWidener *self, const ClxNode *call)
{
  ClxConstant axis;

  if (!clx_token_is_in (call->token, " get_global_id get_local_id get_group_id "))
    return FALSE;

  axis = clx_node_evaluate (call->child);
  return axis.certainty != CLX_EXACT || (guint32) axis.value == self->request->axis;
}

gboolean
clx_wide_varies (const ClxWidener *self, const ClxNode *node)
{
  const ClxWideFrame *callee = g_hash_table_lookup (self->frame->callees, node);
  int truth = node->kind == CLX_NODE_CHOICE ? clx_wide_decide (self, node->child) : -1;

  if (clx_wide_decide (self, node) >= 0 || compares_distance (self, node))
    return FALSE;
  if (truth >= 0)
    return clx_wide_varies (self, truth ? node->child->next : node->last_child);
  if (node->kind == CLX_NODE_NAME)
    return g_hash_table_contains (self->frame->varying, node->symbol);
  if (node->kind == CLX_NODE_CALL && node->symbol != NULL && (!callee || !callee->stays_scalar))
    return callee != NULL && callee->result_varies;
  if (node->kind == CLX_NODE_CALL ? asks_position (self, node)
                                  : self->mask != NULL && has_own_effect (node))
    return TRUE;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (clx_wide_varies (self, child))
      return TRUE;

  return FALSE;
}

const char *
clx_wide_print_uniform (ClxWidener *self, const ClxNode *node)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (clx_wide_varies (self, node))
    return clx_wide_refuse (self);

  edit (self, node);
  clx_rewriter_append_inline (&self->rewriter, text, node->first, node->last);
  return clx_wide_format (self, "%s", text->str);
}

static void
replace (ClxWidener *self, const ClxNode *node, const char *text)
{
  clx_rewriter_replace (&self->rewriter, node->first, node->last, text);
}

/* Declares a wide variable for each part. */
static const char *
declare (ClxWidener *self, const char *name, const ClxType *type)
{
  gboolean is_array = type->kind == CLX_KIND_ARRAY;
  const char *spelling = clx_wide_name_type (self, is_array ? type->target : type);

  g_string_append_printf (self->declarations, "%s %s", spelling, name);
  if (*self->part != '\0')
    g_string_append_printf (self->declarations, "[%u]", self->request->n_items / self->n_lanes);
  if (is_array)
    g_string_append_printf (self->declarations, "[%" G_GUINT64_FORMAT "]", type->length);
  else
    g_string_append_printf (self->declarations, *self->part != '\0' ? " = { (%s) 0 }" : " = (%s) 0",
                            spelling);

  g_string_append (self->declarations, "; ");
  return clx_wide_format (self, "%s%s", name, self->part);
}

/* Ends what is_repeated began. @effects is followed by a comma. */
static const char *
repeat (ClxWidener *self, const char *effects)
{
  const char *text = "";

  self->is_repeated = FALSE;
  if (*self->part == '\0' || *effects == '\0')
    return effects;

  for (guint part = 0; part < self->request->n_items / self->n_lanes; part++)
    text = clx_wide_format (self, "%sclx_part = %u, %s", text, part, effects);
  return text;
}

static void
assign_mask (ClxWidener *self, const ClxToken *first, const ClxToken *last, const char *opening,
             const char *mask, const char *value)
{
  const char *text =
      clx_wide_format (self, "%s = %s & %s, ", mask, self->mask != NULL ? self->mask : "-1", value);

  clx_rewriter_replace (&self->rewriter, first, last,
                        clx_wide_format (self, "%s %s(void) 0;", opening, repeat (self, text)));
}

static gboolean
has_label (const ClxNode *node)
{
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (has_label (child))
      return TRUE;

  return node->kind == CLX_NODE_LABEL;
}

/* A loop stays one, as a pragma may stand before it. */
static void
drop (ClxWidener *self, const ClxNode *node)
{
  self->is_refused |= has_label (node);
  replace (self, node, is_statement (node) ? "while (0) { }" : "(void) 0");
}

static void
edit_if (ClxWidener *self, const ClxNode *node)
{
  const ClxNode *test = node->child, *then = test->next, *other = then->next;
  const char *outer = self->mask, *mask;
  gboolean was_speculative = self->is_speculative;
  int truth = clx_wide_decide (self, test);

  if (!clx_wide_varies (self, test))
    {
      edit (self, test);
      (truth == 0 ? drop : edit) (self, then);
      if (other != NULL)
        (truth == 1 ? drop : edit) (self, other);
      return;
    }

  mask = declare (self, clx_wide_format (self, "clx_m%u", self->texts->len), CLX_WIDE_INT);
  self->is_repeated = TRUE;
  assign_mask (self, node->token, then->first - 1, "{", mask, clx_wide_print_mask (self, test));

  self->mask = mask;
  self->is_speculative = TRUE;
  edit (self, then);
  if (other != NULL)
    {
      self->mask = outer;
      assign_mask (self, other->first - 1, other->first - 1, "", mask,
                   clx_wide_format (self, "~%s", mask));
      self->mask = mask;
      edit (self, other);
    }

  clx_rewriter_insert_after (&self->rewriter, node->last, "}");
  self->mask = outer;
  self->is_speculative = was_speculative;
}

static gboolean
is_innermost (const ClxKernelModel *model, const ClxLoop *loop)
{
  for (guint i = 0; i < model->loops->len; i++)
    if (((const ClxLoop *) model->loops->pdata[i])->outer == loop)
      return FALSE;

  return TRUE;
}

static void
edit_loop (ClxWidener *self, const ClxNode *node)
{
  const ClxWideningRequest *request = self->request;
  const ClxLoop *loop = clx_wide_get_note (self, node)->loop;

  self->is_refused |= clx_wide_varies (self, node->child->next);
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    edit (self, child);

  self->keeps_loop |= loop != NULL && !request->is_unrolled[loop->number];
  if (loop != NULL && request->is_unrolled[loop->number] && node->token->pragmas == NULL)
    clx_rewriter_insert_before (&self->rewriter, node->token, "_Pragma (\"unroll\")");
  else if (loop != NULL && request->n_unrolled > 1 && node->token->pragmas == NULL &&
           is_innermost (request->model, loop))
    clx_rewriter_insert_before (
        &self->rewriter, node->token,
        clx_wide_format (self, "_Pragma (\"unroll %u\")", request->n_unrolled));

  if (loop != NULL && request->is_counted[loop->number])
    {
      clx_rewriter_insert_before (&self->rewriter, node->token,
                                  clx_wide_format (self, "{ clx_rounds[%u] = -1;", loop->number));
      clx_rewriter_insert_before (&self->rewriter, node->last_child->first,
                                  clx_wide_format (self, "{ clx_rounds[%u]++;", loop->number));
      clx_rewriter_insert_after (&self->rewriter, node->last, "} }");
    }
}

static gboolean
is_wide (const ClxWideFrame *frame, const ClxSymbol *symbol)
{
  return g_hash_table_contains (frame->read, symbol);
}

/* The user's declaration may have other variables in it. So it stays, with a value that is never
 * used, and the wide variable stands at the head of the function. */
static void
edit_declaration (ClxWidener *self, const ClxNode *node)
{
  const ClxSymbol *symbol = node->symbol;
  const ClxType *type = symbol->type;
  const char *effects, *name = NULL;

  if (is_wide (self->frame, symbol))
    name = declare (self, clx_wide_format (self, "clx_v%u", symbol->index), type);

  if (node->child == NULL)
    return;
  if (clx_wide_varies (self, node->child))
    clx_wide_learn (self, self->frame->varying, symbol);
  if (!g_hash_table_contains (self->frame->varying, symbol))
    {
      edit (self, node->child);
      return;
    }

  self->is_repeated = TRUE;
  effects = name != NULL ? clx_wide_format (self, "%s = %s, ", name,
                                            clx_wide_print_as (self, node->child, type))
                         : clx_wide_print_effects (self, node->child);
  self->is_refused |= type->kind != CLX_KIND_NUMBER && type->kind != CLX_KIND_BOOL &&
                      (type->kind != CLX_KIND_POINTER || *effects != '\0');
  replace (self, node->child, clx_wide_format (self, "(%s0)", repeat (self, effects)));
}

static void
edit_return (ClxWidener *self, const ClxNode *value)
{
  ClxWideFrame *frame = self->frame;

  if (clx_wide_varies (self, value))
    learn_that (self, &frame->result_varies);
  if (frame->result_varies)
    replace (self, value, clx_wide_print_as (self, value, frame->function->type));
  else
    edit (self, value);
}

static void
edit_children (ClxWidener *self, const ClxNode *node)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  for (ClxNode *child = node->child; child != NULL; child = child->next)
    g_ptr_array_add (children, child);
  for (guint i = 0; i < children->len; i++)
    edit (self, children->pdata[self->goes_backwards ? children->len - 1 - i : i]);
}

static void
edit_statement (ClxWidener *self, const ClxNode *node)
{
  if (node->kind != CLX_NODE_BLOCK && node->kind != CLX_NODE_DECLARE && node->kind != CLX_NODE_IF)
    self->is_refused |= node->kind == CLX_NODE_RETURN ? self->mask != NULL : self->is_speculative;
  self->is_refused |= node->kind == CLX_NODE_GOTO ||
                      (node->kind == CLX_NODE_SWITCH && clx_wide_varies (self, node->child));

  if (node->kind == CLX_NODE_IF)
    edit_if (self, node);
  else if (node->kind == CLX_NODE_LOOP)
    edit_loop (self, node);
  else if (node->kind == CLX_NODE_DECLARE)
    edit_declaration (self, node);
  else if (node->kind == CLX_NODE_RETURN && node->child != NULL)
    edit_return (self, node->child);
  else
    edit_children (self, node);
}

static gboolean
may_fault (const ClxNode *node)
{
  if (node->kind == CLX_NODE_CALL)
    return node->symbol == NULL && (has_own_effect (node) || node->builtin == CLX_BUILTIN_LOAD ||
                                    node->builtin == CLX_BUILTIN_READ_IMAGE);

  return node->kind == CLX_NODE_INDEX || node->kind == CLX_NODE_DEREFERENCE ||
         clx_wide_may_trap (node);
}

static void
edit_uniform (ClxWidener *self, const ClxNode *node)
{
  const ClxAccessEntry *access = clx_wide_get_note (self, node)->access;
  int truth = node->kind == CLX_NODE_CHOICE ? clx_wide_decide (self, node->child) : -1;

  self->is_refused |=
      (access != NULL && access->writes) || (self->is_speculative && may_fault (node));
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (truth >= 0 && child == (truth ? node->last_child : node->child->next))
      replace (
          self, child,
          node->type->kind == CLX_KIND_NUMBER && !node->type->is_enum &&
                  node->type->element.scalar != CLX_SCALAR_DOUBLE
              ? clx_wide_format (self, "((%s) 0)", clx_element_type_get_name (node->type->element))
              : clx_wide_print_uniform (self, child));
    else if (is_logic (node) && clx_wide_decide (self, child) >= 0)
      replace (self, child, clx_wide_decide (self, child) ? "true" : "false");
    else
      edit (self, child);
}

static void
edit_helper_call (ClxWidener *self, const ClxNode *node)
{
  guint n_wide_types = self->n_wide_types;
  gboolean was_repeated = self->is_repeated, is_void = node->type->kind == CLX_KIND_VOID;
  const char *call;

  self->is_repeated = TRUE;
  call = clx_wide_print_helper_call (self, node);
  self->is_repeated = was_repeated;
  if (call == NULL)
    edit_uniform (self, node);
  else if (was_repeated || self->n_wide_types == n_wide_types)
    replace (self, node, call);
  else if (is_void)
    replace (self, node,
             clx_wide_format (self, "(%s(void) 0)",
                              repeat (self, clx_wide_format (self, "%s, ", call))));
  else
    {
      self->needs_one_part = TRUE;
      replace (self, node, call);
    }
}

/* Of a statement, of an expression whose value is not used, or of a uniform one. */
static void
edit (ClxWidener *self, const ClxNode *node)
{
  int truth = clx_wide_decide (self, node);
  gboolean is_helper_call = node->kind == CLX_NODE_CALL && node->symbol != NULL;

  if (self->is_repeated && !is_helper_call && has_own_effect (node))
    self->needs_one_part = TRUE;

  if (is_statement (node))
    edit_statement (self, node);
  else if (truth >= 0)
    replace (self, node, truth ? "(1)" : "(0)");
  else if (clx_wide_varies (self, node))
    {
      self->is_repeated = TRUE;
      replace (self, node,
               clx_wide_format (self, "(%s(void) 0)",
                                repeat (self, clx_wide_print_effects (self, node))));
    }
  else if (is_helper_call)
    edit_helper_call (self, node);
  else if (compares_distance (self, node) &&
           (clx_wide_varies (self, node->child) || clx_wide_varies (self, node->last_child)))
    replace (self, node,
             clx_wide_format (self, "(%s.s0 != 0)", clx_wide_print_binary (self, node)));
  else
    edit_uniform (self, node);
}

static void
frame_free (gpointer data)
{
  g_autofree ClxWideFrame *frame = data;

  g_hash_table_unref (frame->varying);
  g_hash_table_unref (frame->read);
  g_hash_table_unref (frame->callees);
}

static ClxWideFrame *
frame_new (ClxWidener *self, const ClxSymbol *function, const ClxExpansion *expansion)
{
  ClxWideFrame frame = { self->n_frames++,
                         function,
                         expansion,
                         g_hash_table_new (NULL, NULL),
                         g_hash_table_new (NULL, NULL),
                         g_hash_table_new_full (NULL, NULL, NULL, frame_free) };

  return g_memdup2 (&frame, sizeof frame);
}

static void
edit_parameter (ClxWidener *self, const ClxSymbol *parameter)
{
  gboolean is_read = is_wide (self->frame, parameter);
  const char *type = is_read ? clx_wide_name_type (self, parameter->type) : "int";

  if (!g_hash_table_contains (self->frame->varying, parameter))
    return;

  if (is_read)
    self->needs_one_part = TRUE;

  if (self->depth > 0)
    clx_rewriter_replace (&self->rewriter, parameter->first, parameter->last,
                          clx_wide_format (self, "%s clx_v%u", type, parameter->index));
  else if (is_read)
    g_string_append_printf (
        self->declarations, "%s clx_v%u = %s; ", type, parameter->index,
        clx_wide_broadcast (self, parameter->name->text, parameter->type, parameter->type));
  else if (parameter->type->kind == CLX_KIND_IMAGE)
    clx_rewriter_replace (&self->rewriter, parameter->first, parameter->last,
                          clx_wide_format (self, "global void *clx_v%u", parameter->index));
}

/* Returns the copy's name, or NULL if it cannot be made. */
static const char *
copy_function (ClxWidener *outer, ClxWideFrame *frame)
{
  const ClxWideningRequest *request = outer->request;
  const ClxSymbol *function = frame->function;
  ClxFunctionCopy *copy = clx_function_copy_new (request->model, function);
  g_autoptr (GString) declarations = g_string_new (NULL);
  ClxWidener self = *outer;

  self.depth += self.frame != NULL ? function->body->height + 1 : 0;
  self.frame = frame;
  self.rewriter.edits = copy->edits;
  self.declarations = declarations;
  self.part = self.depth == 0 ? self.part : "";
  self.is_repeated = FALSE;
  self.mask = NULL;
  self.is_call_masked = outer->is_speculative;
  self.is_refused = FALSE;

  copy->name = self.depth == 0 ? g_strdup (request->name)
                               : g_strdup_printf ("%s_%u", request->name, frame->number);
  copy->extras = g_strconcat (request->extra_parameters,
                              self.depth == 0 ? "" : ", int *clx_rounds, int clx_part", NULL);
  if (self.depth == 0)
    g_string_printf (declarations, "int clx_rounds[%u], clx_part = 0; ",
                     MAX (request->model->loops->len, 1));

  edit (&self, function->body);
  for (guint i = 0; i < function->parameters->len; i++)
    edit_parameter (&self, function->parameters->pdata[i]);
  if (frame->result_varies)
    copy->result = clx_wide_name_type (&self, function->type);

  clx_rewriter_insert_after (&self.rewriter, function->body->first, declarations->str);
  g_ptr_array_add (self.copies, copy);
  outer->n_lanes = self.n_lanes;
  outer->n_frames = self.n_frames;
  outer->n_wide_types = self.n_wide_types;
  outer->may_have_parts =
      self.depth == 0 && self.keeps_loop && !self.needs_one_part && self.n_lanes < request->n_items;
  outer->has_learnt = self.has_learnt;
  return self.is_refused ? NULL : copy->name;
}

static ClxWideFrame *
find_callee (ClxWidener *self, const ClxNode *call)
{
  const ClxSymbol *function = call->symbol;
  ClxWideFrame *callee = g_hash_table_lookup (self->frame->callees, call);

  if (callee != NULL || self->n_frames >= MAX_FRAMES || function->body == NULL ||
      self->depth + function->body->height > MAX_DEPTH || function->is_kernel ||
      function->is_overloaded || function->parameters->len != clx_node_count_children (call))
    return callee;

  callee = frame_new (self, function, clx_wide_get_note (self, call)->callee);
  g_hash_table_insert (self->frame->callees, (gpointer) call, callee);
  return callee;
}

const char *
clx_wide_print_helper_call (ClxWidener *self, const ClxNode *call)
{
  ClxWideFrame *callee = find_callee (self, call);
  const char *name, *arguments = "";
  guint position = 0;

  if (callee == NULL || callee->stays_scalar)
    return callee == NULL || self->is_speculative ? clx_wide_refuse (self) : NULL;

  for (const ClxNode *child = call->child; child != NULL; child = child->next, position++)
    {
      if (clx_wide_varies (self, child))
        clx_wide_learn (self, callee->varying, callee->function->parameters->pdata[position]);
      if (child->type->kind == CLX_KIND_RECORD || child->type->kind == CLX_KIND_UNKNOWN ||
          (child->type->target != NULL && child->type->target->space == CLX_SPACE_PRIVATE))
        self->needs_one_part = TRUE;
    }

  name = copy_function (self, callee);
  if (name == NULL && !has_own_effect (call) && !self->request->model->helpers_ask)
    learn_that (self, &callee->stays_scalar);
  if (name == NULL)
    return clx_wide_refuse (self);

  position = 0;
  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    {
      const ClxSymbol *parameter = callee->function->parameters->pdata[position++];

      arguments = clx_wide_format (
          self, "%s, %s", arguments,
          is_wide (callee, parameter) ? clx_wide_print_as (self, child, parameter->type)
          : g_hash_table_contains (callee->varying, parameter)
              ? clx_wide_format (self, "(%s0)", clx_wide_print_effects (self, child))
              : clx_wide_print_uniform (self, child));
    }

  return clx_wide_format (self, "%s (clx_it%s, clx_rounds, clx_part%s)", name,
                          self->request->extra_arguments, arguments);
}

guint
clx_widen_stage (const ClxWideningRequest *request, GPtrArray *copies)
{
  const ClxKernelModel *model = request->model;
  g_autoptr (GPtrArray) made =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_function_copy_free);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  ClxWidener self = { request,
                      request->n_items,
                      .has_learnt = TRUE,
                      .copies = made,
                      .part = "",
                      .texts = texts,
                      .rewriter = *request->rewriter };
  gboolean is_made = FALSE;
  ClxWideFrame *frame;

  if (model->obstacle != NULL || model->grid_loop != NULL)
    return 0;

  frame = frame_new (&self, model->function, model->expansions->pdata[0]);
  for (guint64 rest = request->removed; rest != 0; rest &= rest - 1)
    clx_wide_learn (&self, frame->varying, model->pointers[__builtin_ctzll (rest)].symbol);

  for (guint pass = 0; pass < MAX_PASSES && self.has_learnt; pass++)
    {
      g_ptr_array_set_size (made, 0);
      g_ptr_array_set_size (texts, 0);
      self.has_learnt = FALSE;
      self.goes_backwards = pass % 2;
      is_made = copy_function (&self, frame) != NULL;
      if (!self.has_learnt && self.may_have_parts && *self.part == '\0')
        {
          self.part = "[clx_part]";
          self.has_learnt = TRUE;
        }
    }

  frame_free (frame);
  if (!is_made || self.has_learnt)
    return 0;

  g_ptr_array_extend_and_steal (copies, g_steal_pointer (&made));
  return *self.part != '\0' ? request->n_items : self.n_lanes;
}
