#include "clexec/source/parse/clx-condition-private.h"
#include "clexec/source/parse/clx-parser-private.h"

/* Each may read a failed statement once more. */
#define MAX_RECOVERING_SCOPES 16

static ClxNode *parse_assignment (ClxParser *parser);
static ClxNode *parse_unary (ClxParser *parser);

static ClxNode *
combine (ClxParser *parser, ClxNodeKind kind, const ClxToken *token, ClxNode *a, ClxNode *b)
{
  ClxNode *node = clx_parser_add_node (parser, kind, token);

  clx_parser_attach (parser, clx_parser_attach (parser, node, a), b);
  return clx_parser_set_type (parser, node);
}

/* Counts a change to the variable that @target is or is part of. @value is NULL unless the change
 * is a plain assignment. */
static void
note_change (const ClxNode *target, const ClxNode *value, gboolean takes_address)
{
  while (target->kind == CLX_NODE_MEMBER ||
         (target->kind == CLX_NODE_INDEX && clx_type_is_vector (target->child->type)))
    {
      target = target->child;
      value = NULL;
    }

  if (target->kind != CLX_NODE_NAME || target->symbol == NULL)
    return;

  target->symbol->n_assignments += value != NULL ? 1 : 2;
  target->symbol->value = value;
  target->symbol->is_address_taken |= takes_address;
}

static ClxNode *
parse_call (ClxParser *parser, const ClxToken *name, ClxSymbol *function)
{
  ClxNode *node = clx_parser_add_node (parser, CLX_NODE_CALL, name);
  ClxBuiltin builtin = clx_builtin_classify (name->text);
  gboolean is_builtin = builtin != CLX_BUILTIN_UNKNOWN;
  gboolean may_be_operator = function == NULL && !is_builtin; /* such as __typeof__ */

  /* Where a kernel is named like a built-in function, only types tell which is called. */
  if (function != NULL ? function->kind != CLX_SYMBOL_FUNCTION || is_builtin : !is_builtin)
    clx_parser_mark_obscure (parser, name);

  parser->declaration->has_gaps |= may_be_operator && (strstr (name->text, "alloca") != NULL ||
                                                       strstr (name->text, "typeof") != NULL);
  parser->n_unevaluated += may_be_operator;
  while (clx_parser_is_before (parser, ")"))
    {
      clx_parser_attach (parser, node, parse_assignment (parser));
      if (!clx_token_is (parser->next, ")"))
        clx_parser_expect (parser, ",");
    }

  parser->n_unevaluated -= may_be_operator;
  node->symbol = function;
  node->builtin = function == NULL ? builtin : CLX_BUILTIN_UNKNOWN;
  if (function != NULL)
    {
      clx_parser_set_role (parser, name, CLX_ROLE_FUNCTION_CALL);
      if (parser->n_unevaluated == 0)
        g_ptr_array_add (parser->declaration->calls, node);
    }

  return clx_parser_set_type (parser, clx_parser_attach (parser, node, NULL));
}

static ClxNode *
parse_name (ClxParser *parser)
{
  const ClxToken *name = clx_parser_take (parser);
  ClxSymbol *symbol = clx_parser_resolve (parser, name);
  ClxNode *node;

  if (clx_parser_accept (parser, "("))
    return parse_call (parser, name, symbol);

  /* An unknown name may be a macro from the compiler's flags, and stand for anything. */
  if (symbol != NULL ? symbol->kind == CLX_SYMBOL_FUNCTION : !clx_builtin_is_constant (name->text))
    clx_parser_mark_obscure (parser, name);

  node = clx_parser_add_node (parser, CLX_NODE_NAME, name);
  node->symbol = symbol;
  return clx_parser_set_type (parser, node);
}

static ClxNode *
parse_primary (ClxParser *parser)
{
  const ClxToken *token = parser->next;
  ClxNode *node;

  if (token->kind == CLX_TOKEN_NAME)
    return parse_name (parser);

  if (clx_parser_accept (parser, "("))
    {
      /* GNU C lets a block stand for the value of its last statement. */
      node = clx_token_is (parser->next, "{") ? clx_parse_statement (parser)
                                              : clx_parse_expression (parser);
      if (node->kind == CLX_NODE_BLOCK)
        clx_parser_set_type (parser, node);
      clx_parser_expect (parser, ")");
      node->first = token;
      return clx_parser_attach (parser, node, NULL);
    }

  if (token->kind == CLX_TOKEN_PUNCTUATOR || token->kind == CLX_TOKEN_OTHER)
    clx_parser_fail (parser);

  node = clx_parser_add_node (parser, CLX_NODE_LITERAL, clx_parser_take (parser));
  while (token->kind == CLX_TOKEN_STRING && parser->next->kind == CLX_TOKEN_STRING)
    node->last = parser->next++;

  return clx_parser_set_type (parser, node);
}

static ClxNode *
parse_postfix (ClxParser *parser, ClxNode *node)
{
  while (clx_token_is_in (parser->next, " [ . -> ++ -- "))
    {
      const ClxToken *token = clx_parser_take (parser);

      if (clx_token_is (token, "["))
        {
          ClxNode *index = clx_parse_expression (parser);

          clx_parser_expect (parser, "]");
          node = combine (parser, CLX_NODE_INDEX, token, node, index);
        }
      else if (clx_token_is_in (token, " ++ -- "))
        {
          note_change (node, NULL, FALSE);
          node = combine (parser, CLX_NODE_STEP, token, node, NULL);
        }
      else
        {
          if (clx_token_is (token, "->"))
            node = combine (parser, CLX_NODE_DEREFERENCE, token, node, NULL);
          node = combine (parser, CLX_NODE_MEMBER, clx_parser_take (parser), node, NULL);
        }
    }

  return node;
}

static gboolean
starts_enclosed_type (const ClxParser *parser)
{
  return clx_token_is (parser->next, "(") && clx_parser_starts_type (parser, parser->next + 1);
}

static const ClxType *
parse_enclosed_type (ClxParser *parser)
{
  const ClxType *type;

  clx_parser_expect (parser, "(");
  type = clx_parse_type_name (parser);
  clx_parser_expect (parser, ")");
  return type;
}

/* As in clang, what follows the parts applies to the whole literal, even if there is only one. */
static ClxNode *
parse_vector (ClxParser *parser, ClxNode *node)
{
  const ClxToken *opener = clx_parser_take (parser);

  do
    clx_parser_attach (parser, node, parse_assignment (parser));
  while (clx_parser_accept (parser, ","));

  clx_parser_expect (parser, ")");
  if (node->child != node->last_child)
    node->kind = CLX_NODE_VECTOR;
  else
    clx_parser_attach (parser, node->child, NULL)->first = opener;

  return parse_postfix (parser, clx_parser_attach (parser, node, NULL));
}

static ClxNode *
parse_cast (ClxParser *parser)
{
  ClxNode *node = clx_parser_add_node (parser, CLX_NODE_CAST, parser->next);

  node->type = parse_enclosed_type (parser);
  if (clx_token_is (parser->next, "{"))
    {
      clx_parser_attach (parser, node, clx_parse_initializer_of (parser, &node->type));
      clx_parser_add_object (parser, node->type, FALSE);
      return parse_postfix (parser, node);
    }

  node->type = clx_parser_decay (parser, node->type);
  if (clx_type_is_vector (node->type) && clx_token_is (parser->next, "(") &&
      !starts_enclosed_type (parser) && !clx_token_is (parser->next + 1, "{"))
    return parse_vector (parser, node);

  return clx_parser_attach (parser, node, parse_unary (parser));
}

static ClxNode *
parse_sizeof (ClxParser *parser)
{
  ClxNode *node = clx_parser_add_node (parser, CLX_NODE_SIZEOF, clx_parser_take (parser));

  parser->n_unevaluated++;
  if (starts_enclosed_type (parser))
    node->operand_type = parse_enclosed_type (parser);
  else
    node->operand_type = clx_parser_attach (parser, node, parse_unary (parser))->child->type;

  parser->n_unevaluated--;
  return clx_parser_set_type (parser, clx_parser_attach (parser, node, NULL));
}

static ClxNode *
parse_prefixed (ClxParser *parser)
{
  const ClxToken *token = clx_parser_take (parser);
  ClxNodeKind kind = clx_token_is (token, "*")            ? CLX_NODE_DEREFERENCE
                     : clx_token_is (token, "&")          ? CLX_NODE_ADDRESS
                     : clx_token_is_in (token, " ++ -- ") ? CLX_NODE_STEP
                                                          : CLX_NODE_UNARY;
  ClxNode *operand = parse_unary (parser);

  if (kind == CLX_NODE_ADDRESS || kind == CLX_NODE_STEP)
    note_change (operand, NULL, kind == CLX_NODE_ADDRESS);

  parser->declaration->takes_address |=
      kind == CLX_NODE_ADDRESS &&
      (operand->kind == CLX_NODE_NAME || operand->kind == CLX_NODE_MEMBER);
  return combine (parser, kind, token, operand, NULL);
}

static ClxNode *
parse_unary (ClxParser *parser)
{
  ClxNode *node;

  clx_parser_descend (parser);
  if (starts_enclosed_type (parser))
    node = parse_cast (parser);
  else if (clx_token_is_in (parser->next, " sizeof vec_step "))
    node = parse_sizeof (parser);
  else if (clx_token_is_in (parser->next, " * & + - ~ ! ++ -- "))
    node = parse_prefixed (parser);
  else
    node = parse_postfix (parser, parse_primary (parser));

  parser->nesting--;
  return node;
}

static ClxNode *
parse_binary (ClxParser *parser, guint lowest)
{
  ClxNode *node = parse_unary (parser);

  while (clx_token_get_precedence (parser->next) >= lowest)
    {
      const ClxToken *op = clx_parser_take (parser);
      ClxNode *right;

      clx_parser_descend (parser);
      right = parse_binary (parser, clx_token_get_precedence (op) + 1);
      parser->nesting--;
      node = combine (parser, CLX_NODE_BINARY, op, node, right);
    }

  return node;
}

static ClxNode *
parse_assignment (ClxParser *parser)
{
  ClxNode *node = parse_binary (parser, 1);
  const ClxToken *op = parser->next;

  clx_parser_descend (parser);
  if (clx_parser_accept (parser, "?"))
    {
      node = clx_parser_attach (parser, clx_parser_add_node (parser, CLX_NODE_CHOICE, op), node);
      clx_parser_attach (parser, node, clx_parse_expression (parser));
      clx_parser_expect (parser, ":");
      clx_parser_attach (parser, node, parse_assignment (parser));
      clx_parser_set_type (parser, node);
    }
  else if (clx_token_is_in (parser->next, " = += -= *= /= %= &= |= ^= <<= >>= "))
    {
      parser->next++;
      node = combine (parser, CLX_NODE_ASSIGN, op, node, parse_assignment (parser));
      note_change (node->child, clx_token_is (op, "=") ? node->last_child : NULL, FALSE);
    }

  parser->nesting--;
  return node;
}

ClxNode *
clx_parse_expression (ClxParser *parser)
{
  ClxNode *node = parse_assignment (parser);

  if (!clx_token_is (parser->next, ","))
    return node;

  node = combine (parser, CLX_NODE_COMMA, parser->next, node, NULL);
  while (clx_parser_accept (parser, ","))
    clx_parser_attach (parser, node, parse_assignment (parser));

  return clx_parser_set_type (parser, node);
}

static void
skip_designators (ClxParser *parser)
{
  while (clx_token_is_in (parser->next, " . [ "))
    if (clx_token_is (clx_parser_take (parser), "."))
      clx_parser_take (parser);
    else
      {
        clx_parse_expression (parser);
        clx_parser_expect (parser, "]");
      }

  clx_parser_accept (parser, "=");
}

ClxNode *
clx_parse_initializer (ClxParser *parser)
{
  ClxNode *node;

  if (!clx_token_is (parser->next, "{"))
    return parse_assignment (parser);

  node = clx_parser_add_node (parser, CLX_NODE_BRACES, clx_parser_take (parser));
  node->type = &clx_unknown_type;
  clx_parser_descend (parser);
  while (clx_parser_is_before (parser, "}"))
    {
      skip_designators (parser);
      clx_parser_attach (parser, node, clx_parse_initializer (parser));
      clx_parser_accept (parser, ",");
    }

  parser->nesting--;
  return clx_parser_attach (parser, node, NULL);
}

/* Too many where inner braces are left out, and for strings. */
static ClxConstant
count_elements (const ClxNode *initializer, const ClxType *element)
{
  gboolean is_aggregate = element->kind == CLX_KIND_ARRAY || element->kind == CLX_KIND_RECORD ||
                          element->kind == CLX_KIND_UNKNOWN || clx_type_is_vector (element);
  gboolean is_exact = TRUE;
  guint n_characters = 0;

  for (const ClxToken *token = initializer->first; token <= initializer->last; token++)
    if (token->kind == CLX_TOKEN_STRING)
      n_characters += strlen (token->text);
    else if (clx_token_is (token, "[") && clx_token_is_in (token - 1, " { , "))
      return (ClxConstant){ 0 };

  for (const ClxNode *part = initializer->child; part != NULL; part = part->next)
    is_exact &= !is_aggregate || part->kind == CLX_NODE_BRACES ||
                (clx_type_is_vector (part->type) && clx_type_is_vector (element));

  return (ClxConstant){ MAX (clx_node_count_children (initializer), n_characters),
                        is_exact && n_characters == 0 ? CLX_EXACT : CLX_ESTIMATED };
}

ClxNode *
clx_parse_initializer_of (ClxParser *parser, const ClxType **type)
{
  ClxNode *node = clx_parse_initializer (parser);

  if ((*type)->lacks_length && parser->failure == NULL)
    {
      const ClxType *element = (*type)->target;
      ClxType *array = clx_parser_make_array (parser, element, count_elements (node, element));

      array->extent.alignment_bytes = (*type)->extent.alignment_bytes;
      *type = array;
    }

  if (node->kind == CLX_NODE_BRACES)
    node->type = *type;
  return node;
}

static void
parse_optional_expression (ClxParser *parser, ClxNode *node, const char *closer)
{
  if (!clx_token_is (parser->next, closer))
    clx_parser_attach (parser, node, clx_parse_expression (parser));
  clx_parser_expect (parser, closer);
}

static void
parse_enclosed_expression (ClxParser *parser, ClxNode *node)
{
  clx_parser_expect (parser, "(");
  clx_parser_attach (parser, node, clx_parse_expression (parser));
  clx_parser_expect (parser, ")");
}

/* Goes on after the statement at @start, which has failed. The function stays obscure, but the rest
 * of it still tells what it calls and how large its arrays are. */
static void
pass_over (ClxParser *parser, const ClxToken *start)
{
  clx_parser_mark_obscure (parser, g_steal_pointer (&parser->failure));
  parser->declaration->has_gaps = TRUE;
  parser->next = start;
  while (parser->failure == NULL && !clx_token_is (parser->next, "}"))
    {
      const ClxToken *token = parser->next;
      gboolean ends = clx_token_is_in (token, " ; { ");

      clx_parser_skip_brackets (parser);
      for (; token < parser->next; token++)
        clx_parser_resolve (parser, token);
      if (ends)
        return;
    }
}

static void
parse_block (ClxParser *parser, ClxNode *node)
{
  while (clx_parser_is_before (parser, "}"))
    {
      const ClxToken *start = parser->next;
      guint n_calls = parser->declaration->calls->len;

      parser->alignment_bytes = 0;
      if (clx_parser_starts_type (parser, start) && !clx_token_starts_loop_hint (start))
        clx_parse_declaration (parser, node);
      else
        clx_parser_attach (parser, node, clx_parse_statement (parser));

      if (parser->failure != NULL && parser->n_scopes <= MAX_RECOVERING_SCOPES)
        {
          g_ptr_array_set_size (parser->declaration->calls, n_calls);
          pass_over (parser, start);
        }
    }
}

static void
parse_if (ClxParser *parser, ClxNode *node)
{
  parse_enclosed_expression (parser, node);
  clx_parser_attach (parser, node, clx_parse_statement (parser));
  if (clx_parser_accept (parser, "else"))
    clx_parser_attach (parser, node, clx_parse_statement (parser));
}

static void
leave_out (ClxParser *parser, ClxNode *node)
{
  clx_parser_attach (parser, node, clx_parser_add_node (parser, CLX_NODE_EMPTY, node->token));
}

static void
parse_clause (ClxParser *parser, ClxNode *node, const char *closer)
{
  if (clx_token_is (parser->next, closer))
    leave_out (parser, node);
  parse_optional_expression (parser, node, closer);
}

static void
parse_for (ClxParser *parser, ClxNode *node)
{
  clx_parser_expect (parser, "(");
  if (clx_parser_starts_type (parser, parser->next))
    {
      ClxNode *start = clx_parser_add_node (parser, CLX_NODE_BLOCK, parser->next);

      clx_parse_declaration (parser, start);
      clx_parser_attach (parser, node, start);
    }
  else
    parse_clause (parser, node, ";");

  parse_clause (parser, node, ";");
  parse_clause (parser, node, ")");
  clx_parser_attach (parser, node, clx_parse_statement (parser));
}

static void
parse_condition (ClxParser *parser, ClxNode *node)
{
  leave_out (parser, node);
  parse_enclosed_expression (parser, node);
  leave_out (parser, node);
}

static void
parse_while (ClxParser *parser, ClxNode *node)
{
  parse_condition (parser, node);
  clx_parser_attach (parser, node, clx_parse_statement (parser));
}

static void
parse_switch (ClxParser *parser, ClxNode *node)
{
  parse_enclosed_expression (parser, node);
  clx_parser_attach (parser, node, clx_parse_statement (parser));
}

static void
parse_do (ClxParser *parser, ClxNode *node)
{
  ClxNode *body = clx_parse_statement (parser);

  clx_parser_expect (parser, "while");
  parse_condition (parser, node);
  clx_parser_expect (parser, ";");
  clx_parser_attach (parser, node, body);
}

static void
parse_end (ClxParser *parser, ClxNode *node)
{
  parse_optional_expression (parser, node, ";");
}

static void
parse_goto (ClxParser *parser, ClxNode *node)
{
  parser->declaration->has_goto = TRUE;
  clx_parser_take (parser);
  clx_parser_expect (parser, ";");
}

static void
parse_label (ClxParser *parser, ClxNode *node)
{
  parse_optional_expression (parser, node, ":");
  clx_parser_attach (parser, node, clx_parse_statement (parser));
}

static void
parse_nothing (ClxParser *parser, ClxNode *node)
{
}

static const struct
{
  const char *openers;
  ClxNodeKind kind;
  void (*parse) (ClxParser *parser, ClxNode *node);
} statements[] = {
  { " { ", CLX_NODE_BLOCK, parse_block },    { " ; ", CLX_NODE_BLOCK, parse_nothing },
  { " if ", CLX_NODE_IF, parse_if },         { " for ", CLX_NODE_LOOP, parse_for },
  { " while ", CLX_NODE_LOOP, parse_while }, { " switch ", CLX_NODE_SWITCH, parse_switch },
  { " do ", CLX_NODE_LOOP, parse_do },       { " return ", CLX_NODE_RETURN, parse_end },
  { " break ", CLX_NODE_BREAK, parse_end },  { " continue ", CLX_NODE_CONTINUE, parse_end },
  { " goto ", CLX_NODE_GOTO, parse_goto },   { " case default ", CLX_NODE_LABEL, parse_label },
};

static ClxNode *
parse_any_statement (ClxParser *parser)
{
  ClxNode *node;

  while (clx_token_starts_loop_hint (parser->next))
    {
      clx_parser_mark_obscure (parser, clx_parser_take (parser));
      clx_parser_skip_brackets (parser);
    }

  for (guint i = 0; i < G_N_ELEMENTS (statements); i++)
    if (clx_token_is_in (parser->next, statements[i].openers))
      {
        node = clx_parser_add_node (parser, statements[i].kind, clx_parser_take (parser));
        statements[i].parse (parser, node);
        return clx_parser_attach (parser, node, NULL);
      }

  if (parser->next->kind == CLX_TOKEN_NAME && clx_token_is (parser->next + 1, ":"))
    {
      node = clx_parser_add_node (parser, CLX_NODE_LABEL, clx_parser_take (parser));
      parse_label (parser, node);
      return node;
    }

  node = clx_parse_expression (parser);
  clx_parser_expect (parser, ";");
  return node;
}

ClxNode *
clx_parse_statement (ClxParser *parser)
{
  guint mark = clx_parser_open_scope (parser);
  ClxNode *node;

  clx_parser_descend (parser);
  node = parse_any_statement (parser);
  parser->nesting--;
  clx_parser_close_scope (parser, mark);
  return node;
}
