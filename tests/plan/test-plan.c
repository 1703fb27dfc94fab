#include "fixture.h"

static void
test_chain (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a c=b+b d=c+c z=d+d");

  assert_launches (self, "b'0");
  g_assert_nonnull (strstr (clx_plan_get_program (self->plan, 0)->fused->text, "kernel"));
  g_assert_cmpuint (self->plan->report->n_merged, ==, 3);
  g_assert_cmpuint (clx_plan_get_buffer (self->plan, 'c' - 'a')->slot, ==, CLX_NONE);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 2 * N_BYTES);

  self->fusion = FALSE;
  plan_again (self);
  assert_launches (self, "b0 c0 d0 z0");
  assert_reason (self, 0, "fusion is turned off");
  g_assert_cmpuint (self->plan->programs->len, ==, 0);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 3 * N_BYTES);
  g_assert_cmpuint (self->plan->report->reused_bytes, ==, 2 * N_BYTES);
}

static void
test_branches (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a~a c=a~a y=b~b d=c~c z=d~y");
  const ClxStep *join = clx_plan_get_step (self->plan, self->plan->steps->len - 1);

  assert_launches (self, "b0 c1 d1 y'1");
  assert_reason (self, 0, "has another form than ids times strides");
  g_assert_cmpuint (self->plan->n_lanes, ==, 2);
  g_assert_cmpuint (join->n_waits, ==, 1);
}

static void
test_lone_map (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "z=a*a");

  assert_launches (self, target == &cpu ? "z0" : "z'0");
}

static void
test_reduction (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "s=b! b=a+a");
  const ClxFused *fused = clx_plan_get_program (self->plan, 0)->fused;

  assert_launches (self, "b'0 b'0");
  g_assert_cmpuint (self->plan->report->peak_bytes, ==,
                    N_BYTES + fused->scratch_bytes + sizeof (int));
}

static void
test_failed_build (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a y=b+b c=a+a d=c+c z=d+d");

  assert_launches (self, "b'0");
  set_back (self, 0, 0, "too long");
  assert_launches (self, "b'0 c'1");
  assert_reason (self, 3, "The merged kernel did not build: too long");
  g_assert_cmpuint (self->plan->report->n_merged, ==, 3);

  set_back (self, 0, 0, "out of registers");
  assert_launches (self, "b0 y0 c'1");
  assert_reason (self, 0, "The merged kernel did not build: out of registers");
  g_assert_cmpuint (self->plan->report->n_merged, ==, 2);
}

static void
test_shared_read (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "s=a! b=a+a y=b+b t=a!");
  const GPtrArray *fusions = self->plan->report->fusions;

  assert_launches (self, "s'0 s'0");
  g_assert_cmpuint (fusions->len, ==, 3);
  g_assert_cmpstr (clx_fusion_get_consumer (fusions->pdata[0]), ==, "y=b+b");
  g_assert_cmpstr (clx_fusion_get_producer (fusions->pdata[1]), ==, "s=a!");
  g_assert_cmpuint (clx_fusion_get_saved_bytes (fusions->pdata[1]), ==, N_BYTES);
  g_assert_true (clx_fusion_is_merged (fusions->pdata[1]));
  assert_reason (self, 1, "Both read “a”");
}

static void
test_small_groups (void)
{
  g_autoptr (Fixture) self = plan (gpu, "s=a!");
  g_autoptr (Fixture) merged = plan (gpu, "b=a+a s=b!");
  g_autoptr (Fixture) pair = plan (gpu, "s=a! t=a!");

  g_assert_cmpuint (clx_plan_get_step (self->plan, 0)->range.local[0], >, 32);
  set_back (self, 0, 32, "");
  g_assert_cmpuint (clx_plan_get_step (self->plan, 0)->range.local[0], ==, 32);

  set_back (merged, 0, 32, "");
  assert_launches (merged, "b0 s'0 s'0");
  assert_reason (merged, 0, "but the driver allows 32");

  set_back (pair, 0, 32, "");
  assert_launches (pair, "s'0 s'0 t'1 t'1");
  assert_reason (pair, 0, "but the driver allows 32");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc test;
  } tests[] = {
    { "merges-a-chain-or-reuses-its-memory", test_chain },
    { "gives-branches-their-own-queues", test_branches },
    { "rewrites-a-lone-map-for-a-gpu-only", test_lone_map },
    { "merges-a-producer-into-a-sum", test_reduction },
    { "lists-shared-reads-after-the-links", test_shared_read },
    { "splits-only-the-group-that-did-not-build", test_failed_build },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (tests); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/plan/%s/%s", i % 2 ? "gpu" : "cpu", tests[i / 2].name);

      g_test_add_data_func (path, i % 2 ? &gpu : &cpu, tests[i / 2].test);
    }
  g_test_add_func ("/plan/gpu/fits-a-sum-to-its-limit-and-keeps-its-order", test_small_groups);
  return run_with_plans ();
}
