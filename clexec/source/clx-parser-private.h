#pragma once

#include "clexec/source/clx-syntax-private.h"

G_BEGIN_DECLS

/* What the three parts of the parser share. After a failure the parser sees only an END, so every
 * rule winds up by itself and none has to check. */
typedef struct
{
  ClxUnit *unit;
  const ClxToken *next;
  const ClxToken *failure;
  ClxSourceDeclaration *declaration; /* the one being read */
  GHashTable *visible;               /* name → ClxSymbol */
  GPtrArray *hidden;                 /* pairs of a name and what it meant outside its scope */
  GHashTable *member_levels;         /* name → the highest n_levels of any member so called */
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
                               ClxType type);

/* Looks @name up and notes the use. */
ClxSymbol *clx_parser_resolve (ClxParser *parser, const ClxToken *name);

ClxNode *clx_parser_add_node (ClxParser *parser, ClxNodeKind kind, const ClxToken *token);

/* Appends @child, if any, and stretches @node over it and over all that has been read. */
ClxNode *clx_parser_attach (ClxParser *parser, ClxNode *node, ClxNode *child);

gboolean clx_parser_starts_type (const ClxParser *parser, const ClxToken *token);
ClxType clx_parse_type_name (ClxParser *parser);

/* Adds a DECLARE to @block for each variable. */
void clx_parse_declaration (ClxParser *parser, ClxNode *block);
ClxNode *clx_parse_expression (ClxParser *parser);
ClxNode *clx_parse_initializer (ClxParser *parser);
ClxNode *clx_parse_statement (ClxParser *parser);

G_END_DECLS
