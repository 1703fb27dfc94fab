#include "clexec/source/parse/clx-parser-private.h"

#define MAX_NESTING 200
#define BLOCK_BYTES 32768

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
  if (parser->declaration->obscure == NULL ||
      clx_token_starts_loop_hint (parser->declaration->obscure))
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
  gpointer *hidden = parser->hidden->pdata;

  for (guint i = parser->hidden->len; i > mark; i -= 3)
    g_hash_table_insert (hidden[i - 3], hidden[i - 2], hidden[i - 1]);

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
  g_ptr_array_add (unit->symbols, symbol);
  return symbol;
}

static void
bind (ClxParser *parser, GHashTable *table, const ClxToken *name, gpointer meaning)
{
  if (parser->n_scopes > 0)
    {
      g_ptr_array_add (parser->hidden, table);
      g_ptr_array_add (parser->hidden, (gpointer) name->text);
      g_ptr_array_add (parser->hidden, g_hash_table_lookup (table, name->text));
    }

  g_hash_table_insert (table, (gpointer) name->text, meaning);
}

ClxTag *
clx_parser_declare_tag (ClxParser *parser, const ClxToken *name)
{
  ClxTag *tag = clx_parser_allocate (parser, sizeof *tag);

  tag->n_scopes = parser->n_scopes;
  if (name != NULL)
    bind (parser, parser->tags, name, tag);

  return tag;
}

ClxSymbol *
clx_parser_declare (ClxParser *parser, ClxSymbolKind kind, const ClxToken *name,
                    const ClxType *type)
{
  ClxSymbol *earlier = g_hash_table_lookup (parser->visible, name->text);
  ClxSymbol *symbol = earlier;

  if (parser->n_scopes > 0 || earlier == NULL || earlier->kind != kind)
    symbol = add_symbol (parser->unit, kind, name);

  symbol->type = type;
  bind (parser, parser->visible, name, symbol);
  if (parser->n_scopes > 0)
    return symbol;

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
clx_parser_add_object (ClxParser *parser, const ClxType *type, gboolean is_needed)
{
  ClxPrivateSize *size = &parser->declaration->private_size;
  ClxExtent extent = clx_type_get_extent (type);

  if (type->space != CLX_SPACE_PRIVATE ||
      (type->kind != CLX_KIND_ARRAY && type->kind != CLX_KIND_RECORD &&
       MAX (extent.size_bytes, extent.alignment_bytes) <= CLX_MAX_ELEMENT_BYTES))
    return;

  size->most_bytes = clx_bytes_add (size->most_bytes,
                                    clx_bytes_round_up (extent.size_bytes, extent.alignment_bytes));
  if (is_needed && extent.size_bytes != CLX_UNKNOWN_BYTES)
    size->least_bytes = clx_bytes_add (size->least_bytes, extent.size_bytes);
}

gpointer
clx_parser_allocate (ClxParser *parser, gsize size_bytes)
{
  GPtrArray *blocks = parser->unit->blocks;

  size_bytes = clx_bytes_round_up (size_bytes, sizeof (guint64));
  if (size_bytes > parser->n_free_bytes)
    {
      g_ptr_array_add (blocks, g_malloc0 (BLOCK_BYTES));
      parser->n_free_bytes = BLOCK_BYTES;
    }

  parser->n_free_bytes -= size_bytes;
  return (char *) blocks->pdata[blocks->len - 1] + parser->n_free_bytes;
}

ClxType *
clx_parser_copy_type (ClxParser *parser, const ClxType *type)
{
  if (type->depth > CLX_MAX_TYPE_DEPTH)
    {
      clx_parser_fail (parser);
      type = &clx_unknown_type;
    }

  return memcpy (clx_parser_allocate (parser, sizeof *type), type, sizeof *type);
}

const ClxType *
clx_parser_make_pointer (ClxParser *parser, const ClxType *target)
{
  ClxType type = { CLX_KIND_POINTER, .target = target, .depth = target->depth + 1,
                   .extent = clx_size_type.extent };

  return clx_parser_copy_type (parser, &type);
}

ClxType *
clx_parser_make_array (ClxParser *parser, const ClxType *element, ClxConstant length)
{
  ClxType type = {
    CLX_KIND_ARRAY,
    .target = element,
    .length = length.certainty == CLX_EXACT ? (guint64) length.value : CLX_UNKNOWN_BYTES,
    .depth = element->depth + 1,
    .space = element->space,
    .is_const = element->is_const,
    .is_volatile = element->is_volatile,
    .extent = clx_type_get_extent (element),
  };

  if (length.certainty == CLX_UNCERTAIN || length.value < 0 ||
      !g_uint64_checked_mul (&type.extent.size_bytes, type.extent.size_bytes, length.value))
    type.extent.size_bytes = CLX_UNKNOWN_BYTES;

  return clx_parser_copy_type (parser, &type);
}

const ClxType *
clx_parser_qualify (ClxParser *parser, const ClxType *type, const ClxType *other)
{
  ClxType *copy;

  if (other->space == CLX_SPACE_PRIVATE && !other->is_const && !other->is_volatile)
    return type;

  copy = clx_parser_copy_type (parser, type);
  copy->space = MAX (type->space, other->space);
  copy->is_const |= other->is_const;
  copy->is_volatile |= other->is_volatile;
  if (type->kind == CLX_KIND_ARRAY)
    copy->target = clx_parser_qualify (parser, type->target, other);

  return copy;
}

const ClxType *
clx_parser_decay (ClxParser *parser, const ClxType *type)
{
  ClxType *copy;

  if (type->kind == CLX_KIND_ARRAY)
    return clx_parser_make_pointer (parser, type->target);
  if (type->kind == CLX_KIND_NUMBER)
    return clx_type_get_plain (type);
  if (type->space == CLX_SPACE_PRIVATE && !type->is_const && !type->is_volatile)
    return type;

  copy = clx_parser_copy_type (parser, type);
  copy->space = CLX_SPACE_PRIVATE;
  copy->is_const = copy->is_volatile = FALSE;
  return copy;
}

ClxNode *
clx_parser_add_node (ClxParser *parser, ClxNodeKind kind, const ClxToken *token)
{
  ClxNode *node = clx_parser_allocate (parser, sizeof *node);

  node->kind = kind;
  node->token = node->first = node->last = token;
  node->type = &clx_void_type;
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
