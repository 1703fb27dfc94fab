#include "clexec/source/parse/clx-parser-private.h"
#include "clexec/source/parse/clx-pragma-private.h"
#include "clexec/source/parse/clx-preprocess-private.h"

static void
symbol_free (gpointer data)
{
  ClxSymbol *symbol = data;

  g_clear_pointer (&symbol->declarations, g_ptr_array_unref);
  g_free (symbol);
}

static void
declaration_free (gpointer data)
{
  ClxSourceDeclaration *declaration = data;

  g_ptr_array_unref (declaration->uses);
  g_ptr_array_unref (declaration->calls);
  g_clear_pointer (&declaration->parameters, g_ptr_array_unref);
  g_free (declaration);
}

static void
parse (ClxTranslationUnit *unit)
{
  g_autoptr (GPtrArray) hidden = g_ptr_array_new ();
  g_autoptr (GHashTable) tags = g_hash_table_new (g_str_hash, g_str_equal);
  ClxParser parser = {
    .unit = unit,
    .next = clx_tokens_get (unit->tokens),
    .visible = unit->file_scope,
    .hidden = hidden,
    .tags = tags,
  };

  while (parser.next->kind != CLX_TOKEN_END)
    {
      parser.declaration = g_new0 (ClxSourceDeclaration, 1);
      parser.declaration->index = unit->declarations->len;
      parser.declaration->first = parser.next;
      parser.declaration->uses = g_ptr_array_new ();
      parser.declaration->calls = g_ptr_array_new ();
      g_ptr_array_add (unit->declarations, parser.declaration);

      parser.alignment_bytes = 0;
      if (!clx_parser_accept (&parser, ";"))
        clx_parse_declaration (&parser, NULL);
      parser.declaration->last = parser.next - 1;
      for (const ClxToken *token = parser.declaration->first; token < parser.next; token++)
        if (token->is_opaque)
          clx_parser_mark_obscure (&parser, token);
    }

  unit->is_read = parser.failure == NULL;
  if (parser.failure != NULL)
    clx_translation_unit_doubt (unit, parser.failure);
}

static void
note_pragma (ClxTranslationUnit *unit, const char *text, const ClxToken *token,
             gboolean is_at_file_scope)
{
  ClxPragma kind = clx_pragma_classify (text);
  char *extension = clx_pragma_get_enabled_extension (text);

  if (kind == CLX_PRAGMA_UNKNOWN)
    clx_translation_unit_doubt (unit, token);
  if (extension != NULL)
    g_ptr_array_add (unit->extensions, extension);
  unit->sets_extensions |= kind == CLX_PRAGMA_EXTENSION;
  unit->sets_contraction |= kind == CLX_PRAGMA_CONTRACTION;

  /* Generated code may leave a declaration out, or have it twice. */
  if (unit->lasting == NULL &&
      (kind == CLX_PRAGMA_LASTING || (kind == CLX_PRAGMA_EXTENSION && !is_at_file_scope)))
    unit->lasting = token;
}

static void
survey_pragmas (ClxTranslationUnit *unit, const ClxSourceDeclaration *declaration)
{
  for (const ClxToken *token = declaration->first; token <= declaration->last; token++)
    {
      g_auto (GStrv) lines = token->pragmas != NULL ? g_strsplit (token->pragmas, "\n", -1) : NULL;

      for (guint i = 0; lines != NULL && *lines[i] != '\0'; i++)
        note_pragma (unit, lines[i] + strlen (CLX_PRAGMA_PREFIX), token,
                     token == declaration->first);
    }
}

ClxTranslationUnit *
clx_translation_unit_new (const char *text, GHashTable *driver_macros)
{
  ClxTranslationUnit *unit = g_new0 (ClxTranslationUnit, 1);

  unit->strings = g_string_chunk_new (4096);
  unit->blocks = g_ptr_array_new_with_free_func (g_free);
  unit->member_tables = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  unit->symbols = g_ptr_array_new_with_free_func (symbol_free);
  unit->declarations = g_ptr_array_new_with_free_func (declaration_free);
  unit->extensions = g_ptr_array_new_with_free_func (g_free);
  unit->file_scope = g_hash_table_new (g_str_hash, g_str_equal);
  unit->tokens = clx_preprocess (text, driver_macros, unit->strings, &unit->failure);
  if (unit->tokens != NULL)
    {
      unit->roles = g_new0 (guint8, unit->tokens->len + 1);
      parse (unit);
    }

  for (guint i = 0; i < unit->declarations->len; i++)
    survey_pragmas (unit, unit->declarations->pdata[i]);

  return unit;
}

void
clx_translation_unit_free (ClxTranslationUnit *unit)
{
  g_string_chunk_free (unit->strings);
  g_clear_pointer (&unit->tokens, g_array_unref);
  g_free (unit->roles);
  g_ptr_array_unref (unit->blocks);
  g_ptr_array_unref (unit->member_tables);
  g_ptr_array_unref (unit->symbols);
  g_ptr_array_unref (unit->declarations);
  g_hash_table_unref (unit->file_scope);
  g_ptr_array_unref (unit->extensions);
  g_free (unit->failure);
  g_free (unit);
}

GPtrArray *
clx_translation_unit_collect (const ClxTranslationUnit *unit, const ClxSymbol *function)
{
  g_autofree gboolean *is_needed = g_new0 (gboolean, unit->declarations->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_copy (function->declarations, NULL, NULL);
  GPtrArray *needed = g_ptr_array_new ();

  /* Uses of tags are not noted, so every struct, union and enum comes along. */
  for (guint i = 0; i < unit->declarations->len; i++)
    if (((ClxSourceDeclaration *) unit->declarations->pdata[i])->declares_type)
      g_ptr_array_add (pending, unit->declarations->pdata[i]);

  while (pending->len > 0)
    {
      const ClxSourceDeclaration *declaration =
          g_ptr_array_steal_index_fast (pending, pending->len - 1);

      for (guint i = 0; !is_needed[declaration->index] && i < declaration->uses->len; i++)
        if (g_hash_table_add (seen, declaration->uses->pdata[i]))
          g_ptr_array_extend (pending, ((ClxSymbol *) declaration->uses->pdata[i])->declarations,
                              NULL, NULL);
      is_needed[declaration->index] = TRUE;
    }

  for (guint i = 0; i < unit->declarations->len; i++)
    if (is_needed[i])
      g_ptr_array_add (needed, unit->declarations->pdata[i]);

  return needed;
}
