#include "clexec/source/parse/clx-builtin-private.h"
#include "clexec/source/parse/clx-parser-private.h"

#define POINTER_BYTES 8

#define SHARING " local __local volatile __volatile__ "
#define CONSTANT " constant __constant "
#define ELSEWHERE CONSTANT " local __local global __global "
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
  gboolean has_star;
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

/* @name is that of an attribute that has been passed. */
static void
note_layout (ClxParser *parser, const ClxToken *name)
{
  ClxParser operand = *parser;

  if (clx_token_is_in (name, " mode __mode__ ext_vector_type __ext_vector_type__ vector_size "
                             "__vector_size__ matrix_type __matrix_type__ "))
    parser->alignment_bytes = CLX_UNKNOWN_BYTES;
  if (!clx_token_is_in (name, " aligned __aligned__ "))
    return;

  operand.next = name + 1;
  clx_parser_skip_brackets (&operand);
  parser->alignment_bytes =
      MAX (parser->alignment_bytes, clx_token_is (name + 1, "(")
                                        ? clx_parser_evaluate (&operand, name + 1)
                                        : sizeof (gint64[16]));
}

static void
apply_layout (const ClxParser *parser, ClxExtent *extent)
{
  if (parser->alignment_bytes == CLX_UNKNOWN_BYTES)
    extent->size_bytes = CLX_UNKNOWN_BYTES;
  else
    extent->alignment_bytes = MAX (extent->alignment_bytes, parser->alignment_bytes);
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
          note_layout (parser, token);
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
  type->extent.is_elsewhere |= clx_token_is_in (parser->next, ELSEWHERE);
  if (type->is_shared && parser->declaration->shared == NULL)
    parser->declaration->shared = parser->next;

  parser->next++;
  return TRUE;
}

static void
parse_length (ClxParser *parser, ClxExtent *extent)
{
  const ClxToken *first = parser->next;
  gboolean is_given = !clx_token_is (first, "]");

  if (is_given)
    clx_parse_expression (parser);

  extent->lacks_length |= !is_given;
  clx_extent_repeat (extent, is_given ? clx_parser_evaluate (parser, first) : 1);
  clx_parser_expect (parser, "]");
}

/* Stops before the parameter list of a function. */
static Declarator
parse_declarator (ClxParser *parser, ClxType type)
{
  Declarator declarator = { .type = type };
  ClxExtent pointee = { 0 };
  gboolean has_star = FALSE;

  clx_parser_descend (parser);
  while (clx_token_is (parser->next, "*") || accept_qualifier (parser, &declarator.type))
    if (clx_parser_accept (parser, "*"))
      {
        declarator.type.n_levels++;
        declarator.type.extent = (ClxExtent){ POINTER_BYTES, POINTER_BYTES };
        has_star = TRUE;
      }

  if (clx_parser_accept (parser, "("))
    {
      declarator = parse_declarator (parser, declarator.type);
      clx_parser_expect (parser, ")");
    }
  else if (parser->next->kind == CLX_TOKEN_NAME)
    declarator.name = clx_parser_take (parser);

  while (clx_parser_accept (parser, "["))
    {
      /* In “(*p)[4]”, the length is that of what is pointed to. */
      parse_length (parser, declarator.has_star ? &pointee : &declarator.type.extent);
      declarator.type.n_levels++;
      declarator.type.has_array = TRUE;
    }

  declarator.has_star |= has_star;
  skip_attributes (parser);
  apply_layout (parser, &declarator.type.extent);
  parser->nesting--;
  return declarator;
}

static void
parse_members (ClxParser *parser, ClxExtent *whole, gboolean is_union)
{
  guint64 outer_alignment_bytes = parser->alignment_bytes;
  Specifiers specifiers = parse_specifiers (parser);

  do
    {
      Declarator member = parse_declarator (parser, specifiers.type);
      gpointer name = member.name != NULL ? (gpointer) member.name->text : (gpointer) "";
      guint n_levels = GPOINTER_TO_UINT (g_hash_table_lookup (parser->member_levels, name));

      g_hash_table_insert (parser->member_levels, name,
                           GUINT_TO_POINTER (MAX (n_levels, member.type.n_levels)));
      clx_extent_add_member (whole, member.type.extent, is_union);
    }
  while (clx_parser_accept (parser, ","));

  parser->alignment_bytes = outer_alignment_bytes;
  clx_parser_expect (parser, ";");
}

/* Takes the value that it has by default, and returns the next. */
static guint64
parse_enumerator (ClxParser *parser, guint64 value)
{
  const ClxToken *name = clx_parser_take (parser);

  if (clx_parser_accept (parser, "="))
    {
      clx_parse_initializer (parser);
      value = clx_parser_evaluate (parser, name + 2);
    }

  clx_parser_declare (parser, CLX_SYMBOL_ENUMERATOR, name, (ClxType){ 0 })->constant = value;
  clx_parser_accept (parser, ",");
  return clx_bytes_add (value, 1);
}

/* Tags have no scopes here, so the largest struct of a name stands for all. */
static void
look_up_tag (const ClxParser *parser, ClxExtent *extent)
{
  const ClxExtent *known =
      extent->tag != NULL ? g_hash_table_lookup (parser->tags, extent->tag) : NULL;

  if (known != NULL)
    clx_extent_add_member (extent, *known, TRUE);
}

static void
parse_enumerators (ClxParser *parser)
{
  for (guint64 value = 0; clx_parser_is_before (parser, "}");)
    value = parse_enumerator (parser, value);
}

static void
parse_record (ClxParser *parser, ClxExtent *extent, gboolean is_union)
{
  while (clx_parser_is_before (parser, "}"))
    parse_members (parser, extent, is_union);

  skip_attributes (parser);
  apply_layout (parser, extent);
  extent->size_bytes = clx_bytes_round_up (extent->size_bytes, extent->alignment_bytes);
  look_up_tag (parser, extent);
  if (extent->tag != NULL)
    g_hash_table_insert (parser->tags, (gpointer) extent->tag, g_memdup2 (extent, sizeof *extent));
}

static void
parse_tagged_type (ClxParser *parser, ClxExtent *extent)
{
  const ClxToken *keyword = clx_parser_take (parser);
  gboolean is_enum = clx_token_is (keyword, "enum");

  extent->is_aggregate = !is_enum;
  extent->size_bytes = extent->alignment_bytes = is_enum ? sizeof (gint32) : 0;
  skip_attributes (parser);
  if (parser->next->kind == CLX_TOKEN_NAME)
    {
      extent->tag = is_enum ? NULL : parser->next->text;
      clx_parser_set_role (parser, clx_parser_take (parser), CLX_ROLE_FILE_SCOPE_NAME);
    }

  if (parser->n_scopes == 0 && clx_token_is_in (parser->next, " { ; "))
    parser->declaration->declares_type = TRUE;

  clx_parser_descend (parser);
  if (!clx_parser_accept (parser, "{"))
    look_up_tag (parser, extent);
  else if (is_enum)
    parse_enumerators (parser);
  else
    parse_record (parser, extent, clx_token_is (keyword, "union"));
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
  named.extent.is_elsewhere |= type->extent.is_elsewhere;
  look_up_tag (parser, &named.extent);
  *type = named;
}

/* One of the compiler's, such as atomic_int. Pointers to it still have a size. */
static void
parse_unknown_type (ClxParser *parser, ClxExtent *extent)
{
  const ClxToken *name = clx_parser_take (parser);

  extent->size_bytes = CLX_UNKNOWN_BYTES;
  clx_parser_mark_obscure (parser, name);
  if (parser->declaration->function == NULL)
    clx_translation_unit_doubt (parser->unit, name);
}

/* Any mixture of signed, unsigned, char, short, int and long. */
static void
parse_integer_word (ClxParser *parser, ClxType *type)
{
  ClxElementType *element = &type->element;
  const ClxToken *word = clx_parser_take (parser);
  gboolean is_unsigned = clx_token_is (word, "unsigned") ||
                         (element->width != 0 && !clx_scalar_is_signed (element->scalar));

  if (element->width == 0)
    *element = (ClxElementType){ CLX_SCALAR_INT, 1 };
  if (clx_token_is_in (word, " char short long "))
    clx_element_type_parse (word->text, element, NULL);

  /* Each unsigned scalar follows its signed one. */
  element->scalar += is_unsigned && clx_scalar_is_signed (element->scalar);
  type->extent.size_bytes = type->extent.alignment_bytes = clx_element_type_get_size (*element);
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
        parse_integer_word (parser, &specifiers.type);
      else if (clx_token_is_in (token, " struct union enum "))
        parse_tagged_type (parser, &specifiers.type.extent);
      else if (!has_type && token->kind == CLX_TOKEN_NAME && names_type (parser, token))
        parse_named_type (parser, &specifiers.type);
      else if (!has_type && token->kind == CLX_TOKEN_NAME &&
               (token[1].kind == CLX_TOKEN_NAME || clx_token_is (token + 1, "*")))
        parse_unknown_type (parser, &specifiers.type.extent);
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
    return parser->declaration->has_gaps ? NULL : body;

  clx_parser_mark_obscure (parser, g_steal_pointer (&parser->failure));
  parser->declaration->has_gaps = TRUE;
  g_ptr_array_set_size (parser->declaration->calls, 0);
  parser->next = brace;
  clx_parser_skip_brackets (parser);
  return NULL;
}

static gboolean
says_overloadable (const ClxParser *parser)
{
  for (const ClxToken *token = parser->declaration->first; token < parser->next; token++)
    if (clx_token_is_in (token, " overloadable __overloadable__ ") || token->is_opaque)
      return TRUE;

  return FALSE;
}

/* Structs that are passed or returned by value are copied. */
static void
add_copies (ClxParser *parser, const ClxSymbol *function)
{
  clx_parser_add_object (parser, function->type.extent, FALSE);
  for (guint i = 0; i < function->parameters->len; i++)
    {
      const ClxSymbol *parameter = function->parameters->pdata[i];

      if (parameter->type.n_levels == 0)
        clx_parser_add_object (parser, parameter->type.extent, FALSE);
    }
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
  gboolean is_builtin = clx_builtin_classify (function->name->text) != CLX_BUILTIN_UNKNOWN;

  clx_parser_set_role (parser, declarator->name, CLX_ROLE_FUNCTION_HEAD);
  function->is_kernel |= specifiers->is_kernel;
  function->is_overloaded |=
      is_builtin || says_overloadable (parser) || (is_definition && function->definition != NULL);

  /* Only the types of its arguments would tell such a function from the built-in one. */
  if (!specifiers->is_kernel && is_builtin)
    clx_parser_mark_obscure (parser, declarator->name);

  if (is_definition)
    {
      if (function->definition != NULL)
        clx_parser_mark_obscure (parser, declarator->name);

      function->parameters = parser->declaration->parameters = g_steal_pointer (&parameters);
      function->definition = parser->declaration;
      parser->declaration->function = function;
      add_copies (parser, function);
      function->body = parser->declaration->body = parse_body (parser);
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
      const ClxToken *first = parser->next;

      clx_parser_attach (parser, node, clx_parse_initializer_of (parser, &type.extent));
      if ((specifiers->is_const || type.is_constant) && clx_type_holds_lengths (type))
        node->symbol->constant = clx_parser_evaluate (parser, first);
      node->symbol->value = node->child;
      node->symbol->n_assignments++;
    }

  /* A table of constants is kept once for all items. */
  if (block != NULL && !specifiers->is_static)
    clx_parser_add_object (parser, type.extent, !specifiers->is_const);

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
