#pragma once

#include "clexec/source/parse/clx-syntax-private.h"

typedef struct
{
  const ClxType *type;
  ClxRecord *record; /* NULL for an enum */
  guint n_scopes;    /* around its declaration */
} ClxTag;

/* What the parts of the parser share. After a failure the parser sees only an END, so every
 * rule winds up by itself and none has to check. */
typedef struct
{
  ClxTranslationUnit *unit;
  const ClxToken *next;
  const ClxToken *failure;
  ClxSourceDeclaration *declaration; /* the one being read */
  GHashTable *visible;               /* name → ClxSymbol */
  GHashTable *tags;                  /* name → ClxTag */
  GPtrArray *hidden;       /* triples of such a table, a name and what it meant outside its scope */
  gsize n_free_bytes;      /* in the unit's last block */
  guint n_unevaluated;     /* operands around this place that may never run */
  guint64 alignment_bytes; /* that this declaration's attributes ask for, or CLX_UNKNOWN_BYTES */
  guint n_scopes;
  guint nesting;
} ClxParser;

void clx_parser_fail (ClxParser *parser);
const ClxToken *clx_parser_take (ClxParser *parser);
gboolean clx_parser_accept (ClxParser *parser, const char *text);
void clx_parser_expect (ClxParser *parser, const char *text);

/* Passes an opening bracket and everything up to its partner. */
void clx_parser_skip_brackets (ClxParser *parser);

/* Whether a list goes on; if not, passes the @closer. */
gboolean clx_parser_is_before (ClxParser *parser, const char *closer);

/* Bounds recursion. Each call is matched by a decrement of nesting. */
void clx_parser_descend (ClxParser *parser);

void clx_parser_set_role (ClxParser *parser, const ClxToken *token, ClxRole role);
void clx_parser_mark_obscure (ClxParser *parser, const ClxToken *token);

guint clx_parser_open_scope (ClxParser *parser);
void clx_parser_close_scope (ClxParser *parser, guint mark);
ClxSymbol *clx_parser_declare (ClxParser *parser, ClxSymbolKind kind, const ClxToken *name,
                               const ClxType *type);
ClxTag *clx_parser_declare_tag (ClxParser *parser, const ClxToken *name);

/* Looks @name up and notes the use. */
ClxSymbol *clx_parser_resolve (ClxParser *parser, const ClxToken *name);

ClxNode *clx_parser_add_node (ClxParser *parser, ClxNodeKind kind, const ClxToken *token);

/* Appends @child, if any, and stretches @node over it and over all that has been read. */
ClxNode *clx_parser_attach (ClxParser *parser, ClxNode *node, ClxNode *child);

/* Gives an expression the type that follows from its children. */
ClxNode *clx_parser_set_type (ClxParser *parser, ClxNode *node);

/* Zeroed memory that lives as long as the unit. */
gpointer clx_parser_allocate (ClxParser *parser, gsize size_bytes);

ClxType *clx_parser_copy_type (ClxParser *parser, const ClxType *type);
const ClxType *clx_parser_make_pointer (ClxParser *parser, const ClxType *target);
ClxType *clx_parser_make_array (ClxParser *parser, const ClxType *element, ClxConstant length);

/* @type with the address space and the qualifiers of @other added. */
const ClxType *clx_parser_qualify (ClxParser *parser, const ClxType *type, const ClxType *other);

/* The type of an object's value: it has no qualifiers, and an array becomes a pointer. */
const ClxType *clx_parser_decay (ClxParser *parser, const ClxType *type);

/* Counts an object towards the function's private memory. It @is_needed unless a compiler may do
 * without it. */
void clx_parser_add_object (ClxParser *parser, const ClxType *type, gboolean is_needed);

gboolean clx_parser_starts_type (const ClxParser *parser, const ClxToken *token);
const ClxType *clx_parse_type_name (ClxParser *parser);

/* Adds a DECLARE to @block for each variable. */
void clx_parse_declaration (ClxParser *parser, ClxNode *block);
ClxNode *clx_parse_expression (ClxParser *parser);
ClxNode *clx_parse_initializer (ClxParser *parser);

/* The same, and gives an array that lacks a length the initialiser's. */
ClxNode *clx_parse_initializer_of (ClxParser *parser, const ClxType **type);
ClxNode *clx_parse_statement (ClxParser *parser);
