#include "clexec/source/clx-macro-private.h"

#define MAX_NESTING 64
#define MAX_PARAMETERS 256

/* In tokens that are copied, and bytes of those that are made. */
#define BUDGET (4 << 20)

typedef struct
{
  GPtrArray *parameters; /* NULL if it takes none */
  GArray *body;
  gboolean is_variadic;
  gboolean is_expanding;
} Macro;

struct _ClxMacros
{
  GStringChunk *strings;
  GHashTable *table;
  gssize budget;
  guint nesting;
};

/* Tokens that are waiting to be scanned. Expansions form a stack of these. */
typedef struct
{
  const ClxToken *next;
  GArray *storage;
  Macro *macro;
} Frame;

static void
macro_free (Macro *macro)
{
  g_clear_pointer (&macro->parameters, g_ptr_array_unref);
  g_array_unref (macro->body);
  g_free (macro);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Macro, macro_free)

ClxMacros *
clx_macros_new (GStringChunk *strings)
{
  ClxMacros *macros = g_new0 (ClxMacros, 1);

  macros->strings = strings;
  macros->table =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) macro_free);
  macros->budget = BUDGET;
  return macros;
}

void
clx_macros_free (ClxMacros *macros)
{
  g_hash_table_unref (macros->table);
  g_free (macros);
}

/* Returns the token after the list, or NULL. */
static const ClxToken *
read_parameters (Macro *macro, const ClxToken *token)
{
  macro->parameters = g_ptr_array_new ();
  for (token++; !clx_token_is (token, ")"); token++)
    {
      if (token->kind == CLX_TOKEN_END || macro->parameters->len > MAX_PARAMETERS)
        return NULL;

      if (token->kind == CLX_TOKEN_NAME)
        g_ptr_array_add (macro->parameters, (gpointer) token->text);
      else if (clx_token_is (token, "...") && token[-1].kind != CLX_TOKEN_NAME)
        g_ptr_array_add (macro->parameters, (gpointer) "__VA_ARGS__");
      macro->is_variadic |= clx_token_is (token, "...");
    }

  return token + 1;
}

gboolean
clx_macros_define (ClxMacros *macros, const ClxToken *name)
{
  g_autoptr (Macro) macro = g_new0 (Macro, 1);
  const ClxToken *token = name + 1;

  macro->body = clx_tokens_new ();
  if (name->kind != CLX_TOKEN_NAME)
    return FALSE;

  if (clx_token_is (token, "(") && !token->follows_gap)
    token = read_parameters (macro, token);
  if (token == NULL || clx_token_is (token, "##"))
    return FALSE;

  for (; token->kind != CLX_TOKEN_END; token++)
    g_array_append_val (macro->body, *token);

  g_hash_table_insert (macros->table, (gpointer) name->text, g_steal_pointer (&macro));
  return !clx_token_is (token - 1, "##");
}

void
clx_macros_undefine (ClxMacros *macros, const char *name)
{
  g_hash_table_remove (macros->table, name);
}

gboolean
clx_macros_contains (const ClxMacros *macros, const char *name)
{
  return g_hash_table_contains (macros->table, name);
}

static void
frame_clear (gpointer data)
{
  Frame *frame = data;

  if (frame->macro != NULL)
    frame->macro->is_expanding = FALSE;
  g_clear_pointer (&frame->storage, g_array_unref);
}

static Frame *
find_live_frame (GArray *stack)
{
  while (stack->len > 1 && g_array_index (stack, Frame, stack->len - 1).next->kind == CLX_TOKEN_END)
    g_array_remove_index (stack, stack->len - 1);

  return &g_array_index (stack, Frame, stack->len - 1);
}

static gboolean
take_token (ClxMacros *macros, GArray *stack, ClxToken *token)
{
  Frame *frame = find_live_frame (stack);
  const Macro *macro;

  if (frame->next->kind == CLX_TOKEN_END || --macros->budget < 0)
    return FALSE;

  *token = *frame->next++;
  macro = g_hash_table_lookup (macros->table, token->text);
  token->is_final |= macro != NULL && macro->is_expanding;
  return TRUE;
}

/* Reads "(a, b)" into an array of token arrays. */
static GPtrArray *
take_arguments (ClxMacros *macros, GArray *stack, const Macro *macro)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint n_wanted = macro->parameters->len;
  guint depth = 0;
  ClxToken token;

  while (take_token (macros, stack, &token) && arguments->len <= MAX (n_wanted, 1))
    {
      gboolean separates = depth == 1 && clx_token_is (&token, ",") &&
                           !(macro->is_variadic && arguments->len == n_wanted);

      if (clx_token_is (&token, ")") && --depth == 0)
        {
          if (macro->is_variadic && arguments->len + 1 == n_wanted)
            g_ptr_array_add (arguments, clx_tokens_new ());
          return arguments->len == MAX (n_wanted, 1) ? g_steal_pointer (&arguments) : NULL;
        }

      if (separates || depth == 0)
        g_ptr_array_add (arguments, clx_tokens_new ());
      else
        g_array_append_val (arguments->pdata[arguments->len - 1], token);
      depth += clx_token_is (&token, "(");
    }

  return NULL;
}

static GArray *
find_argument (const Macro *macro, GPtrArray *arguments, const ClxToken *token)
{
  guint i;

  if (token->kind == CLX_TOKEN_NAME && arguments != NULL &&
      g_ptr_array_find_with_equal_func (macro->parameters, token->text, g_str_equal, &i))
    return arguments->pdata[i];

  return NULL;
}

/* Lexes @text, which must be one token. */
static gboolean
make_token (ClxMacros *macros, const char *text, ClxToken *token)
{
  g_autoptr (GArray) tokens = clx_tokens_new ();
  ClxLexer lexer;

  macros->budget -= strlen (text);
  clx_lexer_init (&lexer, text, macros->strings);
  if (macros->budget < 0 || !clx_lexer_read_line (&lexer, tokens) || tokens->len != 1)
    return FALSE;

  token->kind = clx_tokens_get (tokens)->kind;
  token->text = clx_tokens_get (tokens)->text;
  token->is_final = FALSE;
  token->is_pasted = TRUE;
  return TRUE;
}

static gboolean
stringify (ClxMacros *macros, GArray *argument, GArray *out)
{
  g_autofree char *spelling = clx_tokens_to_string (clx_tokens_get (argument));
  g_autofree char *escaped = g_strescape (spelling, NULL);
  g_autofree char *text = g_strconcat ("\"", escaped, "\"", NULL);

  g_array_set_size (out, out->len + 1);
  return make_token (macros, text, &clx_tokens_get (out)[out->len - 1]);
}

/* Joins the token at @seam to the one before it. */
static gboolean
paste (ClxMacros *macros, GArray *tokens, guint seam)
{
  ClxToken *left = &clx_tokens_get (tokens)[seam - 1];
  g_autofree char *text = g_strconcat (left[0].text, left[1].text, NULL);

  g_array_remove_index (tokens, seam);
  return make_token (macros, text, left);
}

static gboolean
substitute (ClxMacros *macros, const Macro *macro, GPtrArray *arguments, GArray *out)
{
  guint operand_start = 0; /* of the run of pieces that ## joins */

  for (const ClxToken *token = clx_tokens_get (macro->body); token->kind != CLX_TOKEN_END; token++)
    {
      gboolean is_joined = clx_token_is (token, "##");
      GArray *argument = find_argument (macro, arguments, token += is_joined);
      guint seam = out->len;
      gboolean ok = TRUE;

      operand_start = is_joined ? operand_start : seam;
      if (clx_token_is (token, "#") && find_argument (macro, arguments, token + 1) != NULL)
        ok = stringify (macros, find_argument (macro, arguments, ++token), out);
      else if (argument == NULL)
        g_array_append_val (out, *token);
      else if (is_joined || clx_token_is (token + 1, "##"))
        g_array_append_vals (out, argument->data, argument->len);
      else
        ok = clx_macros_expand (macros, clx_tokens_get (argument), out);

      macros->budget -= out->len - seam + 1;
      if (!ok || macros->budget < 0 ||
          (operand_start < seam && seam < out->len && !paste (macros, out, seam)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
push_expansion (ClxMacros *macros, GArray *stack, Macro *macro, const ClxToken *name)
{
  g_autoptr (GPtrArray) arguments = NULL;
  g_autoptr (GArray) tokens = clx_tokens_new ();
  Frame frame = { .macro = macro };

  if (macro->parameters != NULL && (arguments = take_arguments (macros, stack, macro)) == NULL)
    return FALSE;
  if (!substitute (macros, macro, arguments, tokens))
    return FALSE;

  for (guint i = 0; i < tokens->len; i++)
    {
      clx_tokens_get (tokens)[i].file = name->file;
      clx_tokens_get (tokens)[i].line = name->line;
    }

  clx_tokens_get (tokens)->follows_gap = name->follows_gap;
  macro->is_expanding = TRUE;
  frame.next = clx_tokens_get (tokens);
  frame.storage = g_steal_pointer (&tokens);
  g_array_append_val (stack, frame);
  return TRUE;
}

gboolean
clx_macros_expand (ClxMacros *macros, const ClxToken *tokens, GArray *out)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Frame));
  gboolean ok = ++macros->nesting <= MAX_NESTING;
  Frame bottom = { .next = tokens };
  ClxToken token;

  g_array_set_clear_func (stack, frame_clear);
  g_array_append_val (stack, bottom);
  while (ok && take_token (macros, stack, &token))
    {
      Macro *macro = token.is_final ? NULL : g_hash_table_lookup (macros->table, token.text);

      if (macro != NULL &&
          (macro->parameters == NULL || clx_token_is (find_live_frame (stack)->next, "(")))
        ok = push_expansion (macros, stack, macro, &token);
      else
        g_array_append_val (out, token);
    }

  macros->nesting--;
  return ok && macros->budget >= 0;
}
