#include "clexec/source/parse/clx-parser-private.h"

#define MAX_NESTING 200
#define MAX_VECTOR_BYTES 128

void
clx_parser_fail (ClxParser *parser)
{
  GArray *tokens = parser->unit->tokens;

  if (parser->failure == NULL)
    parser->failure = parser->next - (parser->next->kind == CLX_TOKEN_END);
  parser->next = clx_tokens_get (tokens) + tokens->len;
}

const ClxToken *
clx_parser_take (ClxParser *parser)
{
  if (parser->next->kind != CLX_TOKEN_END)
    return parser->next++;

  clx_parser_fail (parser);
  return parser->failure;
}

gboolean
clx_parser_accept (ClxParser *parser, const char *text)
{
  gboolean found = clx_token_is (parser->next, text);

  parser->next += found;
  return found;
}

void
clx_parser_expect (ClxParser *parser, const char *text)
{
  if (!clx_parser_accept (parser, text))
    clx_parser_fail (parser);
}

void
clx_parser_skip_brackets (ClxParser *parser)
{
  int depth = 0;

  do
    {
      const ClxToken *token = clx_parser_take (parser);

      depth += clx_token_is_in (token, " ( [ { ") - clx_token_is_in (token, " ) ] } ");
    }
  while (depth > 0 && parser->failure == NULL);
}

gboolean
clx_parser_is_before (ClxParser *parser, const char *closer)
{
  if (parser->next->kind == CLX_TOKEN_END)
    clx_parser_fail (parser);

  return parser->failure == NULL && !clx_parser_accept (parser, closer);
}

void
clx_parser_descend (ClxParser *parser)
{
  if (++parser->nesting > MAX_NESTING)
    clx_parser_fail (parser);
}

void
clx_parser_set_role (ClxParser *parser, const ClxToken *token, ClxRole role)
{
  parser->unit->roles[token - clx_tokens_get (parser->unit->tokens)] = role;
}

void
clx_parser_mark_obscure (ClxParser *parser, const ClxToken *token)
{
  if (parser->declaration->obscure == NULL)
    parser->declaration->obscure = token;
}

guint
clx_parser_open_scope (ClxParser *parser)
{
  parser->n_scopes++;
  return parser->hidden->len;
}

void
clx_parser_close_scope (ClxParser *parser, guint mark)
{
  for (guint i = parser->hidden->len; i > mark; i -= 2)
    g_hash_table_insert (parser->visible, parser->hidden->pdata[i - 2],
                         parser->hidden->pdata[i - 1]);

  g_ptr_array_set_size (parser->hidden, mark);
  parser->n_scopes--;
}

static ClxSymbol *
add_symbol (ClxTranslationUnit *unit, ClxSymbolKind kind, const ClxToken *name)
{
  ClxSymbol *symbol = g_new0 (ClxSymbol, 1);

  symbol->kind = kind;
  symbol->index = unit->symbols->len;
  symbol->name = name;
  symbol->constant = CLX_UNKNOWN_BYTES;
  g_ptr_array_add (unit->symbols, symbol);
  return symbol;
}

ClxSymbol *
clx_parser_declare (ClxParser *parser, ClxSymbolKind kind, const ClxToken *name, ClxType type)
{
  ClxSymbol *earlier = g_hash_table_lookup (parser->visible, name->text);
  ClxSymbol *symbol = earlier;

  if (parser->n_scopes > 0 || earlier == NULL || earlier->kind != kind)
    symbol = add_symbol (parser->unit, kind, name);

  symbol->type = type;
  g_hash_table_insert (parser->visible, (gpointer) name->text, symbol);
  if (parser->n_scopes > 0)
    {
      g_ptr_array_add (parser->hidden, (gpointer) name->text);
      g_ptr_array_add (parser->hidden, earlier);
      return symbol;
    }

  if (symbol->declarations == NULL)
    symbol->declarations = g_ptr_array_new ();
  g_ptr_array_add (symbol->declarations, parser->declaration);
  clx_parser_set_role (parser, name, CLX_ROLE_FILE_SCOPE_NAME);
  return symbol;
}

ClxSymbol *
clx_parser_resolve (ClxParser *parser, const ClxToken *name)
{
  ClxSymbol *symbol = g_hash_table_lookup (parser->visible, name->text);

  if (symbol != NULL && symbol->declarations != NULL)
    {
      g_ptr_array_add (parser->declaration->uses, symbol);
      clx_parser_set_role (parser, name, CLX_ROLE_FILE_SCOPE_NAME);
    }

  return symbol;
}

void
clx_parser_add_object (ClxParser *parser, ClxExtent extent, gboolean is_needed)
{
  ClxPrivateSize *size = &parser->declaration->private_size;

  if (extent.is_elsewhere || (!extent.is_aggregate && extent.size_bytes <= MAX_VECTOR_BYTES &&
                              extent.alignment_bytes <= MAX_VECTOR_BYTES))
    return;

  size->most_bytes = clx_bytes_add (size->most_bytes,
                                    clx_bytes_round_up (extent.size_bytes, extent.alignment_bytes));
  if (is_needed && extent.size_bytes != CLX_UNKNOWN_BYTES)
    size->least_bytes = clx_bytes_add (size->least_bytes, extent.size_bytes);
}

ClxNode *
clx_parser_add_node (ClxParser *parser, ClxNodeKind kind, const ClxToken *token)
{
  ClxNode *node = g_new0 (ClxNode, 1);

  node->kind = kind;
  node->token = node->first = node->last = token;
  g_ptr_array_add (parser->unit->nodes, node);
  return node;
}

ClxNode *
clx_parser_attach (ClxParser *parser, ClxNode *node, ClxNode *child)
{
  node->last = parser->next - 1;
  if (child == NULL)
    return node;

  *(node->child == NULL ? &node->child : &node->last_child->next) = child;
  node->last_child = child;
  node->first = MIN (node->first, child->first);
  node->height = MAX (node->height, child->height + 1);
  if (node->height > CLX_MAX_TREE_HEIGHT)
    clx_parser_fail (parser);

  return node;
}

void
clx_translation_unit_doubt (ClxTranslationUnit *unit, const ClxToken *token)
{
  if (unit->failure == NULL)
    unit->failure = g_strdup_printf ("%s:%u", token->file, token->line);
}
