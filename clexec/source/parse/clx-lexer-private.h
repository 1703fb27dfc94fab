#pragma once

#include <glib.h>

typedef enum
{
  CLX_TOKEN_END,
  CLX_TOKEN_NAME,
  CLX_TOKEN_NUMBER,
  CLX_TOKEN_STRING,
  CLX_TOKEN_CHARACTER,
  CLX_TOKEN_PUNCTUATOR,
  CLX_TOKEN_OTHER, /* a stray byte, or a literal that its line leaves open */
} ClxTokenKind;

typedef struct
{
  const char *text;    /* without line splices, trigraphs and digraphs */
  const char *file;    /* set by the preprocessor */
  const char *pragmas; /* the #pragma lines just before it, set by the preprocessor; or NULL */
  guint line;
  guint begin; /* where it lies in the text, in bytes */
  guint end;
  guint8 kind;           /* ClxTokenKind */
  guint follows_gap : 1; /* a space or a comment comes before it */
  guint is_digraph : 1;

  /* Set by the preprocessor. */
  guint follows_directive : 1;
  guint is_answer : 1;      /* it stands for a “defined” and its operand */
  guint is_substituted : 1; /* it came out of a macro */
  guint is_final : 1;       /* it named a macro during that macro's own expansion */
  guint is_scanned : 1;     /* were it a macro of the driver's, it would be expanded by now */
  guint is_opaque : 1;      /* the compiler may see other text in its place */
} ClxToken;

/* Splits OpenCL C into preprocessing tokens, a logical line at a time. */
typedef struct
{
  const char *text;
  GStringChunk *strings; /* owns the tokens' texts */
  guint offset;
  guint line;
  guint open_comment_line; /* where a comment that never ends began, or 0 */
  gboolean is_in_gap;
  gboolean met_trigraph; /* where it matters: not every compiler has them */
} ClxLexer;

void clx_lexer_init (ClxLexer *lexer, const char *text, GStringChunk *strings);

/* Replaces the contents of @tokens with the next line's, followed by an END that the array's length
 * does not count. FALSE if the text is used up. */
gboolean clx_lexer_read_line (ClxLexer *lexer, GArray *tokens);

/* The same, but of a line that is no directive it gives only the first token, and it may pass over
 * more such lines. */
gboolean clx_lexer_skim_line (ClxLexer *lexer, GArray *tokens);

/* An array of tokens that always has an END after its last one. */
GArray *clx_tokens_new (void);

/* The tokens up to the next END, on one line. */
char *clx_tokens_to_string (const ClxToken *tokens);

/* The directive's name if @line is one, "" for a lone #, else NULL. */
const char *clx_line_get_directive (const ClxToken *line);

/* The value of an integer literal. */
gboolean clx_token_to_integer (const ClxToken *token, guint64 *value, gboolean *is_unsigned);

static inline ClxToken *
clx_tokens_get (const GArray *tokens)
{
  return (ClxToken *) (gpointer) tokens->data;
}

static inline gboolean
clx_token_is (const ClxToken *token, const char *text)
{
  return token->kind != CLX_TOKEN_END && *token->text == *text && g_str_equal (token->text, text);
}

/* Whether @word is in @words, a list with a space before and after each. */
gboolean clx_word_is_in (const char *word, const char *words);

static inline gboolean
clx_token_is_in (const ClxToken *token, const char *words)
{
  return token->kind != CLX_TOKEN_END && clx_word_is_in (token->text, words);
}
