#include "clexec/source/generate/clx-stage-copy-private.h"

#include "clexec/source/region/clx-window-access-private.h"
#include "clexec/source/tile/clx-tile-access-private.h"
#include "clexec/source/vectorise/clx-widen-private.h"

/* A loop over an element is unrolled only if the compiler knows its length. */
#define MAX_LITERAL 16

/* Of the loops around one read of a neighbour, together. */
#define MAX_UNROLLED_ROUNDS 128
#define MAX_UNROLLED_OPERATIONS 4000

typedef struct
{
  const ClxLayout *layout;
  guint position;
  const ClxFusionStage *stage;
  const ClxStageLayout *placed;
  const ClxTiling *tiling;
  const ClxTilePhase *phase;
  ClxCopyKind kind;
  char *name;
  guint64 near;     /* the parameters whose accesses have known places */
  guint64 sought;   /* and those whose places are found from their addresses or coordinates */
  guint64 removed;  /* the near ones, the images among the sought, and the layout's */
  guint64 windowed; /* those in memory, of which that holds only a box */
  guint64 own;      /* those in registers, and the windowed ones at the item's own element */
  gboolean *is_unrolled;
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

  return (note->targets & self->removed) && note->access == NULL && note->callee == NULL;
}

static gboolean
points_into (const ClxExpansion *expansion, const ClxSymbol *symbol, guint64 parameters)
{
  const ClxPointerVariable *variable = g_hash_table_lookup (expansion->pointers, symbol);

  return variable != NULL && (variable->targets & parameters);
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

/* After a cast to a vector, one pair of parentheses would make a vector of the parts. */
static void
replace_with_sequence (Copier *self, const ClxNode *node, GString *parts)
{
  replace (self, node, g_string_append (g_string_prepend (parts, "(("), "))"));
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
append_register_address (const Copier *self, GString *out, const ClxAccessEntry *access)
{
  const ClxKernelModel *model = self->stage->facts->model;
  gint64 size_bytes = clx_access_get_type_size (access);
  ClxElementOffset offset = locate (self, access);
  gboolean in_memory = self->windowed >> access->parameter & 1;
  ClxRewriter speller = self->rewriter;

  speller.out = g_string_append (out, in_memory ? "(global " : "(");
  if (self->layout->buffers[get_buffer (self, access)].type.width != 0)
    g_string_append (out, clx_element_type_get_name (access->type->element));
  else
    clx_rewriter_append_pointee (&speller, model->pointers[access->parameter].symbol);

  g_string_append_printf (out, " *) clx_%c%u + (%" G_GINT64_FORMAT, in_memory ? 'e' : 'r',
                          get_buffer (self, access), offset.first / size_bytes);
  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    if (loop->depth < CLX_MAX_LOOP_DEPTH && offset.round_factors[loop->depth] != 0)
      g_string_append_printf (out, " + %" G_GINT64_FORMAT " * clx_rounds[%u]",
                              offset.round_factors[loop->depth] / size_bytes, loop->number);
  g_string_append_c (out, ')');
}

#define NEAR(self)                                                                                 \
  (&(ClxNearStage){ (self)->tiling, (self)->phase, (self)->position, (self)->kind })

static const ClxSource *
get_source (const Copier *self, const ClxAccessEntry *access)
{
  return &self->phase->reads[self->position].sources[access->parameter];
}

static void
append_cast (const Copier *self, GString *out, const ClxAccessEntry *access)
{
  g_string_append_printf (out, "(%s const %s *) ",
                          clx_near_get_space (NEAR (self), access->parameter),
                          clx_element_type_get_name (access->type->element));
}

static void
append_address (const Copier *self, GString *out, const ClxAccessEntry *access)
{
  if (self->own >> access->parameter & 1)
    {
      append_register_address (self, out, access);
      return;
    }

  append_cast (self, out, access);
  clx_near_append_address (NEAR (self), access, out);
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
  GString *text = g_string_new (NULL);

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

  replace_with_sequence (self, call, text);
}

static void
edit_in_window (Copier *self, const ClxNode *node, const ClxAccessEntry *access)
{
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    edit (self, child);

  clx_window_edit_access (&self->rewriter, access, get_buffer (self, access));
}

/* The pointer stands for the buffer, and only its distance from the access is used. */
static void
edit_sought_element (Copier *self, const ClxNode *node, const ClxAccessEntry *access)
{
  const char *space =
      self->stage->facts->model->parameters[access->parameter]->is_constant ? "constant" : "global";
  gboolean is_call = access->site == CLX_SITE_CALL;
  GString *text = g_string_new (NULL);

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    edit (self, child);

  g_string_printf (text, is_call ? "%s (0, " : "(*", node->token->text);
  append_cast (self, text, access);
  g_string_append_printf (text, "clx_find%u (clx_n%u, clx_at, (%s const char *) ",
                          get_source (self, access)->tile, access->parameter, space);
  if (is_call)
    {
      g_string_append (text, "((");
      clx_rewriter_append_inline (&self->rewriter, text, node->last_child->first,
                                  node->last_child->last);
      g_string_append (text, ") + (size_t) (");
      clx_rewriter_append_inline (&self->rewriter, text, node->child->first, node->child->last);
      g_string_append_printf (text, ") * %u)",
                              (guint) (access->size_bytes / clx_access_get_type_size (access)));
    }
  else
    {
      g_string_append_c (text, '&');
      clx_rewriter_append_inline (&self->rewriter, text, node->first, node->last);
    }

  g_string_append_printf (text, " - (%s const char *) clx_no_%s ()))", space, space);
  replace (self, node, text);
}

static void
edit_pixel_in_tile (Copier *self, const ClxNode *call, const ClxAccessEntry *access)
{
  guint tile = get_source (self, access)->tile;
  GString *text = g_string_new (NULL);

  if (self->near >> access->parameter & 1)
    {
      append_effects (self, text, call->last_child);
      g_string_append_printf (text, "clx_pixel%u (", tile);
      clx_near_append_address (NEAR (self), access, text);
      replace_with_sequence (self, call, g_string_append_c (text, ')'));
      return;
    }

  g_string_append_printf (text, "clx_sample%u (clx_n%u, clx_at, %d, (int4) ((", tile,
                          access->parameter,
                          clx_access_get_sampling (access, self->stage) == CLX_SAMPLING_BORDER);
  append_node (self, text, call->last_child);
  replace_with_sequence (self, call,
                         g_string_append (text, self->tiling->n_dims == 2 ? "), 0, 0))" : ")))"));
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

  if (self->is_unrolled[loop->number] && node->token->pragmas == NULL)
    clx_rewriter_insert_before (&self->rewriter, node->token, "\n#pragma unroll\n");

  if (self->is_counted[loop->number])
    {
      clx_rewriter_insert_before (&self->rewriter, node->token, reset);
      clx_rewriter_insert_before (&self->rewriter, body->first, count);
      clx_rewriter_insert_after (&self->rewriter, node->last, "} }");
    }
}

/* 0 or 1 if the comparison is that for all items; else -1. One that no id decides is left to the
 * compiler, so that the text does not change with every argument. */
static int
settle (const ClxNote *note, gpointer data)
{
  ClxEvaluator *evaluator = ((Copier *) data)->evaluator;
  ClxInterval truth;

  if ((note->guard->dependence & (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_DATA)) != CLX_DEPENDS_ON_ID ||
      !clx_evaluator_enter (evaluator, note->guard_loop))
    return -1;

  truth = clx_evaluator_get_range (evaluator, note->guard);
  return truth.low == truth.high ? (int) truth.low : -1;
}

/* A bare 0 or 1 beside && would draw a warning. */
static gboolean
settle_guard (Copier *self, const ClxNode *node, const ClxNote *note)
{
  int truth = settle (note, self);

  if (truth >= 0)
    clx_rewriter_replace (&self->rewriter, node->first, node->last, truth ? "(0 < 1)" : "(1 < 0)");
  return truth >= 0;
}

static ClxFunctionCopy *copy_function (const Copier *outer, const ClxExpansion *expansion);

static void
edit_helper_call (Copier *self, const ClxNode *call, const ClxExpansion *callee)
{
  const GPtrArray *parameters = callee->function->parameters;
  g_autofree char *opening = NULL;
  gboolean is_affected = FALSE;

  for (guint i = 0; i < parameters->len; i++)
    is_affected |=
        points_into (callee, parameters->pdata[i], self->removed | self->sought | self->windowed);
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
  guint64 parameter = access != NULL ? (guint64) 1 << access->parameter : 0;

  if ((parameter & (self->near | self->sought)) && access->site == CLX_SITE_IMAGE)
    edit_pixel_in_tile (self, node, access);
  else if (parameter & self->sought)
    edit_sought_element (self, node, access);
  else if (parameter & (self->own | self->near))
    (access->site == CLX_SITE_OBJECT ? edit_object
     : access->site == CLX_SITE_CALL ? edit_call
                                     : edit_pixel) (self, node, access);
  else if (parameter & self->windowed)
    edit_in_window (self, node, access);
  else if (is_removed_address (self, node))
    edit_removed_address (self, node);
  else if (node->kind == CLX_NODE_CALL && node->builtin == CLX_BUILTIN_QUERY &&
           node->child != NULL &&
           (is_removed_address (self, node->child) ||
            (get_note (self, node->child)->targets & self->windowed)))
    edit_image_query (self, node, get_note (self, node->child)->targets);
  else
    return note->guard != NULL && settle_guard (self, node, note);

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
  if (node->kind == CLX_NODE_DECLARE && points_into (self->expansion, node->symbol, self->removed))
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

  copy->name =
      is_kernel ? g_strdup (self.name) : g_strdup_printf ("%s_%u", self.name, expansion->number);
  copy->extras = g_strconcat (self.parameters, is_kernel ? "" : ", int *clx_rounds", NULL);
  self.expansion = expansion;
  self.rewriter.edits = copy->edits;
  for (guint i = 0; i < function->parameters->len; i++)
    {
      const ClxSymbol *parameter = function->parameters->pdata[i];
      g_autofree char *text = g_strdup_printf ("%s void *clx_removed_%s",
                                               get_space (parameter->type), parameter->name->text);

      if (points_into (expansion, parameter, self.removed))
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
clx_stage_list_extras (const ClxLayout *layout, const ClxTiling *tiling, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxStageLayout *placed = &layout->stages[position];
  guint64 tiled = tiling != NULL ? tiling->phases[stage->phase].reads[position].tiled : 0;
  guint64 windowed = clx_layout_find_windowed (layout, position) & ~tiled;
  GArray *extras = g_array_new (FALSE, FALSE, sizeof (ClxStageExtra));

  for (guint buffer = 0; buffer < layout->group->n_buffers; buffer++)
    {
      ClxStageExtra window = { buffer, clx_layout_is_image (layout, buffer) ? CLX_EXTRA_ORIGIN
                                       : layout->buffers[buffer].is_own_in_memory
                                           ? CLX_EXTRA_ELEMENT
                                           : CLX_EXTRA_WINDOW };
      guint64 given = 0;

      for (guint i = 0; i < stage->facts->n_parameters; i++)
        if (stage->arguments[i].buffer == buffer)
          {
            given |= (guint64) 1 << i;
            window.read |= stage->facts->parameters[i].read;
            window.written |= stage->facts->parameters[i].written;
          }

      if (given & placed->in_register)
        g_array_append_vals (extras, &(ClxStageExtra){ buffer, CLX_EXTRA_REGISTER }, 1);
      if (given & (placed->removed | tiled | windowed) & stage->facts->model->measured_images)
        g_array_append_vals (extras, &(ClxStageExtra){ buffer, CLX_EXTRA_SIZES }, 1);
      if (given & windowed)
        g_array_append_val (extras, window);
    }

  return extras;
}

static gboolean
moves_with_round (const Copier *self, const ClxAccessEntry *access, const ClxLoop *loop)
{
  const gint64 *factors;

  if (loop->depth >= CLX_MAX_LOOP_DEPTH)
    return FALSE;
  if (self->own >> access->parameter & 1)
    return locate (self, access).round_factors[loop->depth] != 0;
  if (!(self->near >> access->parameter & 1))
    return FALSE;

  factors = self->placed->memo->neighbours[access->number].round_factors[loop->depth];
  return (factors[0] | factors[1] | factors[2]) != 0;
}

static guint64
find_small_integers (const ClxFusionStage *stage, gboolean may_be_adjustable)
{
  guint64 parameters = 0;

  for (guint i = 0; i < stage->facts->n_parameters; i++)
    {
      const ClxParameter *parameter = stage->facts->model->parameters[i];
      const ClxAmount *amount = &stage->arguments[i].amount;

      if (parameter->kind == CLX_PARAMETER_KIND_VALUE && parameter->type.width == 1 &&
          !clx_scalar_is_float (parameter->type.scalar) && amount->is_known &&
          amount->values[0] >= 0 && amount->values[0] <= MAX_LITERAL &&
          (may_be_adjustable || !stage->arguments[i].is_adjustable))
        parameters |= (guint64) 1 << i;
    }

  return parameters;
}

/* Whether the compiler could know the lengths of all loops around @access, and they are short. */
static gboolean
can_unroll (const Copier *self, const ClxAccessEntry *access, guint64 literals)
{
  gint64 n_rounds = 1;

  if (!clx_evaluator_enter (self->evaluator, access->loop) ||
      clx_stage_estimate (self->stage, self->layout->group->buffers).n_operations >
          MAX_UNROLLED_OPERATIONS)
    return FALSE;

  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    if (loop->depth >= CLX_MAX_LOOP_DEPTH || (loop->condition->parameters & ~literals) ||
        loop->condition->dependence != CLX_DEPENDS_ON_ROUND ||
        (n_rounds *=
         MIN (clx_evaluator_get_axis (self->evaluator, CLX_AXIS_ROUND + loop->depth).high,
              MAX_UNROLLED_ROUNDS) +
         1) > MAX_UNROLLED_ROUNDS)
      return FALSE;

  return TRUE;
}

/* Finds the loops that are counted or unrolled, and returns the literals that they need. */
static guint64
plan_loops (Copier *self)
{
  const GPtrArray *accesses = self->stage->facts->model->accesses;
  guint64 literals = 0;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      guint64 possible =
          find_small_integers (self->stage, self->placed->in_register >> access->parameter & 1);
      gboolean is_unrolled = self->kind == CLX_COPY_INNER &&
                             ((self->near | self->placed->in_register) >> access->parameter & 1) &&
                             can_unroll (self, access, possible);

      for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
        {
          self->is_counted[loop->number] |= moves_with_round (self, access, loop);
          self->is_unrolled[loop->number] |= is_unrolled;
          if (is_unrolled || moves_with_round (self, access, loop))
            literals |= loop->condition->parameters & possible;
        }
    }

  return literals;
}

static void
choose_parameters (Copier *self)
{
  const ClxStageReads *reads = self->phase != NULL ? &self->phase->reads[self->position] : NULL;

  if (reads != NULL && self->kind == CLX_COPY_INNER)
    self->near = reads->near;
  else if (reads != NULL && self->kind == CLX_COPY_BORDER)
    *(self->placed->is_flat ? &self->near : &self->sought) = reads->tiled;

  self->removed = self->placed->removed | self->near;
  self->windowed =
      clx_layout_find_windowed (self->layout, self->position) & ~(self->near | self->sought);
  self->own = self->placed->in_register |
              (self->windowed & clx_layout_find_placed (self->layout, self->position));
  for (guint i = 0; i < self->stage->facts->n_parameters; i++)
    if (self->stage->facts->model->parameters[i]->kind == CLX_PARAMETER_KIND_IMAGE)
      self->removed |= self->sought & (guint64) 1 << i;
}

static void
spell_extras (const Copier *self, GString *parameters, GString *arguments)
{
  static const char *const types[] = { "void *", "int4 ", "int4 ", "clx_window ", "global void *" };
  g_autoptr (GArray) extras = clx_stage_list_extras (self->layout, self->tiling, self->position);

  for (guint i = 0; i < extras->len; i++)
    {
      ClxStageExtra extra = g_array_index (extras, ClxStageExtra, i);

      g_string_append_printf (parameters, ", %sclx_%c%u", types[extra.kind], "rdowe"[extra.kind],
                              extra.buffer);
      g_string_append_printf (arguments, ", clx_%c%u", "rdowe"[extra.kind], extra.buffer);
    }

  if (self->phase != NULL)
    clx_near_append_extras (NEAR (self), self->near | self->sought, parameters, arguments);
}

/* A register is always there, and so is a cell of a tile at a fixed distance. */
static ClxLanesAddress
format_lanes_address (const ClxAccessEntry *access, gpointer data)
{
  const Copier *self = data;
  gboolean is_near = self->near >> access->parameter & 1;
  gboolean is_below = is_near && !self->layout->group->target.is_cpu;
  ClxLanesAddress address = { NULL, "", TRUE };
  const ClxElementMap *map;
  GString *text;

  if (!is_near && !(self->placed->in_register >> access->parameter & 1))
    return address;

  map = &self->layout->buffers[get_buffer (self, access)].map;
  if (access->site == CLX_SITE_IMAGE ||
      (is_below ? access->site != CLX_SITE_OBJECT
                : (gint64) access->size_bytes != (is_near ? get_source (self, access)->steps[0]
                                                          : map->n_planes * map->run_bytes)))
    return address;

  if (is_near)
    address = (ClxLanesAddress){ NULL, clx_near_get_space (NEAR (self), access->parameter),
                                 get_source (self, access)->tile != CLX_NO_TILE &&
                                     !(access->index[0]->dependence & CLX_DEPENDS_ON_ROUND) };

  if (is_below)
    address.step_bytes = clx_near_format_row_bytes (NEAR (self), access->parameter);

  append_address (self, text = g_string_new ("("), access);
  address.text = g_string_free (g_string_append_c (text, ')'), FALSE);
  return address;
}

/* A CPU's compiler vectorises plain scalar code by itself. A GPU's shares all but loops. */
static gboolean
needs_widening (const Copier *self)
{
  const ClxKernelModel *model = self->stage->facts->model;
  gboolean is_needed = FALSE;

  for (guint i = 0; i < model->loops->len; i++)
    is_needed |= !self->is_unrolled[i];

  for (guint i = 0; i < model->accesses->len; i++)
    {
      const ClxAccessEntry *access = model->accesses->pdata[i];

      if (access->site == CLX_SITE_IMAGE || access->site == CLX_SITE_NONE)
        return FALSE;
      is_needed |= access->size_bytes > clx_access_get_type_size (access) ||
                   clx_type_is_vector (access->type);
    }

  if (!self->layout->group->target.is_cpu)
    is_needed = self->phase->takes_lanes && self->phase->reads[self->position].keeps_loop &&
                !self->placed->is_flat;

  return is_needed && !self->layout->group->target.has_short_addresses &&
         !self->placed->memo->takes_rounds && model->measured_images == 0 && self->windowed == 0;
}

static guint
widen (Copier *self)
{
  gboolean is_cpu = self->layout->group->target.is_cpu;
  ClxWideningRequest request = { self->stage->facts->model,
                                 &self->rewriter,
                                 self->name,
                                 is_cpu ? 0 : 1,
                                 is_cpu ? CLX_CHUNK : CLX_GPU_LANES,
                                 self->phase->n_unrolled,
                                 self->removed,
                                 self->parameters,
                                 self->arguments,
                                 self->is_counted,
                                 self->is_unrolled,
                                 format_lanes_address,
                                 settle,
                                 self,
                                 self->evaluator,
                                 self->layout->group->target.miscomputes_masks };

  return needs_widening (self) ? clx_widen_stage (&request, self->copies) : 0;
}

ClxStageCopy
clx_copy_stage (const ClxCopyRequest *request, GPtrArray *copies)
{
  const ClxLayout *layout = request->layout;
  const ClxFusionStage *stage = &layout->group->stages[request->stage];
  const ClxTilePhase *phase =
      request->tiling != NULL ? &request->tiling->phases[stage->phase] : NULL;
  const ClxKernelModel *model = stage->facts->model;
  g_autofree char *name = g_strdup_printf ("clx_%s%u", clx_copy_kind_get_name (request->kind),
                                           layout->first_stage + request->stage);
  g_autoptr (GString) parameters = g_string_new (NULL);
  g_autoptr (GString) arguments = g_string_new (NULL);
  g_autofree gboolean *is_counted = g_new0 (gboolean, model->loops->len);
  g_autofree gboolean *is_unrolled = g_new0 (gboolean, model->loops->len);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape;
  g_autoptr (ClxEvaluator) evaluator =
      request->kind == CLX_COPY_INNER
          ? clx_phase_new_evaluator (phase, request->stage, &shape, amounts)
          : clx_layout_new_evaluator (layout, request->stage, &shape, amounts);
  Copier self = { layout,
                  request->stage,
                  stage,
                  &layout->stages[request->stage],
                  request->tiling,
                  phase,
                  request->kind,
                  name,
                  .is_unrolled = is_unrolled,
                  .evaluator = evaluator,
                  .copies = copies,
                  .is_counted = is_counted,
                  .rewriter = *request->rewriter };
  ClxStageCopy result = { 0 };

  choose_parameters (&self);
  spell_extras (&self, parameters, arguments);
  self.parameters = parameters->str;
  self.arguments = arguments->str;
  result.literals = plan_loops (&self);
  if (request->kind != CLX_COPY_INNER || (result.n_lanes = widen (&self)) == 0)
    copy_function (&self, model->expansions->pdata[0]);
  return result;
}

gboolean
clx_stage_keeps_loop (const ClxTiling *tiling, const ClxLayout *layout, guint position)
{
  const ClxFusionStage *stage = &layout->group->stages[position];
  const ClxTilePhase *phase = &tiling->phases[stage->phase];
  const GPtrArray *accesses = stage->facts->model->accesses;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxLaunchShape shape;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      if (access->loop == NULL || !(phase->reads[position].near >> access->parameter & 1))
        continue;
      if (evaluator == NULL)
        evaluator = clx_phase_new_evaluator (phase, position, &shape, amounts);
      if (!can_unroll (&(Copier){ layout, position, stage, .evaluator = evaluator }, access,
                       find_small_integers (stage, FALSE)))
        return TRUE;

      for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
        if (clx_loop_limits_unrolling (loop->node))
          return TRUE;
    }

  return FALSE;
}
