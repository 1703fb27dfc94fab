#include "fixture.h"
#include "imitation.h"

#include "clexec/plan/region/clx-windows-private.h"

/* Plans for a region of the output z alone. */
static void
plan_region (Fixture *self, ClxWanted *wanted)
{
  const guint32 values[] = { self->fusion, CLX_SOURCE_HOST };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < self->graph.outputs->len; i++)
    wanted[i].kind =
        clx_indices_get (self->graph.outputs, i) == 'z' - 'a' ? CLX_WANT_REGION : CLX_WANT_NOTHING;

  clx_plan_free (self->plan);
  self->plan = clx_plan_new_for_regions (&self->graph, (const guint8 *) values, wanted,
                                         self->setbacks, &error);
  g_assert_no_error (error);
}

static ClxWindows *
fit (Fixture *self, gsize first, gsize length)
{
  ClxWanted wanted[4] = { 0 };
  ClxWindows *windows;

  plan_region (self, wanted);
  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    g_assert_true (clx_region_init (&wanted[i].region, &clx_plan_get_buffer (self->plan, 0)->shape,
                                    &first, 1, &length, 1, NULL));

  windows = clx_windows_new (self->plan);
  clx_windows_fit (windows, self->plan->scalars.values, wanted, NULL);
  return windows;
}

/* Each variable that has memory, with its first and last element. */
static void
assert_windows (Fixture *self, gsize first, gsize length, const char *expected)
{
  g_autoptr (ClxWindows) windows = fit (self, first, length);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->graph.variables->len; i++)
    {
      const ClxRegion *window = clx_windows_get (windows, i);

      if (clx_plan_get_buffer (&windows->plan, i)->slot != CLX_NONE)
        g_string_append_printf (text, "%s%c %zu-%zu", text->len > 0 ? ", " : "", 'a' + i,
                                window->origin[0], window->origin[0] + window->part.axes[0] - 1);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_explains (Fixture *self, const char *part)
{
  g_autoptr (ClxWindows) windows = fit (self, 500, 10);
  g_autofree char *sentence = clx_windows_explain (windows);

  if (strstr (sentence, part) == NULL)
    g_error ("“%s” lacks “%s”", sentence, part);
}

static Fixture *
plan_unfused (gconstpointer target, const char *description)
{
  Fixture *self = plan (*(const ClxTarget *) target, description);

  self->fusion = FALSE;
  return self;
}

static void
test_halos (gconstpointer target)
{
  g_autoptr (Fixture) self = plan_unfused (target, "b=a+a c=b^b z=c^c");

  assert_windows (self, 500, 10, "a 498-511, b 498-511, c 499-510, z 500-509");
  assert_windows (self, 0, 1, "a 0-2, b 0-2, c 0-1, z 0-0");
  assert_windows (self, 999, 1, "a 997-999, b 997-999, c 998-999, z 999-999");
  assert_explains (self, "needs int[");
}

static void
test_tiles (gconstpointer target)
{
  g_autoptr (Fixture) self = NULL;
  g_autoptr (ClxWindows) windows = NULL;

  imitation = (Imitation){ 3 };
  self = plan (*(const ClxTarget *) target, "b=a+a c=b^b z=c^c");
  assert_windows (self, 500, 10, "a 498-511, z 500-509");
  windows = fit (self, 500, 10);
  imitation = (Imitation){ 0 };

  g_assert_cmpuint (self->plan->programs->len, ==, 1);
  g_assert_cmpuint (windows->peak_bytes, ==, (14 + 10) * sizeof (int));
  g_assert_cmpuint (windows->largest_bytes, ==, 14 * sizeof (int));
}

static void
test_unneeded (gconstpointer target)
{
  g_autoptr (Fixture) self =
      plan (*(const ClxTarget *) target, "b=a+a z=b+b s=b! c=b~b {cd3 d=c^c } y=c+c");
  guint n_left_out = 0;

  assert_windows (self, 7, 3, "a 7-9, z 7-9");
  for (guint i = 0; i < self->plan->report->stages->len; i++)
    n_left_out += clx_report_get_stage (self->plan->report, i)->is_unneeded;
  g_assert_cmpuint (n_left_out, ==, 5);
  g_assert_cmpuint (self->plan->report->output_names->len, ==, 1);
}

static void
test_unknown_reach (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a c=a+a d=b~c z=d+d");

  assert_windows (self, 500, 10, "a 0-999, b 0-999, z 500-509");
  assert_explains (self, "Stage “d=b~c” needs all of “b”, as any item of turn() may read any");
  assert_reason (self, 0, "one runs whole, and the other only for the region");
}

static void
test_second_result (gconstpointer target)
{
  g_autoptr (Fixture) self = plan_unfused (target, "z=a+a b=z^z z=b+z");
  g_autoptr (ClxWindows) windows = NULL;

  assert_windows (self, 500, 10, "a 499-510, b 500-509, z 499-510");
  windows = fit (self, 500, 10);
  g_assert_cmpuint (clx_plan_get_buffer (&windows->plan, self->plan->outputs[0])->size_bytes, ==,
                    10 * sizeof (int));
  g_assert_cmpuint (windows->peak_bytes, ==, (12 + 10 + 12 + 10) * sizeof (int));
}

/* Each round takes one element less at either end, until the buffer ends. */
static void
test_rounds (gconstpointer target)
{
  g_autoptr (Fixture) self = plan_unfused (target, "z=a+a {zb600 b=z^z }");
  g_autoptr (ClxWindows) windows = fit (self, 500, 10);

  for (gint64 n_later = 599; n_later >= 0; n_later--)
    {
      ClxBox items = clx_windows_next_launch (windows, 2);

      g_assert_cmpint (items.first[0], ==, MAX (500 - n_later, 0));
      g_assert_cmpint (items.last[0], ==, MIN (509 + n_later, 999));
    }
}

static void
test_loops (gconstpointer target)
{
  g_autoptr (Fixture) few = plan_unfused (target, "z=a+a {zb7 b=z^z }");
  g_autoptr (Fixture) many = plan_unfused (target, "z=a+a {zb4000000000 b=z+z }");
  g_autoptr (Fixture) nested = plan_unfused (target, "z=a+a c=a+a d=a+a {cd2 {zb2 b=z^z } }");

  assert_windows (few, 500, 10, "a 493-516, b 493-516, z 493-516");
  assert_windows (many, 500, 10, "a 500-509, b 500-509, z 500-509");
  assert_explains (nested, "Stage “b=z^z” runs whole, as it is in a loop within a loop");
}

static void
forbid_last_program (Fixture *self)
{
  ClxSetback *setback = g_malloc0 (sizeof *setback + sizeof "no");

  memcpy (setback->failure, "no", sizeof "no");
  g_hash_table_insert (
      self->setbacks,
      clx_plan_program_to_key (clx_plan_get_program (self->plan, self->plan->programs->len - 1)),
      setback);
}

static void
test_failed_builds (gconstpointer target)
{
  g_autoptr (Fixture) self = plan (*(const ClxTarget *) target, "b=a+a z=b%b");

  assert_windows (self, 500, 10, "a 500-509, z 500-509");
  forbid_last_program (self);
  assert_windows (self, 500, 10, "a 500-509, b 500-509, z 500-509");
  forbid_last_program (self);
  assert_windows (self, 500, 10, "a 0-999, z 0-999");
  assert_explains (self, "Stage “z=b%b” runs whole, as its kernel for a part did not build: no");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc test;
  } tests[] = {
    { "add-up-halos-as-far-as-the-edges", test_halos },
    { "keep-their-tiles", test_tiles },
    { "leave-out-what-other-outputs-need", test_unneeded },
    { "take-all-of-what-has-an-unknown-reach", test_unknown_reach },
    { "cut-an-output-of-which-more-is-needed", test_second_result },
    { "shrink-with-each-round", test_rounds },
    { "grow-only-with-stencils-in-loops", test_loops },
    { "fall-back-step-by-step", test_failed_builds },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (tests); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/plan/regions/%s/%s", i % 2 ? "gpu" : "cpu", tests[i / 2].name);

      g_test_add_data_func (path, i % 2 ? &gpu : &cpu, tests[i / 2].test);
    }

  return run_with_plans ();
}
