#include "../source/fixture.h"

#include "clexec/plan/clx-merge-cost-private.h"

/* What fusion does so that it is never slower. Nothing here loads a driver. */

#define MAX_STAGES 16

static const char source[] =
    "#define I get_global_id (0)\n"
    "#define K(name, A) kernel void name (global uint *y, global A *a)\n"
    "K (bump, uint) { y[I]++; }\n"
    "K (churn, uint) { for (int r = 0; r < 10000; r++) y[I] = y[I] * y[I] + r; }\n"
    "K (scramble, uint)\n{\n#pragma unroll\nfor (int r = 0; r < 100; r++) y[I] *= y[I] + r; }\n"
    "K (count, uint) { y[I] = a[32 * I]++ + a[32 * I + 31]; }\n"
    "K (always, uint16) { a[I] += y[I]; }\n"
    "K (rarely, uint16) { if (y[I]) a[I] += 1; }\n"
    "K (peek, uint16) { if (y[I]) y[I] = a[I].s0; }\n"
    "K (clip, uint) { if (y[I]) a[I] = 0; }\n";

static const ClxTarget cpu = { TRUE, 4096, 8, 4096 };
static const ClxTarget gpu = { FALSE, 4096, 8, 1024 };

typedef struct
{
  GHashTable *kernels; /* name → Analysed */
  ClxFusionBuffer buffers[3];
  ClxFusionStage stages[MAX_STAGES];
  ClxFusionGroup group;
} Chain;

static void
chain_free (Chain *self)
{
  g_hash_table_unref (self->kernels);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Chain, chain_free)

/* The kernels of these names, and for “sum” a sum of y. Only a is needed afterwards. */
static Chain *
chain_new (ClxTarget target, const char *names, gsize n_items)
{
  static const ClxFusionArgument arguments[] = { { 0 }, { 1 } };
  static const ClxFusionReduction sum = {
    "sum", CLX_REDUCE_SUM, 0, { CLX_SCALAR_UINT, 1 }, 2, { CLX_SCALAR_UINT, 1 },
  };
  g_auto (GStrv) words = g_strsplit (names, " ", -1);
  Chain *self = g_new0 (Chain, 1);

  self->kernels = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) analysed_free);
  self->buffers[0] =
      (ClxFusionBuffer){ "y", 4 * n_items, TRUE, .shape = { sum.from_type, 1, { n_items } } };
  self->buffers[1] = (ClxFusionBuffer){ "a", 128 * n_items, TRUE, TRUE };
  self->buffers[2] = (ClxFusionBuffer){ "total", 4, FALSE, TRUE };
  self->group = (ClxFusionGroup){ target, self->buffers, 3, self->stages, 0, &sum };

  for (char **word = words; *word != NULL; word++)
    {
      const char *name = g_intern_string (*word);

      if (g_str_equal (name, "sum"))
        {
          self->group.n_reductions = 1;
          continue;
        }

      if (!g_hash_table_contains (self->kernels, name))
        g_hash_table_insert (self->kernels, (gpointer) name, analyse (source, name));
      self->stages[self->group.n_stages++] = (ClxFusionStage){
        name,
        ((Analysed *) g_hash_table_lookup (self->kernels, name))->facts,
        arguments,
        1,
        .range = { n_items },
      };
    }

  return self;
}

static ClxFused *
generate (ClxTarget target, const char *names, gsize n_items)
{
  g_autoptr (Chain) chain = chain_new (target, names, n_items);
  g_autofree char *reason = clx_fusion_group_check (&chain->group);

  g_assert_cmpstr (reason, ==, NULL);
  return clx_generate_fused (&chain->group);
}

static gboolean
keeps_a_in_register (const char *names)
{
  g_autoptr (ClxFused) on_cpu = generate (cpu, names, 1000);
  g_autoptr (ClxFused) on_gpu = generate (gpu, names, 1000);

  g_assert_cmpint (!strstr (on_cpu->text, "clx_r1["), ==, !strstr (on_gpu->text, "clx_r1["));
  return strstr (on_cpu->text, "clx_r1[") != NULL;
}

static void
test_registers (void)
{
  g_assert_false (keeps_a_in_register ("count count"));
  g_assert_false (keeps_a_in_register ("bump rarely rarely"));
  g_assert_false (keeps_a_in_register ("bump peek"));
  g_assert_true (keeps_a_in_register ("rarely always"));
  g_assert_true (keeps_a_in_register ("clip clip"));
}

static guint
count_loops (const char *names)
{
  g_autoptr (ClxFused) fused = generate (cpu, names, 1 << 20);
  g_auto (GStrv) parts = g_strsplit (fused->text, "for (clx_index clx_x", -1);

  return g_strv_length (parts) - 1;
}

static void
test_loops (void)
{
  g_assert_cmpuint (count_loops ("bump bump always"), ==, 1);
  g_assert_cmpuint (count_loops ("bump bump rarely bump bump"), ==, 3);
}

static guint64
count_items (ClxTarget target, const char *names, gsize n_items, guint64 local_size)
{
  g_autoptr (ClxFused) fused = generate (target, names, n_items);

  g_assert_cmpuint (fused->passes[0].local[0], ==, local_size);
  return fused->passes[0].range[0];
}

static void
test_items (void)
{
  g_assert_cmpuint (count_items (cpu, "churn bump", 8192, 1), ==, 8192 / 32);
  g_assert_cmpuint (count_items (cpu, "bump bump", 8192, 1), ==, 8192 / 128);
  g_assert_cmpuint (count_items (cpu, "churn bump", 1 << 20, 0), ==, (1 << 20) / 128);
  g_assert_cmpuint (count_items (gpu, "churn bump", 1 << 24, 0), ==, 1 << 24);
  g_assert_cmpuint (count_items (gpu, "bump bump", 8192, 0), ==, 8192 / 4);
}

static void
assert_refusal (ClxTarget target, const char *names, gsize n_items, const char *part)
{
  g_autoptr (Chain) chain = chain_new (target, names, n_items);
  g_autofree char *reason = clx_check_merge_cost (&chain->group);

  if (part == NULL || reason == NULL || strstr (reason, part) == NULL)
    g_assert_cmpstr (reason, ==, part);
}

static void
test_sums (void)
{
  assert_refusal (cpu, "churn sum", 8192, "too few cores");
  assert_refusal (gpu, "churn sum", 1 << 20, "too few cores");
  assert_refusal (cpu, "churn sum", 1 << 20, NULL);
  assert_refusal (gpu, "bump sum", 8192, NULL);
}

static void
test_gain (void)
{
  assert_refusal (cpu, "churn bump", 8192, "would save no time");
  assert_refusal (cpu, "churn bump", 64, NULL);
  assert_refusal (gpu, "churn bump", 8192, NULL);
  assert_refusal (cpu, "scramble bump", 1 << 24, NULL);
}

/* scramble() comes to 400 operations. */
static void
test_code_size (void)
{
  g_autoptr (Chain) chain = chain_new (
      cpu, "scramble scramble scramble scramble scramble scramble scramble bump bump", 1000);
  ClxCandidate candidates[MAX_STAGES] = { 0 };

  assert_refusal (cpu, "scramble scramble scramble scramble scramble", 1000, NULL);
  assert_refusal (cpu, "churn churn churn churn churn churn", 16, NULL);
  assert_refusal (gpu, "scramble scramble scramble scramble scramble scramble", 1000,
                  "2400 operations would take too long to compile");

  for (guint i = 0; i < chain->group.n_stages; i++)
    candidates[i].stage = chain->stages[i];
  clx_limit_copies (candidates, chain->group.n_stages, chain->buffers);
  for (guint i = 0; i < chain->group.n_stages; i++)
    g_assert_cmpint (candidates[i].obstacle != NULL, ==, i == 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/merge-cost/leaves-large-and-rare-elements-in-memory", test_registers);
  g_test_add_func ("/plan/merge-cost/gives-a-scattered-store-its-own-loop", test_loops);
  g_test_add_func ("/plan/merge-cost/spreads-few-or-heavy-elements", test_items);
  g_test_add_func ("/plan/merge-cost/keeps-few-heavy-items-out-of-a-sum", test_sums);
  g_test_add_func ("/plan/merge-cost/leaves-long-work-apart-on-a-cpu", test_gain);
  g_test_add_func ("/plan/merge-cost/bounds-the-code-to-compile", test_code_size);
  return g_test_run ();
}
