#include "clexec/base/clx-number-private.h"
#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"
#include "clexec/runtime/schedule/clx-callback-private.h"

static ClxSamplerMode *
copy_sampler_mode (ClxSamplerMode *mode)
{
  return g_memdup2 (mode, sizeof *mode);
}

G_DEFINE_BOXED_TYPE (ClxSamplerMode, clx_sampler_mode, copy_sampler_mode, g_free)

static void
clear_statement (gpointer data)
{
  ClxStatement *statement = data;

  g_free (statement->subject);
  g_free (statement->words[0]);
  g_free (statement->words[1]);
  g_clear_object (&statement->kernel);
  g_clear_pointer (&statement->included, clx_description_unref);
  g_clear_pointer (&statement->callback, clx_callback_free);
  g_clear_pointer (&statement->values, g_array_unref);
}

static void
release_statement (gpointer statement)
{
  g_atomic_rc_box_release_full (statement, clear_statement);
}

static char *
copy_text (const char *text)
{
  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

ClxDescription *
clx_description_new (const char *name, const char *file_name)
{
  ClxDescription *self = g_atomic_rc_box_new0 (ClxDescription);

  self->name = copy_text (name);
  self->file_name = copy_text (file_name);
  self->statements = g_ptr_array_new_with_free_func (release_statement);
  return self;
}

ClxDescription *
clx_description_copy (const ClxDescription *self)
{
  ClxDescription *copy = clx_description_new (self->name, self->file_name);

  for (guint i = 0; i < self->statements->len; i++)
    g_ptr_array_add (copy->statements, g_atomic_rc_box_acquire (self->statements->pdata[i]));

  copy->depth = self->depth;
  return copy;
}

static void
clear (gpointer data)
{
  ClxDescription *self = data;

  g_free (self->name);
  g_free (self->file_name);
  g_ptr_array_unref (self->statements);
}

void
clx_description_unref (ClxDescription *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
clx_description_include (ClxDescription *self, ClxStatement *statement, ClxDescription *included)
{
  statement->included = g_atomic_rc_box_acquire (included);
  self->depth = MAX (self->depth, included->depth + 1);
}

ClxStatement *
clx_description_add (ClxDescription *self, ClxStatementKind kind, const char *subject,
                     const char *first, const char *second)
{
  ClxStatement *statement = g_atomic_rc_box_new0 (ClxStatement);

  statement->kind = kind;
  statement->subject = copy_text (subject);
  statement->words[0] = copy_text (first);
  statement->words[1] = copy_text (second);
  g_ptr_array_add (self->statements, statement);
  return statement;
}

static void
copy_value (const GValue *value, GValue *copy)
{
  gpointer object = G_VALUE_HOLDS_OBJECT (value) ? g_value_get_object (value) : NULL;
  ClxSamplerMode mode;

  if (CLX_IS_SAMPLER (object) && clx_sampler_get_mode (object, &mode, NULL))
    g_value_set_boxed (g_value_init (copy, CLX_TYPE_SAMPLER_MODE), &mode);
  else if (G_VALUE_HOLDS (value, G_TYPE_BYTES))
    {
      gsize size_bytes;
      gconstpointer data = g_bytes_get_data (g_value_get_boxed (value), &size_bytes);

      g_value_take_boxed (g_value_init (copy, G_TYPE_BYTES), g_bytes_new (data, size_bytes));
    }
  else if (G_VALUE_HOLDS_STRING (value))
    g_value_take_string (g_value_init (copy, G_TYPE_STRING),
                         copy_text (g_value_get_string (value)));
  else
    g_value_copy (value, g_value_init (copy, G_VALUE_TYPE (value)));
}

void
clx_statement_add_value (ClxStatement *self, const GValue *value)
{
  GValue copy = G_VALUE_INIT;

  if (self->values == NULL)
    {
      self->values = g_array_new (FALSE, FALSE, sizeof (GValue));
      g_array_set_clear_func (self->values, (GDestroyNotify) g_value_unset);
    }

  if (value != NULL && !clx_value_is_null (value))
    copy_value (value, &copy);
  g_array_append_val (self->values, copy);
}

void
clx_statement_add_text (ClxStatement *self, const char *text)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_set_static_string (g_value_init (&value, G_TYPE_STRING), text);
  clx_statement_add_value (self, &value);
}
