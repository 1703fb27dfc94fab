/* Writes the instrumented program: the kernel and what it needs. Each helper gets two more
 * parameters, the item's state and an array with the bounds of its result and its arguments. */

#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/instrument/clx-instrumenter-private.h"
#include "clexec/source/parse/clx-source-file-private.h"

#define format(...) clx_instrumenter_format (self, __VA_ARGS__)

static void
clear_instrumenter (ClxInstrumenter *self)
{
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->edits);
  g_hash_table_unref (self->objects);
  g_string_free (self->temporaries, TRUE);
  g_clear_error (&self->obstacle);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxInstrumenter, clear_instrumenter)

static void
prepend_to_list (ClxInstrumenter *self, const ClxToken *opening, const char *text)
{
  const ClxToken *last =
      opening + (clx_token_is (opening + 1, "void") && clx_token_is (opening + 2, ")"));

  clx_instrumenter_replace (self, opening, last,
                            format ("(%s%s", text, clx_token_is (last + 1, ")") ? "" : ","));
}

static void
edit_kernel_head (ClxInstrumenter *self, const ClxToken *name)
{
  const ClxToken *closing = name + 1;

  for (int depth = 1; depth > 0 && closing[1].kind != CLX_TOKEN_END;)
    {
      closing++;
      depth += clx_token_is (closing, "(") - clx_token_is (closing, ")");
    }

  clx_instrumenter_replace (self, name, name, CLX_CHECKED_KERNEL_NAME);
  clx_instrumenter_replace (self, self->log->n_parameters > 0 ? closing : name + 1, closing,
                            self->log->n_parameters > 0 ? ", global uchar *clxc_log)"
                                                        : "(global uchar *clxc_log)");
}

/* Makes the edits that need no tree. A call that is evaluated gets its bounds later. */
static void
survey (ClxInstrumenter *self, const ClxSourceDeclaration *declaration, const ClxSymbol *kernel,
        gboolean *is_packed, gboolean *has_union)
{
  gboolean is_kernel = declaration == kernel->definition;

  if (declaration->obscure != NULL &&
      (declaration->has_gaps || !clx_token_starts_loop_hint (declaration->obscure)))
    clx_instrumenter_refuse (self, declaration->obscure, "is beyond what clexec understands");

  for (const ClxToken *token = declaration->first; token <= declaration->last; token++)
    {
      ClxRole role = clx_instrumenter_get_role (self, token);

      if (role == CLX_ROLE_FUNCTION_HEAD && is_kernel)
        edit_kernel_head (self, token);
      else if (role == CLX_ROLE_FUNCTION_HEAD)
        prepend_to_list (self, token + 1, "clxc_state *clxc_s, clxc_bounds *clxc_a");
      else if (role == CLX_ROLE_FUNCTION_CALL)
        prepend_to_list (self, token + 1, "clxc_s, 0");
      else if (role == CLX_ROLE_KERNEL_MARK && !is_kernel)
        clx_instrumenter_replace (self, token, token, "");

      self->has_barrier |= clx_token_is_barrier (token);
      *has_union |= clx_token_is_in (token, " union may_alias __may_alias__ ");
      *is_packed |= clx_token_is_in (token, clx_token_is (declaration->first, "typedef")
                                                ? " packed __packed__ aligned __aligned__ "
                                                : " packed __packed__ ");
    }
}

static const char *
get_kernel_bounds (ClxInstrumenter *self, const ClxSymbol *parameter)
{
  const ClxType *element = parameter->type->target;
  const char *name = parameter->name->text;
  const char *unit = format ("*%s", name);

  if (element == NULL)
    return format ("clxc_object (0, *clxc_argument (%1$u), 0, %1$u)", parameter->position);

  for (; element->kind == CLX_KIND_ARRAY; element = element->target)
    unit = format ("*%s", unit);
  if (element->kind == CLX_KIND_VOID ||
      (element->kind == CLX_KIND_RECORD && element->record->members == NULL))
    unit = "char";
  else if (element->kind == CLX_KIND_NUMBER && !element->is_enum)
    unit = format ("char[%zu]", clx_element_type_get_size (element->element));

  return format ("clxc_object ((size_t) %1$s, *clxc_argument (%2$u), sizeof (%3$s), %2$u)", name,
                 parameter->position, unit);
}

static void
declare_parameter_bounds (ClxInstrumenter *self)
{
  for (guint i = 0, slot = 1; i < self->function->parameters->len; i++)
    {
      const ClxSymbol *parameter = self->function->parameters->pdata[i];

      if (!clx_type_has_bounds (parameter->type))
        continue;

      g_string_append_printf (self->temporaries, "clxc_bounds clxc_b%u = %s;\n", parameter->index,
                              self->is_kernel ? get_kernel_bounds (self, parameter)
                                              : format ("clxc_a[%u]", slot++));
      if (parameter->is_address_taken && parameter->type->target != NULL)
        {
          self->log->stores_pointers = TRUE;
          g_string_append_printf (
              self->temporaries, "clxc_store (clxc_s, %u, clxc_b%u, (size_t) (%s void *) %s);\n",
              parameter->type->target->space, parameter->index,
              clx_address_space_get_name (parameter->type->target->space), parameter->name->text);
        }
    }
}

/* What goes at the top of the body. */
static const char *
instrument_function (ClxInstrumenter *self, const ClxSourceDeclaration *declaration)
{
  self->function = declaration->function;
  g_string_truncate (self->temporaries, 0);
  declare_parameter_bounds (self);
  clx_instrumenter_visit (self, declaration->body);
  return format ("%s", self->temporaries->str);
}

/* The sink in the kernel's local or private memory, which starts as zeros. */
static const char *
declare_sink (ClxInstrumenter *self, ClxAddressSpace space, const char *member)
{
  guint64 n_words = (self->log->sink_bytes[space] + 3) / 4;

  if (n_words == 0)
    return "";

  return format ("%1$s uint clxc_%2$s[%3$" G_GUINT64_FORMAT "] __attribute__ ((aligned (%4$u)));\n"
                 "for (uint clxc_i = 0; clxc_i < %3$" G_GUINT64_FORMAT "; clxc_i++)\n"
                 "  clxc_%2$s[clxc_i] = 0;\n"
                 "clxc_s->%2$s = clxc_%2$s;\n",
                 clx_address_space_get_name (space), member, n_words,
                 n_words >= 32 ? 128U : 2U << g_bit_storage (n_words));
}

static const char *
start_kernel (ClxInstrumenter *self)
{
  return format ("clxc_state clxc_item = { clxc_log }, *clxc_s = &clxc_item;\n%s%s%s",
                 self->log->stores_pointers ? "clxc_bounds clxc_stored[CLXC_STORED] = { { 0 } };\n"
                                              "clxc_s->stored = clxc_stored;\n"
                                            : "",
                 declare_sink (self, CLX_SPACE_LOCAL, "local_sink"),
                 declare_sink (self, CLX_SPACE_PRIVATE, "private_sink"));
}

static void
append_tokens (ClxInstrumenter *self, const ClxToken *first, const ClxToken *last, GString *out)
{
  clx_append_line_mark (out, first->line, first->file);
  g_string_append (out, clx_instrumenter_spell (self, first, last));
  g_string_append_c (out, '\n');
}

static void
append_pragmas (const ClxToken *token, GString *out)
{
  g_string_append (out, token->pragmas != NULL ? token->pragmas : "");
}

/* Some pragmas must open a block, and others must come just before a loop. */
static void
append_function (ClxInstrumenter *self, const ClxSourceDeclaration *declaration, const char *top,
                 gboolean is_kernel, GString *out)
{
  const ClxToken *first = declaration->body->first + 1;
  gboolean opens_block = first->pragmas != NULL && !clx_token_is_in (first, " for while do ");

  append_tokens (self, declaration->first, first - 1, out);
  if (opens_block)
    append_pragmas (first, out);
  g_string_append (out, is_kernel ? start_kernel (self) : "");
  g_string_append (out, top);
  if (!opens_block)
    append_pragmas (first, out);
  append_tokens (self, first, declaration->last - 1, out);
  g_string_append (out, is_kernel ? "clxc_end: clxc_report (clxc_s);\n}\n" : "}\n");
}

static void
write_program (ClxInstrumenter *self, const ClxSymbol *kernel, GString *out)
{
  const GPtrArray *all = self->unit->declarations;
  g_autoptr (GPtrArray) needed = clx_translation_unit_collect (self->unit, kernel);
  g_autofree const char **tops = g_new0 (const char *, all->len);
  gboolean is_packed = self->unit->lasting != NULL, has_union = FALSE;

  for (guint i = 0; i < needed->len; i++)
    survey (self, needed->pdata[i], kernel, &is_packed, &has_union);
  self->attributes = is_packed ? "aligned (1), may_alias" : has_union ? "may_alias" : NULL;

  for (guint i = 0; i < needed->len && self->obstacle == NULL; i++)
    {
      const ClxSourceDeclaration *declaration = needed->pdata[i];

      self->is_kernel = declaration == kernel->definition;
      if (declaration->function != NULL)
        tops[declaration->index] = instrument_function (self, declaration);
      else if (!g_ptr_array_find (kernel->declarations, declaration, NULL))
        tops[declaration->index] = "";
    }

  /* The application may have made warnings into errors, with an option or a pragma. */
  g_string_append (out, CLX_NO_WARNINGS);
  clx_fault_log_append_prelude (self->log, out);
  for (guint i = 0; i < all->len; i++)
    {
      const ClxSourceDeclaration *declaration = all->pdata[i];

      append_pragmas (declaration->first, out);
      g_string_append (out, declaration->first->pragmas != NULL ? CLX_NO_WARNINGS : "");
      if (tops[i] != NULL && declaration->function != NULL)
        append_function (self, declaration, tops[i], declaration == kernel->definition, out);
      else if (tops[i] != NULL)
        append_tokens (self, declaration->first, declaration->last, out);
    }
}

static const ClxSymbol *
find_kernel (const ClxTranslationUnit *unit, const char *name, GError **error)
{
  const ClxSymbol *kernel = g_hash_table_lookup (unit->file_scope, name);

  if (unit->failure != NULL)
    clx_refuse (error, CLX_ERROR_NOT_SUPPORTED, "%s is beyond what clexec understands",
                unit->failure);
  else if (kernel == NULL || kernel->definition == NULL)
    clx_refuse (error, CLX_ERROR_NOT_SUPPORTED, "clexec cannot find its definition");
  else if (!clx_translation_unit_check_recursion (unit, name, FALSE, NULL))
    clx_refuse (error, CLX_ERROR_NOT_SUPPORTED, "it is recursive");
  else
    return kernel;

  return NULL;
}

char *
clx_instrument (const ClxTranslationUnit *unit, const char *kernel_name, gboolean observes,
                ClxFaultLog *log, GError **error)
{
  const ClxSymbol *kernel = find_kernel (unit, kernel_name, error);
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (ClxInstrumenter) self = {
    .unit = unit,
    .log = log,
    .strings = g_string_chunk_new (4096),
    .edits = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .objects = g_hash_table_new (g_str_hash, g_str_equal),
    .function = kernel,
    .temporaries = g_string_new (NULL),
  };

  if (kernel == NULL)
    return NULL;

  clx_fault_log_init (log, kernel->parameters->len, observes);
  for (guint i = 0; i < kernel->parameters->len; i++)
    g_ptr_array_add (log->names,
                     g_strdup (((ClxSymbol *) kernel->parameters->pdata[i])->name->text));
  g_ptr_array_add (log->names, g_strdup ("NULL"));

  write_program (&self, kernel, out);
  if (self.obstacle == NULL)
    return g_string_free (g_steal_pointer (&out), FALSE);

  g_propagate_error (error, g_steal_pointer (&self.obstacle));
  return NULL;
}
