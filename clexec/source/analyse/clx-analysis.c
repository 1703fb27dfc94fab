#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/parse/clx-builtin-private.h"

char *
clx_format_reason (const ClxToken *where, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  return g_strdup_printf ("%s (%s:%u)", text, where->file, where->line);
}

static gboolean
matches_signature (const ClxKernelFacts *facts, const ClxSymbol *function)
{
  if (function == NULL || function->parameters == NULL ||
      function->parameters->len != facts->n_parameters)
    return FALSE;

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxSymbol *symbol = function->parameters->pdata[i];
      ClxParameterKind kind = facts->model->parameters[i]->kind;

      if ((clx_type_is_reference (symbol->type)) !=
          (kind == CLX_PARAMETER_KIND_BUFFER || kind == CLX_PARAMETER_KIND_LOCAL ||
           kind == CLX_PARAMETER_KIND_IMAGE))
        return FALSE;
    }

  return TRUE;
}

static const ClxToken *
find_obscure (const GPtrArray *declarations)
{
  for (guint i = 0; i < declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = declarations->pdata[i];

      if (declaration->obscure != NULL)
        return declaration->obscure;

      for (guint j = 0; j < declaration->uses->len; j++)
        {
          const ClxSymbol *symbol = declaration->uses->pdata[j];

          if (symbol->kind == CLX_SYMBOL_FUNCTION && symbol->definition == NULL)
            return symbol->name;
        }
    }

  return NULL;
}

/* Finds the kernel and all that it needs. Returns why it cannot be analysed, or NULL. */
static char *
find_kernel (ClxKernelFacts *facts, const char *name)
{
  ClxKernelModel *model = facts->model;
  const ClxSymbol *function = g_hash_table_lookup (model->unit->file_scope, name);
  g_autoptr (GPtrArray) declarations = NULL;
  const ClxToken *obscure;

  if (model->unit->failure != NULL)
    return g_strdup_printf ("the source of %s() is not understood (%s)", name,
                            model->unit->failure);
  if (!matches_signature (facts, function))
    return g_strdup_printf ("the definition of %s() is not understood", name);
  if (facts->n_parameters > CLX_MAX_ANALYSED_PARAMETERS)
    return clx_format_reason (function->name, "%s() has more than %u parameters", name,
                              CLX_MAX_ANALYSED_PARAMETERS);

  if (!clx_translation_unit_check_recursion (model->unit, name, FALSE, NULL))
    return clx_format_reason (function->name, "%s() is recursive", name);

  declarations = clx_translation_unit_collect (model->unit, function);
  obscure = find_obscure (declarations);
  if (obscure != NULL)
    return clx_format_reason (obscure, "%s() depends on “%s”, which is not understood", name,
                              obscure->text);

  model->function = function;
  model->declarations = g_steal_pointer (&declarations);
  for (guint i = 0; i < facts->n_parameters; i++)
    model->pointers[i].symbol = function->parameters->pdata[i];

  return NULL;
}

static void
note_obstacle (ClxKernelModel *model, const ClxToken *token, const char *why)
{
  if (model->obstacle == NULL)
    model->obstacle =
        clx_format_reason (token, "%s() %s “%s”", model->function->name->text, why, token->text);
}

static void
note_dependence (ClxKernelFacts *facts, const ClxToken *token)
{
  facts->depends_on_groups = TRUE;
  note_obstacle (facts->model, token, "depends on work-groups or the order of items through");
}

static void
note_range_query (ClxKernelModel *model, const ClxNode *call)
{
  gboolean is_unsigned;
  guint64 dimension;

  model->asks_size |= clx_token_is (call->token, "get_global_size");
  if (clx_token_is (call->token, "get_work_dim"))
    model->asks_dimensions = call->token;
  if (clx_token_is (call->token, "get_global_id") && call->child != NULL &&
      clx_token_to_integer (call->child->token, &dimension, &is_unsigned) && dimension < 3)
    model->asks_id[dimension] = TRUE;
}

static void
survey_node (ClxKernelFacts *facts, const ClxNode *node)
{
  if (node->kind == CLX_NODE_CALL && node->symbol == NULL)
    {
      ClxBuiltin kind = clx_builtin_classify (node->token->text);

      facts->has_barrier |= kind == CLX_BUILTIN_BARRIER;
      facts->may_print |= clx_token_is (node->token, "printf");
      if (kind == CLX_BUILTIN_BARRIER || kind == CLX_BUILTIN_GROUPED)
        note_dependence (facts, node->token);
      else if (kind == CLX_BUILTIN_RANGE)
        note_range_query (facts->model, node);
    }

  if (node->kind == CLX_NODE_DECLARE && node->symbol != NULL)
    facts->has_aggregates |=
        node->symbol->type->kind == CLX_KIND_ARRAY || node->symbol->type->kind == CLX_KIND_RECORD;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    survey_node (facts, child);
}

static void
survey (ClxKernelFacts *facts, const ClxSourceDeclaration *declaration)
{
  if (declaration->function != NULL)
    survey_node (facts, declaration->function->body);

  if (declaration->shared != NULL && !declaration->declares_type)
    note_dependence (facts, declaration->shared);

  if (declaration->pinned != NULL)
    note_obstacle (facts->model, declaration->pinned, "declares constant memory of its own:");

  for (const ClxToken *token = declaration->first; token <= declaration->last; token++)
    if (g_str_has_prefix (token->text, "clx_"))
      note_obstacle (facts->model, token, "uses a name with the prefix of generated code:");
}

static gboolean
decides_layout (const ClxKernelFacts *facts, guint position)
{
  const ClxKernelModel *model = facts->model;
  guint factor = CLX_FACTOR_PARAMETER + position;

  for (guint i = 0; i < facts->n_parameters; i++)
    if (facts->parameters[i].own_element &&
        clx_polynomial_has_factor (&model->pointers[i].index, factor))
      return TRUE;

  for (guint i = 0; i < model->guards->len; i++)
    if (clx_polynomial_has_factor (&g_array_index (model->guards, ClxGuard, i).bound, factor))
      return TRUE;

  return FALSE;
}

static char *
explain_not_elementwise (const ClxKernelFacts *facts)
{
  const ClxKernelModel *model = facts->model;
  const ClxToken *name = model->function->name;
  const ClxPointerModel *first = NULL;

  if (model->obstacle != NULL)
    return g_strdup (model->obstacle);
  if (model->asks_dimensions != NULL)
    return clx_format_reason (model->asks_dimensions, "%s() calls get_work_dim()", name->text);

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &model->pointers[i];

      if (pointer->reason != NULL)
        return g_strdup (pointer->reason);
      if (pointer->sites->len == 0)
        continue;

      first = first != NULL ? first : pointer;
      if (!clx_polynomial_equal (&first->index, &pointer->index))
        return clx_format_reason (((const ClxNode *) pointer->sites->pdata[0])->token,
                                  "%s() indexes “%s” and “%s” with different strides", name->text,
                                  first->symbol->name->text, pointer->symbol->name->text);
    }

  return first == NULL ? clx_format_reason (name, "%s() uses no buffer", name->text) : NULL;
}

static void
assume_the_worst (ClxKernelFacts *facts)
{
  facts->depends_on_groups = facts->has_barrier = facts->has_aggregates = TRUE;
  facts->may_print = TRUE;
  facts->reason = g_strdup (facts->model->obstacle);
  for (guint i = 0; i < facts->n_parameters; i++)
    facts->parameters[i] = (ClxParameterFacts){
      .read = TRUE,
      .written = TRUE,
      .escapes = TRUE,
      .image_use = CLX_IMAGE_USE_UNKNOWN,
    };
}

static void
analyse (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;

  for (guint i = 0; i < model->declarations->len; i++)
    survey (facts, model->declarations->pdata[i]);

  if (model->unit->lasting != NULL)
    note_obstacle (model, model->unit->lasting,
                   "is in a program with a pragma that would reach other code, before");

  clx_find_own_elements (facts);
  clx_find_guards (facts);
  for (guint i = 0; i < facts->n_parameters; i++)
    facts->parameters[i].decides_layout = decides_layout (facts, i);

  facts->reason = explain_not_elementwise (facts);
  facts->elementwise = facts->reason == NULL;
}

/* A const pointer can be cast to a plain one; everything else that forbids writing holds. */
static gboolean
can_be_written (const ClxParameter *parameter)
{
  if (parameter->kind == CLX_PARAMETER_KIND_BUFFER)
    return !parameter->is_constant;

  return parameter->kind == CLX_PARAMETER_KIND_LOCAL || parameter->access != CLX_ACCESS_READ;
}

ClxKernelFacts *
clx_kernel_facts_new (const ClxTranslationUnit *unit, const char *kernel_name,
                      ClxParameter *const *parameters, guint n_parameters)
{
  ClxKernelFacts *facts = g_new0 (ClxKernelFacts, 1);
  ClxKernelModel *model = facts->model = g_new0 (ClxKernelModel, 1);

  facts->n_parameters = n_parameters;
  facts->parameters = g_new0 (ClxParameterFacts, n_parameters);
  model->unit = unit;
  model->parameters = parameters;
  model->guards = g_array_new (FALSE, FALSE, sizeof (ClxGuard));
  model->narrow = g_array_new (FALSE, FALSE, sizeof (ClxPolynomial));
  model->pointers = g_new0 (ClxPointerModel, n_parameters);
  for (guint i = 0; i < n_parameters; i++)
    {
      model->pointers[i].sites = g_ptr_array_new ();
      model->pointers[i].tests = g_ptr_array_new ();
      model->pointers[i].narrow = g_array_new (FALSE, FALSE, sizeof (ClxPolynomial));
    }

  facts->private_size = clx_find_private_size (unit, kernel_name);
  model->obstacle = find_kernel (facts, kernel_name);
  if (model->obstacle == NULL && !clx_find_effects (facts))
    note_obstacle (model, model->function->name, "passes pointers on too often to follow, in");

  (model->obstacle == NULL ? analyse : assume_the_worst) (facts);
  for (guint i = 0; i < n_parameters; i++)
    facts->parameters[i].written &= can_be_written (parameters[i]);

  return facts;
}

void
clx_kernel_facts_free (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;

  for (guint i = 0; i < facts->n_parameters; i++)
    {
      g_ptr_array_unref (model->pointers[i].sites);
      g_ptr_array_unref (model->pointers[i].tests);
      g_array_unref (model->pointers[i].narrow);
      g_free (model->pointers[i].reason);
    }

  g_clear_pointer (&model->declarations, g_ptr_array_unref);
  g_array_unref (model->guards);
  g_array_unref (model->narrow);
  g_free (model->pointers);
  g_free (model->obstacle);
  g_free (model);
  g_free (facts->parameters);
  g_free (facts->reason);
  g_free (facts);
}

gboolean
clx_kernel_facts_pragmas_clash (const ClxKernelFacts *first, const ClxKernelFacts *second)
{
  const ClxTranslationUnit *a = first->model->unit, *b = second->model->unit;

  return a != b && a->sets_extensions && (b->sets_extensions || b->sets_contraction);
}
