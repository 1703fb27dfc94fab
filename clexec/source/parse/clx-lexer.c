#include "clexec/source/parse/clx-lexer-private.h"

#include <errno.h>

/* Longest first, so that the first match is the right one. */
static const struct
{
  const char *spelling;
  const char *meaning;
} long_punctuators[] = {
  { "%:%:", "##" }, { "..." },     { "<<=" },     { ">>=" },     { "->" },      { "++" },
  { "--" },         { "<<" },      { ">>" },      { "<=" },      { ">=" },      { "==" },
  { "!=" },         { "&&" },      { "||" },      { "*=" },      { "/=" },      { "%=" },
  { "+=" },         { "-=" },      { "&=" },      { "^=" },      { "|=" },      { "##" },
  { "<:", "[" },    { ":>", "]" }, { "<%", "{" }, { "%>", "}" }, { "%:", "#" },
};

void
clx_lexer_init (ClxLexer *lexer, const char *text, GStringChunk *strings)
{
  *lexer = (ClxLexer){ .text = text, .strings = strings, .line = 1 };
}

static char
take_trigraph_or_byte (ClxLexer *lexer)
{
  static const char trigraphs[] = "=/'()!<>-";
  const char *at = lexer->text + lexer->offset;
  const char *found = at[0] == '?' && at[1] == '?' && at[2] ? strchr (trigraphs, at[2]) : NULL;

  if (found != NULL)
    {
      lexer->offset += 3;
      lexer->met_trigraph |= !lexer->is_in_gap || *found == '/';
      return "#\\^[]|{}~"[found - trigraphs];
    }

  lexer->offset += at[0] != '\0';
  lexer->line += at[0] == '\n';
  return at[0];
}

/* The next character as the compiler sees it. Compilers join lines at a backslash even if spaces
 * follow it. */
static char
take (ClxLexer *lexer)
{
  for (;;)
    {
      char c = take_trigraph_or_byte (lexer);
      gsize n_spaces = c == '\\' ? strspn (lexer->text + lexer->offset, " \t\f\v\r") : 0;

      if (c != '\\' || lexer->text[lexer->offset + n_spaces] != '\n')
        return c;

      lexer->offset += n_spaces + 1;
      lexer->line++;
    }
}

static char
peek_spliced (const ClxLexer *lexer)
{
  ClxLexer ahead = *lexer;

  return take (&ahead);
}

static inline char
peek (const ClxLexer *lexer)
{
  char c = lexer->text[lexer->offset];

  return c == '\\' || c == '?' ? peek_spliced (lexer) : c;
}

static gboolean
take_text (ClxLexer *lexer, const char *text)
{
  ClxLexer ahead = *lexer;

  for (; *text != '\0'; text++)
    if (take (&ahead) != *text)
      return FALSE;

  *lexer = ahead;
  return TRUE;
}

static void
skip_block_comment (ClxLexer *lexer)
{
  guint first_line = lexer->line;

  do
    {
      lexer->offset += strcspn (lexer->text + lexer->offset, "*\n\\?");
      if (take_text (lexer, "*/"))
        return;
    }
  while (take (lexer) != '\0');

  lexer->open_comment_line = first_line;
}

static gboolean
ends_line (char c)
{
  return c == '\n' || c == '\0';
}

static void
skip_line_comment (ClxLexer *lexer)
{
  while (!ends_line (peek (lexer)))
    {
      take (lexer);
      lexer->offset += strcspn (lexer->text + lexer->offset, "\n\\?");
    }
}

static gboolean
skip_gap (ClxLexer *lexer)
{
  guint start = lexer->offset;

  lexer->is_in_gap = TRUE;
  for (char c = peek (lexer); !ends_line (c); c = peek (lexer))
    if (g_ascii_isspace (c) || c == '\v')
      take (lexer);
    else if (c == '/' && take_text (lexer, "/*"))
      skip_block_comment (lexer);
    else if (c == '/' && take_text (lexer, "//"))
      skip_line_comment (lexer);
    else
      break;

  lexer->is_in_gap = FALSE;
  return lexer->offset != start;
}

static gboolean
is_name_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

static gboolean
starts_number (const ClxLexer *lexer)
{
  ClxLexer ahead = *lexer;
  char c = take (&ahead);

  return g_ascii_isdigit (c == '.' ? take (&ahead) : c);
}

static ClxTokenKind
read_number (ClxLexer *lexer, GString *text)
{
  for (char c = peek (lexer);; c = peek (lexer))
    {
      gboolean is_sign = (c == '+' || c == '-') && strchr ("eEpP", text->str[text->len - 1]);

      if (!is_name_character (c) && c != '.' && !is_sign)
        return CLX_TOKEN_NUMBER;

      g_string_append_c (text, take (lexer));
    }
}

static ClxTokenKind
read_literal (ClxLexer *lexer, GString *text)
{
  char quote = take (lexer);

  g_string_append_c (text, quote);
  while (!ends_line (peek (lexer)))
    {
      char c = take (lexer);

      g_string_append_c (text, c);
      if (c == quote)
        return quote == '"' ? CLX_TOKEN_STRING : CLX_TOKEN_CHARACTER;
      if (c == '\\' && !ends_line (peek (lexer)))
        g_string_append_c (text, take (lexer));
    }

  return CLX_TOKEN_OTHER;
}

static ClxTokenKind
read_punctuator (ClxLexer *lexer, GString *text)
{
  char c = peek (lexer);

  for (guint i = 0; strchr ("(),;[]{}", c) == NULL && i < G_N_ELEMENTS (long_punctuators); i++)
    if (long_punctuators[i].spelling[0] == c && take_text (lexer, long_punctuators[i].spelling))
      {
        const char *meaning = long_punctuators[i].meaning;

        g_string_append (text, meaning != NULL ? meaning : long_punctuators[i].spelling);
        return CLX_TOKEN_PUNCTUATOR;
      }

  g_string_append_c (text, take (lexer));
  return strchr ("[](){}.&*+-~!/%<>^|?:;=,#", c) ? CLX_TOKEN_PUNCTUATOR : CLX_TOKEN_OTHER;
}

static ClxTokenKind
read_token (ClxLexer *lexer, GString *text)
{
  char c = peek (lexer);

  if ((c == '.' || g_ascii_isdigit (c)) && starts_number (lexer))
    return read_number (lexer, text);
  if (c == '"' || c == '\'')
    return read_literal (lexer, text);
  if (!is_name_character (c))
    return read_punctuator (lexer, text);

  while (is_name_character (peek (lexer)))
    {
      g_string_append_c (text, take (lexer));
      while (is_name_character (lexer->text[lexer->offset]))
        g_string_append_c (text, lexer->text[lexer->offset++]);
    }

  return CLX_TOKEN_NAME;
}

static gboolean
is_followed_by_code (const char *line_end)
{
  return *line_end == '\n' && is_name_character (line_end[1 + strspn (line_end + 1, " \t")]);
}

/* Stops only at what can start a comment or a literal, or end or join lines. */
static void
skip_code (ClxLexer *lexer, GString *scratch)
{
  for (;;)
    {
      lexer->offset += strcspn (lexer->text + lexer->offset, "\n/\"'\\?");
      skip_gap (lexer);
      if (is_followed_by_code (lexer->text + lexer->offset))
        take (lexer);
      else if (ends_line (peek (lexer)))
        return;
      else
        read_token (lexer, g_string_truncate (scratch, 0));
    }
}

static gboolean
read_line (ClxLexer *lexer, GArray *tokens, gboolean skims)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_array_set_size (tokens, 0);
  if (lexer->text[lexer->offset] == '\0')
    return FALSE;

  for (;;)
    {
      ClxToken token = { .follows_gap = skip_gap (lexer) || tokens->len == 0 };
      char first = peek (lexer);

      if (ends_line (first))
        break;

      token.line = lexer->line;
      token.begin = lexer->offset;
      token.kind = read_token (lexer, g_string_truncate (text, 0));
      token.end = lexer->offset;
      token.text = g_string_chunk_insert_const (lexer->strings, text->str);
      token.is_digraph = token.kind == CLX_TOKEN_PUNCTUATOR && first != *token.text;
      g_array_append_val (tokens, token);
      if (skims && !clx_token_is (clx_tokens_get (tokens), "#"))
        skip_code (lexer, text);
    }

  take (lexer);
  return TRUE;
}

gboolean
clx_lexer_read_line (ClxLexer *lexer, GArray *tokens)
{
  return read_line (lexer, tokens, FALSE);
}

gboolean
clx_lexer_skim_line (ClxLexer *lexer, GArray *tokens)
{
  return read_line (lexer, tokens, TRUE);
}

GArray *
clx_tokens_new (void)
{
  return g_array_new (TRUE, TRUE, sizeof (ClxToken));
}

char *
clx_tokens_to_string (const ClxToken *tokens)
{
  GString *text = g_string_new (NULL);

  for (const ClxToken *token = tokens; token->kind != CLX_TOKEN_END; token++)
    {
      if (token != tokens && token->follows_gap)
        g_string_append_c (text, ' ');
      g_string_append (text, token->text);
    }

  return g_string_free (text, FALSE);
}

const char *
clx_line_get_directive (const ClxToken *line)
{
  if (!clx_token_is (line, "#"))
    return NULL;

  return line[1].kind == CLX_TOKEN_END ? "" : line[1].text;
}

gboolean
clx_token_to_integer (const ClxToken *token, guint64 *value, gboolean *is_unsigned)
{
  char *suffix;

  if (token->kind != CLX_TOKEN_NUMBER)
    return FALSE;

  errno = 0;
  *value = g_ascii_strtoull (token->text, &suffix, 0);
  *is_unsigned = strpbrk (suffix, "uU") != NULL || *value > G_MAXINT64;
  return errno == 0 && suffix[strspn (suffix, "uUlL")] == '\0';
}

gboolean
clx_word_is_in (const char *word, const char *words)
{
  if (*word == '\0')
    return FALSE;

  for (const char *at = strchr (words + 1, *word); at != NULL; at = strchr (at + 1, *word))
    {
      gsize n = 1;

      while (at[-1] == ' ' && word[n] != '\0' && word[n] == at[n])
        n++;
      if (at[-1] == ' ' && word[n] == '\0' && at[n] == ' ')
        return TRUE;
    }

  return FALSE;
}
