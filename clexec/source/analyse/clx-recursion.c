#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

#define MAX_NAMED_CALLS 16

/* A function's definition, in a depth-first search of what a kernel calls. */
typedef struct Visit
{
  const ClxSourceDeclaration *definition; /* NULL until it is reached */
  struct Visit *caller;
  struct Visit *onward; /* a callee that leads to the earliest function on the path, or NULL */
  guint onward_depth;
  guint depth; /* on the path from the kernel; 0 once it has left that */
  guint n_followed;
} Visit;

static gboolean
is_same (const ClxType *a, const ClxType *b)
{
  if (a->target != NULL && b->target != NULL)
    return (a->target->space == b->target->space || b->target->space == CLX_SPACE_PRIVATE) &&
           is_same (a->target, b->target);

  return a->kind == b->kind && a->kind != CLX_KIND_UNKNOWN && a->record == b->record &&
         a->image_dims == b->image_dims && clx_element_type_equal (a->element, b->element);
}

static gboolean
accepts (const ClxSourceDeclaration *definition, const ClxNode *argument, gboolean exactly)
{
  for (guint i = 0; argument != NULL; argument = argument->next, i++)
    if ((exactly || argument->type->target != NULL) &&
        !is_same (argument->type, ((ClxSymbol *) definition->parameters->pdata[i])->type))
      return FALSE;

  return TRUE;
}

/* What @call is sure to call, or NULL. An overload must be the only one with the arguments' types,
 * or with their number. */
static const ClxSourceDeclaration *
find_callee (const ClxNode *call)
{
  const ClxSymbol *function = call->symbol;
  const ClxSourceDeclaration *exact = NULL, *any = NULL;
  guint n_exact = 0, n_any = 0;

  if (!function->is_overloaded)
    return function->definition;

  for (guint i = 0; i < function->declarations->len; i++)
    {
      const ClxSourceDeclaration *overload = function->declarations->pdata[i];

      if (overload->function != function ||
          overload->parameters->len != clx_node_count_children (call))
        continue;

      any = n_any++ == 0 ? overload : NULL;
      if (accepts (overload, call->child, TRUE))
        exact = n_exact++ == 0 ? overload : NULL;
    }

  return any != NULL && clx_builtin_classify (call->token->text) == CLX_BUILTIN_UNKNOWN &&
                 accepts (any, call->child, FALSE)
             ? any
             : exact;
}

/* Whether a compiler can make a jump of it: nothing is left to do after it, not even to convert its
 * result, and it is not given a variable of the caller's. */
static gboolean
is_tail_call (const ClxSourceDeclaration *caller, const ClxNode *call)
{
  ClxElementType result = caller->function->type->element;
  gboolean is_last = TRUE;

  for (const ClxNode *argument = call->child; argument != NULL; argument = argument->next)
    if (clx_type_is_pointer_or_array (argument->type) &&
        (caller->takes_address || caller->private_size.most_bytes > 0))
      return FALSE;

  for (const ClxNode *node = caller->body, *child; node != call; node = child)
    {
      child = node != NULL ? node->child : NULL;
      while (child != NULL && (child->last < call->token || child->first > call->token))
        child = child->next;
      if (child == NULL)
        return FALSE;

      if (node->kind == CLX_NODE_BLOCK && child->next != NULL)
        is_last = child->next->kind == CLX_NODE_RETURN && child->next->child == NULL;
      else if (node->kind == CLX_NODE_IF || node->kind == CLX_NODE_CHOICE)
        is_last &= child != node->child;
      else if (node->kind != CLX_NODE_BLOCK)
        is_last = node->kind == CLX_NODE_RETURN;

      if (node->kind == CLX_NODE_CHOICE)
        is_last &= node->type->element.scalar <= MAX (result.scalar, CLX_SCALAR_ULONG);
    }

  return is_last && (call->symbol->is_overloaded ||
                     clx_element_type_equal (call->symbol->type->element, result));
}

static gboolean
refuse_cycle (const char *kernel_name, const Visit *caller, const ClxNode *call,
              const Visit *callee, GError **error)
{
  g_autoptr (GQueue) cycle = g_queue_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (; callee->depth == 0; callee = callee->onward)
    g_queue_push_tail (cycle, callee->definition->function);
  for (; caller != NULL && caller != callee->caller; caller = caller->caller)
    g_queue_push_head (cycle, caller->definition->function);
  for (guint i = 0; i < MIN (cycle->length, MAX_NAMED_CALLS); i++)
    g_string_append_printf (text, "%s() → ",
                            ((ClxSymbol *) g_queue_peek_nth (cycle, i))->name->text);

  return clx_refuse (error, CLX_ERROR_BUILD,
                     "%s:%u: OpenCL C does not allow recursion, but the kernel %s() reaches the "
                     "cycle %s%s%s()",
                     call->token->file, call->token->line, kernel_name, text->str,
                     cycle->length > MAX_NAMED_CALLS ? "… → " : "",
                     callee->definition->function->name->text);
}

gboolean
clx_translation_unit_check_recursion (const ClxTranslationUnit *unit, const char *kernel_name,
                                      gboolean allows_tail_calls, GError **error)
{
  const ClxSymbol *kernel = g_hash_table_lookup (unit->file_scope, kernel_name);
  g_autofree Visit *visits = g_new0 (Visit, unit->declarations->len);
  Visit *visit;

  if (kernel == NULL || kernel->definition == NULL)
    return TRUE;

  visit = &visits[kernel->definition->index];
  *visit = (Visit){ kernel->definition, .depth = 1, .onward_depth = 1 };
  while (visit != NULL)
    {
      const GPtrArray *calls = visit->definition->calls;
      const ClxNode *call = visit->n_followed < calls->len ? calls->pdata[visit->n_followed] : NULL;
      const ClxSourceDeclaration *definition = call != NULL ? find_callee (call) : NULL;
      Visit *callee = definition != NULL ? &visits[definition->index] : NULL, *end = callee;

      if (call == NULL)
        {
          visit->depth = 0;
          visit = visit->caller;
          continue;
        }

      /* The same call is looked at again once all that it reaches is known. */
      if (callee != NULL && callee->definition == NULL)
        {
          *callee = (Visit){ definition, visit, NULL, visit->depth + 1, visit->depth + 1 };
          visit = callee;
          continue;
        }

      while (end != NULL && end->depth == 0)
        end = end->onward;
      if (end != NULL && !(allows_tail_calls && is_tail_call (visit->definition, call)))
        return refuse_cycle (kernel_name, visit, call, callee, error);
      if (end != NULL && end->depth < visit->onward_depth)
        {
          visit->onward = callee;
          visit->onward_depth = end->depth;
        }
      visit->n_followed++;
    }

  return TRUE;
}
