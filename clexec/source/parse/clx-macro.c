#include "clexec/source/parse/clx-macro-private.h"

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
  ClxDriverMacros *driver;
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

typedef struct
{
  const Macro *macro;
  GPtrArray *arguments; /* NULL if it takes none */
  gboolean omits_variable_arguments;
} Call;

static void
macro_free (Macro *macro)
{
  g_clear_pointer (&macro->parameters, g_ptr_array_unref);
  g_array_unref (macro->body);
  g_free (macro);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Macro, macro_free)

ClxMacros *
clx_macros_new (GStringChunk *strings, ClxDriverMacros *driver)
{
  ClxMacros *macros = g_new0 (ClxMacros, 1);

  macros->strings = strings;
  macros->driver = driver;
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

  clx_driver_macros_override (macros->driver, name->text);
  g_hash_table_insert (macros->table, (gpointer) name->text, g_steal_pointer (&macro));
  return !clx_token_is (token - 1, "##");
}

void
clx_macros_undefine (ClxMacros *macros, const char *name)
{
  clx_driver_macros_override (macros->driver, name);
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

static Macro *
find_macro (const ClxMacros *macros, const ClxToken *token)
{
  return token->kind == CLX_TOKEN_NAME && !token->is_final
             ? g_hash_table_lookup (macros->table, token->text)
             : NULL;
}

static gboolean
take_token (ClxMacros *macros, GArray *stack, ClxToken *token)
{
  Frame *frame = find_live_frame (stack);
  const Macro *macro;

  if (frame->next->kind == CLX_TOKEN_END || --macros->budget < 0)
    return FALSE;

  *token = *frame->next++;
  macro = stack->len > 1 || macros->nesting > 1 ? find_macro (macros, token) : NULL;
  token->is_final |= macro != NULL && macro->is_expanding;
  return TRUE;
}

/* Whether the driver is sure to have this very token here. */
static gboolean
is_exact (const ClxMacros *macros, const ClxToken *token)
{
  return !token->is_opaque && !token->is_digraph &&
         (!token->is_scanned || clx_driver_macros_lacks (macros->driver, token->text));
}

static gboolean
may_be_argument (const ClxMacros *macros, const ClxToken *token)
{
  return !token->is_answer &&
         (!token->is_scanned || clx_driver_macros_keeps_whole (macros->driver, token->text));
}

/* Reads "(a, b)" into an array of token arrays, which lacks variable arguments that are left out.
 */
static GPtrArray *
take_arguments (ClxMacros *macros, GArray *stack, const Macro *macro)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint n_wanted = macro->parameters->len;
  guint depth = 0;
  ClxToken token;

  while (take_token (macros, stack, &token) && may_be_argument (macros, &token) &&
         arguments->len <= MAX (n_wanted, 1))
    {
      gboolean separates = depth == 1 && clx_token_is (&token, ",") &&
                           !(macro->is_variadic && arguments->len == n_wanted);

      if (clx_token_is (&token, ")") && --depth == 0)
        {
          gboolean fits = arguments->len == MAX (n_wanted, 1) ||
                          (macro->is_variadic && arguments->len + 1 == n_wanted);

          return fits ? g_steal_pointer (&arguments) : NULL;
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
find_argument (const Call *call, const ClxToken *token)
{
  guint i;

  if (token->kind == CLX_TOKEN_NAME && call->arguments != NULL &&
      g_ptr_array_find_with_equal_func (call->macro->parameters, token->text, g_str_equal, &i))
    return call->arguments->pdata[i];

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
  if (macros->budget < 0 || !clx_lexer_read_line (&lexer, tokens) || tokens->len != 1 ||
      lexer.met_trigraph)
    return FALSE;

  token->kind = clx_tokens_get (tokens)->kind;
  token->text = clx_tokens_get (tokens)->text;
  token->is_digraph = clx_tokens_get (tokens)->is_digraph;
  token->is_final = token->is_scanned = FALSE;
  return token->kind != CLX_TOKEN_OTHER;
}

/* The spaces between tokens are followed only as far as they stand in the text. */
static gboolean
stringify (ClxMacros *macros, GArray *argument, GArray *out)
{
  g_autofree char *spelling = clx_tokens_to_string (clx_tokens_get (argument));
  g_autoptr (GString) text = g_string_new (spelling);
  ClxToken string = { 0 };

  for (const ClxToken *token = clx_tokens_get (argument); token->kind != CLX_TOKEN_END; token++)
    string.is_opaque |= !is_exact (macros, token) || (token->is_substituted && argument->len > 1);

  g_string_replace (text, "\\", "\\\\", 0);
  g_string_replace (text, "\"", "\\\"", 0);
  g_string_append_c (g_string_prepend_c (text, '"'), '"');
  if (!make_token (macros, text->str, &string))
    return FALSE;

  g_array_append_val (out, string);
  return TRUE;
}

/* Joins the token at @seam to the one before it. */
static gboolean
paste (ClxMacros *macros, GArray *tokens, guint seam)
{
  ClxToken *left = &clx_tokens_get (tokens)[seam - 1];
  g_autofree char *text = g_strconcat (left[0].text, left[1].text, NULL);

  if (!is_exact (macros, &left[0]) || !is_exact (macros, &left[1]))
    return FALSE;

  g_array_remove_index (tokens, seam);
  return make_token (macros, text, left);
}

static gboolean
names_variable_arguments (const Call *call, const ClxToken *token)
{
  return call->arguments != NULL && call->macro->is_variadic &&
         find_argument (call, token) == call->arguments->pdata[call->arguments->len - 1];
}

/* In “, ## __VA_ARGS__” the comma goes with the variable arguments. Compilers disagree on it if
 * those are there but empty. */
static gboolean
append_optional_comma (const Call *call, const ClxToken *comma, GArray *out)
{
  const GArray *argument = find_argument (call, comma + 2);

  if (!call->omits_variable_arguments)
    g_array_append_vals (g_array_append_val (out, *comma), argument->data, argument->len);

  return (call->omits_variable_arguments || argument->len > 0) && !clx_token_is (comma + 3, "##");
}

/* Appends what the part of the body at @token stands for. Returns its last token, or NULL. */
static const ClxToken *
append_piece (ClxMacros *macros, const Call *call, const ClxToken *token, gboolean is_joined,
              GArray *out)
{
  GArray *argument = find_argument (call, token);

  /* Only recent compilers know it. */
  if (clx_token_is (token, "__VA_OPT__"))
    return NULL;

  /* Compilers differ on whether a comma that gets there in another way is optional too. */
  if (is_joined && names_variable_arguments (call, token) && out->len > 0 &&
      clx_token_is (&clx_tokens_get (out)[out->len - 1], ","))
    return NULL;

  if (clx_token_is (token, ",") && clx_token_is (token + 1, "##") &&
      names_variable_arguments (call, token + 2))
    return !is_joined && append_optional_comma (call, token, out) ? token + 2 : NULL;
  if (clx_token_is (token, "#") && find_argument (call, token + 1) != NULL)
    return stringify (macros, find_argument (call, token + 1), out) ? token + 1 : NULL;

  if (argument == NULL)
    g_array_append_val (out, *token);
  else if (is_joined || clx_token_is (token + 1, "##"))
    g_array_append_vals (out, argument->data, argument->len);
  else if (!clx_macros_expand (macros, clx_tokens_get (argument), out))
    return NULL;

  return token;
}

static gboolean
substitute (ClxMacros *macros, const Call *call, GArray *out)
{
  guint operand_start = 0; /* of the run of pieces that ## joins */

  for (const ClxToken *token = clx_tokens_get (call->macro->body); token->kind != CLX_TOKEN_END;
       token++)
    {
      gboolean is_joined = clx_token_is (token, "##");
      guint seam = out->len;

      operand_start = is_joined ? operand_start : seam;
      token = append_piece (macros, call, token + is_joined, is_joined, out);
      macros->budget -= out->len - seam + 1;
      if (token == NULL || macros->budget < 0 ||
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
  Call call = { macro };

  if (macro->parameters != NULL)
    {
      call.arguments = arguments = take_arguments (macros, stack, macro);
      if (arguments == NULL)
        return FALSE;

      call.omits_variable_arguments = arguments->len < macro->parameters->len;
      if (call.omits_variable_arguments)
        g_ptr_array_add (arguments, clx_tokens_new ());
    }

  if (!substitute (macros, &call, tokens))
    return FALSE;

  for (guint i = 0; i < tokens->len; i++)
    {
      clx_tokens_get (tokens)[i].file = name->file;
      clx_tokens_get (tokens)[i].line = name->line;
      clx_tokens_get (tokens)[i].is_substituted = TRUE;
    }

  clx_tokens_get (tokens)->follows_gap = name->follows_gap;
  macro->is_expanding = TRUE;
  frame.next = clx_tokens_get (tokens);
  frame.storage = g_steal_pointer (&tokens);
  g_array_append_val (stack, frame);
  return TRUE;
}

/* Whether @next settles if the name before it is called. A macro of the driver's may have turned
 * into a parenthesis, and C leaves it open what a directive before one does. */
static gboolean
is_known_to_call_or_not (const ClxMacros *macros, const ClxToken *next)
{
  if (clx_token_is (next, "("))
    return !next->follows_directive;

  return !next->is_scanned || clx_driver_macros_lacks (macros->driver, next->text);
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
      Macro *macro = find_macro (macros, &token);

      token.is_scanned = token.kind == CLX_TOKEN_NAME;
      if (macro != NULL && macro->parameters != NULL)
        {
          const ClxToken *next = find_live_frame (stack)->next;

          ok = is_known_to_call_or_not (macros, next);
          macro = clx_token_is (next, "(") ? macro : NULL;
        }

      if (macro != NULL)
        ok = ok && push_expansion (macros, stack, macro, &token);
      else
        g_array_append_val (out, token);
    }

  macros->nesting--;
  return ok && macros->budget >= 0;
}
