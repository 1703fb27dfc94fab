#include "clexec/source/instrument/clx-instrumenter-private.h"

#include "clexec/source/parse/clx-source-file-private.h"

/* Each level of an expression copies the text of those below it. */
#define MAX_STRING_BYTES ((gsize) 256 << 20)

typedef struct
{
  const ClxToken *last;
  const char *text;
} Edit;

const char *
clx_instrumenter_refuse (ClxInstrumenter *self, const ClxToken *token, const char *why)
{
  g_autofree char *file = g_path_get_basename (token->file);

  if (self->obstacle == NULL)
    g_set_error (&self->obstacle, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED, "“%s” at %s:%u %s",
                 token->text, file, token->line, why);
  return "";
}

static const char *
keep (ClxInstrumenter *self, const char *text)
{
  self->string_bytes += strlen (text);
  return self->string_bytes <= MAX_STRING_BYTES
             ? g_string_chunk_insert (self->strings, text)
             : clx_instrumenter_refuse (self, self->function->name, "is too large");
}

const char *
clx_instrumenter_format (ClxInstrumenter *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return keep (self, text);
}

void
clx_instrumenter_replace (ClxInstrumenter *self, const ClxToken *first, const ClxToken *last,
                          const char *text)
{
  Edit edit = { last, text };

  g_hash_table_insert (self->edits, (gpointer) first, g_memdup2 (&edit, sizeof edit));
}

const char *
clx_instrumenter_spell (ClxInstrumenter *self, const ClxToken *first, const ClxToken *last)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (const ClxToken *token = first; token <= last && self->obstacle == NULL; token++)
    {
      const Edit *edit = g_hash_table_lookup (self->edits, token);

      if (token > first && (token->pragmas != NULL || clx_token_is_in (token - 1, " ; { } ")))
        {
          g_string_append_printf (out, "\n%s", token->pragmas != NULL ? token->pragmas : "");
          clx_append_line_mark (out, token->line, token->file);
        }
      else if (token > first)
        g_string_append_c (out, ' ');

      g_string_append (out, edit != NULL ? edit->text : token->text);
      token = edit != NULL ? edit->last : token;
    }

  return keep (self, out->str);
}

/* One without a tag gets one. */
static const char *
spell_record (ClxInstrumenter *self, const ClxRecord *record)
{
  const ClxToken *name = record->name;
  const char *tag = name->text;

  if (name->kind != CLX_TOKEN_NAME)
    {
      tag =
          clx_instrumenter_format (self, "clxc_tag%td", name - clx_tokens_get (self->unit->tokens));
      clx_instrumenter_replace (self, name, name, clx_instrumenter_format (self, "%s {", tag));
    }

  return clx_instrumenter_format (self, "%s %s", record->is_union ? "union" : "struct", tag);
}

static const char *
spell_name (ClxInstrumenter *self, const ClxType *type, const ClxToken *where)
{
  switch (type->kind)
    {
    case CLX_KIND_VOID:
      return "void";
    case CLX_KIND_BOOL:
      return "bool";
    case CLX_KIND_OPAQUE:
      return "event_t";
    case CLX_KIND_RECORD:
      return spell_record (self, type->record);
    case CLX_KIND_NUMBER:
      if (type->is_pointer_sized)
        return clx_scalar_is_signed (type->element.scalar) ? "ptrdiff_t" : "size_t";
      return clx_element_type_get_name (type->element);
    default:
      return clx_instrumenter_refuse (self, where, "has a type that clexec cannot tell");
    }
}

const char *
clx_instrumenter_spell_type (ClxInstrumenter *self, const ClxType *type, const char *declarator,
                             const ClxToken *where)
{
  const char *qualifiers = clx_instrumenter_format (self, "%s%s%s", type->is_const ? "const " : "",
                                                    type->is_volatile ? "volatile " : "",
                                                    clx_address_space_get_name (type->space));

  if (type->kind == CLX_KIND_POINTER)
    declarator = clx_instrumenter_format (self, "* %s %s", qualifiers, declarator);
  else if (type->kind == CLX_KIND_ARRAY && type->length != CLX_UNKNOWN_BYTES)
    declarator =
        clx_instrumenter_format (self, "(%s)[%" G_GUINT64_FORMAT "]", declarator, type->length);
  else
    return clx_instrumenter_format (self, "%s %s %s", qualifiers, spell_name (self, type, where),
                                    declarator);

  return clx_instrumenter_spell_type (self, type->target, declarator, where);
}

const char *
clx_instrumenter_add_temporary (ClxInstrumenter *self, const char *type, const char *suffix)
{
  const char *name = clx_instrumenter_format (self, "clxc_%u", self->n_temporaries++);

  g_string_append_printf (self->temporaries, "%s %s%s;\n", type, name, suffix);
  return name;
}
