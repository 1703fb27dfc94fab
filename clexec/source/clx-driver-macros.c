#include "clexec/source/clx-assemble-private.h"
#include "clexec/source/clx-lexer-private.h"

/* Names are compared by address: the lexer stores each text once. */
typedef struct
{
  GHashTable *mentions; /* macro → GPtrArray of the names in its definitions */
  GHashTable *settled;  /* macros that the text has defined or undefined outside any #if */
  GHashTable *followed; /* macros whose definitions have been looked through */
  GHashTable *found;
} Search;

static void
note_definition (Search *search, const ClxToken *name)
{
  g_autoptr (GHashTable) parameters = g_hash_table_new (NULL, NULL);
  GPtrArray *mentions = g_hash_table_lookup (search->mentions, name->text);
  const ClxToken *token = name + 1;

  if (mentions == NULL)
    g_hash_table_insert (search->mentions, (gpointer) name->text, mentions = g_ptr_array_new ());

  if (clx_token_is (token, "(") && !token->follows_gap)
    for (; token->kind != CLX_TOKEN_END && !clx_token_is (token, ")"); token++)
      g_hash_table_add (parameters, (gpointer) token->text);

  for (; token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_NAME && !g_hash_table_contains (parameters, token->text))
      g_ptr_array_add (mentions, (gpointer) token->text);

  /* A condition may have been waiting for this name, or for a new meaning of it. */
  if (g_hash_table_contains (search->followed, name->text))
    g_hash_table_remove_all (search->followed);
}

static void
note_condition (Search *search, const ClxToken *token)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  for (; token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_NAME)
      g_ptr_array_add (pending, (gpointer) token->text);

  while (pending->len > 0)
    {
      char *name = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      GPtrArray *mentions = g_hash_table_lookup (search->mentions, name);

      if (!g_hash_table_add (search->followed, name))
        continue;

      if (mentions != NULL)
        g_ptr_array_extend (pending, mentions, NULL, NULL);
      if (!g_hash_table_contains (search->settled, name) && !g_str_has_prefix (name, "CLX_ONCE_") &&
          !clx_word_is_in (name, " defined __VA_ARGS__ "))
        g_hash_table_add (search->found, name);
    }
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GStrv
clx_source_list_driver_macros (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  g_autoptr (GHashTable) mentions =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) settled = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) followed = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  Search search = { mentions, settled, followed, found };
  g_autofree char **names = NULL;
  guint n_names;
  int depth = 0;
  ClxLexer lexer;

  clx_lexer_init (&lexer, text, strings);
  while (clx_lexer_read_line (&lexer, tokens))
    {
      const ClxToken *line = clx_tokens_get (tokens);
      const char *directive = clx_line_get_directive (line);

      if (directive == NULL)
        continue;

      if (clx_word_is_in (directive, " if ifdef ifndef elif "))
        note_condition (&search, &line[2]);
      else if (clx_word_is_in (directive, " define undef ") && line[2].kind == CLX_TOKEN_NAME)
        {
          note_definition (&search, &line[2]);
          if (depth == 0)
            g_hash_table_add (settled, (gpointer) line[2].text);
        }

      depth += g_str_has_prefix (directive, "if") - g_str_equal (directive, "endif");
    }

  names = (char **) g_hash_table_get_keys_as_array (found, &n_names);
  qsort (names, n_names, sizeof *names, compare_names);
  return g_strdupv (names);
}
