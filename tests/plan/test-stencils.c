#include "clexec/plan/report/clx-dot-private.h"
#include "fixture.h"
#include "imitation.h"

/* "c=a^b" reads both neighbours in a, with clamps. "c=a|b" does too, but skips the two ends of c.
 * "c=a<b" writes only where the data says so. */

static Fixture *
plan_for (double best_phases, double compile_s, const char *description)
{
  imitation = (Imitation){ best_phases, compile_s };
  return plan (cpu, description);
}

/* The stages of each unit by their first letters, with ' if it has a generated kernel. */
static void
assert_units (const Fixture *self, const char *expected)
{
  const ClxReport *report = self->plan->report;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint unit = 0; unit < report->units->len; unit++)
    {
      g_auto (GStrv) names = g_strsplit (clx_report_get_unit (report, unit)->name, " + ", -1);
      gboolean is_generated = FALSE;

      for (guint i = 0; i < self->plan->steps->len; i++)
        {
          const ClxStep *step = clx_plan_get_step (self->plan, i);

          is_generated |=
              step->unit == unit && step->kind == CLX_STEP_LAUNCH && step->program != CLX_NONE;
        }

      for (char **name = names; *name != NULL; name++)
        g_string_append_c (text, **name);
      g_string_append (text, is_generated ? "' " : " ");
    }

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
assert_planned (double best_phases, const char *description, const char *expected)
{
  g_autoptr (Fixture) self = plan_for (best_phases, 0, description);

  assert_units (self, expected);
}

static gboolean
has_memory (const Fixture *self, char buffer)
{
  return clx_plan_get_buffer (self->plan, buffer - 'a')->slot != CLX_NONE;
}

static void
test_pair (void)
{
  g_autoptr (Fixture) self = plan_for (4, 0, "b=a+a c=b+b d=c^c z=d+b");
  g_autofree char *dot = clx_plan_to_dot (self->plan);

  assert_units (self, "bcdz'");
  g_assert_cmpuint (self->plan->report->n_merged, ==, 4);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 2 * N_BYTES);
  assert_reason (self, 0, "stay in registers");
  assert_reason (self, 1, "“c” is kept in ");
  assert_reason (self, 1, "; the kernel takes an estimated 1.2 ms, against 2.1 ms through memory");
  g_assert_nonnull (strstr (dot, "s0 -> s1 [label=\"b\\nin registers\"]"));
  g_assert_nonnull (strstr (dot, "s1 -> s2 [label=\"c\\nin tiles\"]"));

  self->fusion = FALSE;
  plan_again (self);
  assert_units (self, "b c d z");
}

static void
test_lone (void)
{
  g_autoptr (Fixture) self = plan_for (4, 0, "z=a^a");

  assert_units (self, "z'");
  self->fusion = FALSE;
  plan_again (self);
  assert_units (self, "z");
  assert_planned (4, "z=a~a", "z");
}

static void
test_partition (void)
{
  const char *six = "b=a^a c=b^b d=c^c e=d^d f=e^e z=f^f";
  g_autoptr (Fixture) thirds = plan_for (2, 0, six);
  g_autoptr (Fixture) unclear = plan_for (1.5, 0, "b=a^a z=b^b");
  g_autoptr (Fixture) slower = plan_for (1, 0, "b=a^a z=b^b");

  assert_planned (6, six, "bcdefz'");
  assert_planned (3, six, "bcd' efz'");
  assert_units (thirds, "bc' de' fz'");
  assert_reason (thirds, 1, "would take an estimated 5.0 ms, against 4.0 ms through memory");
  g_assert_false (has_memory (thirds, 'b'));
  g_assert_true (has_memory (thirds, 'c'));

  assert_units (unclear, "b' z'");
  assert_reason (unclear, 0, "2.8 ms, against 2.9 ms through memory, which is no clear gain");
  assert_units (slower, "b' z'");
}

static void
test_order (void)
{
  assert_planned (4, "b=a^a c=a~a d=b^b e=c~c z=d^d y=e~e", "c e bdz' y");
  assert_planned (4, "b=a^a c=b~b y=c~c z=b^b", "bz' c y");
  assert_planned (4, "b=a^a c=a~a d=a^a y=c~c e=b^b z=d^e", "c y bdez'");
}

static void
test_obstacles (void)
{
  g_autoptr (Fixture) between = plan_for (4, 0, "b=a^a c=b~b d=c~c z=b^d");
  g_autoptr (Fixture) summed = plan_for (4, 0, "b=a^a c=b^b s=c!");
  g_autoptr (Fixture) in_place = plan_for (4, 0, "b=a^a a=b^b z=a~a");
  g_autoptr (Fixture) looped = plan_for (4, 0, "b=a^a c=a~a d=a~a {cd1 e=b^b } z=e^e");

  assert_units (between, "b' c dz'");
  assert_reason (between, 2, "Other stages have to run between them");
  assert_units (summed, "b' cs'");
  assert_reason (summed, 0, "a kernel with a reduction keeps no tiles");
  assert_units (in_place, "b' a' z");
  assert_reason (in_place, 0, "would overwrite “a”");
  assert_units (looped, "b' c d { e' z'");
}

static void
test_liveness (void)
{
  g_autoptr (Fixture) output = plan_for (4, 0, "y=a^a z=y^y");
  g_autoptr (Fixture) later = plan_for (4, 0, "b=a^a c=b^b d=c~c z=d~b");
  g_autoptr (Fixture) border = plan_for (4, 0, "b=a|a z=b^b");

  assert_units (output, "yz'");
  g_assert_cmpuint (clx_plan_get_step (output->plan, 0)->n_attachments, >=, 3);
  assert_units (later, "bc' d z");
  g_assert_true (has_memory (later, 'b'));

  /* A tile starts as zeros by itself. */
  assert_units (border, "bz'");
  g_assert_cmpuint (border->plan->steps->len, ==, 1);
}

/* Whether the first launch, which holds two phases, has memory for b. */
static void
assert_stores (const char *description, gboolean expected)
{
  g_autoptr (Fixture) self = plan_for (4, 0, description);
  const ClxStep *step = clx_plan_get_step (self->plan, 0);
  gboolean stores = FALSE;

  g_assert_cmpuint (clx_report_get_unit (self->plan->report, step->unit)->n_stages, ==, 2);
  for (guint i = 0; i < step->n_attachments; i++)
    stores |=
        g_array_index (self->plan->attachments, ClxAttachment, step->first_attachment + i).buffer ==
        'b' - 'a';
  g_assert_cmpint (stores, ==, expected);
}

static void
test_reused_buffers (void)
{
  assert_planned (3, "b=a^a c=b^b b=c^c c=b^b b=c^c c=b^b b=c^c c=b^b z=c^c", "bcb' cbc' bcz'");

  /* The first contents of b outlast a stage that skips its ends, and a loop of no rounds. */
  assert_stores ("b=a^a c=b^b d=c~c b=d^d z=b~b", FALSE);
  assert_stores ("b=a^a c=b^b d=c~c b=d|d z=b~b", TRUE);
  assert_stores ("b=a^a c=b^b d=c~c e=c~c {de0 b=d^d } z=b~b", TRUE);
}

static void
test_budget (void)
{
  const char *unlike = "b=a^a c=b^b d=c~c e=d~d f=e^e g=f|f h=g~g i=h~h z=i~i";
  g_autoptr (Fixture) cheap = plan_for (4, 0.5, unlike);
  g_autoptr (Fixture) dear = plan_for (4, 2, unlike);
  g_autoptr (Fixture) alike = plan_for (4, 2, "b=a^a c=b^b d=c^c e=d^d f=e^e z=f^f");
  g_autoptr (Fixture) lone = plan_for (1, 2, "b=a^a c=b~b d=c|c e=d~d f=e^a g=f~f z=g<g");
  g_autoptr (Fixture) none = plan_for (4, 6, "b=a^a z=b^b");

  assert_units (cheap, "bc' d efg' h i z");
  assert_units (dear, "b' c' d e f' g' h i z");
  assert_units (alike, "bc' de' fz'");
  assert_reason (alike, 1, "but the first run would spend more than 5 s on compiling");
  g_assert_cmpuint (lone->plan->programs->len, ==, 2);
  assert_units (none, "b z");
}

static void
test_setbacks (void)
{
  g_autoptr (Fixture) self = plan_for (4, 0, "b=a+a c=b+b z=c^c");
  g_autoptr (Fixture) fitted = plan (gpu, "b=a^a z=b^b");
  gsize group_size = clx_plan_program_get_group_size (clx_plan_get_program (fitted->plan, 0));

  assert_units (self, "bcz'");
  set_back (self, 0, 0, "too long");
  assert_units (self, "bc' z'");
  assert_reason (self, 0, "stay in registers");
  assert_reason (self, 1, "The merged kernel did not build: too long");
  g_assert_true (has_memory (self, 'c'));
  set_back (self, 1, 0, "too long");
  assert_units (self, "bc' z");

  g_assert_cmpuint (group_size, >, 32);
  set_back (fitted, 0, 32, "");
  assert_units (fitted, "bz'");
  g_assert_cmpuint (clx_plan_program_get_group_size (clx_plan_get_program (fitted->plan, 0)), <=,
                    32);
}

static const ClxStep *
get_loop (const Fixture *self)
{
  const ClxStep *step = clx_plan_get_step (self->plan, 0);

  while (step->kind != CLX_STEP_LOOP)
    step++;
  return step;
}

static void
assert_sweep (double best_phases, const char *description, guint n_rounds, const char *reason)
{
  g_autoptr (Fixture) self = plan_for (best_phases, 0, description);
  const GPtrArray *fusions = self->plan->report->fusions;

  g_assert_cmpuint (get_loop (self)->sweep.n_rounds, ==, n_rounds);
  g_assert_cmpint (clx_fusion_is_merged (fusions->pdata[fusions->len - 1]), ==, n_rounds > 0);
  assert_reason (self, fusions->len - 1, reason);
}

static void
test_sweeps (void)
{
  assert_sweep (4, "z=a~a {zb999 b=z^a }", 4,
                "4 rounds of “{zb999” run as one kernel: “b” is kept");
  assert_sweep (3, "z=a~a {bz999 b=z^a }", 3, "a round takes an estimated 667 µs, against 1.1 ms");
  assert_sweep (6, "z=a~a {zb999 c=z^a b=c^c }", 3, "3 rounds");
  assert_sweep (100, "z=a~a {zb999 b=z^a }", 12, "12 rounds");
  assert_sweep (4, "z=a~a {zb3 b=z^a }", 3, "3 rounds");
  assert_sweep (1, "z=a~a {zb999 b=z^a }", 0, "with 2 in one kernel, a round would take");
}

static void
test_no_sweeps (void)
{
  assert_sweep (4, "z=a~a {zb1 b=z^a }", 0, "run one by one: there are too few");
  assert_sweep (4, "z=a~a b=a~a {zb99 b=z^b }", 0, "may read what an earlier round left in “b”");
  assert_sweep (4, "z=a~a c=a~a {zb99 b=z^c c=b+b }", 0, "an earlier round left in “c”");
  assert_sweep (4, "z=a~a {zb99 b=z<a }", 0, "may differ between rounds");
  assert_sweep (4, "z=a~a {zb99 c=z<a b=c^c }", 0, "which elements of “c”");
  assert_sweep (4, "z=a~a {zb99 b=z^a s=z! }", 0, "“s=z!” is a reduction");
  assert_sweep (4, "z=a~a {zb99 c=z^a b=c~c }", 0, "“b=c~c”");
}

static void
test_last_round (void)
{
  g_autoptr (Fixture) dead = plan_for (4, 0, "z=a~a {zb8 c=z+a b=c^c }");
  g_autoptr (Fixture) swapped = plan_for (4, 0, "z=a~a {zb8 b=z^a } y=b~b");
  g_autoptr (Fixture) temporary = plan_for (4, 0, "z=a~a {zb8 y=z+a b=y^y }");

  g_assert_cmpuint (clx_step_count_sweeps (get_loop (dead), 8), ==, 4);
  g_assert_cmpuint (clx_step_count_sweeps (get_loop (temporary), 8), ==, 3);
  g_assert_true (get_loop (swapped)->sweep.ends_plainly);
  g_assert_cmpuint (clx_step_count_sweeps (get_loop (swapped), 0), ==, 0);
}

static void
test_skipped_borders (void)
{
  g_autoptr (Fixture) self = plan_for (5, 0, "z=a~a b=a~a {zb999 b=z|a }");
  const ClxStep *loop = get_loop (self);
  const ClxPlanBuffer *third = clx_plan_get_buffer (self->plan, loop->sweep.swapped[1]);

  g_assert_cmpuint (loop->sweep.n_rounds, ==, 4);
  g_assert_cmpuint (loop->sweep.n_steps, ==, 2);
  g_assert_cmpint (loop[1].kind, ==, CLX_STEP_COPY);
  g_assert_cmpuint (third->format, ==, clx_plan_get_buffer (self->plan, 'z' - 'a')->format);
  g_assert_cmpuint (self->plan->report->peak_bytes, ==, 4 * N_BYTES);
}

static void
test_failed_sweep (void)
{
  g_autoptr (Fixture) self = plan_for (4, 0, "z=a~a {zb99 b=z^a }");

  assert_units (self, "z {' b'");
  set_back (self, 0, 0, "too long");
  assert_units (self, "z { b'");
  g_assert_cmpuint (get_loop (self)->sweep.n_steps, ==, 0);
  assert_reason (self, self->plan->report->fusions->len - 1, "did not build: too long");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/stencils/merges-with-a-producer-and-says-how", test_pair);
  g_test_add_func ("/plan/stencils/generates-a-lone-one", test_lone);
  g_test_add_func ("/plan/stencils/cuts-where-the-estimates-say", test_partition);
  g_test_add_func ("/plan/stencils/moves-past-independent-stages", test_order);
  g_test_add_func ("/plan/stencils/says-what-keeps-them-apart", test_obstacles);
  g_test_add_func ("/plan/stencils/stores-only-what-is-needed", test_liveness);
  g_test_add_func ("/plan/stencils/drops-what-is-overwritten-next", test_reused_buffers);
  g_test_add_func ("/plan/stencils/keeps-to-the-compile-budget", test_budget);
  g_test_add_func ("/plan/stencils/falls-back-to-the-phases", test_setbacks);
  g_test_add_func ("/plan/sweeps/take-as-many-rounds-as-pay", test_sweeps);
  g_test_add_func ("/plan/sweeps/need-rounds-that-share-only-the-swap", test_no_sweeps);
  g_test_add_func ("/plan/sweeps/leave-the-last-round-where-more-is-needed", test_last_round);
  g_test_add_func ("/plan/sweeps/take-a-third-buffer-for-skipped-borders", test_skipped_borders);
  g_test_add_func ("/plan/sweeps/fall-back-to-plain-rounds", test_failed_sweep);
  return run_with_plans ();
}
