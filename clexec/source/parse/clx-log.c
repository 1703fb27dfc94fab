#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-lexer-private.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* NULL if no #line directive comes before line @wanted, which counts from 1. */
static char *
locate (GStrv lines, guint n_lines, guint64 wanted)
{
  g_autoptr (GRegex) mark = g_regex_new ("^#line (\\d+) \"(.*)\"$", G_REGEX_RAW, 0, NULL);

  for (guint64 at = MIN (wanted, n_lines); at-- > 1;)
    {
      g_auto (GStrv) parts =
          g_str_has_prefix (lines[at - 1], "#line") ? g_regex_split (mark, lines[at - 1], 0) : NULL;
      g_autofree char *name = NULL;

      if (parts == NULL || g_strv_length (parts) < 3)
        continue;

      name = g_strcompress (parts[2]);
      return g_strdup_printf ("%s:%" G_GUINT64_FORMAT, name,
                              g_ascii_strtoull (parts[1], NULL, 10) + wanted - at - 1);
    }

  return NULL;
}

static gboolean
replace_place (const GMatchInfo *match, GString *result, gpointer lines)
{
  g_autofree char *whole = g_match_info_fetch (match, 0), *number = g_match_info_fetch (match, 1);
  g_autofree char *place = NULL;

  if (number == NULL || *number == '\0')
    return FALSE;

  place = locate (lines, g_strv_length (lines), g_ascii_strtoull (number, NULL, 10));
  g_string_append (result, place != NULL ? place : whole);
  return FALSE;
}

char *
clx_source_translate_log (const char *text, const char *log)
{
  g_autoptr (GRegex) places = g_regex_new ("^(?:<kernel>|input\\.cl):(\\d+)| <Spelling=[^>\\n]*>",
                                           G_REGEX_MULTILINE, 0, NULL);
  g_auto (GStrv) lines = *log != '\0' ? g_strsplit (text, "\n", -1) : NULL;

  return g_strstrip (g_regex_replace_eval (places, log, -1, 0, 0, replace_place, lines, NULL));
}

/* 0 if there is none. Letters of any alphabet may be part of a name. */
static gunichar
find_odd_character (const char *text, const ClxToken *token)
{
  if (token->kind == CLX_TOKEN_STRING || token->kind == CLX_TOKEN_CHARACTER)
    return 0;

  for (const char *at = text + token->begin; at < text + token->end; at++)
    {
      gunichar c = g_utf8_get_char_validated (at, -1);

      if (g_unichar_validate (c) && !g_ascii_isprint (*at) && !g_ascii_isspace (*at) &&
          !g_unichar_isalnum (c))
        return c;
    }

  return 0;
}

static char *
describe_odd_character (const char *text, guint line, gunichar c)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *place = locate (lines, g_strv_length (lines), line);
  const char *where = place != NULL ? place : "the source";

  if (c == REPLACEMENT_CHARACTER)
    return g_strdup_printf ("%s has a byte that is not UTF-8, outside any comment", where);
  return g_strdup_printf ("%s has the character U+%04X, and OpenCL C has only plain spaces, "
                          "quotes and signs",
                          where, c);
}

char *
clx_source_note_odd_character (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  ClxLexer lexer;

  clx_lexer_init (&lexer, text, strings);
  while (clx_lexer_read_line (&lexer, tokens))
    for (const ClxToken *token = clx_tokens_get (tokens); token->kind != CLX_TOKEN_END; token++)
      {
        gunichar c = find_odd_character (text, token);

        if (c != 0)
          return describe_odd_character (text, token->line, c);
      }

  return NULL;
}
