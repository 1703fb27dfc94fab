#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"
#include "clexec/source/parse/clx-lexer-private.h"

/* The syntax tree of a program. It assumes that the compiler has accepted the text, and keeps only
 * what the analysis and the rewriting ask for. Trees are at most this high, so walks may recurse.
 */
#define CLX_MAX_TREE_HEIGHT 256

typedef struct _ClxNode ClxNode;
typedef struct _ClxSymbol ClxSymbol;

typedef struct
{
  ClxElementType element; /* beneath all pointers and arrays; none for structs, enums and void */
  guint n_levels;         /* of pointers and arrays; an image counts as a pointer */
  gboolean has_array;
  gboolean is_shared; /* local or volatile: items may talk to each other through it */
  gboolean is_constant;
  ClxExtent extent;
} ClxType;

typedef enum
{
  CLX_NODE_LITERAL,
  CLX_NODE_NAME,        /* without a symbol if it is the compiler's */
  CLX_NODE_CALL,        /* the arguments; without a symbol for a built-in function */
  CLX_NODE_INDEX,       /* base, index */
  CLX_NODE_DEREFERENCE, /* also the left of -> */
  CLX_NODE_MEMBER,
  CLX_NODE_ADDRESS,
  CLX_NODE_UNARY, /* also sizeof, with no child for a type */
  CLX_NODE_STEP,  /* ++ and -- */
  CLX_NODE_BINARY,
  CLX_NODE_ASSIGN,
  CLX_NODE_CHOICE, /* ?: */
  CLX_NODE_COMMA,  /* also the parts of a vector literal */
  CLX_NODE_CAST,
  CLX_NODE_BRACES,  /* an initialiser */
  CLX_NODE_DECLARE, /* one variable, and its initialiser if any */
  CLX_NODE_BLOCK,
  CLX_NODE_IF,   /* condition, then, and else if any */
  CLX_NODE_LOOP, /* or a switch */
  CLX_NODE_RETURN,
  CLX_NODE_JUMP, /* or a label */
} ClxNodeKind;

struct _ClxNode
{
  ClxNodeKind kind;
  const ClxToken *token; /* the operator, name or keyword */
  const ClxToken *first; /* with any parentheses around it */
  const ClxToken *last;
  ClxNode *child;
  ClxNode *last_child;
  ClxNode *next;
  ClxSymbol *symbol;
  ClxType type; /* of a cast; for other expressions only n_levels is set, and may be too high */
  guint height;
};

/* A declaration at file scope, or a function's definition. */
typedef struct
{
  guint index;
  const ClxToken *first;
  const ClxToken *last;
  GPtrArray *uses;  /* the file-scope ClxSymbols that it names */
  GPtrArray *calls; /* the ClxNodes that call one of the program's functions, if evaluated */
  ClxPrivateSize private_size; /* without its helpers' */
  gboolean declares_type;
  ClxSymbol *function;   /* that it defines, or NULL */
  GPtrArray *parameters; /* of that, which may be one of several overloads */
  const ClxNode *body;
  const ClxToken *obscure; /* the first thing in it that is not understood, or NULL */
  const ClxToken *shared;  /* the first local or volatile in it, or NULL */
  const ClxToken *pinned;  /* the first thing that only a kernel may hold, or NULL */
  gboolean takes_address;  /* of a variable */
  gboolean has_goto;
  gboolean has_gaps; /* something in it could not be read, and may take any room */
} ClxSourceDeclaration;

typedef enum
{
  CLX_SYMBOL_VARIABLE,
  CLX_SYMBOL_PARAMETER,
  CLX_SYMBOL_FUNCTION,
  CLX_SYMBOL_TYPE,
  CLX_SYMBOL_ENUMERATOR,
} ClxSymbolKind;

struct _ClxSymbol
{
  ClxSymbolKind kind;
  guint index; /* among all of the unit's */
  const ClxToken *name;
  ClxType type;            /* of a function, its result's */
  GPtrArray *declarations; /* NULL unless it is at file scope */

  guint n_assignments;  /* with the initialiser; changes in place and & count twice */
  const ClxNode *value; /* of the last of them */
  gboolean is_address_taken;
  guint64 constant; /* as clx_parser_evaluate() gives it */

  guint position; /* of a parameter */
  const ClxToken *first;
  const ClxToken *last;

  GPtrArray *parameters; /* of a function; its last definition's */
  gboolean is_kernel;
  gboolean is_overloaded; /* or it may be */
  const ClxNode *body;
  const ClxSourceDeclaration *definition;
};

/* What must happen to a token when its program is pasted into another. */
typedef enum
{
  CLX_ROLE_NONE,
  CLX_ROLE_FILE_SCOPE_NAME, /* or a tag */
  CLX_ROLE_FUNCTION_HEAD,
  CLX_ROLE_FUNCTION_CALL,
  CLX_ROLE_KERNEL_MARK, /* the keyword, or part of a kernel's attribute */
} ClxRole;

struct _ClxTranslationUnit
{
  GStringChunk *strings;
  GArray *tokens;
  guint8 *roles;           /* a ClxRole for each token */
  GPtrArray *nodes;        /* only to own them */
  GPtrArray *symbols;      /* ClxSymbol */
  GPtrArray *declarations; /* ClxSourceDeclaration */
  GHashTable *file_scope;  /* name → ClxSymbol */
  const ClxToken *lasting; /* the first after a pragma that would reach pasted code, or NULL */
  GPtrArray *extensions;   /* the names of those that it enables */
  gboolean sets_extensions;
  gboolean sets_contraction;
  gboolean is_read; /* to its end, so that it tells sizes even after a failure */
  char *failure;    /* the "file:line" that put the meaning of all of it in doubt, or NULL */
};

void clx_translation_unit_doubt (ClxTranslationUnit *unit, const ClxToken *token);

/* The declarations that @function needs, in the order of the text. */
GPtrArray *clx_translation_unit_collect (const ClxTranslationUnit *unit, const ClxSymbol *function);

/* Whether it is an integer type that keeps the value of any array's length. */
static inline gboolean
clx_type_holds_lengths (ClxType type)
{
  return type.n_levels == 0 && type.element.width == 1 && type.element.scalar >= CLX_SCALAR_INT &&
         !clx_scalar_is_float (type.element.scalar);
}

static inline gboolean
clx_node_is (const ClxNode *node, ClxNodeKind kind, const char *text)
{
  return node->kind == kind && clx_token_is (node->token, text);
}

static inline guint
clx_node_count_children (const ClxNode *node)
{
  guint n = 0;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    n++;

  return n;
}
