#include "clexec/source/clx-preprocess-private.h"

#include "clexec/source/clx-condition-private.h"
#include "clexec/source/clx-macro-private.h"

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
  GHashTable *driver_macros;
  GHashTable *undefined; /* names that are no longer the driver's */
  GByteArray *branches;  /* Branch */
  GArray *pending;       /* text that has not been expanded yet */
  GArray *out;
  GString *pragmas; /* for the next token */
  const char *file;
  guint line_shift;
} Preprocessor;

static const char *
find_driver_macro (const Preprocessor *self, const char *name)
{
  if (self->driver_macros == NULL || g_hash_table_contains (self->undefined, name))
    return NULL;

  return g_hash_table_lookup (self->driver_macros, name);
}

static gboolean
is_defined (const Preprocessor *self, const char *name)
{
  return clx_macros_contains (self->macros, name) || find_driver_macro (self, name) != NULL;
}

static void
append_number (GArray *tokens, const char *text)
{
  ClxToken number = { .kind = CLX_TOKEN_NUMBER, .text = text };

  g_array_append_val (tokens, number);
}

static gboolean
answer_defined (const Preprocessor *self, const ClxToken *token, GArray *out)
{
  for (; token->kind != CLX_TOKEN_END; token++)
    if (clx_token_is (token, "defined"))
      {
        gboolean is_enclosed = clx_token_is (token + 1, "(");

        token += 1 + is_enclosed;
        if (token->kind != CLX_TOKEN_NAME)
          return FALSE;

        append_number (out, is_defined (self, token->text) ? "1" : "0");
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

  if (!answer_defined (self, condition, answered) ||
      !clx_macros_expand (self->macros, clx_tokens_get (answered), expanded))
    return FALSE;

  /* A name that stays has no certain value: the driver was not asked about it. */
  for (ClxToken *token = clx_tokens_get (expanded); token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_NAME && !token->is_pasted &&
        !clx_token_is_in (token, " true defined __LINE__ __COUNTER__ "))
      {
        const char *value = find_driver_macro (self, token->text);

        token->kind =
            value == NULL || g_ascii_isdigit (*value) ? CLX_TOKEN_NUMBER : CLX_TOKEN_OTHER;
        token->text = value != NULL ? value : "0";
      }

  return clx_condition_evaluate (clx_tokens_get (expanded), holds);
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
flush (Preprocessor *self)
{
  guint first = self->out->len;

  if (!clx_macros_expand (self->macros, clx_tokens_get (self->pending), self->out))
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
keep_pragma (Preprocessor *self, const ClxToken *operand)
{
  g_autoptr (GArray) expanded = clx_tokens_new ();
  g_autofree char *text = NULL;

  if (clx_token_is_in (operand, " push_macro pop_macro "))
    return FALSE;

  if (!clx_token_is_in (operand, " OPENCL STDC "))
    {
      if (!clx_macros_expand (self->macros, operand, expanded))
        return FALSE;
      operand = clx_tokens_get (expanded);
    }

  text = clx_tokens_to_string (operand);
  g_string_append_printf (self->pragmas, "#pragma %s\n", text);
  return TRUE;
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
obey (Preprocessor *self, const char *directive, const ClxToken *line)
{
  if (clx_word_is_in (directive, " if ifdef ifndef elif else endif "))
    return enter_branch (self, directive, &line[2]);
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
    return clx_macros_define (self->macros, &line[2]);
  if (g_str_equal (directive, "pragma"))
    return keep_pragma (self, &line[2]);
  if (!g_str_equal (directive, "undef") || line[2].kind != CLX_TOKEN_NAME)
    return FALSE;

  clx_macros_undefine (self->macros, line[2].text);
  g_hash_table_add (self->undefined, (gpointer) line[2].text);
  return TRUE;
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

      if (directive != NULL && !obey (self, directive, line))
        return FALSE;
      if (directive == NULL && is_live (self))
        g_array_append_vals (self->pending, line, tokens->len);
    }

  return flush (self) && self->branches->len == 0;
}

GArray *
clx_preprocess (const char *text, GHashTable *driver_macros, GStringChunk *strings, char **where)
{
  g_autoptr (ClxMacros) macros = clx_macros_new (strings);
  g_autoptr (GHashTable) undefined = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GByteArray) branches = g_byte_array_new ();
  g_autoptr (GArray) pending = clx_tokens_new ();
  g_autoptr (GArray) out = clx_tokens_new ();
  g_autoptr (GString) pragmas = g_string_new (NULL);
  Preprocessor self = {
    .macros = macros,
    .driver_macros = driver_macros,
    .undefined = undefined,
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
