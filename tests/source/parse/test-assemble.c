#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-preprocess-private.h"

#include <ftw.h>
#include <stdio.h>

static GFile *folder;
static GFile *include_dir;

static void
save (GFile *parent, const char *name, const char *text)
{
  g_autoptr (GFile) file = g_file_get_child (parent, name);

  g_assert_cmpint (g_mkdir_with_parents (g_file_peek_path (parent), 0700), ==, 0);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
}

static void
set_up (gpointer fixture, gconstpointer data)
{
  g_autofree char *path = g_dir_make_tmp ("clexec-XXXXXX", NULL);

  folder = g_file_new_for_path (path);
  include_dir = g_file_get_child (folder, "a b");
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

static void
tear_down (gpointer fixture, gconstpointer data)
{
  g_assert_no_errno (nftw (g_file_peek_path (folder), remove_entry, 4, FTW_DEPTH | FTW_PHYS));
  g_clear_object (&folder);
  g_clear_object (&include_dir);
}

static char *
assemble (const char *text, const char *const *defines, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  ClxSourceInput input = { bytes, "ma\"in", folder, defines, &include_dir, 1 };

  return clx_source_assemble (&input, NULL, error);
}

/* @expected has "token@file:line" for each token, or is "!file:line" of an #error. */
static void
assert_compiles_to (const char *source, const char *expected)
{
  g_autofree char *text = assemble (source, (const char *[]){ "HEADER", "<b.h>", NULL }, NULL);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (64);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autofree char *where = NULL;
  g_autoptr (GArray) tokens = clx_preprocess (text, NULL, strings, &where);

  if (tokens == NULL)
    {
      g_autofree char *name = g_path_get_basename (where);

      g_string_append_printf (found, "!%s", name);
    }
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      const ClxToken *token = &clx_tokens_get (tokens)[i];
      g_autofree char *name = g_path_get_basename (token->file);

      g_string_append_printf (found, "%s@%s:%u ", token->text, name, token->line);
    }

  g_assert_cmpstr (g_strchomp (found->str), ==, expected);
}

static void
test_includes (gpointer fixture, gconstpointer data)
{
  save (folder, "a.h", "\xef\xbb\xbf/* caf\xe9 */\r\n#include <b.h>\r\na // end\\");
  save (include_dir, "b.h", "#pragma once\nb");
  assert_compiles_to ("#include \"a.h\"\nm", "b@b.h:2 a@a.h:3 m@ma\"in:2");
  assert_compiles_to ("#include HEADER\n%: inc\\\nlude <b.h>\nm", "b@b.h:2 m@ma\"in:4");
  assert_compiles_to ("#if 0\n#include <b.h>\n#endif\nm\n#include <b.h>", "m@ma\"in:4 b@b.h:2");
  assert_compiles_to ("/*\n#include <no.h>\n*/ m", "m@ma\"in:3");
  assert_compiles_to ("m\nn /*\n#include <no.h>\n*/ o // \\\n#include <no.h>",
                      "m@ma\"in:1 n@ma\"in:2 o@ma\"in:4");
  assert_compiles_to ("m\nn '\"' \"/*\"\n #include <b.h>",
                      "m@ma\"in:1 n@ma\"in:2 '\"'@ma\"in:2 \"/*\"@ma\"in:2 b@b.h:2");
  assert_compiles_to ("#if __has_include(<b.h>) && !__has_include(<a.h>)\nm\n#endif", "m@ma\"in:2");
}

static void
test_missing (gpointer fixture, gconstpointer data)
{
  g_autofree char *text = assemble ("#include \"no.h\"", NULL, NULL);

  g_assert_nonnull (strstr (text, "#error \"the include file “no.h” was not found"));
  assert_compiles_to ("#ifdef X\n#include \"no.h\"\n#endif\nm", "m@ma\"in:4");
  assert_compiles_to ("\n#include \"no.h\"\n", "!ma\"in:2");
}

static void
test_cycles (gpointer fixture, gconstpointer data)
{
  save (folder, "a.h", "#ifndef A\n#define A\n#include \"b.h\"\na\n#endif");
  save (folder, "b.h", "#if !defined B\n#define B\n#include \"a.h\"\n#include \"b.h\"\nb\n#endif");
  save (folder, "c.h", "#include \"c.h\"");
  assert_compiles_to ("#include \"a.h\"\n#include \"b.h\"", "b@b.h:5 a@a.h:4");
  assert_compiles_to ("#include \"a.h\"\n#undef A\n#include \"a.h\"", "b@b.h:5 a@a.h:4 a@a.h:4");
  assert_compiles_to ("#include \"c.h\"", "!c.h:1");
}

static void
test_refusals (gpointer fixture, gconstpointer data)
{
  const char *const defines[][3] = {
    { "A\nB", "1" }, { "A B", "1" }, { "", "1" }, { "A", "1\nx" }, { "A", "1 \\" }, { "A", "/*" },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (defines); i++)
    {
      g_assert_null (assemble ("", defines[i], &error));
      g_assert_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT);
      g_clear_error (&error);
    }

  for (guint i = 0; i < 70; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u.h", i);
      g_autofree char *text = g_strdup_printf ("#include \"%u.h\"", i + 1);

      save (folder, name, text);
    }

  g_assert_null (assemble ("#include \"0.h\"", NULL, &error));
  g_assert_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED);
  g_clear_error (&error);
  g_assert_null (assemble ("\n/* open", NULL, &error));
  g_assert_cmpstr (error->message, ==, "ma\"in:2: this comment never ends");
}

static void
test_driver_macros (void)
{
  g_auto (GStrv) names = clx_source_list_driver_macros (
      "#if A > CL_VERSION_1_2 && defined (M_PI)\n#endif\nint b = min (FLT_MAX, caf\xc3\xa9);");

  g_assert_cmpstrv (names, ((const char *[]){ "A", "CL_VERSION_1_2", "M_PI", "b", NULL }));
}

static void
test_translates_logs (void)
{
  g_autofree char *log = clx_source_translate_log (
      "probe\n#line 1 \"a.cl\"\none\n#line 7 \"b \\042c.h\"\nseven\neight\n",
      "<kernel>:3:2: error: x\ninput.cl:6:1: note\n<kernel>:1:1: y\na.cl:4:5 <Spelling=/t.cl:9:1>: "
      "z\n");

  g_assert_cmpstr (log, ==, "a.cl:1:2: error: x\nb \"c.h:8:1: note\n<kernel>:1:1: y\na.cl:4:5: z");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_vtable ("/source/assemble/keeps-files-and-lines", 0, NULL, set_up, test_includes,
                     tear_down);
  g_test_add_vtable ("/source/assemble/names-a-missing-include", 0, NULL, set_up, test_missing,
                     tear_down);
  g_test_add_vtable ("/source/assemble/ends-cycles", 0, NULL, set_up, test_cycles, tear_down);
  g_test_add_vtable ("/source/assemble/refuses-bad-input", 0, NULL, set_up, test_refusals,
                     tear_down);
  g_test_add_func ("/source/assemble/lists-driver-macros", test_driver_macros);
  g_test_add_func ("/source/assemble/translates-logs", test_translates_logs);
  return g_test_run ();
}
