#include "clexec/source/clx-builtin-private.h"
#include "clexec/source/clx-parser-private.h"

#define SHARING " local __local volatile __volatile__ "
#define CONSTANT " constant __constant "
#define QUALIFIERS                                                                                 \
  SHARING CONSTANT " const __const restrict __restrict __restrict__ global __global private "      \
                   "__private generic __generic read_only __read_only write_only __write_only "    \
                   "read_write __read_write static extern inline __inline __inline__ register "
#define KEYWORDS " typedef kernel __kernel struct union enum signed unsigned __attribute__ "

typedef struct
{
  ClxType type;
  gboolean is_typedef;
  gboolean is_kernel;
  gboolean is_const;
  gboolean is_static;
} Specifiers;

typedef struct
{
  const ClxToken *name; /* or NULL */
  ClxType type;
} Declarator;

static Specifiers parse_specifiers (ClxParser *parser);

static gboolean
names_type (const ClxParser *parser, const ClxToken *token)
{
  const ClxSymbol *symbol = g_hash_table_lookup (parser->visible, token->text);
  ClxType type;

  return symbol != NULL ? symbol->kind == CLX_SYMBOL_TYPE
                        : clx_builtin_find_type (token->text, &type);
}

gboolean
clx_parser_starts_type (const ClxParser *parser, const ClxToken *token)
{
  return token->kind == CLX_TOKEN_NAME &&
         (clx_token_is_in (token, QUALIFIERS KEYWORDS) || names_type (parser, token));
}

static void
skip_attributes (ClxParser *parser)
{
  while (clx_token_is (parser->next, "__attribute__"))
    {
      const ClxToken *first = clx_parser_take (parser);
      gboolean is_for_kernels = FALSE;

      clx_parser_skip_brackets (parser);
      for (const ClxToken *token = first; token < parser->next; token++)
        {
          is_for_kernels |= clx_token_is_in (token, " work_group_size_hint vec_type_hint ");
          if (token->kind == CLX_TOKEN_NAME && strstr (token->text, "reqd_") != NULL)
            parser->declaration->shared = token;
          else if (clx_token_is_in (token, " overloadable __overloadable__ cleanup mode alias "
                                           "address_space ext_vector_type vector_size "))
            clx_parser_mark_obscure (parser, token);
        }

      for (const ClxToken *token = first; is_for_kernels && token < parser->next; token++)
        clx_parser_set_role (parser, token, CLX_ROLE_KERNEL_MARK);
    }
}

static gboolean
accept_qualifier (ClxParser *parser, ClxType *type)
{
  skip_attributes (parser);
  if (!clx_token_is_in (parser->next, QUALIFIERS))
    return FALSE;

  type->is_shared |= clx_token_is_in (parser->next, SHARING);
  type->is_constant |= clx_token_is_in (parser->next, CONSTANT);
  if (type->is_shared && parser->declaration->shared == NULL)
    parser->declaration->shared = parser->next;

  parser->next++;
  return TRUE;
}

/* Stops before the parameter list of a function. */
static Declarator
parse_declarator (ClxParser *parser, ClxType type)
{
  Declarator declarator = { .type = type };

  clx_parser_descend (parser);
  while (clx_token_is (parser->next, "*") || accept_qualifier (parser, &declarator.type))
    declarator.type.n_levels += clx_parser_accept (parser, "*");

  if (clx_parser_accept (parser, "("))
    {
      declarator = parse_declarator (parser, declarator.type);
      clx_parser_expect (parser, ")");
    }
  else if (parser->next->kind == CLX_TOKEN_NAME)
    declarator.name = clx_parser_take (parser);

  while (clx_parser_accept (parser, "["))
    {
      if (!clx_token_is (parser->next, "]"))
        clx_parse_expression (parser);
      clx_parser_expect (parser, "]");
      declarator.type.n_levels++;
      declarator.type.has_array = TRUE;
    }

  skip_attributes (parser);
  parser->nesting--;
  return declarator;
}

static void
parse_members (ClxParser *parser)
{
  Specifiers specifiers = parse_specifiers (parser);

  do
    {
      Declarator member = parse_declarator (parser, specifiers.type);
      gpointer name = member.name != NULL ? (gpointer) member.name->text : (gpointer) "";
      guint n_levels = GPOINTER_TO_UINT (g_hash_table_lookup (parser->member_levels, name));

      g_hash_table_insert (parser->member_levels, name,
                           GUINT_TO_POINTER (MAX (n_levels, member.type.n_levels)));
    }
  while (clx_parser_accept (parser, ","));

  clx_parser_expect (parser, ";");
}

static void
parse_enumerator (ClxParser *parser)
{
  const ClxToken *name = clx_parser_take (parser);

  if (clx_parser_accept (parser, "="))
    clx_parse_initializer (parser);
  clx_parser_declare (parser, CLX_SYMBOL_ENUMERATOR, name, (ClxType){ 0 });
  clx_parser_accept (parser, ",");
}

static void
parse_tagged_type (ClxParser *parser)
{
  gboolean is_enum = clx_token_is (clx_parser_take (parser), "enum");

  skip_attributes (parser);
  if (parser->next->kind == CLX_TOKEN_NAME)
    clx_parser_set_role (parser, clx_parser_take (parser), CLX_ROLE_FILE_SCOPE_NAME);

  if (parser->n_scopes == 0 && clx_token_is_in (parser->next, " { ; "))
    parser->declaration->declares_type = TRUE;
  if (!clx_parser_accept (parser, "{"))
    return;

  clx_parser_descend (parser);
  while (clx_parser_is_before (parser, "}"))
    (is_enum ? parse_enumerator : parse_members) (parser);
  parser->nesting--;
}

static void
parse_named_type (ClxParser *parser, ClxType *type)
{
  const ClxToken *name = clx_parser_take (parser);
  const ClxSymbol *symbol = clx_parser_resolve (parser, name);
  ClxType named = symbol != NULL ? symbol->type : (ClxType){ 0 };

  if (symbol == NULL)
    clx_builtin_find_type (name->text, &named);
  if (named.is_shared && parser->declaration->shared == NULL)
    parser->declaration->shared = name;

  named.is_shared |= type->is_shared;
  named.is_constant |= type->is_constant;
  *type = named;
}

/* Any mixture of signed, unsigned, char, short, int and long. */
static void
parse_integer_word (ClxParser *parser, ClxElementType *element)
{
  const ClxToken *word = clx_parser_take (parser);
  gboolean is_unsigned = clx_token_is (word, "unsigned") ||
                         (element->width != 0 && !clx_scalar_is_signed (element->scalar));

  if (element->width == 0)
    *element = (ClxElementType){ CLX_SCALAR_INT, 1 };
  if (clx_token_is_in (word, " char short long "))
    clx_element_type_parse (word->text, element, NULL);

  /* Each unsigned scalar follows its signed one. */
  element->scalar += is_unsigned && clx_scalar_is_signed (element->scalar);
}

static Specifiers
parse_specifiers (ClxParser *parser)
{
  Specifiers specifiers = { 0 };
  gboolean has_type = FALSE;

  for (;;)
    {
      const ClxToken *token;

      skip_attributes (parser);
      token = parser->next;
      specifiers.is_const |= clx_token_is (token, "const");
      specifiers.is_static |= clx_token_is_in (token, " static extern ");
      if (accept_qualifier (parser, &specifiers.type))
        continue;

      if (clx_token_is_in (token, " typedef kernel __kernel "))
        {
          specifiers.is_typedef |= clx_token_is (token, "typedef");
          specifiers.is_kernel |= !clx_token_is (token, "typedef");
          if (!clx_token_is (clx_parser_take (parser), "typedef"))
            clx_parser_set_role (parser, token, CLX_ROLE_KERNEL_MARK);
          continue;
        }

      if (clx_token_is_in (token, " signed unsigned char short int long "))
        parse_integer_word (parser, &specifiers.type.element);
      else if (clx_token_is_in (token, " struct union enum "))
        parse_tagged_type (parser);
      else if (!has_type && token->kind == CLX_TOKEN_NAME && names_type (parser, token))
        parse_named_type (parser, &specifiers.type);
      else
        break;
      has_type = TRUE;
    }

  if (!has_type)
    clx_parser_fail (parser);
  return specifiers;
}

ClxType
clx_parse_type_name (ClxParser *parser)
{
  return parse_declarator (parser, parse_specifiers (parser).type).type;
}

static GPtrArray *
parse_parameters (ClxParser *parser)
{
  GPtrArray *parameters = g_ptr_array_new ();

  clx_parser_expect (parser, "(");
  if (clx_token_is (parser->next, "void") && clx_token_is (parser->next + 1, ")"))
    parser->next++;

  while (clx_parser_is_before (parser, ")"))
    {
      const ClxToken *first = parser->next;
      Declarator declarator = parse_declarator (parser, parse_specifiers (parser).type);

      if (declarator.name != NULL)
        {
          ClxSymbol *symbol =
              clx_parser_declare (parser, CLX_SYMBOL_PARAMETER, declarator.name, declarator.type);

          symbol->position = parameters->len;
          symbol->first = first;
          symbol->last = parser->next - 1;
          g_ptr_array_add (parameters, symbol);
        }

      if (!clx_token_is (parser->next, ")"))
        clx_parser_expect (parser, ",");
    }

  skip_attributes (parser);
  return parameters;
}

/* A body that is not understood spoils only the kernels that reach it. */
static ClxNode *
parse_body (ClxParser *parser)
{
  const ClxToken *brace = parser->next;
  ClxNode *body = clx_parse_statement (parser);

  if (parser->failure == NULL)
    return body;

  clx_parser_mark_obscure (parser, g_steal_pointer (&parser->failure));
  parser->next = brace;
  clx_parser_skip_brackets (parser);
  return NULL;
}

/* Returns whether it was a definition. */
static gboolean
parse_function (ClxParser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
  ClxSymbol *function =
      clx_parser_declare (parser, CLX_SYMBOL_FUNCTION, declarator->name, declarator->type);
  guint mark = clx_parser_open_scope (parser);
  g_autoptr (GPtrArray) parameters = parse_parameters (parser);
  gboolean is_definition = clx_token_is (parser->next, "{");

  clx_parser_set_role (parser, declarator->name, CLX_ROLE_FUNCTION_HEAD);

  /* Only the types of its arguments would tell such a function from the built-in one. */
  if (!specifiers->is_kernel && clx_builtin_classify (function->name->text) != CLX_BUILTIN_UNKNOWN)
    clx_parser_mark_obscure (parser, declarator->name);

  if (is_definition)
    {
      if (function->definition != NULL)
        clx_parser_mark_obscure (parser, declarator->name);

      g_clear_pointer (&function->parameters, g_ptr_array_unref);
      function->parameters = g_steal_pointer (&parameters);
      function->definition = parser->declaration;
      parser->declaration->function = function;
      function->body = parse_body (parser);
    }

  clx_parser_close_scope (parser, mark);
  return is_definition;
}

static void
parse_variable (ClxParser *parser, const Specifiers *specifiers, const Declarator *declarator,
                ClxNode *block)
{
  ClxNode *node = clx_parser_add_node (parser, CLX_NODE_DECLARE, declarator->name);
  ClxType type = declarator->type;
  gboolean is_pointer = type.n_levels > 0 && !type.has_array;

  node->symbol = clx_parser_declare (parser, CLX_SYMBOL_VARIABLE, declarator->name, type);
  if (clx_parser_accept (parser, "="))
    {
      clx_parser_attach (parser, node, clx_parse_initializer (parser));
      node->symbol->value = node->child;
      node->symbol->n_assignments++;
    }

  /* A variable that outlives an item is state that the analysis does not follow. */
  if ((block == NULL || specifiers->is_static) && !type.is_constant &&
      (!specifiers->is_const || is_pointer))
    clx_parser_mark_obscure (parser, declarator->name);
  if (block != NULL && type.is_constant && !is_pointer && !specifiers->is_static)
    parser->declaration->pinned = declarator->name;
  if (block != NULL)
    clx_parser_attach (parser, block, node);
}

void
clx_parse_declaration (ClxParser *parser, ClxNode *block)
{
  Specifiers specifiers = parse_specifiers (parser);

  while (clx_parser_is_before (parser, ";"))
    {
      Declarator declarator = parse_declarator (parser, specifiers.type);

      if (declarator.name == NULL)
        clx_parser_fail (parser);
      else if (specifiers.is_typedef)
        clx_parser_declare (parser, CLX_SYMBOL_TYPE, declarator.name, declarator.type);
      else if (block != NULL || !clx_token_is (parser->next, "("))
        parse_variable (parser, &specifiers, &declarator, block);
      else if (parse_function (parser, &specifiers, &declarator))
        return;

      if (!clx_token_is (parser->next, ";"))
        clx_parser_expect (parser, ",");
    }
}
