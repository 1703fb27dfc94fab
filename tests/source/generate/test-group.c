#include "fixture.h"

#include "clexec/source/generate/clx-map-private.h"

static const char source[] =
    "#define X get_global_id (0)\n#define Y get_global_id (1)\n"
    "#define K(name, T) kernel void name (global T *a, global T *b, int n)\n"
    "K (flat, int) { b[X] = a[X]; }\n"
    "K (guarded, int) { if (X < n) b[X] = a[X]; }\n"
    "K (rows, int) { b[Y * n + X] = a[Y * n + X]; }\n"
    "K (narrow, int) { b[mul24 ((int) X, 1)] = 1; }\n"
    "K (shift, int) { b[X] = a[X + 1]; }\n"
    "K (back, int) { a[X] = b[X]; }\n"
    "K (real, float) { b[X] = a[X]; }\n"
    "K (grouped, int) { b[X] = get_group_id (0); }\n"
    "kernel void fixed (constant int *a, global int *b, int n) { b[X] = a[n]; }\n"
    "K (table, int) { b[X] = a[mad24 ((int) X, n, 1)]; }\n"
    "K (idle, int) { if (X > 100) b[X] = a[X]; }\n";

typedef struct
{
  const char *kernel;
  guint64 range[2];
  int n;
  guint from; /* the stage writes the buffer after this */
} Stage;

/* The reason, or the text. */
static char *
fuse (const Stage stages[2], guint *n_buffer_arguments)
{
  g_autoptr (Analysed) first = analyse (source, stages[0].kernel);
  g_autoptr (Analysed) second = analyse (source, stages[1].kernel);
  const ClxFusionBuffer buffers[] = { { "in", 1 << 30, TRUE },
                                      { "mid", 1 << 30 },
                                      { "out", 1 << 30, FALSE, TRUE } };
  ClxFusionArgument arguments[2][3];
  ClxFusionStage members[2];
  ClxFusionGroup group = { { FALSE, 1024, 8, 256 }, buffers, 3, members, 2 };
  g_autoptr (ClxFused) fused = NULL;

  for (guint i = 0; i < 2; i++)
    {
      const Stage *stage = &stages[i];

      arguments[i][0] = (ClxFusionArgument){ stage->from };
      arguments[i][1] = (ClxFusionArgument){ stage->from + 1 };
      arguments[i][2] = (ClxFusionArgument){ CLX_NO_BUFFER, { stage->n != 0, { stage->n } } };
      members[i] = (ClxFusionStage){ stage->kernel, (i ? second : first)->facts, arguments[i],
                                     stage->range[1] ? 2 : 1,
                                     .range = { stage->range[0], stage->range[1] } };
    }

  fused = clx_generate_fused (&group);
  *n_buffer_arguments = 0;
  for (guint i = 0; fused != NULL && i < fused->passes[0].arguments->len; i++)
    *n_buffer_arguments += g_array_index (fused->passes[0].arguments, ClxFusedArgument, i).kind ==
                           CLX_FUSED_ARGUMENT_BUFFER;

  return fused != NULL ? g_strdup (fused->text) : clx_fusion_group_check (&group);
}

static void
test_decisions (void)
{
  static const struct
  {
    Stage stages[2];
    const char *reason;
  } cases[] = {
    { { { "shift", { 9 } }, { "flat", { 9 }, 0, 1 } } },
    { { { "table", { 9 } }, { "flat", { 9 }, 0, 1 } } },
    { { { "fixed", { 9 } }, { "flat", { 9 }, 0, 1 } } },
    { { { "fixed", { 9 } }, { "fixed", { 9 } } }, "64 KiB of constant memory" },
    { { { "guarded", { 16 }, 9 }, { "flat", { 9 }, 0, 1 } } },
    { { { "rows", { 3, 3 }, 3 }, { "flat", { 9 }, 0, 1 } } },
    { { { "rows", { 3, 3 }, 5 }, { "rows", { 3, 3 }, 5, 1 } } },
    { { { "flat", { 9 } }, { "shift", { 9 }, 0, 1 } },
      "by another stride or offset than the stages before it (<source>:8)" },
    { { { "shift", { 9 } }, { "back", { 9 } } }, "other items’ elements" },
    { { { "flat", { 9 } }, { "flat", { 8 }, 0, 1 } }, "on 9 items and “flat” works on 8 items" },
    { { { "guarded", { 16 } }, { "flat", { 9 }, 0, 1 } }, "“guarded” works on 16 items and" },
    { { { "rows", { 3, 3 }, 3 }, { "rows", { 3, 3 }, 4, 1 } }, "by another stride" },
    { { { "rows", { 3, 3 }, 2 }, { "rows", { 3, 3 }, 2, 1 } }, "other items’ elements" },
    { { { "rows", { 3, 3 } }, { "rows", { 3, 3 }, 0, 1 } }, "changes from run to run" },
    { { { "flat", { 3, 3 } }, { "flat", { 3, 3 }, 0, 1 } }, "other items’ elements" },
    { { { "narrow", { 1 << 24 } }, { "flat", { 1 << 24 }, 0, 1 } }, "may overflow" },
    { { { "flat", { 9 } }, { "real", { 9 }, 0, 1 } }, "different element type" },
    { { { "grouped", { 9 } }, { "flat", { 9 }, 0, 1 } },
      "“get_group_id”, and has no local size (<source>:11)" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint n_buffers;
      g_autofree char *text = fuse (cases[i].stages, &n_buffers);

      if (cases[i].reason != NULL ? strstr (text, cases[i].reason) == NULL : n_buffers != 2)
        g_test_fail_printf ("Case %u: %.200s", i, text);
    }
}

static void
test_idle_stage (void)
{
  guint n_buffers;
  g_autofree char *text =
      fuse ((Stage[]){ { "flat", { 9 } }, { "idle", { 9 }, 0, 1 } }, &n_buffers);

  /* Its output has no element for each item, so it must not be stored. */
  g_assert_nonnull (strstr (text, "kernel void"));
  g_assert_cmpuint (n_buffers, ==, 1);
}

static void
test_one_text (void)
{
  guint n_buffers;
  g_autofree char *small =
      fuse ((Stage[]){ { "rows", { 4, 4 }, 4 }, { "guarded", { 16 }, 16, 1 } }, &n_buffers);
  g_autofree char *odd =
      fuse ((Stage[]){ { "rows", { 101, 7 }, 101 }, { "guarded", { 768 }, 707, 1 } }, &n_buffers);

  g_assert_cmpuint (n_buffers, ==, 2);
  g_assert_cmpstr (small, ==, odd);
}

static void
test_maps (void)
{
  static const ClxMapName names[] = {
    { "x", { CLX_SCALAR_FLOAT, 4 }, TRUE },
    { "y", { CLX_SCALAR_FLOAT, 1 }, TRUE },
    { "one", { CLX_SCALAR_FLOAT, 1 }, TRUE, TRUE },
    { "gain", { CLX_SCALAR_FLOAT, 1 } },
    { "p", { CLX_SCALAR_FLOAT, 2 }, TRUE, .image_dims = 2 },
  };

  /* For each name: read, written, walked. */
  static const char *const cases[][2] = {
    { "y = gain * x.y + y // end", "y:rw+ gain:r-- x:r-+ " },
    { "y = 2; x = y / one;", "y:-w+ x:-w+ one:r-- " },
    { "if (gain > 1) y++", "gain:r-- y:rw+ " },
    { "y = 1; } {", "“}” has no bracket to close" },
    { "y = (1", "“(” is never closed" },
    { "y = 1;\n#define A", "Line 2 of the map: “#” cannot be used" },
    { "y = gian", "“gian” is neither" },
    { "y = gain (gain)", "“gain” is a value of the pipeline, and cannot be called" },
    { "y = * / 2", "“/” is not expected" },
    { "gain = y", "changes “gain”" },
    { "float y = 1", "cannot be declared again" },
    { "y /* open", "never ends" },
    { "", "assigns to no buffer" },

    /* An image whose old pixels matter comes again at the end. */
    { "p = y", "p:-w+ y:r-+ ." },
    { "p.s1 = y; p.x = 2; p *= p", "w+ y:r-+ ." },
    { "if (y > 0) p = 1; else { p = 2; return; }", "w+ ." },
    { "while (y > 0) { if (gain > y) break; } p = 1", "w+ ." },
    { "p.x = y", "y:r-+ p:" },
    { "p = p.yx", "p:rw+ p:r-+ ." },
    { "if (get_global_id (0) < 5) p = 1", "w+ p:" },
    { "if (get_global_id (0) >= 5) return; p = 1", "w+ p:" },
    { "y > 0 && (p = 1).x > 0", "w+ p:" },
    { "switch ((int) y) { case 0: p = 1; }", "w+ p:" },
    { "if (y > 0) goto out; p = 1; out:", "w+ p:" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxMap) map = clx_map_new (cases[i][0], names, G_N_ELEMENTS (names), &error);
      g_autoptr (GString) found = g_string_new (map == NULL ? error->message : "");

      for (guint j = 0; map != NULL && j < map->n_parameters; j++)
        g_string_append_printf (found, "%s:%c%c%c ", names[map->parameters[j].name].name,
                                "-r"[map->parameters[j].read], "-w"[map->parameters[j].written],
                                "-+"[map->parameters[j].is_walked]);
      g_string_append_c (found, '.');

      if (strstr (found->str, cases[i][1]) == NULL)
        g_test_fail_printf ("%s: %s", cases[i][0], found->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/group/merges-or-says-why-not", test_decisions);
  g_test_add_func ("/source/group/stores-nothing-for-an-idle-stage", test_idle_stage);
  g_test_add_func ("/source/group/one-text-serves-all-sizes", test_one_text);
  g_test_add_func ("/source/map/finds-accesses-and-mistakes", test_maps);
  return g_test_run ();
}
