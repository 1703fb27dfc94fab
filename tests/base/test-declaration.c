#include "clexec/base/clx-local-memory-private.h"

static gboolean
look_up (const char *name, gint64 *value, gconstpointer data, GError **error)
{
  *value = g_str_equal (name, "n") ? 1000 : (gint64) g_utf8_strlen (name, -1);
  return TRUE;
}

static void
test_evaluates (void)
{
  static const struct
  {
    const char *text;
    gint64 value;
  } cases[] = {
    { "7", 7 },
    { " n\t", 1000 },
    { "(n + 255) / 256", 4 },
    { "2 + 3 * 4", 14 },
    { "10 - 3 - 2", 5 },
    { "64/4/2", 8 },
    { "n % 7 * 2", 12 },
    { "-7 / 2", -3 },
    { "3 - -n", 1003 },
    { "höhe + 1", 5 },
    { "010", 10 },
    { "2 * -3 + 1", -5 },
    { "1 << 2 + 1", 8 },
    { "n >> 3 << 1", 250 },
    { "-7 >> 1", -4 },
    { "n >> 64", 0 },
    { "min(n, 7) * 2", 14 },
    { "max (min, -n)", 3 },
    { "minimum + max", 10 },
    { "-min(1, 2)", -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ClxExpression) expression = clx_expression_parse (cases[i].text, NULL);
      gint64 value;

      g_assert_true (clx_expression_evaluate (expression, look_up, NULL, &value, NULL));
      g_assert_cmpint (value, ==, cases[i].value);
    }
}

static void
assert_refused (const char *text, ClxError code, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxDeclaration) declaration = clx_declaration_parse (text, &error);
  ClxShape shape;

  if (declaration != NULL)
    g_assert_false (clx_declaration_evaluate (declaration, look_up, NULL, &shape, &error));
  g_assert_error (error, CLX_ERROR, (int) code);
  if (strstr (error->message, part) == NULL)
    g_error ("“%s” lacks “%s”", error->message, part);
}

static void
test_names_the_mistake (void)
{
  assert_refused ("float[n +]", CLX_ERROR_PARSE, "ends where a number or a name");
  assert_refused ("float[(n]", CLX_ERROR_PARSE, "“)”");
  assert_refused ("float[n m]", CLX_ERROR_PARSE, "has “m”");
  assert_refused ("float[2.5]", CLX_ERROR_PARSE, "whole number");
  assert_refused ("float[2n]", CLX_ERROR_PARSE, "whole number");
  assert_refused ("float[min(n)]", CLX_ERROR_PARSE, "“,”");
  assert_refused ("float[min(1, 2, 3), 4]", CLX_ERROR_PARSE, "“)”");
  assert_refused ("float[n < 2]", CLX_ERROR_PARSE, "has “< 2”");
  assert_refused ("float[1 << 63]", CLX_ERROR_OUT_OF_RANGE, "64 bits");
  assert_refused ("float[n >> -1]", CLX_ERROR_OUT_OF_RANGE, "negative");
  assert_refused ("float[n,]", CLX_ERROR_PARSE, "blank");
  assert_refused ("float[2][3]", CLX_ERROR_PARSE, "one pair of brackets");
  assert_refused ("float32[n]", CLX_ERROR_PARSE, "not an element type");
  assert_refused ("image<float>[n]", CLX_ERROR_PARSE, "two or three axes");
  assert_refused ("image<float4, normalized>[n, n]", CLX_ERROR_PARSE, "16 bits");
  assert_refused ("float[n / (n - 1000)]", CLX_ERROR_OUT_OF_RANGE, "divides by zero");
  assert_refused ("float[5 - n]", CLX_ERROR_OUT_OF_RANGE, "-995");
  assert_refused ("float[9223372036854775807 + 1]", CLX_ERROR_OUT_OF_RANGE, "64 bits");
  assert_refused ("float[(-9223372036854775807 - 1) % -1]", CLX_ERROR_OUT_OF_RANGE, "64 bits");
  assert_refused ("float[1,1,1,1,1,1,1,1,1]", CLX_ERROR_LIMIT_EXCEEDED, "8 axes");
}

static char *
nest (guint depth)
{
  GString *text = g_string_new ("1+1*1");

  for (guint i = 0; i < depth; i++)
    g_string_append_c (g_string_prepend (text, "1+1*("), ')');

  return g_string_free (g_string_append_c (g_string_prepend (text, "int["), ']'), FALSE);
}

static void
test_limits (void)
{
  g_autofree char *deepest = nest (CLX_MAX_EXPRESSION_DEPTH);
  g_autofree char *too_deep = nest (CLX_MAX_EXPRESSION_DEPTH + 1);
  g_autofree char *too_long = nest (CLX_MAX_EXPRESSION_BYTES);
  g_autoptr (ClxDeclaration) declaration = clx_declaration_parse (deepest, NULL);
  ClxShape shape;

  g_assert_true (clx_declaration_evaluate (declaration, NULL, NULL, &shape, NULL));
  g_assert_cmpuint (shape.axes[0], ==, CLX_MAX_EXPRESSION_DEPTH + 2);
  assert_refused (too_deep, CLX_ERROR_LIMIT_EXCEEDED, "nested");
  assert_refused (too_long, CLX_ERROR_LIMIT_EXCEEDED, "bytes");
}

static void
test_kinds (void)
{
  g_autoptr (ClxDeclaration) scalar = clx_declaration_parse (" unsigned int ", NULL);
  g_autoptr (ClxDeclaration) single = clx_declaration_parse ("float[]", NULL);
  g_autoptr (ClxDeclaration) image =
      clx_declaration_parse ("image <uchar4, normalized> [n / 2, abc]", NULL);
  g_autofree char *text = NULL;
  ClxShape shape;

  g_assert_cmpint (scalar->kind, ==, CLX_DECLARATION_SCALAR);
  g_assert_cmpint (scalar->type.scalar, ==, CLX_SCALAR_UINT);
  g_assert_cmpint (single->kind, ==, CLX_DECLARATION_BUFFER);
  g_assert_cmpuint (single->axes->len, ==, 0);
  g_assert_cmpint (image->kind, ==, CLX_DECLARATION_IMAGE);
  g_assert_cmpint (image->channels, ==, CLX_CHANNELS_NORMALIZED);
  g_assert_true (clx_declaration_evaluate (image, look_up, NULL, &shape, NULL));
  text = clx_shape_to_string (&shape);
  g_assert_cmpstr (text, ==, "uchar4[500, 3]");
}

static void
test_local_memory (void)
{
  g_autoptr (ClxLocalMemory) fixed = clx_local_memory_new ("float4[16 + 2, 2]", NULL);
  g_autoptr (ClxLocalMemory) named = clx_local_memory_new ("float[4, radius]", NULL);
  g_autoptr (GError) error = NULL;
  ClxShape shape;

  g_assert_true (clx_local_memory_get_shape (fixed, &shape, NULL));
  g_assert_cmpuint (clx_shape_get_size_bytes (&shape), ==, 576);
  g_assert_cmpstr (clx_local_memory_get_declaration (named), ==, "float[4, radius]");
  g_assert_false (clx_local_memory_get_shape (named, &shape, &error));
  g_assert_nonnull (strstr (error->message, "“radius”"));
  g_assert_null (clx_local_memory_new ("float", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/expression/evaluates-as-c-does", test_evaluates);
  g_test_add_func ("/base/declaration/names-the-mistake", test_names_the_mistake);
  g_test_add_func ("/base/declaration/has-limits", test_limits);
  g_test_add_func ("/base/declaration/knows-scalars-buffers-and-images", test_kinds);
  g_test_add_func ("/base/local-memory/needs-a-pipeline-for-names", test_local_memory);
  return g_test_run ();
}
