#include "clexec/source/parse/clx-source-file-private.h"

#include "clexec/source/parse/clx-lexer-private.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gboolean
check_size (const char *name, guint64 size_bytes, GError **error)
{
  if (size_bytes <= CLX_MAX_SOURCE_BYTES)
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
               "“%s” is larger than the %zu MiB that a program's source may be", name,
               CLX_MAX_SOURCE_BYTES >> 20);
  return FALSE;
}

static char *
normalize (const char *data, gsize size_bytes)
{
  g_autofree char *valid = g_utf8_make_valid (size_bytes > 0 ? data : "", size_bytes);
  const char *at = valid + (g_str_has_prefix (valid, BYTE_ORDER_MARK) ? 3 : 0);
  GString *text = g_string_sized_new (size_bytes + 2);

  for (; *at != '\0'; at++)
    if (at[0] != '\r' || at[1] != '\n')
      g_string_append_c (text, *at == '\r' ? '\n' : *at);

  /* Twice, so that a backslash on the last line joins nothing of the next file. */
  g_string_append (text, "\n\n");
  return g_string_free (text, FALSE);
}

/* In Shift-JIS, GBK and Big5 a character may end in the byte of a backslash. At the end of a
 * comment, that would take the next line with it. */
static gboolean
check_comments (const ClxSourceFile *file, GError **error)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("^(?>.*?//).*[\\x80-\\xff]\\\\[ \\t]*\\n[ \\t]*+(?!//|\\n)",
                   G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint line = 1;
  int start;

  if (!g_regex_match (pattern, file->text, 0, &match))
    return TRUE;

  g_match_info_fetch_pos (match, 0, &start, NULL);
  for (int i = 0; i < start; i++)
    line += file->text[i] == '\n';
  g_set_error (error, CLX_ERROR, CLX_ERROR_BUILD,
               "%s:%u: this comment is not UTF-8, and ends in a byte that would join the next line "
               "to it; save the file as UTF-8",
               file->name, line);
  return FALSE;
}

/* Finds out how the file protects itself from being included twice. */
static gboolean
survey (ClxSourceFile *file, GError **error)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  const char *guard = NULL;
  guint n_lines = 0;
  int depth = 0;
  ClxLexer lexer;

  clx_lexer_init (&lexer, file->text, strings);
  while (clx_lexer_skim_line (&lexer, tokens))
    {
      const ClxToken *line = clx_tokens_get (tokens);
      const char *directive = tokens->len > 1 && clx_token_is (line, "#") ? line[1].text : "";

      if (tokens->len == 0)
        continue;

      if (++n_lines == 1 && g_str_equal (directive, "ifndef"))
        guard = line[2].text;
      else if (guard != NULL && n_lines == 2)
        guard = g_str_equal (directive, "define") && clx_token_is (&line[2], guard) ? guard : NULL;
      else if (depth == 0 || (depth == 1 && clx_word_is_in (directive, " else elif ")))
        guard = NULL;

      depth += clx_word_is_in (directive, " if ifdef ifndef ") - g_str_equal (directive, "endif");
      if (g_str_equal (directive, "pragma") && clx_token_is (&line[2], "once"))
        file->has_pragma_once = TRUE;
    }

  if (lexer.open_comment_line != 0)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_BUILD, "%s:%u: this comment never ends", file->name,
                   lexer.open_comment_line);
      return FALSE;
    }

  file->guard = g_strdup (guard);
  return TRUE;
}

ClxSourceFile *
clx_source_file_new (GBytes *bytes, const char *name, GFile *folder, GError **error)
{
  g_autoptr (ClxSourceFile) file = g_new0 (ClxSourceFile, 1);
  gsize size_bytes;
  const char *data = g_bytes_get_data (bytes, &size_bytes);

  file->name = g_utf8_make_valid (name, -1);
  if (!check_size (file->name, size_bytes, error))
    return NULL;

  if (size_bytes > 0 && memchr (data, '\0', size_bytes - 1) != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_BUILD,
                   "“%s” holds zero bytes, so it is not text or was saved as UTF-16; save it as "
                   "UTF-8",
                   file->name);
      return NULL;
    }

  size_bytes = size_bytes > 0 ? strnlen (data, size_bytes) : 0;
  file->text = normalize (data, size_bytes);
  if (size_bytes > 0 && !g_utf8_validate_len (data, size_bytes, NULL) &&
      !check_comments (file, error))
    return NULL;

  file->folder = folder != NULL ? g_object_ref (folder) : NULL;
  return survey (file, error) ? g_steal_pointer (&file) : NULL;
}

ClxSourceFile *
clx_source_file_load (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, cancellable, error);

  if (info == NULL)
    return NULL;

  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "“%s” is not a file", name);
      return NULL;
    }

  if (!check_size (name, g_file_info_get_size (info), error))
    return NULL;

  bytes = g_file_load_bytes (file, cancellable, NULL, error);
  return bytes != NULL ? clx_source_file_new (bytes, name, folder, error) : NULL;
}

void
clx_source_file_free (ClxSourceFile *file)
{
  g_free (file->name);
  g_free (file->text);
  g_free (file->guard);
  g_clear_object (&file->folder);
  g_free (file);
}

static void
append_quoted (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at) || strchr ("\"\\?", *at) != NULL)
      g_string_append_printf (out, "\\%03o", (guchar) *at);
    else
      g_string_append_c (out, *at);
  g_string_append_c (out, '"');
}

void
clx_append_line_mark (GString *out, guint line, const char *file)
{
  g_string_append_printf (out, "#line %u ", line);
  append_quoted (out, file);
  g_string_append_c (out, '\n');
}
