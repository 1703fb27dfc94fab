#include "clexec/source/generate/clx-definite-assignment-private.h"

/* A set of components is a mask. */
typedef struct
{
  const ClxSymbol *pointer;
  guint all;
  gboolean is_missed; /* a use or a return may come before the last component is assigned */
} Walk;

static gboolean
is_element (const Walk *walk, const ClxNode *node)
{
  return node->kind == CLX_NODE_INDEX && node->child->kind == CLX_NODE_NAME &&
         node->child->symbol == walk->pointer;
}

/* The components that @target names, or 0 if it is anything else. */
static guint
get_components (const Walk *walk, const ClxNode *target)
{
  static const char letters[] = "xyzw", digits[] = "0123";
  const char *name = target->token->text;
  const char *alphabet = g_ascii_tolower (*name) == 's' ? digits : letters;
  guint components = 0;

  if (target->kind != CLX_NODE_MEMBER || !is_element (walk, target->child))
    return is_element (walk, target) ? walk->all : 0;

  for (name += alphabet == digits; *name != '\0'; name++)
    if (strchr (alphabet, *name) != NULL)
      components |= 1U << (strchr (alphabet, *name) - alphabet);
    else
      return 0;

  return components;
}

/* Returns what is assigned after @node. Only where it @is_sure to run do its assignments count. */
static guint
visit (Walk *walk, const ClxNode *node, guint assigned, gboolean is_sure)
{
  const ClxNode *child = node->child;

  if (clx_node_is (node, CLX_NODE_ASSIGN, "=") && get_components (walk, child) != 0)
    return visit (walk, child->next, assigned, is_sure) |
           (is_sure ? get_components (walk, child) : 0);

  if (node->kind == CLX_NODE_RETURN ||
      (node->kind == CLX_NODE_NAME && node->symbol == walk->pointer))
    walk->is_missed |= assigned != walk->all;

  if (node->kind == CLX_NODE_IF)
    {
      const ClxNode *otherwise = child->next->next;

      assigned = visit (walk, child, assigned, is_sure);
      return visit (walk, child->next, assigned, is_sure) &
             (otherwise != NULL ? visit (walk, otherwise, assigned, is_sure) : assigned);
    }

  is_sure &=
      node->kind == CLX_NODE_BLOCK || node->kind == CLX_NODE_COMMA || node->kind == CLX_NODE_ASSIGN;
  for (; child != NULL; child = child->next)
    assigned = visit (walk, child, assigned, is_sure);

  return node->kind == CLX_NODE_RETURN ? walk->all : assigned;
}

gboolean
clx_is_definitely_assigned (const ClxSymbol *function, const ClxSymbol *pointer, guint width)
{
  Walk walk = { pointer, (1U << width) - 1 };

  return !function->definition->has_goto && visit (&walk, function->body, 0, TRUE) == walk.all &&
         !walk.is_missed;
}
