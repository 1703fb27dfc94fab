/* Finds the pointers through which each item reaches only its own element. Every mention of such a
 * pointer in the kernel's body is an access or a test for null, and all accesses have one index. */

#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/parse/clx-builtin-private.h"

static void walk (ClxKernelFacts *facts, const ClxNode *node, gboolean is_addressed);

/* The position of the buffer parameter that @node names, or -1. */
static int
find_pointer (const ClxKernelFacts *facts, const ClxNode *node)
{
  const ClxSymbol *symbol = node != NULL && node->kind == CLX_NODE_NAME ? node->symbol : NULL;

  if (symbol == NULL || symbol->position >= facts->n_parameters ||
      facts->model->pointers[symbol->position].symbol != symbol ||
      facts->model->parameters[symbol->position]->kind != CLX_PARAMETER_KIND_BUFFER)
    return -1;

  return symbol->position;
}

static void
refuse (ClxKernelFacts *facts, guint position, const ClxToken *where, const char *why)
{
  ClxPointerModel *pointer = &facts->model->pointers[position];

  if (pointer->reason == NULL)
    pointer->reason = clx_format_reason (where, "%s() %s “%s”", facts->model->function->name->text,
                                         why, pointer->symbol->name->text);
}

static void
note_escape (ClxKernelFacts *facts, guint position, const ClxToken *where)
{
  facts->parameters[position].escapes = TRUE;
  refuse (facts, position, where, "copies, casts or passes on the pointer");
}

static gboolean
covers_asked_ids (const ClxKernelModel *model, const ClxPolynomial *index)
{
  for (guint i = 0; i < 3; i++)
    if (model->asks_id[i] && !clx_polynomial_has_factor (index, CLX_FACTOR_ID + i))
      return FALSE;

  return TRUE;
}

static void
note_site (ClxKernelFacts *facts, guint position, const ClxNode *site, const ClxNode *index_node,
           guint vector_width)
{
  ClxKernelModel *model = facts->model;
  ClxPointerModel *pointer = &model->pointers[position];
  ClxPolynomial index;

  if (pointer->reason != NULL)
    return;

  if (!clx_polynomial_from_node (index_node, model->function, pointer->narrow, &index) ||
      !clx_polynomial_is_own_index (&index) || !covers_asked_ids (model, &index) ||
      (pointer->sites->len > 0 &&
       (!clx_polynomial_equal (&index, &pointer->index) || vector_width != pointer->vector_width)))
    refuse (facts, position, site->token, "may reach other items’ elements of");

  pointer->index = index;
  pointer->vector_width = vector_width;
  g_ptr_array_add (pointer->sites, (gpointer) site);
}

static gboolean
walk_subscript (ClxKernelFacts *facts, const ClxNode *node, gboolean is_addressed)
{
  const ClxNode *sum = node->kind == CLX_NODE_INDEX ? node : node->child;
  int position = -1;

  if (sum == node || clx_node_is (sum, CLX_NODE_BINARY, "+"))
    position = find_pointer (facts, sum->child);
  if (position < 0)
    return FALSE;

  /* The rewriting replaces whole nodes, which it cannot do for the left of an arrow. */
  if (is_addressed || clx_type_is_reference (node->type) || clx_token_is (node->token, "->"))
    note_escape (facts, position, node->token);

  note_site (facts, position, node, sum->last_child, 0);
  walk (facts, sum->last_child, FALSE);
  return TRUE;
}

static gboolean
walk_vector_access (ClxKernelFacts *facts, const ClxNode *node)
{
  int position = node->symbol == NULL ? find_pointer (facts, node->last_child) : -1;
  const char *name = node->token->text;
  ClxBuiltin kind = position >= 0 ? clx_builtin_classify (name) : CLX_BUILTIN_UNKNOWN;
  guint n_arguments = kind == CLX_BUILTIN_LOAD ? 2 : 3;
  const ClxNode *index;

  if ((kind != CLX_BUILTIN_LOAD && kind != CLX_BUILTIN_STORE) ||
      clx_node_count_children (node) != n_arguments)
    return FALSE;

  if (strstr (name, "half") != NULL)
    refuse (facts, position, node->token, "converts halves as it accesses");
  else if (facts->model->parameters[position]->type.width != 1)
    note_escape (facts, position, node->token);

  index = kind == CLX_BUILTIN_LOAD ? node->child : node->child->next;
  note_site (facts, position, node, index,
             g_ascii_strtoull (name + strcspn (name, "123456789"), NULL, 10));
  for (const ClxNode *child = node->child; child != node->last_child; child = child->next)
    walk (facts, child, FALSE);

  return TRUE;
}

static gboolean
is_null (const ClxNode *node)
{
  return clx_node_is (node, CLX_NODE_LITERAL, "0") ||
         (clx_node_is (node, CLX_NODE_NAME, "NULL") && node->symbol == NULL);
}

static gboolean
is_condition_of (const ClxNode *node, const ClxNode *parent)
{
  if (parent->kind == CLX_NODE_IF || parent->kind == CLX_NODE_CHOICE)
    return node == parent->child;

  return clx_node_is (parent, CLX_NODE_UNARY, "!") || clx_node_is (parent, CLX_NODE_BINARY, "&&") ||
         clx_node_is (parent, CLX_NODE_BINARY, "||");
}

/* "p == NULL", "p != 0", or "p" as a condition. */
static gboolean
walk_null_test (ClxKernelFacts *facts, const ClxNode *node, const ClxNode *parent)
{
  int position = is_condition_of (node, parent) ? find_pointer (facts, node) : -1;

  if (node->kind == CLX_NODE_BINARY && clx_token_is_in (node->token, " == != ") &&
      (is_null (node->child) || is_null (node->last_child)))
    position = find_pointer (facts, is_null (node->child) ? node->last_child : node->child);
  if (position >= 0)
    g_ptr_array_add (facts->model->pointers[position].tests, (gpointer) node);

  return position >= 0;
}

/* @is_addressed: the address of @node, or of a part of it, is taken. */
static void
walk (ClxKernelFacts *facts, const ClxNode *node, gboolean is_addressed)
{
  int position = find_pointer (facts, node);

  if (position >= 0)
    note_escape (facts, position, node->token);

  if ((node->kind == CLX_NODE_INDEX || node->kind == CLX_NODE_DEREFERENCE) &&
      walk_subscript (facts, node, is_addressed))
    return;
  if (node->kind == CLX_NODE_CALL && walk_vector_access (facts, node))
    return;

  if (node->kind == CLX_NODE_MEMBER || node->kind == CLX_NODE_INDEX)
    is_addressed |= clx_type_is_reference (node->type);
  else
    is_addressed = node->kind == CLX_NODE_ADDRESS;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (!walk_null_test (facts, child, node))
      walk (facts, child, is_addressed && child == node->child);
}

/* Generated code declares a struct with the words of the parameter, less its address space. */
static gboolean
can_name_element (const ClxKernelModel *model, guint position)
{
  const ClxParameter *parameter = model->parameters[position];
  const ClxSymbol *symbol = model->pointers[position].symbol;

  for (const ClxToken *token = symbol->first; token < symbol->name; token++)
    if (clx_token_is_in (token, " global __global constant __constant "))
      return TRUE;

  return parameter->type.width != 0 && !parameter->is_enum;
}

void
clx_find_own_elements (ClxKernelFacts *facts)
{
  const ClxKernelModel *model = facts->model;

  walk (facts, model->function->body, FALSE);
  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &model->pointers[i];
      ClxParameterKind kind = model->parameters[i]->kind;

      if (kind == CLX_PARAMETER_KIND_IMAGE)
        refuse (facts, i, pointer->symbol->name, "takes the image");
      if (pointer->tests->len > 0 && pointer->sites->len == 0)
        refuse (facts, i, pointer->symbol->name, "only tests the pointer");
      if (pointer->sites->len > 0 && !can_name_element (model, i))
        refuse (facts, i, pointer->symbol->name, "hides in a typedef the address space of");

      facts->parameters[i].own_element =
          kind == CLX_PARAMETER_KIND_BUFFER && pointer->reason == NULL;
      if (facts->parameters[i].own_element)
        g_array_append_vals (model->narrow, pointer->narrow->data, pointer->narrow->len);
    }
}
