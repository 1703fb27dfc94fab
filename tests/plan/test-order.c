#include "clexec/plan/clx-graph-private.h"

static void
set_memory (ClxOperand *operand, char name, ClxUseFlags flags)
{
  guint variable = (name - 'i' + 26) % 26;

  *operand =
      (ClxOperand){ CLX_OPERAND_MEMORY, .variable = variable, .declared = flags, .actual = flags };
}

/* A stage is written "NAME uses...": rX reads buffer X, wX may write it, sXY swaps two, <N comes
 * after stage N, and {K makes it a loop over the next K. Buffer i is an input and o an output. */
static void
add_stage (ClxGraph *graph, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  guint index = graph->stages->len;
  ClxStage stage = { g_strdup (words[0]), CLX_STAGE_KIND_KERNEL, .loop = index - 1, index + 1 };

  while (stage.loop != CLX_NONE && clx_graph_get_stage (graph, stage.loop)->end <= index)
    stage.loop = clx_graph_get_stage (graph, stage.loop)->loop;
  stage.after = clx_indices_new ();
  stage.n_operands = 4;
  stage.operands = g_new0 (ClxOperand, stage.n_operands);

  for (guint i = 1; words[i] != NULL; i++)
    if (*words[i] == '<')
      clx_indices_add (stage.after, g_ascii_strtoull (words[i] + 1, NULL, 10));
    else if (*words[i] == '{')
      {
        stage.kind = CLX_STAGE_KIND_LOOP;
        stage.end += g_ascii_digit_value (words[i][1]);
      }
    else if (*words[i] == 's')
      {
        set_memory (&stage.operands[CLX_LOOP_FIRST], words[i][1], CLX_USE_READ | CLX_USE_WRITE);
        set_memory (&stage.operands[CLX_LOOP_SECOND], words[i][2], CLX_USE_READ | CLX_USE_WRITE);
      }
    else
      set_memory (&stage.operands[stage.kind == CLX_STAGE_KIND_LOOP ? CLX_LOOP_FLAG : i],
                  words[i][1], *words[i] == 'r' ? CLX_USE_READ : CLX_USE_WRITE);

  g_array_append_val (graph->stages, stage);
}

/* The stages' names in order, and then any warnings. */
static char *
order (const char *description, GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (description, ";", -1);
  GString *text = g_string_new (NULL);
  ClxGraph graph = { .n_inputs = 1 };
  char names[26][2] = { 0 };

  clx_graph_init (&graph);
  for (guint i = 0; i < 26; i++)
    {
      names[i][0] = (char) ('a' + ('i' - 'a' + i) % 26);
      clx_graph_add_variable (&graph, (ClxVariable){ names[i], .is_memory = TRUE });
    }
  clx_indices_add (graph.outputs, 'o' - 'i');
  for (char **line = lines; *line != NULL; line++)
    add_stage (&graph, g_strchug (*line));

  if (clx_graph_sort_stages (&graph, error))
    for (guint i = 0; i < graph.stages->len; i++)
      g_string_append (text, clx_graph_get_stage (&graph, i)->name);
  for (guint i = 0; i < graph.warnings->len; i++)
    g_string_append_printf (text, "\n%s", (char *) graph.warnings->pdata[i]);

  clx_graph_clear (&graph);
  return g_string_free (text, FALSE);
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

#define OVERTAKES(first, then, buffer)                                                              \
  "\nStage “" first "”: it is pulled ahead of “" then "”, which was added before it, though one " \
  "of them changes “" buffer "” and both use it; state their order with “after”"

static void
test_overtaking (void)
{
  assert_order ("A ra wo; B wi; C ri wa", "CAB" OVERTAKES ("C", "B", "i"));
  assert_order ("A ra wo; B ri wb; C wi wa", "CAB" OVERTAKES ("C", "B", "i"));
  assert_order ("A ra wo; L {1; B wi; M {1; C ri wa", "MCALB" OVERTAKES ("M", "L", "i"));
  assert_order ("A <2; B wo; C wo", "CAB" OVERTAKES ("C", "B", "o"));

  assert_order ("A ra wo; B ri wb; C ri wa", "CAB");
  assert_order ("A ra wo; B wi; C ri wa <1", "BCA");
  assert_order ("A ra wo; B wi <2; C ri wa", "CAB");
  assert_order ("A rb wi wo; B ra wb; C ri wa", "CBA");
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
  g_test_add_func ("/plan/order/warns-of-overtaking-a-user-of-the-same-buffer", test_overtaking);
  g_test_add_func ("/plan/order/spells-out-a-cycle", test_cycles);
  g_test_add_func ("/plan/order/refuses-an-output-that-nothing-writes", test_unwritten_output);
  g_test_add_func ("/plan/order/reverses-a-long-chain-without-recursion", test_long_chain);
  return g_test_run ();
}
