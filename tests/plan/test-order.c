#include "clexec/plan/clx-order-private.h"

/* A stage is written "NAME uses...": rX reads buffer X, wX may write it, sXY swaps two, <N comes
 * after stage N, and {K makes it a loop over the next K. Buffer i is an input and o an output. */
static char *
order (const char *description, GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (description, ";", -1);
  guint n_stages = g_strv_length (lines);
  g_autofree ClxOutline *stages = g_new0 (ClxOutline, n_stages);
  g_autoptr (GPtrArray) all_words = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GArray) indices = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  ClxBufferOutline buffers[26];
  char names[26][2] = { 0 };
  guint culprit;

  for (guint i = 0; i < 26; i++)
    {
      names[i][0] = 'a' + i;
      buffers[i] = (ClxBufferOutline){ names[i], names[i][0] == 'i', names[i][0] == 'o' };
    }

  for (guint i = 0; i < n_stages; i++)
    {
      GStrv words = g_strsplit (g_strchug (lines[i]), " ", -1);
      ClxOutline *stage = &stages[i];

      g_ptr_array_add (all_words, words);
      *stage = (ClxOutline){ words[0], .loop = i - 1, i + 1, { CLX_NONE, CLX_NONE } };
      while (stage->loop != CLX_NONE && stages[stage->loop].end <= i)
        stage->loop = stages[stage->loop].loop;
      clx_vertex_init (&stage->vertex);

      for (char **word = words + 1; *word != NULL; word++)
        if (**word == '<')
          clx_indices_add (stage->vertex.after, g_ascii_strtoull (*word + 1, NULL, 10));
        else if (**word == '{')
          stage->end += g_ascii_digit_value ((*word)[1]);
        else if (**word == 's')
          memcpy (stage->swap, (guint[]){ (*word)[1] - 'a', (*word)[2] - 'a' }, sizeof stage->swap);
        else
          clx_vertex_add_use (&stage->vertex, (*word)[1] - 'a',
                              **word == 'r' ? CLX_USE_READ : CLX_USE_WRITE);
    }

  indices = clx_order_stages (stages, n_stages, buffers, 26, &culprit, error);
  for (guint i = 0; indices != NULL && i < indices->len; i++)
    g_string_append (text, stages[clx_indices_get (indices, i)].name);
  for (guint i = 0; i < n_stages; i++)
    clx_vertex_clear (&stages[i].vertex);

  return g_strdup (text->str);
}

static void
assert_order (const char *description, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *found = order (description, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (found, ==, expected);
}

static void
assert_refused (const char *description, ClxError code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_free (order (description, &error));
  g_assert_error (error, CLX_ERROR, (int) code);
  if (strstr (error->message, part) == NULL)
    g_error ("“%s” lacks “%s”", error->message, part);
}

static void
test_pulls_prerequisites (void)
{
  assert_order ("A ri wa; B ri wb; C ra rb wo", "ABC");
  assert_order ("C rb ra wo; X wx; A ri wa; B ri wb", "ABCX");
  assert_order ("A wa <2; B wo; C wc", "CAB");
}

static void
test_leaves_the_rest (void)
{
  assert_order ("A ri wo; B wi", "AB");
  assert_order ("A wa; B ra wo; C wa; D ra wo", "ABCD");
  assert_refused ("B ra wo; A wa; C wa", CLX_ERROR_INVALID_PIPELINE, "“B” reads “a”");
}

static void
test_loops (void)
{
  assert_order ("L {2; A ra wb; B rb wo; F wa", "FLAB");
  assert_order ("C rb wo; L {1; A ri wb", "LAC");
  assert_order ("L {2; A wo <2; B wb", "LBA");
  assert_order ("L {3; M {1; A wo <4; B wb; C wc", "CLMAB");
  assert_order ("F wa; L {1 sao; A ra wb", "FLA");
  assert_refused ("L {2; B rb wo; A wb", CLX_ERROR_INVALID_PIPELINE, "“B” reads “b”");
  assert_refused ("L {1 rf; A wo", CLX_ERROR_INVALID_PIPELINE, "“L” reads “f”");
  assert_refused ("L {1; A wo <0", CLX_ERROR_CYCLE, "inside");
}

static void
test_cycles (void)
{
  assert_refused ("A rc wa; B ra wb; C rb wc wo", CLX_ERROR_CYCLE, "“A” → “B” → “C” → “A”");
  assert_refused ("X wo <1; A <2; B <1", CLX_ERROR_CYCLE, ": “A” → “B” → “A”");
  assert_refused ("A wo <0", CLX_ERROR_CYCLE, "“A” → “A”");
}

static void
test_unwritten_output (void)
{
  assert_refused ("A ri wa", CLX_ERROR_INVALID_PIPELINE, "“o” is an output");
}

static void
test_long_chain (void)
{
  const guint length = 100000;
  g_autoptr (GString) description = g_string_new (NULL);
  g_autofree char *expected = g_strnfill (length + 1, 'x');

  for (guint i = 0; i < length; i++)
    g_string_append_printf (description, "x <%u; ", i + 1);
  g_string_append (description, "y wo");
  expected[0] = 'y';
  assert_order (description->str, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/order/pulls-prerequisites-ahead", test_pulls_prerequisites);
  g_test_add_func ("/plan/order/leaves-inputs-and-rewritten-buffers-alone", test_leaves_the_rest);
  g_test_add_func ("/plan/order/counts-a-loop-as-one-stage", test_loops);
  g_test_add_func ("/plan/order/spells-out-a-cycle", test_cycles);
  g_test_add_func ("/plan/order/refuses-an-output-that-nothing-writes", test_unwritten_output);
  g_test_add_func ("/plan/order/reverses-a-long-chain-without-recursion", test_long_chain);
  return g_test_run ();
}
