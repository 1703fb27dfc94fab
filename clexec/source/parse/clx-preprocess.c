#include "clexec/source/parse/clx-preprocess-private.h"

#include "clexec/source/parse/clx-condition-private.h"
#include "clexec/source/parse/clx-macro-private.h"
#include "clexec/source/parse/clx-pragma-private.h"

typedef enum
{
  BRANCH_LIVE,
  BRANCH_WAITING, /* no branch of this conditional has been taken yet */
  BRANCH_DONE,
} Branch;

typedef struct
{
  ClxLexer lexer;
  ClxMacros *macros;
  ClxDriverMacros *driver;
  GByteArray *branches; /* Branch */
  GArray *pending;      /* text that has not been expanded yet */
  GArray *out;
  GString *pragmas; /* for the next token */
  const char *file;
  guint line_shift;
  gboolean follows_directive;
} Preprocessor;

static gboolean
is_defined (const Preprocessor *self, const char *name)
{
  return clx_macros_contains (self->macros, name) || clx_driver_macros_defines (self->driver, name);
}

static gboolean
answer_defined (const Preprocessor *self, const ClxToken *token, GArray *out)
{
  for (; token->kind != CLX_TOKEN_END; token++)
    if (clx_token_is (token, "defined"))
      {
        gboolean is_enclosed = clx_token_is (token + 1, "(");
        ClxToken answer = { .kind = CLX_TOKEN_NUMBER, .is_answer = TRUE };

        token += 1 + is_enclosed;
        if (token->kind != CLX_TOKEN_NAME)
          return FALSE;

        answer.text = is_defined (self, token->text) ? "1" : "0";
        g_array_append_val (out, answer);
        if (is_enclosed && !clx_token_is (++token, ")"))
          return FALSE;
      }
    else
      g_array_append_val (out, *token);

  return TRUE;
}

static gboolean
evaluate (Preprocessor *self, const ClxToken *condition, gboolean *holds)
{
  g_autoptr (GArray) answered = clx_tokens_new ();
  g_autoptr (GArray) expanded = clx_tokens_new ();
  gint64 value;

  if (!answer_defined (self, condition, answered) ||
      !clx_macros_expand (self->macros, clx_tokens_get (answered), expanded))
    return FALSE;

  for (ClxToken *token = clx_tokens_get (expanded); token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_NAME)
      {
        token->kind = CLX_TOKEN_NUMBER;
        token->text = clx_driver_macros_get_value (self->driver, token->text);
        if (token->text == NULL)
          return FALSE;
      }

  if (!clx_integer_evaluate (clx_tokens_get (expanded), &value))
    return FALSE;

  *holds = value != 0;
  return TRUE;
}

static gboolean
is_live (const Preprocessor *self)
{
  return self->branches->len == 0 || self->branches->data[self->branches->len - 1] == BRANCH_LIVE;
}

static gboolean
enter_branch (Preprocessor *self, const char *directive, const ClxToken *operand)
{
  gboolean holds = TRUE;
  guint8 *branch;

  if (g_str_has_prefix (directive, "if"))
    g_byte_array_append (self->branches, &(guint8){ is_live (self) ? BRANCH_WAITING : BRANCH_DONE },
                         1);
  if (self->branches->len == 0)
    return FALSE;

  branch = &self->branches->data[self->branches->len - 1];
  if (g_str_equal (directive, "endif"))
    g_byte_array_set_size (self->branches, self->branches->len - 1);
  else if (*branch != BRANCH_WAITING)
    *branch = BRANCH_DONE;
  else if (g_str_has_suffix (directive, "def"))
    {
      if (operand->kind != CLX_TOKEN_NAME)
        return FALSE;
      if (is_defined (self, operand->text) == g_str_equal (directive, "ifdef"))
        *branch = BRANCH_LIVE;
    }
  else if (!g_str_equal (directive, "else") && !evaluate (self, operand, &holds))
    return FALSE;
  else if (holds)
    *branch = BRANCH_LIVE;

  return TRUE;
}

static gboolean
is_loop_hint (const ClxToken *operand)
{
  g_autofree char *text = NULL;

  if (!clx_token_is (operand, "(") || operand[1].kind != CLX_TOKEN_STRING)
    return FALSE;

  text = g_strndup (operand[1].text + 1, strlen (operand[1].text) - 2);
  return clx_pragma_classify (text) == CLX_PRAGMA_LOOP;
}

/* FALSE if the doubt goes beyond the tokens themselves. */
static gboolean
mark_opaque (const Preprocessor *self, ClxToken *token)
{
  for (; token->kind != CLX_TOKEN_END; token++)
    if (clx_token_is (token, "_Pragma") && !is_loop_hint (token + 1))
      return FALSE;
    else if (token->kind == CLX_TOKEN_NAME)
      token->is_opaque = !clx_driver_macros_keeps_meaning (self->driver, token->text);

  return TRUE;
}

static gboolean
flush (Preprocessor *self)
{
  guint first = self->out->len;

  if (!clx_macros_expand (self->macros, clx_tokens_get (self->pending), self->out) ||
      !mark_opaque (self, clx_tokens_get (self->out) + first))
    return FALSE;

  g_array_set_size (self->pending, 0);
  if (self->pragmas->len > 0 && first < self->out->len)
    {
      clx_tokens_get (self->out)[first].pragmas =
          g_string_chunk_insert (self->lexer.strings, self->pragmas->str);
      g_string_truncate (self->pragmas, 0);
    }

  return TRUE;
}

static gboolean
keep_pragma (Preprocessor *self, ClxToken *operand)
{
  g_autoptr (GArray) expanded = clx_tokens_new ();
  g_autofree char *text = NULL;
  ClxPragma kind;

  for (ClxToken *token = operand; token->kind != CLX_TOKEN_END; token++)
    token->follows_gap = TRUE;

  text = clx_tokens_to_string (operand);
  kind = clx_pragma_classify (text);
  if (kind == CLX_PRAGMA_LOOP)
    {
      guint n_words = clx_token_is (operand, "clang") ? 2 : 1;

      if (!clx_macros_expand (self->macros, operand + n_words,
                              g_array_append_vals (expanded, operand, n_words)))
        return FALSE;

      for (guint i = 0; i < expanded->len; i++)
        clx_tokens_get (expanded)[i].follows_gap = TRUE;
      g_free (text);
      text = clx_tokens_to_string (clx_tokens_get (expanded));
    }

  g_string_append_printf (self->pragmas, CLX_PRAGMA_PREFIX "%s\n", text);
  return kind != CLX_PRAGMA_UNKNOWN || strstr (text, "macro") == NULL;
}

static void
follow_line_mark (Preprocessor *self, const ClxToken *operand)
{
  if (operand->kind != CLX_TOKEN_NUMBER)
    return;

  self->line_shift = g_ascii_strtoull (operand->text, NULL, 10) - self->lexer.line;
  if (operand[1].kind == CLX_TOKEN_STRING)
    {
      g_autofree char *escaped = g_strndup (operand[1].text + 1, strlen (operand[1].text) - 2);
      g_autofree char *name = g_strcompress (escaped);
      g_autofree char *valid = g_utf8_make_valid (name, -1);

      self->file = g_string_chunk_insert_const (self->lexer.strings, valid);
    }
}

static gboolean
has_only_letters (const char *name)
{
  for (; *name != '\0'; name = g_utf8_next_char (name))
    if (*name != '_' && !g_ascii_isalnum (*name) && !g_unichar_isalnum (g_utf8_get_char (name)))
      return FALSE;

  return TRUE;
}

/* Whether every compiler splits the line into the same tokens. */
static gboolean
is_portable (const ClxToken *token)
{
  for (; token->kind != CLX_TOKEN_END; token++)
    {
      gboolean is_prefix =
          (token[1].kind == CLX_TOKEN_STRING || token[1].kind == CLX_TOKEN_CHARACTER) &&
          !token[1].follows_gap && clx_token_is_in (token, " L u U u8 ");

      if (token->kind == CLX_TOKEN_OTHER || is_prefix ||
          (token->kind == CLX_TOKEN_NAME && !has_only_letters (token->text)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
obey (Preprocessor *self, const char *directive, ClxToken *line)
{
  if (clx_word_is_in (directive, " if ifdef ifndef elif else endif "))
    return is_portable (line) && enter_branch (self, directive, &line[2]);
  if (clx_word_is_in (directive, " elifdef elifndef "))
    return FALSE;
  if (!is_live (self) || *directive == '\0' || g_str_equal (directive, "warning"))
    return TRUE;

  if (g_str_equal (directive, "line") || line[1].kind == CLX_TOKEN_NUMBER)
    {
      follow_line_mark (self, line[1].kind == CLX_TOKEN_NUMBER ? &line[1] : &line[2]);
      return TRUE;
    }

  if (!flush (self))
    return FALSE;
  if (g_str_equal (directive, "define"))
    return is_portable (line) && clx_macros_define (self->macros, &line[2]);
  if (g_str_equal (directive, "pragma"))
    return keep_pragma (self, &line[2]);
  if (!g_str_equal (directive, "undef") || line[2].kind != CLX_TOKEN_NAME)
    return FALSE;

  clx_macros_undefine (self->macros, line[2].text);
  return is_portable (line);
}

static gboolean
take_text (Preprocessor *self, GArray *tokens)
{
  if (!is_live (self) || tokens->len == 0)
    return TRUE;

  clx_tokens_get (tokens)->follows_directive = self->follows_directive;
  self->follows_directive = FALSE;
  g_array_append_vals (self->pending, tokens->data, tokens->len);
  return is_portable (clx_tokens_get (tokens));
}

static gboolean
read_lines (Preprocessor *self)
{
  g_autoptr (GArray) tokens = clx_tokens_new ();

  while (clx_lexer_read_line (&self->lexer, tokens))
    {
      ClxToken *line = clx_tokens_get (tokens);
      const char *directive = clx_line_get_directive (line);

      for (guint i = 0; i < tokens->len; i++)
        {
          line[i].file = self->file;
          line[i].line += self->line_shift;
        }

      clx_driver_macros_note_line (self->driver, line);
      self->follows_directive |= directive != NULL;
      if (self->lexer.met_trigraph ||
          !(directive != NULL ? obey (self, directive, line) : take_text (self, tokens)))
        return FALSE;
    }

  return flush (self) && self->branches->len == 0;
}

GArray *
clx_preprocess (const char *text, GHashTable *driver_macros, GStringChunk *strings, char **where)
{
  g_autoptr (ClxDriverMacros) driver = clx_driver_macros_new (driver_macros);
  g_autoptr (ClxMacros) macros = clx_macros_new (strings, driver);
  g_autoptr (GByteArray) branches = g_byte_array_new ();
  g_autoptr (GArray) pending = clx_tokens_new ();
  g_autoptr (GArray) out = clx_tokens_new ();
  g_autoptr (GString) pragmas = g_string_new (NULL);
  Preprocessor self = {
    .macros = macros,
    .driver = driver,
    .branches = branches,
    .pending = pending,
    .out = out,
    .pragmas = pragmas,
    .file = "<source>",
  };

  clx_lexer_init (&self.lexer, text, strings);
  if (read_lines (&self))
    return g_steal_pointer (&out);

  *where = g_strdup_printf ("%s:%u", self.file, self.lexer.line - 1 + self.line_shift);
  return NULL;
}
