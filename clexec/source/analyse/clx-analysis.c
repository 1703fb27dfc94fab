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

      if (clx_type_is_reference (symbol->type) !=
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
note_query (ClxKernelModel *model, const ClxToken *name, gboolean in_helper)
{
  gboolean is_of_groups = clx_token_is_in (name, CLX_GROUP_QUERIES);

  model->helpers_ask |= in_helper;
  model->asks_size |= clx_token_is_in (name, " get_global_size get_num_groups ");
  if (clx_token_is (name, "get_work_dim"))
    model->asks_dimensions = name;
  if (is_of_groups && model->asks_groups == NULL)
    model->asks_groups = name;
}

static void
survey_node (ClxKernelFacts *facts, const ClxNode *node, gboolean in_helper)
{
  if (node->kind == CLX_NODE_CALL && node->symbol == NULL)
    {
      ClxBuiltin kind = node->builtin;

      facts->has_barrier |= kind == CLX_BUILTIN_BARRIER;
      facts->may_print |= clx_token_is (node->token, "printf");
      if (kind == CLX_BUILTIN_RANGE ||
          (kind == CLX_BUILTIN_GROUPED && clx_token_is_in (node->token, CLX_GROUP_QUERIES)))
        note_query (facts->model, node->token, in_helper);
      else if (kind == CLX_BUILTIN_BARRIER || kind == CLX_BUILTIN_GROUPED)
        note_dependence (facts, node->token);
    }

  if (node->kind == CLX_NODE_DECLARE && node->symbol != NULL)
    facts->has_aggregates |=
        node->symbol->type->kind == CLX_KIND_ARRAY || node->symbol->type->kind == CLX_KIND_RECORD;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    survey_node (facts, child, in_helper);
}

static void
survey (ClxKernelFacts *facts, const ClxSourceDeclaration *declaration)
{
  if (declaration->function != NULL)
    survey_node (facts, declaration->function->body,
                 declaration->function != facts->model->function);

  if (declaration->shared != NULL && !declaration->declares_type)
    note_dependence (facts, declaration->shared);

  if (declaration->pinned != NULL)
    note_obstacle (facts->model, declaration->pinned, "declares constant memory of its own:");

  for (const ClxToken *token = declaration->first; token <= declaration->last; token++)
    if (g_str_has_prefix (token->text, "clx_"))
      note_obstacle (facts->model, token, "uses a name with the prefix of generated code:");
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

  clx_list_accesses (facts);
  facts->depends_on_groups |= model->asks_groups != NULL;
  clx_classify_kernel (facts);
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
  model->n_parameters = n_parameters;
  facts->private_size = clx_find_private_size (unit, kernel_name);
  model->obstacle = find_kernel (facts, kernel_name);
  (model->declarations != NULL ? analyse : assume_the_worst) (facts);
  for (guint i = 0; i < n_parameters; i++)
    facts->parameters[i].written &= clx_parameter_can_be_written (parameters[i]);

  return facts;
}

void
clx_kernel_facts_free (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;

  clx_model_clear_table (model);
  g_clear_pointer (&model->declarations, g_ptr_array_unref);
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
