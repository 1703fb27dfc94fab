/* Finds the bounds checks that open a kernel, and the elements that are always assigned or reached
 * past them. */

#include "clexec/source/analyse/clx-model-private.h"

typedef enum
{
  UNTOUCHED,
  ASSIGNED,
  IN_DOUBT,
} State;

/* Whether @node uses @symbol, or any pointer if that is NULL, or may leave the kernel. */
static gboolean
touches (const ClxNode *node, const ClxSymbol *symbol)
{
  if (node->kind == CLX_NODE_RETURN)
    return TRUE;
  if (node->kind == CLX_NODE_NAME)
    return symbol != NULL ? node->symbol == symbol : clx_type_is_reference (node->type);

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (touches (child, symbol))
      return TRUE;

  return FALSE;
}

static gboolean
is_uniform (const ClxPolynomial *polynomial)
{
  for (guint i = 0; i < 3; i++)
    if (clx_polynomial_has_factor (polynomial, CLX_FACTOR_ID + i))
      return FALSE;

  return TRUE;
}

/* Adds the guards of "x < w && y < h" or, unless @holds_inside, of "x >= w || y >= h". Returns
 * whether the condition has nothing else. */
static gboolean
read_condition (ClxKernelModel *model, const ClxNode *node, gboolean holds_inside)
{
  ClxGuard guard = { node, holds_inside };
  gboolean id_is_left = clx_node_is (node, CLX_NODE_BINARY, holds_inside ? "<" : ">=");
  ClxPolynomial id;

  if (clx_node_is (node, CLX_NODE_BINARY, holds_inside ? "&&" : "||"))
    {
      gboolean left = read_condition (model, node->child, holds_inside);

      return read_condition (model, node->last_child, holds_inside) && left;
    }

  if ((!id_is_left && !clx_node_is (node, CLX_NODE_BINARY, holds_inside ? ">" : "<=")) ||
      !clx_polynomial_from_node (id_is_left ? node->child : node->last_child, model->function,
                                 model->narrow, &id) ||
      !clx_polynomial_from_node (id_is_left ? node->last_child : node->child, model->function,
                                 model->narrow, &guard.bound) ||
      clx_polynomial_get_id (&id) < 0 || !is_uniform (&guard.bound))
    return FALSE;

  guard.dimension = clx_polynomial_get_id (&id);
  g_array_append_val (model->guards, guard);
  return TRUE;
}

static gboolean
only_returns (const ClxNode *node)
{
  if (node->kind == CLX_NODE_BLOCK && node->child != NULL)
    return only_returns (node->child);

  return node->kind == CLX_NODE_RETURN && node->child == NULL;
}

/* Reads the guards from @statement on. Returns the first statement after them, and clears
 * @is_reached if items within the guards may yet miss it. */
static const ClxNode *
read_guards (ClxKernelModel *model, const ClxNode *statement, gboolean *is_reached)
{
  while (statement != NULL)
    {
      const ClxNode *then = statement->kind == CLX_NODE_IF ? statement->child->next : NULL;
      gboolean may_guard = then != NULL && then->next == NULL && !touches (statement->child, NULL);

      if (!touches (statement, NULL))
        statement = statement->next;
      else if (may_guard && only_returns (then))
        {
          *is_reached &= read_condition (model, statement->child, FALSE);
          statement = statement->next;
        }
      else if (may_guard && statement->next == NULL)
        {
          *is_reached &= read_condition (model, statement->child, TRUE);
          statement = then->kind == CLX_NODE_BLOCK ? then->child : then;
        }
      else
        break;
    }

  return statement;
}

static gboolean
assigns_whole (const ClxNode *node, const ClxPointerModel *pointer)
{
  if (clx_node_is (node, CLX_NODE_ASSIGN, "="))
    return g_ptr_array_find (pointer->sites, node->child, NULL) &&
           !touches (node->last_child, pointer->symbol);

  return node->kind == CLX_NODE_CALL && g_str_has_prefix (node->token->text, "vstore") &&
         g_ptr_array_find (pointer->sites, node, NULL) && !touches (node->child, pointer->symbol);
}

static State follow_list (const ClxNode *statement, const ClxPointerModel *pointer);

static State
follow (const ClxNode *statement, const ClxPointerModel *pointer)
{
  if (statement->kind == CLX_NODE_BLOCK)
    return follow_list (statement->child, pointer);

  if (statement->kind == CLX_NODE_IF && !touches (statement->child, pointer->symbol))
    {
      const ClxNode *then = statement->child->next;
      State first = follow (then, pointer);
      State second = then->next != NULL ? follow (then->next, pointer) : UNTOUCHED;

      return first == IN_DOUBT || second == IN_DOUBT ? IN_DOUBT : MIN (first, second);
    }

  if (assigns_whole (statement, pointer))
    return ASSIGNED;

  return touches (statement, pointer->symbol) ? IN_DOUBT : UNTOUCHED;
}

static State
follow_list (const ClxNode *statement, const ClxPointerModel *pointer)
{
  State state = UNTOUCHED;

  for (; statement != NULL && state == UNTOUCHED; statement = statement->next)
    state = follow (statement, pointer);

  return state;
}

static gboolean
may_return (const ClxNode *node)
{
  static const ClxSymbol unused;

  return touches (node, &unused);
}

/* Whether @node and those after it are sure to use one of the pointer's sites. */
static gboolean
reaches (const ClxNode *node, const ClxPointerModel *pointer)
{
  while (node != NULL && !touches (node, pointer->symbol))
    node = node->next;

  if (node == NULL || node->kind == CLX_NODE_LOOP || node->kind == CLX_NODE_SWITCH ||
      clx_token_is_in (node->token, " sizeof vec_step ") ||
      (node->kind != CLX_NODE_BLOCK && node->kind != CLX_NODE_IF && may_return (node)))
    return FALSE;
  if (g_ptr_array_find (pointer->sites, node, NULL))
    return TRUE;

  /* Of these, only the first part is sure to be evaluated. */
  if ((node->kind == CLX_NODE_IF || node->kind == CLX_NODE_CHOICE ||
       clx_node_is (node, CLX_NODE_BINARY, "&&") || clx_node_is (node, CLX_NODE_BINARY, "||")) &&
      !touches (node->child, pointer->symbol))
    return FALSE;

  return reaches (node->child, pointer);
}

void
clx_find_guards (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;
  gboolean is_reached = TRUE;
  const ClxNode *rest;

  if (model->function->definition->has_goto)
    return;

  rest = read_guards (model, model->function->body->child, &is_reached);
  for (guint i = 0; is_reached && i < facts->n_parameters; i++)
    if (facts->parameters[i].own_element)
      {
        ClxPointerModel *pointer = &model->pointers[i];

        facts->parameters[i].overwritten = follow_list (rest, pointer) == ASSIGNED;
        pointer->is_always_reached = facts->parameters[i].overwritten || reaches (rest, pointer);
        model->reaches_any |= pointer->is_always_reached;
      }
}
