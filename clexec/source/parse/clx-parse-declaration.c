#include "clexec/source/parse/clx-parser-private.h"

#define CONST " const __const __const__ "
#define VOLATILE " volatile __volatile __volatile__ "
#define QUALIFIERS                                                                                 \
  CONST VOLATILE " local __local constant __constant global __global private __private generic "   \
                 "__generic restrict __restrict __restrict__ read_only __read_only write_only "    \
                 "__write_only read_write __read_write static extern inline __inline __inline__ "  \
                 "register "
#define KEYWORDS " typedef kernel __kernel struct union enum signed unsigned __attribute__ "

typedef struct
{
  const ClxType *type;
  gboolean is_typedef;
  gboolean is_kernel;
  gboolean is_static;
} Specifiers;

typedef struct
{
  const ClxToken *name; /* or NULL */
  const ClxType *type;
} Declarator;

static Specifiers parse_specifiers (ClxParser *parser);

static gboolean
names_type (const ClxParser *parser, const ClxToken *token)
{
  const ClxSymbol *symbol = g_hash_table_lookup (parser->visible, token->text);

  return symbol != NULL ? symbol->kind == CLX_SYMBOL_TYPE
                        : clx_builtin_find_type (token->text) != NULL;
}

gboolean
clx_parser_starts_type (const ClxParser *parser, const ClxToken *token)
{
  return token->kind == CLX_TOKEN_NAME &&
         (clx_token_is_in (token, QUALIFIERS KEYWORDS) || names_type (parser, token));
}

/* Reads the operand of an “aligned”, if it has one. */
static void
parse_alignment (ClxParser *parser)
{
  ClxConstant alignment = { CLX_MAX_ELEMENT_BYTES, CLX_EXACT };
  const ClxToken *opener = parser->next;
  guint64 earlier_bytes = parser->alignment_bytes;

  if (clx_token_is (opener, "("))
    {
      alignment = clx_node_evaluate (clx_parse_initializer (parser));
      if (g_steal_pointer (&parser->failure) != NULL)
        {
          alignment.certainty = CLX_UNCERTAIN;
          parser->next = opener;
          clx_parser_skip_brackets (parser);
        }
    }

  parser->alignment_bytes = alignment.certainty == CLX_UNCERTAIN || alignment.value > G_MAXINT32
                                ? CLX_UNKNOWN_BYTES
                                : MAX (earlier_bytes, (guint64) alignment.value);
}

static void
apply_layout (const ClxParser *parser, ClxExtent *extent)
{
  if (parser->alignment_bytes == CLX_UNKNOWN_BYTES)
    extent->size_bytes = CLX_UNKNOWN_BYTES;
  else
    extent->alignment_bytes = MAX (extent->alignment_bytes, parser->alignment_bytes);
}

/* Returns whether the word marks the attribute as a kernel's. */
static gboolean
parse_attribute_word (ClxParser *parser)
{
  const ClxToken *token = clx_parser_take (parser);

  if (token->kind != CLX_TOKEN_NAME)
    return FALSE;

  if (clx_token_is_in (token, " aligned __aligned__ "))
    parse_alignment (parser);
  else if (strstr (token->text, "reqd_") != NULL)
    parser->declaration->shared = token;
  else if (clx_token_is_in (token, " overloadable __overloadable__ cleanup __cleanup__ alias "
                                   "__alias__ address_space __address_space__ "))
    clx_parser_mark_obscure (parser, token);
  else if (clx_token_is_in (token, " mode __mode__ ext_vector_type __ext_vector_type__ vector_size "
                                   "__vector_size__ matrix_type __matrix_type__ "))
    {
      parser->alignment_bytes = CLX_UNKNOWN_BYTES;
      clx_parser_mark_obscure (parser, token);
    }

  return clx_token_is_in (token, " work_group_size_hint vec_type_hint ");
}

static void
skip_attributes (ClxParser *parser)
{
  while (clx_token_is (parser->next, "__attribute__"))
    {
      const ClxToken *first = clx_parser_take (parser), *end;
      gboolean is_for_kernels = FALSE;

      clx_parser_skip_brackets (parser);
      if (parser->failure != NULL)
        return;

      end = parser->next;
      for (parser->next = first; parser->next < end;)
        is_for_kernels |= parse_attribute_word (parser);
      for (const ClxToken *token = first; is_for_kernels && token < end; token++)
        clx_parser_set_role (parser, token, CLX_ROLE_KERNEL_MARK);
    }
}

/* Items may talk to each other through local or volatile memory. */
static void
note_sharing (ClxParser *parser, const ClxType *type, const ClxToken *token)
{
  for (; type != NULL && parser->declaration->shared == NULL; type = type->target)
    if (type->space == CLX_SPACE_LOCAL || type->is_volatile)
      parser->declaration->shared = token;
}

static gboolean
accept_qualifier (ClxParser *parser, ClxType *qualifiers)
{
  const ClxToken *token;

  skip_attributes (parser);
  if (parser->next->kind != CLX_TOKEN_NAME || !clx_token_is_in (parser->next, QUALIFIERS))
    return FALSE;

  token = parser->next++;
  qualifiers->is_const |= clx_token_is_in (token, CONST);
  qualifiers->is_volatile |= clx_token_is_in (token, VOLATILE);
  if (clx_token_is_in (token, " global __global "))
    qualifiers->space = CLX_SPACE_GLOBAL;
  else if (clx_token_is_in (token, " constant __constant "))
    qualifiers->space = CLX_SPACE_CONSTANT;
  else if (clx_token_is_in (token, " local __local "))
    qualifiers->space = CLX_SPACE_LOCAL;

  note_sharing (parser, qualifiers, token);
  return TRUE;
}

static const ClxType *
parse_qualifiers (ClxParser *parser, const ClxType *type)
{
  ClxType qualifiers = { 0 };

  while (accept_qualifier (parser, &qualifiers))
    continue;

  return clx_parser_qualify (parser, type, &qualifiers);
}

static const ClxType *
parse_lengths (ClxParser *parser, const ClxType *element)
{
  ClxConstant length = { 0 };
  gboolean is_given;
  ClxType *array;

  if (!clx_parser_accept (parser, "["))
    return element;

  parse_qualifiers (parser, element); /* of a parameter itself */
  is_given = !clx_token_is (parser->next, "]");
  if (is_given)
    length = clx_node_evaluate (clx_parse_expression (parser));

  clx_parser_expect (parser, "]");
  clx_parser_descend (parser);
  array = clx_parser_make_array (parser, parse_lengths (parser, element), length);
  array->lacks_length = !is_given;
  parser->nesting--;
  return array;
}

static Declarator parse_declarator (ClxParser *parser, const ClxType *type);

/* In “(*p)[4]”, what follows the parentheses applies first. */
static Declarator
parse_enclosed_declarator (ClxParser *parser, const ClxType *type)
{
  const ClxToken *inside = parser->next + 1, *end;
  Declarator declarator;

  clx_parser_skip_brackets (parser);
  type = parse_lengths (parser, type);
  if (parser->failure != NULL)
    return (Declarator){ NULL, type };

  end = parser->next;
  parser->next = inside;
  declarator = parse_declarator (parser, type);
  clx_parser_expect (parser, ")");
  if (parser->failure == NULL)
    parser->next = end;

  return declarator;
}

/* Stops before the parameter list of a function. */
static Declarator
parse_declarator (ClxParser *parser, const ClxType *type)
{
  Declarator declarator = { 0 };
  ClxType *laid_out;

  clx_parser_descend (parser);
  type = parse_qualifiers (parser, type);
  while (clx_parser_accept (parser, "*"))
    type = parse_qualifiers (parser, clx_parser_make_pointer (parser, type));

  if (clx_token_is (parser->next, "("))
    declarator = parse_enclosed_declarator (parser, type);
  else
    {
      if (parser->next->kind == CLX_TOKEN_NAME)
        declarator.name = clx_parser_take (parser);
      declarator.type = parse_lengths (parser, type);
    }

  skip_attributes (parser);
  parser->nesting--;
  if (parser->alignment_bytes == 0)
    return declarator;

  laid_out = clx_parser_copy_type (parser, declarator.type);
  apply_layout (parser, &laid_out->extent);
  if (laid_out->kind == CLX_KIND_NUMBER && parser->alignment_bytes == CLX_UNKNOWN_BYTES)
    *laid_out = *clx_parser_qualify (parser, &clx_unknown_type, laid_out);

  return (Declarator){ declarator.name, laid_out };
}

static void
add_anonymous_members (ClxParser *parser, GHashTable *members, const ClxType *inner)
{
  GHashTableIter iter;
  gpointer name, type;

  if (inner->kind != CLX_KIND_RECORD || inner->record->members == NULL)
    return;

  g_hash_table_iter_init (&iter, inner->record->members);
  while (g_hash_table_iter_next (&iter, &name, &type))
    g_hash_table_insert (members, name, (gpointer) clx_parser_qualify (parser, type, inner));
}

static void
parse_members (ClxParser *parser, ClxRecord *record, gboolean is_union)
{
  guint64 outer_alignment_bytes = parser->alignment_bytes;
  gboolean may_be_anonymous = clx_token_is (parser->next + 1, "{") ||
                              clx_token_is_in (parser->next + 1, " struct union __attribute__ ");
  Specifiers specifiers = parse_specifiers (parser);

  do
    {
      Declarator member = parse_declarator (parser, specifiers.type);
      ClxExtent extent = clx_type_get_extent (member.type);

      if (member.name != NULL)
        g_hash_table_insert (record->members, (gpointer) member.name->text, (gpointer) member.type);
      else if (may_be_anonymous)
        add_anonymous_members (parser, record->members, member.type);

      extent.size_bytes = member.type->lacks_length ? 0 : extent.size_bytes;
      clx_extent_add_member (&record->extent, extent, is_union);
    }
  while (clx_parser_accept (parser, ","));

  parser->alignment_bytes = outer_alignment_bytes;
  clx_parser_expect (parser, ";");
}

static void
parse_record (ClxParser *parser, ClxRecord *record, gboolean is_union)
{
  ClxRecord defined = { g_hash_table_new (g_str_hash, g_str_equal) };
  ClxExtent *extent = &defined.extent;

  g_ptr_array_add (parser->unit->member_tables, defined.members);
  while (clx_parser_is_before (parser, "}"))
    parse_members (parser, &defined, is_union);

  skip_attributes (parser);
  apply_layout (parser, extent);
  extent->size_bytes = clx_bytes_round_up (extent->size_bytes, extent->alignment_bytes);
  record->members = defined.members;
  record->extent = defined.extent;
}

static void
set_constant (ClxSymbol *symbol, ClxConstant constant)
{
  symbol->constant = constant.value;
  symbol->certainty = constant.certainty;
  symbol->has_constant = constant.certainty == CLX_EXACT;
}

/* Compilers widen an enum whose values need it, and narrow one that is packed. */
static const ClxType *
parse_enumerators (ClxParser *parser, const ClxToken *keyword)
{
  static const ClxType other_width = { CLX_KIND_UNKNOWN, .extent = { 8, 8 } };
  ClxConstant next = { 0, CLX_EXACT };
  GPtrArray *symbols = parser->unit->symbols;
  guint first_symbol = symbols->len;
  gint64 lowest = 0, highest = 0;

  while (clx_parser_is_before (parser, "}"))
    {
      const ClxToken *name = clx_parser_take (parser);
      const ClxType *type = clx_type_get_number (CLX_SCALAR_INT, 1);

      if (clx_parser_accept (parser, "="))
        next = clx_node_evaluate (clx_parse_initializer (parser));
      if (next.value != (gint32) next.value)
        type = &other_width;

      set_constant (clx_parser_declare (parser, CLX_SYMBOL_ENUMERATOR, name, type), next);
      lowest = MIN (lowest, next.value);
      highest = MAX (highest, next.value);
      next.value += next.value < G_MAXINT64;
      clx_parser_accept (parser, ",");
    }

  skip_attributes (parser);
  for (const ClxToken *token = keyword; token < parser->next; token++)
    if (clx_token_is_in (token, " packed __packed__ "))
      return &other_width;

  if (lowest < G_MININT32 || highest > (lowest < 0 ? G_MAXINT32 : G_MAXUINT32))
    return &other_width;

  for (guint i = first_symbol; highest > G_MAXINT32 && i < symbols->len; i++)
    if (((ClxSymbol *) symbols->pdata[i])->type == &other_width)
      ((ClxSymbol *) symbols->pdata[i])->type = clx_type_get_number (CLX_SCALAR_UINT, 1);

  return &clx_enum_type;
}

/* A definition, and a tag that stands alone, hide any of an outer scope. */
static ClxTag *
find_tag (ClxParser *parser, const ClxToken *name, gboolean is_enum)
{
  ClxTag *tag = name != NULL ? g_hash_table_lookup (parser->tags, name->text) : NULL;

  if (tag != NULL && (tag->record == NULL) == is_enum &&
      (tag->n_scopes == parser->n_scopes || !clx_token_is_in (parser->next, " { ; ")))
    return tag;

  tag = clx_parser_declare_tag (parser, name);
  tag->type = &clx_enum_type;
  if (!is_enum)
    {
      tag->record = clx_parser_allocate (parser, sizeof *tag->record);
      tag->record->extent = clx_unknown_type.extent;
      tag->type =
          clx_parser_copy_type (parser, &(ClxType){ CLX_KIND_RECORD, .record = tag->record });
    }

  return tag;
}

static const ClxType *
parse_tagged_type (ClxParser *parser)
{
  const ClxToken *keyword = clx_parser_take (parser), *name = NULL;
  ClxTag *tag;

  skip_attributes (parser);
  if (parser->next->kind == CLX_TOKEN_NAME)
    {
      name = clx_parser_take (parser);
      clx_parser_set_role (parser, name, CLX_ROLE_FILE_SCOPE_NAME);
    }

  if (parser->n_scopes == 0 && clx_token_is_in (parser->next, " { ; "))
    parser->declaration->declares_type = TRUE;

  tag = find_tag (parser, name, clx_token_is (keyword, "enum"));
  if (tag->record != NULL)
    {
      tag->record->name = name != NULL ? name : parser->next;
      tag->record->is_union = clx_token_is (keyword, "union");
    }
  if (!clx_parser_accept (parser, "{"))
    return tag->type;

  clx_parser_descend (parser);
  if (tag->record == NULL)
    tag->type = parse_enumerators (parser, keyword);
  else
    parse_record (parser, tag->record, clx_token_is (keyword, "union"));

  parser->nesting--;
  return tag->type;
}

static const ClxType *
parse_named_type (ClxParser *parser)
{
  const ClxToken *name = clx_parser_take (parser);
  const ClxSymbol *symbol = clx_parser_resolve (parser, name);
  const ClxType *type = symbol != NULL ? symbol->type : clx_builtin_find_type (name->text);

  note_sharing (parser, type, name);
  return type;
}

/* One of the compiler's, such as atomic_int. Pointers to it still have a size. */
static const ClxType *
parse_unknown_type (ClxParser *parser)
{
  const ClxToken *name = clx_parser_take (parser);

  clx_parser_mark_obscure (parser, name);
  if (parser->declaration->function == NULL)
    clx_translation_unit_doubt (parser->unit, name);

  return &clx_unknown_type;
}

/* Any mixture of signed, unsigned, char, short, int and long. */
static const ClxType *
parse_integer_word (ClxParser *parser, const ClxType *so_far)
{
  static const ClxType long_long = { CLX_KIND_UNKNOWN, .extent = { 16, 16 } };
  const ClxToken *word = clx_parser_take (parser);
  ClxScalar scalar = so_far != NULL ? so_far->element.scalar : CLX_SCALAR_INT;
  gboolean is_unsigned = clx_token_is (word, "unsigned") || !clx_scalar_is_signed (scalar);

  if (scalar == CLX_SCALAR_NONE || (scalar >= CLX_SCALAR_LONG && clx_token_is (word, "long")))
    return &long_long;
  if (clx_token_is_in (word, " char short long "))
    scalar = clx_builtin_find_type (word->text)->element.scalar;

  /* Each unsigned scalar follows its signed one. */
  return clx_type_get_number (
      scalar + (is_unsigned && clx_scalar_is_signed (scalar) && !clx_scalar_is_float (scalar)), 1);
}

static Specifiers
parse_specifiers (ClxParser *parser)
{
  Specifiers specifiers = { 0 };
  ClxType qualifiers = { 0 };

  for (;;)
    {
      const ClxToken *token;

      skip_attributes (parser);
      token = parser->next;
      specifiers.is_static |= clx_token_is_in (token, " static extern ");
      if (accept_qualifier (parser, &qualifiers))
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
        specifiers.type = parse_integer_word (parser, specifiers.type);
      else if (clx_token_is_in (token, " struct union enum "))
        specifiers.type = parse_tagged_type (parser);
      else if (specifiers.type == NULL && token->kind == CLX_TOKEN_NAME &&
               names_type (parser, token))
        specifiers.type = parse_named_type (parser);
      else if (specifiers.type == NULL && token->kind == CLX_TOKEN_NAME &&
               (token[1].kind == CLX_TOKEN_NAME || clx_token_is (token + 1, "*")))
        specifiers.type = parse_unknown_type (parser);
      else
        break;
    }

  if (specifiers.type == NULL)
    {
      clx_parser_fail (parser);
      specifiers.type = &clx_unknown_type;
    }

  specifiers.type = clx_parser_qualify (parser, specifiers.type, &qualifiers);
  return specifiers;
}

const ClxType *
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

      if (declarator.type->kind == CLX_KIND_ARRAY)
        declarator.type = clx_parser_decay (parser, declarator.type);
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
  clx_parser_add_object (parser, function->type, FALSE);
  for (guint i = 0; i < function->parameters->len; i++)
    clx_parser_add_object (parser, ((ClxSymbol *) function->parameters->pdata[i])->type, FALSE);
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
  ClxSymbol *symbol =
      clx_parser_declare (parser, CLX_SYMBOL_VARIABLE, declarator->name, declarator->type);
  gboolean is_in_constant_memory = symbol->type->space == CLX_SPACE_CONSTANT;
  gboolean is_fixed = symbol->type->is_const || is_in_constant_memory;

  node->symbol = symbol;
  if (clx_parser_accept (parser, "="))
    {
      clx_parser_attach (parser, node, clx_parse_initializer_of (parser, &symbol->type));
      if (is_fixed && !symbol->type->is_volatile)
        set_constant (symbol, clx_constant_convert (clx_node_evaluate (node->child), symbol->type));
      symbol->value = node->child;
      symbol->n_assignments++;
    }

  /* A table of constants is kept once for all items. */
  if (block != NULL && !specifiers->is_static)
    clx_parser_add_object (parser, symbol->type, !is_fixed);

  /* A variable that outlives an item is state that the analysis does not follow. */
  if ((block == NULL || specifiers->is_static) && !is_in_constant_memory &&
      (!is_fixed || symbol->type->kind == CLX_KIND_POINTER))
    clx_parser_mark_obscure (parser, declarator->name);
  if (block != NULL && is_in_constant_memory && !specifiers->is_static)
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
