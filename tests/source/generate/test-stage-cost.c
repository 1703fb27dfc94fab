#include "fixture.h"

#include "clexec/source/generate/clx-stage-cost-private.h"

/* Of a kernel whose n is 1,000, with @body between a load of v and its store. */
static ClxStageCost
estimate (const char *helpers, const char *body)
{
  g_autofree char *text =
      g_strdup_printf ("%s\nkernel void k (global float *a, int n)\n"
                       "{ size_t i = get_global_id (0); float v = a[i];\n%s\na[i] = v; }\n",
                       helpers, body);
  g_autoptr (Analysed) analysed = analyse (text, "k");
  const ClxFusionBuffer buffer = { "a", 400 };
  const ClxFusionArgument arguments[] = { { 0 }, { CLX_NO_BUFFER, { TRUE, { 1000 } } } };

  return clx_stage_estimate (
      &(ClxFusionStage){ "k", analysed->facts, arguments, 1, .range = { 100 } }, &buffer);
}

static void
test_counts (void)
{
  static const struct
  {
    const char *body;
    ClxStageCost cost;
  } cases[] = {
    { "", { 0, 0 } },
    { "v = v * 2 + 1;", { 2, 2 } },
    { "v = ((float4) v * 2).x;", { 4, 1 } },
    { "v = v / a[0] + sin (v);", { 49, 49 } },
    { "do v += 1; while (0);", { 1, 1 } },

    /* A round has a test, a step and its body. */
    { "for (int r = 0; r < 4; r++) v *= v;", { 12, 12 } },
    { "for (int r = 0; r < 200; r++) v *= v;", { 600, 3 } },
    { "#pragma unroll\nfor (int r = 0; r < 200; r++) v *= v;", { 600, 600 } },
    { "#pragma unroll 8\nfor (int r = 0; r < 200; r++) v *= v;", { 600, 24 } },
    { "#pragma nounroll\nfor (int r = 0; r < 4; r++) v *= v;", { 12, 3 } },
    { "#pragma unroll\nfor (int r = 0; r < n; r++) v *= v;", { 3000, 3 } },
    { "for (int r = 0; r < n; r += 10) for (int s = 0; s < n; s++) v *= v;", { 300200, 5 } },
    { "while (v < 100) v *= v;", { 32, 2 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      ClxStageCost cost = estimate ("", cases[i].body);

      g_test_message ("%s", cases[i].body);
      g_assert_cmpfloat (cost.n_operations, ==, cases[i].cost.n_operations);
      g_assert_cmpfloat (cost.n_compiled, ==, cases[i].cost.n_compiled);
    }
}

static void
test_helpers (void)
{
  g_autoptr (GString) helpers =
      g_string_new ("float f0 (float v) { for (int r = 0; r < 200; r++) v *= v; return v; }\n");

  for (guint i = 1; i <= 30; i++)
    g_string_append_printf (helpers, "float f%u (float v) { return f%u (f%u (v)); }\n", i, i - 1,
                            i - 1);

  g_assert_cmpfloat (estimate (helpers->str, "v = f1 (v);").n_operations, ==, 1200);
  g_assert_cmpfloat (estimate (helpers->str, "v = f30 (v);").n_compiled, ==, 3.0 * (1 << 30));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/stage-cost/counts-rounds-vectors-and-dear-functions", test_counts);
  g_test_add_func ("/source/stage-cost/counts-a-helper-at-each-call", test_helpers);
  return g_test_run ();
}
