/* Compares the preprocessor with clang's, which stands in for a driver. Generated programs consist
 * of clexec's tokens, so clang must make the same of those as of the text that they came from.
 *
 * CLX_TEST_MACRO_SETS says how many random texts to try, and CLX_TEST_SEED which comes first. */

#include "fixture.h"

#include "clexec/source/parse/clx-preprocess-private.h"

#define DEFAULT_SETS 3000
#define BATCH 4000
#define MARK "clx_next_text"
#define N_MACROS 6

/* Macros as a driver or its flags might define them. */
#define DRIVER_FLAGS                                                                               \
  "-DPAIR=1,2", "-DNOTHING=", "-DALIAS=y", "-DyM=7", "-DWRAP(v)=(v)", "-Dmin=_cl_min",             \
      "-Dstep=_cl_step"

#define PICK(rand, ...)                                                                            \
  pick (rand, (const char *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))

typedef struct
{
  guint n_texts;
  guint n_equal;
} Tally;

static GHashTable *clang_macros; /* as the probe would report them */

static char *
run_clang (const char *mode, const char *text, char **log)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) clang = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
          G_SUBPROCESS_FLAGS_STDERR_PIPE,
      &error, "clang", "-E", mode, "-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-x", "cl",
      "-cl-std=CL1.2", DRIVER_FLAGS, "-", NULL);
  char *output = NULL;

  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (clang, text, NULL, &output, log, &error);
  g_assert_no_error (error);
  return output;
}

static void
ask_for_macros (void)
{
  g_autofree char *output = run_clang ("-dM", "", NULL);
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);

  clang_macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (clang_macros, g_strdup ("__has_builtin"), g_strdup (""));
  for (char **line = lines; **line != '\0'; line++)
    {
      const char *name = *line + strlen ("#define ");
      const char *rest = name + strcspn (name, "( ");
      gboolean is_integer = g_regex_match_simple ("^(cl_|CL_|__OPENCL)\\w+ \\d+$", name, 0, 0);

      g_hash_table_insert (clang_macros, g_strndup (name, rest - name),
                           g_strdup (is_integer ? rest + 1 : ""));
    }
}

/* NULL if the text is left alone, in whole or in part. */
static char *
preprocess (const char *text)
{
  g_auto (GStrv) asked = clx_source_list_driver_macros (text);
  g_autoptr (GHashTable) answers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GArray) tokens = NULL;
  g_autofree char *where = NULL;

  for (char **name = asked; *name != NULL; name++)
    if (g_hash_table_contains (clang_macros, *name))
      g_hash_table_insert (answers, *name, g_hash_table_lookup (clang_macros, *name));

  tokens = clx_preprocess (text, answers, strings, &where);
  if (tokens == NULL)
    return NULL;

  for (const ClxToken *token = clx_tokens_get (tokens); token->kind != CLX_TOKEN_END; token++)
    if (token->is_opaque)
      return NULL;
    else
      g_string_append_printf (out, "%s ", token->text);

  return g_strdup (out->str);
}

/* Saves or restores each macro that @text changes, so that many texts can share one run. */
static void
append_for_each_macro (GString *input, const char *pragma, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new ("(?:define|undef)\\s+(\\w+)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      g_string_append_printf (input, "#pragma %s (\"%s\")\n", pragma, name);
    }
}

/* The tokens after each mark, with a space after each. */
static GStrv
split_output (const char *output)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  g_autoptr (GString) joined = g_string_new (NULL);
  ClxLexer lexer;

  clx_lexer_init (&lexer, strstr (output, MARK) + strlen (MARK), strings);
  while (clx_lexer_read_line (&lexer, tokens))
    {
      const ClxToken *token = clx_tokens_get (tokens);
      gboolean is_pragma = g_strcmp0 (clx_line_get_directive (token), "pragma") == 0;

      for (; !is_pragma && token->kind != CLX_TOKEN_END; token++)
        if (clx_token_is (token, MARK))
          g_string_append_c (joined, '\n');
        else
          g_string_append_printf (joined, "%s ", token->text);
    }

  return g_strsplit (joined->str, "\n", -1);
}

static void
compare (const GPtrArray *texts, Tally *tally)
{
  g_autoptr (GPtrArray) understood = g_ptr_array_new ();
  g_autoptr (GString) input = g_string_new (NULL);
  g_autofree char *output = NULL;
  g_autofree char *log = NULL;
  g_auto (GStrv) parts = NULL;

  for (guint i = 0; i < texts->len; i++)
    {
      const char *text = texts->pdata[i];
      g_autofree char *ours = preprocess (text);

      if (ours == NULL)
        continue;

      g_string_append_printf (input, MARK " %s\n" MARK "\n", ours);
      append_for_each_macro (input, "push_macro", text);
      g_string_append_printf (input, "#line 1 \"text %u\"\n%s\n", understood->len, text);
      append_for_each_macro (input, "pop_macro", text);
      g_ptr_array_add (understood, (gpointer) text);
    }

  tally->n_texts += texts->len;
  g_assert_cmpuint (understood->len, >, 0);
  output = run_clang ("-P", input->str, &log);
  parts = split_output (output);
  g_assert_cmpuint (g_strv_length (parts), ==, 2 * understood->len);

  for (gsize i = 0; i < understood->len; i++)
    {
      g_autofree char *place = g_strdup_printf ("text %zu:", i);

      /* What the compiler refuses is never analysed. */
      if (strstr (log, place) != NULL)
        continue;
      if (!g_str_equal (parts[2 * i], parts[2 * i + 1]))
        g_error ("%s\ngives\n%s\nbut for clang\n%s", (const char *) understood->pdata[i],
                 parts[2 * i], parts[2 * i + 1]);
      tally->n_equal++;
    }
}

static void
test_package (gconstpointer folder)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  Tally tally = { 0 };
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".cl") && !g_str_equal (name, "ocl-1liner-skel.cl"))
      g_ptr_array_add (texts, assemble_packaged (folder, name));

  compare (texts, &tally);
  g_assert_cmpuint (tally.n_texts, >, 20);
  g_assert_cmpuint (tally.n_equal, ==, tally.n_texts);
}

/* Random texts */

typedef struct
{
  GRand *rand;
  GString *text;
  int n_parameters[N_MACROS]; /* -1 without a list */
  gboolean is_variadic[N_MACROS];
  int defining; /* the macro whose body this is, or -1 */
} Writer;

static void write_pieces (Writer *self, guint most, guint depth);

static guint
below (const Writer *self, guint limit)
{
  return g_rand_int_range (self->rand, 0, limit);
}

static const char *
pick (GRand *rand, const char *const *words, guint n_words)
{
  return words[g_rand_int_range (rand, 0, n_words)];
}

static void
put (Writer *self, const char *word)
{
  gboolean may_touch = self->text->len > 0 && strchr ("(),", self->text->str[self->text->len - 1]);

  if (!may_touch || below (self, 2))
    g_string_append (self->text, below (self, 20) ? " " : PICK (self->rand, "/**/", " \\\n", "\t"));
  g_string_append (self->text, word);
}

static const char *
pick_parameter (Writer *self)
{
  static const char *const names[] = { "a", "b", "c" };
  int n = self->defining >= 0 ? self->n_parameters[self->defining] : -1;

  if (n >= 0 && self->is_variadic[self->defining] && (n == 0 || below (self, 3) == 0))
    return "__VA_ARGS__";

  return n > 0 ? names[below (self, n)] : NULL;
}

static const char *
pick_word (Writer *self)
{
  const char *parameter = pick_parameter (self);

  if (parameter != NULL && below (self, 3) > 0)
    return parameter;
  if (below (self, 16) == 0)
    return PICK (self->rand, "__LINE__", "__COUNTER__", "__FILE__", "cl_khr_fp64", "PAIR",
                 "NOTHING", "ALIAS", "WRAP", "min", "INT_MAX", "INT_MIN", "NAN", "M_PI_F",
                 "as_float (1)", "__OPENCL_C_VERSION__", "__LINE", "__", "cl_khr_", "fp64");

  return PICK (self->rand, "x", "y", "M", "float", "0", "1", "2", "4", "M0", "M1", "M2");
}

static void
write_call (Writer *self, guint depth)
{
  guint macro = below (self, N_MACROS);
  g_autofree char *name = g_strdup_printf ("M%u", macro);
  int n_arguments = self->n_parameters[macro] + (self->is_variadic[macro] ? below (self, 3) : 0);

  put (self, name);
  if (n_arguments < 0 || below (self, 12) == 0)
    return;

  put (self, "(");
  for (int i = 0; i < n_arguments; i++)
    {
      if (i > 0)
        put (self, ",");
      write_pieces (self, 2, depth + 1);
    }
  put (self, ")");
}

static void
write_operator (Writer *self)
{
  guint dice = below (self, 12);

  if (dice < 3 && pick_parameter (self) != NULL)
    {
      put (self, "#");
      put (self, pick_parameter (self));
    }
  else if (dice < 7 && self->is_variadic[self->defining])
    put (self, dice < 6 ? ", ## __VA_ARGS__" : "__VA_OPT__ (,)");
  else
    {
      put (self, pick_word (self));
      do
        {
          put (self, below (self, 20) ? "##" : "%:%:");
          put (self, pick_word (self));
        }
      while (below (self, 5) == 0);
    }
}

static void
write_piece (Writer *self, guint depth)
{
  guint dice = below (self, 200);

  if (dice < 60 && depth < 3)
    write_call (self, depth);
  else if (dice < 85 && self->defining >= 0)
    write_operator (self);
  else if (dice < 180)
    put (self, pick_word (self));
  else if (dice < 198)
    put (self,
         PICK (self->rand, "+", "<", "=", "(x, 1)", "()", "(y)", "\"a\\n, b\"", "'\"'", "1e+x"));
  else
    put (self, PICK (self->rand, ",", "(", ")", "<:", "?\?(", "L\"x\"", "_Pragma (\"unroll\")",
                     "_Pragma (\"pop_macro (\\\"M0\\\")\")"));
}

static void
write_pieces (Writer *self, guint most, guint depth)
{
  for (guint n = below (self, 8) == 0 ? 0 : 1 + below (self, most); n > 0; n--)
    write_piece (self, depth);
}

static void
write_definition (Writer *self, guint macro)
{
  static const char *const lists[] = { "", "a", "a, b", "a, b, c" };
  int n = self->n_parameters[macro];

  g_string_append_printf (self->text, "#undef M%u\n#define M%u", macro, macro);
  if (n >= 0)
    g_string_append_printf (self->text, "(%s%s)", lists[n],
                            self->is_variadic[macro] ? n > 0 ? ", ..." : "..." : "");

  self->defining = macro;
  g_string_append_c (self->text, ' ');
  write_pieces (self, 3, 1);
  self->defining = -1;
  g_string_append_c (self->text, '\n');
}

static void
write_condition (Writer *self, guint depth)
{
  guint dice = below (self, depth < 3 ? 40 : 20);

  if (dice < 13)
    put (self, PICK (self->rand, "0", "1", "2", "3", "7", "010", "0x1f", "40", "1u", "0UL", "x"));
  else if (dice < 15)
    put (self, PICK (self->rand, "63", "64", "0x7fffffffffffffff", "0xffffffffffffffff", "'a'",
                     "4294967296", "true", "false", "INT_MAX", "yM", "__has_builtin (x)"));
  else if (dice < 19)
    put (self, PICK (self->rand, "defined M0", "defined (y)", "defined PAIR", "defined (min)",
                     "defined __LINE__", "cl_khr_fp64", "__OPENCL_C_VERSION__", "CL_VERSION_1_2"));
  else if (dice < 20)
    write_call (self, 2);
  else if (dice < 24)
    {
      put (self, PICK (self->rand, "-", "~", "!", "+"));
      write_condition (self, depth + 1);
    }
  else
    {
      const char *op = PICK (self->rand, "+", "-", "*", "/", "%", "<<", ">>", "<", ">",
                             "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||", "?");
      gboolean is_enclosed = below (self, 2);

      put (self, is_enclosed ? "(" : "");
      write_condition (self, depth + 1);
      put (self, op);
      write_condition (self, depth + 1);
      if (*op == '?')
        {
          put (self, ":");
          write_condition (self, depth + 1);
        }
      put (self, is_enclosed ? ")" : "");
    }
}

static void
write_line (Writer *self, gboolean may_branch)
{
  guint dice = below (self, 40);

  if (dice < 10 && may_branch)
    {
      g_string_append (self->text, "#if");
      write_condition (self, 0);
      g_string_append (self->text, "\nyes\n");
      write_line (self, FALSE);
      g_string_append (self->text, PICK (self->rand, "#else\n", "#elif defined ALIAS\n"));
      write_line (self, FALSE);
      g_string_append (self->text, "#endif");
    }
  else if (dice < 13)
    write_definition (self, below (self, N_MACROS));
  else if (dice < 16)
    g_string_append (self->text,
                     PICK (self->rand, "#undef M1", "#undef min", "#undef PAIR", "#undef INT_MAX",
                           "#define float int", "#define INT_MAX 5", "#define min(a, b) min (b, a)",
                           "#define x x", "#pragma unroll 2", "#pragma push_macro (\"M0\")",
                           "#ifdef x\n#endif\n(1)"));
  else
    {
      write_call (self, 0);
      write_pieces (self, 1, 1);
    }

  g_string_append_c (self->text, '\n');
}

static char *
write_text (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Writer self = { rand, g_string_new (NULL), .defining = -1 };

  g_string_append_printf (self.text, "/* CLX_TEST_SEED=%u */\n", seed);
  for (guint i = 0; i < N_MACROS; i++)
    {
      self.n_parameters[i] = i < 2 ? -1 : (int) below (&self, 4);
      self.is_variadic[i] = i >= 2 && below (&self, 3) == 0;
    }

  for (guint i = 0; i < N_MACROS; i++)
    write_definition (&self, i);
  for (guint n = 1 + below (&self, 3); n > 0; n--)
    write_line (&self, TRUE);

  return g_string_free (self.text, FALSE);
}

static guint
get_setting (const char *name, guint fallback)
{
  return g_getenv (name) != NULL ? g_ascii_strtoull (g_getenv (name), NULL, 10) : fallback;
}

static void
test_random_macros (void)
{
  guint seed = get_setting ("CLX_TEST_SEED", 1);
  guint end = seed + get_setting ("CLX_TEST_MACRO_SETS", DEFAULT_SETS);
  Tally tally = { 0 };

  while (seed < end)
    {
      g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

      while (seed < end && texts->len < BATCH)
        g_ptr_array_add (texts, write_text (seed++));
      compare (texts, &tally);
    }

  g_test_message ("%u of %u are equal; the rest are invalid or left alone", tally.n_equal,
                  tally.n_texts);
  g_assert_cmpuint (2 * tally.n_equal, >, tally.n_texts);
}

#define CAT "#define CAT_(a, b) a ## b\n#define CAT(a, b) CAT_ (a, b)\n"

static void
test_idioms (void)
{
  static const char *const idioms[] = {
    (CAT "#define T float\n#define V CAT (T, 4)\nV v = CAT (convert_, V) (CAT (name_, T));"),
    "#define LOG(f, ...) printf (f, ## __VA_ARGS__)\nLOG (\"a\") LOG (\"b\", 1, min (x, 2))",
    "#define LOG(f, rest...) printf (f, ## rest)\nLOG (\"a\") LOG (\"b\", 1)",
    "#define SQ(v) ((v) * (v))\n#define QUAD(v) SQ (SQ (v))\nQUAD (step (M_PI_F, INT_MAX))",
    "#define S_(v) #v\n#define S(v) S_ (v)\n#define N 4\nS (N) S_ (a  + \"b\\n\")",
    "#if __OPENCL_C_VERSION__ >= CL_VERSION_1_2 && defined cl_khr_fp64\nyes\n#endif",
    "#ifndef M_PI_F\n#define M_PI_F 3\n#endif\n#define M_PI 3.14\nM_PI FLT_MAX // what?\?!",
  };
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  Tally tally = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (idioms); i++)
    g_ptr_array_add (texts, (gpointer) idioms[i]);

  compare (texts, &tally);
  g_assert_cmpuint (tally.n_equal, ==, G_N_ELEMENTS (idioms));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ask_for_macros ();
  g_test_add_data_func ("/source/preprocess/reads-ufo-as-clang-does", UFO_FOLDER, test_package);
  g_test_add_data_func ("/source/preprocess/reads-darktable-as-clang-does",
                        "/usr/share/darktable/kernels", test_package);
  g_test_add_func ("/source/preprocess/understands-common-idioms", test_idioms);
  g_test_add_func ("/source/preprocess/equals-clang-or-leaves-alone", test_random_macros);
  return g_test_run ();
}
