/* Includes are pasted in without evaluating any #if: only the driver knows which branch is live.
 * So an include that cannot be resolved becomes an #error in its place, and a file is left out only
 * where an earlier copy is sure to have been compiled. */

#include "clexec/source/parse/clx-assemble-private.h"

#include "clexec/source/parse/clx-lexer-private.h"
#include "clexec/source/parse/clx-source-file-private.h"

#define MAX_INCLUDE_DEPTH 64
#define MAX_INCLUDES 100000
#define MAX_MACRO_HOPS 16

typedef struct
{
  ClxSourceFile *file;
  guint number;
  guint n_open;       /* copies that are being pasted now */
  guint paste_depth;  /* how many branches were open around the last copy, */
  guint paste_branch; /* and the innermost of them; 0 before the first copy */
} Header;

typedef struct
{
  const ClxSourceInput *input;
  GCancellable *cancellable;
  GString *out;
  GStringChunk *strings;
  GHashTable *headers;   /* GFile → Header */
  GHashTable *macros;    /* name → its text, or "" if there have been different ones */
  GHashTable *undefined; /* the names of every #undef so far */
  GArray *branches;      /* numbers of the open conditional branches, after a 1 for the text */
  guint n_branches;
  guint n_includes;
  guint depth;
} Assembler;

/* A file that is being pasted. */
typedef struct
{
  const ClxSourceFile *file;
  ClxLexer lexer;
  const char *name;       /* as its own #line directives have it */
  guint line_shift;       /* likewise */
  guint n_conditionals;   /* that it has open */
  gboolean guard_is_live; /* its guard is sure to let this copy through */
  gboolean has_included;
} Reader;

static gboolean paste_text (Assembler *self, const ClxSourceFile *file, GError **error);

static void
header_free (gpointer data)
{
  Header *header = data;

  clx_source_file_free (header->file);
  g_free (header);
}

static void
assembler_clear (Assembler *self)
{
  if (self->out != NULL)
    g_string_free (self->out, TRUE);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->headers);
  g_hash_table_unref (self->macros);
  g_hash_table_unref (self->undefined);
  g_array_unref (self->branches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Assembler, assembler_clear)

/* Compilers show the line as it stands, so only what would end it or its quotes is changed. */
G_GNUC_PRINTF (2, 3)
static void
append_error (Assembler *self, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (char *at = message; *at != '\0'; at++)
    if (*at == '"')
      *at = '\'';
    else if (g_ascii_iscntrl (*at) || (at[0] == '?' && at[1] == '?') || (*at == '\\' && !at[1]))
      *at = ' ';

  g_string_append_printf (self->out, "#error \"%s\"\n", message);
}

static void
resume (Assembler *self, const Reader *reader)
{
  clx_append_line_mark (self->out, reader->lexer.line + reader->line_shift, reader->name);
}

static void
note_macro (Assembler *self, const ClxToken *name)
{
  g_autofree char *text = clx_tokens_to_string (name + 1);
  const char *earlier = g_hash_table_lookup (self->macros, name->text);

  g_hash_table_insert (self->macros, (gpointer) name->text,
                       g_strdup (earlier == NULL || g_str_equal (earlier, text) ? text : ""));
}

static gboolean
is_macro_head (const char *name)
{
  return g_regex_match_simple ("\\A[A-Za-z_][A-Za-z0-9_]*(\\([A-Za-z0-9_,. ]*\\))?\\z", name, 0, 0);
}

static gboolean
append_define (Assembler *self, const char *name, const char *value, GError **error)
{
  g_autofree char *line = g_strdup_printf ("#define %s %s\n", name, value);
  g_autofree char *shown = g_strescape (name, NULL);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  ClxLexer lexer;

  if (!is_macro_head (name))
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "“%s” cannot be defined: it is not the name of a macro", shown);
      return FALSE;
    }

  /* A value that spills over would take the second line with it. */
  g_autofree char *probe = g_strconcat (line, "\n", NULL);
  clx_lexer_init (&lexer, probe, self->strings);
  clx_lexer_read_line (&lexer, tokens);
  if (lexer.offset != strlen (line) || strpbrk (value, "\r\n") != NULL)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                   "The value of the define “%s” must stay on one line: it has a line break, an "
                   "open comment or a final backslash",
                   shown);
      return FALSE;
    }

  note_macro (self, &clx_tokens_get (tokens)[2]);
  g_string_append (self->out, line);
  return TRUE;
}

/* The name in a leading "name" or <name>, or NULL. */
static char *
parse_header_name (const char *text, gboolean *is_quoted)
{
  const char *end =
      *text == '"' || *text == '<' ? strchr (text + 1, *text == '"' ? '"' : '>') : NULL;

  *is_quoted = *text == '"';
  return end != NULL && end > text + 1 ? g_strndup (text + 1, end - text - 1) : NULL;
}

static char *
read_header_name (Assembler *self, const ClxToken *operand, gboolean *is_quoted)
{
  g_autofree char *spelling = clx_tokens_to_string (operand);
  const char *text = spelling;

  for (guint i = 0; i < MAX_MACRO_HOPS && g_hash_table_contains (self->macros, text); i++)
    text = g_hash_table_lookup (self->macros, text);

  return parse_header_name (text, is_quoted);
}

static Header *
load_header (Assembler *self, GFile *location, GError **error)
{
  Header *header = g_hash_table_lookup (self->headers, location);
  ClxSourceFile *file;

  if (header != NULL)
    return header;

  file = clx_source_file_load (location, self->cancellable, error);
  if (file == NULL)
    return NULL;

  header = g_new0 (Header, 1);
  header->file = file;
  header->number = g_hash_table_size (self->headers);
  g_hash_table_insert (self->headers, g_object_ref (location), header);
  return header;
}

/* NULL without an error if no folder has it. */
static Header *
find_header (Assembler *self, GFile *own_folder, const char *name, GError **error)
{
  gboolean is_absolute = g_path_is_absolute (name);

  for (guint i = 0; i <= (is_absolute ? 0 : self->input->n_include_dirs); i++)
    {
      GFile *folder = i == 0 ? own_folder : self->input->include_dirs[i - 1];
      g_autoptr (GFile) location = NULL;
      g_autoptr (GError) failure = NULL;
      Header *header;

      if (folder == NULL && !is_absolute)
        continue;

      location =
          folder != NULL ? g_file_resolve_relative_path (folder, name) : g_file_new_for_path (name);
      header = load_header (self, location, &failure);
      if (header != NULL)
        return header;

      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
          !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }

  return NULL;
}

static gboolean
is_sure_to_be_empty (Assembler *self, const Header *header)
{
  const char *guard = header->file->guard;

  if (!header->file->has_pragma_once &&
      (guard == NULL || g_hash_table_contains (self->undefined, guard)))
    return FALSE;

  return header->paste_branch != 0 && header->paste_depth <= self->branches->len &&
         g_array_index (self->branches, guint, header->paste_depth - 1) == header->paste_branch;
}

static gboolean
paste_header (Assembler *self, Header *header, GError **error)
{
  gboolean once = header->file->has_pragma_once;

  if (is_sure_to_be_empty (self, header))
    return TRUE;

  /* A guard of an unusual form stops the cycle in the second copy at the latest. */
  if (header->n_open == 2)
    {
      append_error (self, "“%s” includes itself and has no guard", header->file->name);
      return TRUE;
    }

  header->paste_depth = self->branches->len;
  header->paste_branch = g_array_index (self->branches, guint, self->branches->len - 1);
  if (once)
    g_string_append_printf (self->out, "#ifndef CLX_ONCE_%u\n#define CLX_ONCE_%u\n", header->number,
                            header->number);

  header->n_open++;
  if (!paste_text (self, header->file, error))
    return FALSE;
  header->n_open--;

  g_string_append (self->out, once ? "#endif\n" : "");
  return TRUE;
}

static gboolean
include (Assembler *self, const Reader *reader, const ClxToken *line, GError **error)
{
  gboolean is_quoted;
  g_autofree char *name = read_header_name (self, &line[2], &is_quoted);
  g_autoptr (GError) failure = NULL;
  Header *header = NULL;

  if (self->depth > MAX_INCLUDE_DEPTH || ++self->n_includes > MAX_INCLUDES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "%s:%u: a program may have %u includes, nested %u deep", reader->name,
                   line->line + reader->line_shift, MAX_INCLUDES, MAX_INCLUDE_DEPTH);
      return FALSE;
    }

  if (name != NULL && clx_token_is (&line[1], "include"))
    header = find_header (self, is_quoted ? reader->file->folder : NULL, name, &failure);
  if (header != NULL)
    return paste_header (self, header, error);

  if (g_error_matches (failure, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED) ||
      g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  if (failure != NULL)
    append_error (self, "cannot include “%s”: %s", name, failure->message);
  else if (!clx_token_is (&line[1], "include"))
    append_error (self, "#%s is not part of OpenCL C; use #include", line[1].text);
  else if (name == NULL)
    append_error (
        self,
        "#include takes a file name in plain quotes, or a macro that is defined once and as one");
  else
    append_error (self, "the include file “%s” was not found %sin the include folders", name,
                  is_quoted && reader->file->folder != NULL ? "beside this file or " : "");
  return TRUE;
}

/* Appends a condition with each __has_include(NAME) answered, as the driver must see no files. */
static void
append_condition (Assembler *self, const Reader *reader, const ClxToken *token)
{
  for (; token->kind != CLX_TOKEN_END; token++)
    {
      const char *text = token->text;

      g_string_append (self->out, token->follows_gap ? " " : "");
      if (clx_token_is (token, "__has_include") && clx_token_is (token + 1, "("))
        {
          gboolean is_quoted;
          g_autofree char *name = read_header_name (self, token + 2, &is_quoted);
          GFile *folder = is_quoted ? reader->file->folder : NULL;

          text = name != NULL && find_header (self, folder, name, NULL) != NULL ? " 1 " : " 0 ";
          while (!clx_token_is (token, ")") && token[1].kind != CLX_TOKEN_END)
            token++;
        }
      g_string_append (self->out, text);
    }

  g_string_append_c (self->out, '\n');
}

static gboolean
asks_for_files (const ClxToken *line)
{
  for (const ClxToken *token = line; token->kind != CLX_TOKEN_END; token++)
    if (clx_token_is (token, "__has_include"))
      return TRUE;

  return FALSE;
}

static void
follow_conditional (Assembler *self, Reader *reader, const char *directive)
{
  gboolean opens = g_str_has_prefix (directive, "if");
  gboolean closes = g_str_equal (directive, "endif");
  gboolean is_guard;

  if (!opens && reader->n_conditionals == 0)
    return;

  reader->n_conditionals += opens;
  is_guard = reader->guard_is_live && reader->n_conditionals == 1;
  reader->n_conditionals -= closes;
  if (is_guard)
    return;

  self->n_branches++;
  if (!opens)
    g_array_set_size (self->branches, self->branches->len - 1);
  if (!closes)
    g_array_append_val (self->branches, self->n_branches);
}

static void
follow_line_mark (Assembler *self, Reader *reader, const ClxToken *line)
{
  if (line[2].kind != CLX_TOKEN_NUMBER)
    return;

  reader->line_shift = g_ascii_strtoull (line[2].text, NULL, 10) - reader->lexer.line;
  if (line[3].kind == CLX_TOKEN_STRING)
    {
      g_autofree char *escaped = g_strndup (line[3].text + 1, strlen (line[3].text) - 2);
      g_autofree char *name = g_strcompress (escaped);

      reader->name = g_string_chunk_insert_const (self->strings, name);
    }
}

/* @start is where the line began in the reader's text. */
static gboolean
paste_line (Assembler *self, Reader *reader, guint start, const ClxToken *line, GError **error)
{
  const char *directive = clx_token_is (line, "#") ? clx_line_get_directive (line) : "";
  gboolean lost_count = FALSE;

  if (clx_word_is_in (directive, " include include_next import embed __include_macros "))
    {
      clx_append_line_mark (self->out, line->line + reader->line_shift, reader->name);
      if (!include (self, reader, line, error))
        return FALSE;
      lost_count = TRUE;
    }
  else if (g_str_equal (directive, "pragma") && clx_token_is (&line[2], "once"))
    lost_count = TRUE;
  else if (*directive != '\0' && asks_for_files (line))
    {
      append_condition (self, reader, line);
      lost_count = TRUE;
    }
  else
    g_string_append_len (self->out, reader->file->text + start, reader->lexer.offset - start);

  if (clx_word_is_in (directive, " if ifdef ifndef elif else endif "))
    follow_conditional (self, reader, directive);
  else if (g_str_equal (directive, "define") && line[2].kind == CLX_TOKEN_NAME)
    note_macro (self, &line[2]);
  else if (g_str_equal (directive, "undef") && line[2].kind == CLX_TOKEN_NAME)
    g_hash_table_add (self->undefined, (gpointer) line[2].text);
  else if (g_str_equal (directive, "line"))
    follow_line_mark (self, reader, line);

  /* The compiler skips the marks in a dead branch, but counts its lines. */
  reader->has_included |= lost_count;
  if (lost_count || (reader->has_included && clx_word_is_in (directive, " elif else endif ")))
    resume (self, reader);

  return TRUE;
}

static gboolean
paste_text (Assembler *self, const ClxSourceFile *file, GError **error)
{
  g_autoptr (GArray) tokens = clx_tokens_new ();
  Reader reader = {
    .file = file,
    .name = file->name,
    .guard_is_live = file->guard != NULL && !g_hash_table_contains (self->macros, file->guard),
  };

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  self->depth++;
  clx_lexer_init (&reader.lexer, file->text, self->strings);
  resume (self, &reader);
  for (guint start = 0; clx_lexer_skim_line (&reader.lexer, tokens); start = reader.lexer.offset)
    {
      if (!paste_line (self, &reader, start, clx_tokens_get (tokens), error))
        return FALSE;

      if (self->out->len > CLX_MAX_SOURCE_BYTES)
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                       "With its includes, “%s” is larger than the %zu MiB that a program's "
                       "source may be",
                       self->input->name, CLX_MAX_SOURCE_BYTES >> 20);
          return FALSE;
        }
    }

  self->depth--;
  return TRUE;
}

char *
clx_source_assemble (const ClxSourceInput *input, GCancellable *cancellable, GError **error)
{
  g_autoptr (ClxSourceFile) file =
      clx_source_file_new (input->text, input->name, input->folder, error);
  g_auto (Assembler) self = {
    .input = input,
    .cancellable = cancellable,
    .out = g_string_new (NULL),
    .strings = g_string_chunk_new (4096),
    .headers =
        g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, header_free),
    .macros = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
    .undefined = g_hash_table_new (g_str_hash, g_str_equal),
    .branches = g_array_new (FALSE, FALSE, sizeof (guint)),
    .n_branches = 1,
  };

  if (file == NULL)
    return NULL;

  g_array_append_val (self.branches, self.n_branches);
  clx_append_line_mark (self.out, 1, "<defines>");
  for (const char *const *define = input->defines; define != NULL && *define != NULL; define += 2)
    if (!append_define (&self, define[0], define[1], error))
      return NULL;

  if (!paste_text (&self, file, error))
    return NULL;

  return g_string_free (g_steal_pointer (&self.out), FALSE);
}
