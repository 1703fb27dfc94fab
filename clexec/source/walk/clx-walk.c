#include "clexec/source/walk/clx-walk-private.h"

/* Each walk after the first knows more of what pointer variables hold. */
#define MAX_WALKS 8

static void
expansion_free (gpointer data)
{
  g_autofree ClxExpansion *expansion = data;

  g_hash_table_unref (expansion->notes);
  g_hash_table_unref (expansion->pointers);
}

static ClxValue
describe_argument (ClxWalk *self, guint position)
{
  const ClxType *type = self->model->pointers[position].symbol->type;
  ClxValue value = { 0 };

  if (clx_type_is_reference (type))
    return (ClxValue){ { clx_term_constant (self->terms, 0) }, (guint64) 1 << position };

  if (clx_type_is_real (type))
    value.real = clx_real_new (
        self->terms,
        (ClxReal){ CLX_REAL_ARGUMENT,
                   .term = clx_term_leaf (self->terms, CLX_TERM_ARGUMENT, 4 * position, NULL) });
  for (guint i = 0; i < clx_walk_count_components (type); i++)
    value.terms[i] = clx_term_leaf (self->terms, CLX_TERM_ARGUMENT, 4 * position + i,
                                    clx_integer_type_get (type));
  return value;
}

static void
start_table (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;

  clx_model_clear_table (model);
  clx_terms_init (&model->terms);
  model->accesses = g_ptr_array_new_with_free_func (g_free);
  model->loops = g_ptr_array_new_with_free_func (g_free);
  model->expansions = g_ptr_array_new_with_free_func (expansion_free);
  model->pointers = g_new0 (ClxPointerModel, model->n_parameters);
  model->grid_loop = NULL;
  for (guint i = 0; i < model->n_parameters; i++)
    {
      model->pointers[i].symbol = model->function->parameters->pdata[i];
      model->pointers[i].accesses = g_ptr_array_new ();
      facts->parameters[i] =
          (ClxParameterFacts){ .read = !clx_type_is_reference (model->pointers[i].symbol->type) };
    }
}

void
clx_model_clear_table (ClxKernelModel *model)
{
  for (guint i = 0; model->pointers != NULL && i < model->n_parameters; i++)
    g_ptr_array_unref (model->pointers[i].accesses);

  g_clear_pointer (&model->pointers, g_free);
  g_clear_pointer (&model->accesses, g_ptr_array_unref);
  g_clear_pointer (&model->loops, g_ptr_array_unref);
  g_clear_pointer (&model->expansions, g_ptr_array_unref);
  clx_terms_clear (&model->terms);
}

/* Anything may happen through a pointer that was lost. */
static void
add_lost_accesses (ClxWalk *self)
{
  for (guint i = 0; i < self->model->n_parameters; i++)
    {
      const ClxSymbol *symbol = self->model->pointers[i].symbol;
      const ClxTerm *unknown = clx_term_unknown (self->terms, NULL);

      if (!self->model->pointers[i].is_lost &&
          !(self->is_outdated && clx_type_is_reference (symbol->type)))
        continue;

      self->model->pointers[i].is_lost = self->facts->parameters[i].escapes = TRUE;
      self->facts->parameters[i].image_use |= CLX_IMAGE_USE_UNKNOWN;
      clx_walk_hold (self, (guint64) 1 << i, symbol->name);
      clx_walk_append_access (
          self, (ClxAccessEntry){ i,
                                  TRUE,
                                  clx_parameter_can_be_written (self->model->parameters[i]),
                                  { unknown, unknown, unknown },
                                  .condition = clx_term_unknown_truth (self->terms) });
    }
}

static gboolean
writes_only_in (const ClxKernelModel *model, const ClxLoop *loop)
{
  for (guint i = 0; i < model->accesses->len; i++)
    {
      const ClxAccessEntry *access = model->accesses->pdata[i];
      const ClxLoop *outermost = access->loop;

      while (outermost != NULL && outermost->outer != NULL)
        outermost = outermost->outer;
      if (access->writes && outermost != loop)
        return FALSE;
    }

  return TRUE;
}

static void
conclude (ClxWalk *self)
{
  ClxKernelModel *model = self->model;

  add_lost_accesses (self);
  clx_terms_finish (self->terms);
  if (!(self->leaked & CLX_DEPENDS_ON_GROUPS))
    model->asks_groups = NULL;
  if ((self->leaked & (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_SIZE | CLX_DEPENDS_ON_GROUPS)) ||
      !writes_only_in (model, model->grid_loop))
    model->grid_loop = NULL;
}

void
clx_list_accesses (ClxKernelFacts *facts)
{
  ClxKernelModel *model = facts->model;
  g_autoptr (GHashTable) before =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  g_autofree ClxValue *arguments = g_new0 (ClxValue, model->n_parameters);
  gboolean is_final = FALSE;

  for (guint n_walks = 1; !is_final; n_walks++)
    {
      g_autoptr (GPtrArray) exits = g_ptr_array_new ();
      g_autoptr (GHashTable) written = clx_walk_new_write_set ();
      ClxWalk self = {
        facts, model, &model->terms, .exits = exits, .written = written, .pointers_before = before
      };

      start_table (facts);
      clx_walk_init_variables (&self);
      self.condition = model->always = clx_term_constant (self.terms, 1);
      for (guint i = 0; i < model->n_parameters; i++)
        arguments[i] = describe_argument (&self, i);

      clx_walk_function (&self, model->function, arguments, 1);
      is_final = !self.is_outdated || n_walks == MAX_WALKS;
      if (is_final)
        conclude (&self);

      g_hash_table_unref (self.variables);
      g_array_unref (self.trail);
    }
}
