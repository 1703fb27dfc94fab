#include "clexec/source/parse/clx-builtin-private.h"
#include "clexec/source/parse/clx-condition-private.h"
#include "clexec/source/parse/clx-parser-private.h"

/* The type if @token starts "(name)", where that is not hidden by a variable. */
static gboolean
find_enclosed_type (const ClxParser *parser, const ClxToken *token, ClxType *type)
{
  const ClxSymbol *symbol;

  if (!clx_token_is (token, "(") || token[1].kind != CLX_TOKEN_NAME ||
      !clx_token_is (token + 2, ")"))
    return FALSE;

  symbol = g_hash_table_lookup (parser->visible, token[1].text);
  if (symbol == NULL)
    return clx_builtin_find_type (token[1].text, type);

  *type = symbol->type;
  return symbol->kind == CLX_SYMBOL_TYPE;
}

static void
append_number (const ClxParser *parser, GArray *tokens, guint64 number)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, number);
  ClxToken token = { g_string_chunk_insert_const (parser->unit->strings, digits),
                     .kind = CLX_TOKEN_NUMBER };

  g_array_append_val (tokens, token);
}

guint64
clx_parser_evaluate (const ClxParser *parser, const ClxToken *first)
{
  g_autoptr (GArray) tokens = clx_tokens_new ();
  gint64 value;

  if (parser->failure != NULL)
    return CLX_UNKNOWN_BYTES;

  for (const ClxToken *token = first; token < parser->next; token++)
    {
      const ClxSymbol *symbol = g_hash_table_lookup (parser->visible, token->text);
      ClxType type;

      if (clx_token_is (token, "sizeof") && find_enclosed_type (parser, token + 1, &type))
        {
          append_number (parser, tokens, type.extent.size_bytes);
          token += 3;
        }
      else if (find_enclosed_type (parser, token, &type) && clx_type_holds_lengths (type))
        token += 2;
      else if (symbol != NULL)
        append_number (parser, tokens, symbol->constant);
      else
        g_array_append_val (tokens, *token);
    }

  return clx_integer_evaluate (clx_tokens_get (tokens), &value) && value >= 0 && value <= G_MAXINT32
             ? (guint64) value
             : CLX_UNKNOWN_BYTES;
}
