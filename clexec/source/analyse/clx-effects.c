/* Which parameters a kernel reads and writes. Every pointer variable is given the set of parameters
 * that it may point into, regardless of order and of who calls whom. An address that goes where the
 * sets cannot follow, such as into an integer or a struct, is lost: anything may happen to it. */

#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/parse/clx-builtin-private.h"

#define MAX_ROUNDS 32

typedef guint64 Set;

typedef struct
{
  ClxKernelFacts *facts;
  Set *targets; /* by symbol; for a function, those of its result */
  Set read;
  Set written;
  Set lost;
  const ClxSymbol *function;
  gboolean changed;
} Effects;

static Set visit (Effects *self, const ClxNode *node);

static Set
visit_children (Effects *self, const ClxNode *node)
{
  Set set = 0;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    set |= visit (self, child);

  return set;
}

static void
store (Effects *self, const ClxSymbol *symbol, Set set)
{
  if (symbol == NULL || !clx_type_is_reference (symbol->type) || symbol->is_address_taken)
    self->lost |= set;
  else
    {
      self->changed |= (set & ~self->targets[symbol->index]) != 0;
      self->targets[symbol->index] |= set;
    }
}

/* The parameters in whose memory the object that @node names may lie. */
static Set
locate (Effects *self, const ClxNode *node)
{
  if (node->kind == CLX_NODE_MEMBER ||
      (node->kind == CLX_NODE_INDEX && !clx_type_is_reference (node->child->type) &&
       !clx_type_is_reference (node->last_child->type)))
    {
      Set elsewhere = node->kind == CLX_NODE_INDEX ? visit (self, node->last_child) : 0;

      return locate (self, node->child) | elsewhere;
    }

  if (node->kind == CLX_NODE_INDEX || node->kind == CLX_NODE_DEREFERENCE)
    return visit_children (self, node);

  return node->kind == CLX_NODE_NAME ? 0 : visit (self, node);
}

static Set
visit_change (Effects *self, const ClxNode *node)
{
  const ClxNode *target = node->child;
  Set value = node->kind == CLX_NODE_ASSIGN ? visit (self, node->last_child) : 0;
  Set place = locate (self, target);

  self->written |= place;
  self->read |= clx_token_is (node->token, "=") ? 0 : place;
  store (self, target->kind == CLX_NODE_NAME ? target->symbol : NULL, value);
  return target->kind == CLX_NODE_NAME ? visit (self, target) | value : value;
}

static void
note_image_use (Effects *self, Set images, const char *function)
{
  ClxImageUse use = g_str_has_suffix (function, "ui")  ? CLX_IMAGE_USE_UNSIGNED
                    : g_str_has_suffix (function, "i") ? CLX_IMAGE_USE_SIGNED
                                                       : CLX_IMAGE_USE_FLOAT;

  for (guint i = 0; i < self->facts->n_parameters; i++)
    if (images >> i & 1)
      self->facts->parameters[i].image_use |= use;
}

static void
visit_builtin (Effects *self, const ClxNode *node)
{
  Set set = visit_children (self, node);
  ClxBuiltin kind = set != 0 ? clx_builtin_classify (node->token->text) : CLX_BUILTIN_QUERY;

  if (kind == CLX_BUILTIN_READ_IMAGE || kind == CLX_BUILTIN_WRITE_IMAGE)
    note_image_use (self, set, node->token->text);

  if (kind == CLX_BUILTIN_LOAD || kind == CLX_BUILTIN_READ_IMAGE)
    self->read |= set;
  else if (kind == CLX_BUILTIN_STORE || kind == CLX_BUILTIN_WRITE_IMAGE)
    self->written |= set;
  else if (kind != CLX_BUILTIN_QUERY)
    self->lost |= set;
}

static Set
visit_call (Effects *self, const ClxNode *node)
{
  const GPtrArray *parameters = node->symbol->parameters;
  guint i = 0;

  for (const ClxNode *argument = node->child; argument != NULL; argument = argument->next, i++)
    store (self, i < parameters->len ? parameters->pdata[i] : NULL, visit (self, argument));

  return self->targets[node->symbol->index];
}

static gboolean
is_discard (const ClxNode *node)
{
  return node->kind == CLX_NODE_CAST && clx_token_is (node->token + 1, "void");
}

/* Returns the parameters that the value of @node may point into. */
static Set
visit (Effects *self, const ClxNode *node)
{
  Set set;

  switch (node->kind)
    {
    case CLX_NODE_NAME:
      return node->symbol != NULL ? self->targets[node->symbol->index] : 0;
    case CLX_NODE_INDEX:
    case CLX_NODE_DEREFERENCE:
    case CLX_NODE_MEMBER:
      set = locate (self, node);
      self->read |= set;
      return clx_type_is_reference (node->type) ? set : 0; /* an array stands for its address */
    case CLX_NODE_ADDRESS:
      return locate (self, node->child);
    case CLX_NODE_ASSIGN:
    case CLX_NODE_STEP:
      return visit_change (self, node);
    case CLX_NODE_CALL:
      if (node->symbol != NULL)
        return visit_call (self, node);
      visit_builtin (self, node);
      return 0;
    case CLX_NODE_DECLARE:
    case CLX_NODE_RETURN:
      store (self, node->kind == CLX_NODE_RETURN ? self->function : node->symbol,
             visit_children (self, node));
      return 0;
    case CLX_NODE_CAST:
    case CLX_NODE_BRACES:
      set = visit_children (self, node);
      self->lost |= node->kind == CLX_NODE_BRACES ||
                            (!clx_type_is_reference (node->type) && !is_discard (node))
                        ? set
                        : 0;
      return set;
    case CLX_NODE_CHOICE:
      visit (self, node->child);
      return visit (self, node->child->next) | visit (self, node->last_child);
    default:
      set = visit_children (self, node);
      return clx_token_is_in (node->token, " ! == != < > <= >= && || sizeof ") ? 0 : set;
    }
}

static gboolean
settle (Effects *self, const GPtrArray *functions)
{
  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      self->changed = FALSE;
      for (guint i = functions->len; i-- > 0;)
        {
          self->function = functions->pdata[i];
          visit (self, self->function->body);
        }

      if (!self->changed)
        return TRUE;
    }

  return FALSE;
}

static GPtrArray *
list_functions (const ClxKernelModel *model)
{
  GPtrArray *functions = g_ptr_array_new ();

  for (guint i = 0; i < model->declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = model->declarations->pdata[i];

      if (declaration->function != NULL)
        g_ptr_array_add (functions, declaration->function);
    }

  return functions;
}

gboolean
clx_find_effects (ClxKernelFacts *facts)
{
  const ClxKernelModel *model = facts->model;
  g_autofree Set *targets = g_new0 (Set, model->unit->symbols->len);
  g_autoptr (GPtrArray) functions = list_functions (model);
  Effects self = { facts, targets };

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxSymbol *symbol = model->pointers[i].symbol;

      if (clx_type_is_reference (symbol->type))
        targets[symbol->index] = (Set) 1 << i;
      if (symbol->is_address_taken)
        self.lost |= targets[symbol->index];
    }

  if (!settle (&self, functions))
    return FALSE;

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      ClxParameterFacts *parameter = &facts->parameters[i];
      gboolean is_value = !clx_type_is_reference (model->pointers[i].symbol->type);

      parameter->read = is_value || ((self.read | self.lost) >> i & 1);
      parameter->written = (self.written | self.lost) >> i & 1;
      parameter->image_use |= self.lost >> i & 1 ? CLX_IMAGE_USE_UNKNOWN : 0;
    }

  return TRUE;
}
