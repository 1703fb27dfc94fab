#pragma once

#include "clexec/source/analyse/clx-analysis-private.h"
#include "clexec/source/parse/clx-builtin-private.h"
#include "clexec/source/parse/clx-lexer-private.h"

/* The syntax tree of a program. It assumes that the compiler has accepted the text, and keeps only
 * what the analysis and the rewriting ask for. Trees are at most this high, so walks may recurse.
 */
#define CLX_MAX_TREE_HEIGHT 256

typedef struct _ClxNode ClxNode;
typedef struct _ClxSymbol ClxSymbol;

typedef enum
{
  CLX_NODE_EMPTY, /* a part that is left out */
  CLX_NODE_LITERAL,
  CLX_NODE_NAME,        /* without a symbol if it is the compiler's */
  CLX_NODE_CALL,        /* the arguments; without a symbol for a built-in function */
  CLX_NODE_INDEX,       /* base, index */
  CLX_NODE_DEREFERENCE, /* also the left of -> */
  CLX_NODE_MEMBER,
  CLX_NODE_ADDRESS,
  CLX_NODE_UNARY,
  CLX_NODE_SIZEOF, /* or vec_step; no child for a type; never evaluated */
  CLX_NODE_STEP,   /* ++ and --; postfix if its token comes after its child's first */
  CLX_NODE_BINARY,
  CLX_NODE_ASSIGN,
  CLX_NODE_CHOICE, /* ?: */
  CLX_NODE_COMMA,
  CLX_NODE_CAST,    /* also a compound literal, and a vector literal with one part */
  CLX_NODE_VECTOR,  /* a literal of two or more parts */
  CLX_NODE_BRACES,  /* an initialiser, without its designators; UNKNOWN inside another */
  CLX_NODE_DECLARE, /* one variable, and its initialiser if any */
  CLX_NODE_BLOCK,   /* also a lone semicolon, and an expression in GNU C */
  CLX_NODE_IF,      /* condition, then, and else if any */
  CLX_NODE_LOOP,    /* start (a BLOCK of DECLAREs or an expression), condition, step and body */
  CLX_NODE_SWITCH,  /* value, body */
  CLX_NODE_LABEL,   /* case, default or a name; its last child is the statement */
  CLX_NODE_RETURN,
  CLX_NODE_BREAK,
  CLX_NODE_CONTINUE,
  CLX_NODE_GOTO,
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
  const ClxType *type;         /* before any decay or implicit conversion; VOID for a statement */
  const ClxType *operand_type; /* what a SIZEOF measures */
  ClxBuiltin builtin;          /* of a CALL without a symbol */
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
  const ClxToken *obscure; /* the first thing that is not understood; failing that a loop hint */
  const ClxToken *shared;  /* the first local or volatile in it, or NULL */
  const ClxToken *pinned;  /* the first thing that only a kernel may hold, or NULL */
  gboolean takes_address;  /* of a variable */
  gboolean has_goto;
  gboolean has_gaps; /* something in it could not be read, and may take any room */
} ClxSourceDeclaration;

typedef enum
{
  CLX_UNCERTAIN,
  CLX_ESTIMATED, /* from the most that a struct or a pointer may take */
  CLX_EXACT,
} ClxCertainty;

typedef struct
{
  gint64 value;
  ClxCertainty certainty;
} ClxConstant;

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
  const ClxType *type;     /* of a function, its result's */
  GPtrArray *declarations; /* NULL unless it is at file scope */

  guint n_assignments;  /* with the initialiser; changes in place and & count twice */
  const ClxNode *value; /* of the last of them */
  gboolean is_address_taken;

  gint64 constant; /* of an enumerator or a const integer */
  ClxCertainty certainty;
  gboolean has_constant; /* it is exact */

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
  guint8 *roles;            /* a ClxRole for each token */
  GPtrArray *blocks;        /* the memory of nodes and types */
  GPtrArray *member_tables; /* only to own them */
  GPtrArray *symbols;       /* ClxSymbol */
  GPtrArray *declarations;  /* ClxSourceDeclaration */
  GHashTable *file_scope;   /* name → ClxSymbol */
  const ClxToken *lasting;  /* the first after a pragma that would reach pasted code, or NULL */
  GPtrArray *extensions;    /* the names of those that it enables */
  gboolean sets_extensions;
  gboolean sets_contraction;
  gboolean is_read; /* to its end, so that it tells sizes even after a failure */
  char *failure;    /* the "file:line" that put the meaning of all of it in doubt, or NULL */
};

void clx_translation_unit_doubt (ClxTranslationUnit *unit, const ClxToken *token);

/* The declarations that @function needs, in the order of the text. */
GPtrArray *clx_translation_unit_collect (const ClxTranslationUnit *unit, const ClxSymbol *function);

/* The value of an integer constant expression. */
ClxConstant clx_node_evaluate (const ClxNode *node);
ClxConstant clx_constant_convert (ClxConstant constant, const ClxType *type);

static inline gboolean
clx_token_starts_loop_hint (const ClxToken *token)
{
  return clx_token_is (token, "_Pragma") ||
         (clx_token_is (token, "__attribute__") && clx_token_is (token + 1, "(") &&
          clx_token_is (token + 2, "(") && clx_token_is (token + 3, "opencl_unroll_hint"));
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
