#include "assorted.h"

#define MAX_STEPS 6
#define MAX_BUFFERS (2 + 3 * MAX_STEPS)

typedef enum
{
  NOTHING,
  FULL,
  HALF,
  ROWS,
  COLUMNS,
  TABLE,
  ONE,
} Form;

static const char *const declarations[] = {
  [FULL] = "uint[h, w]", [HALF] = "uint[(h + 1) / 2, (w + 1) / 2]",
  [ROWS] = "uint[h]",    [COLUMNS] = "uint[w]",
  [TABLE] = "uint[256]", [ONE] = "uint[1]",
};

typedef enum
{
  FAR = 0,
  LOCAL = 1 << 0,    /* a few rows of its result need only a few rows of the pictures */
  IN_PLACE = 1 << 1, /* its result is in $A, and $B is its own to use */
} Traits;

/* In the text, $A and $C stand for the sources and $B for the destination. */
typedef struct
{
  Form a, c, b;
  Traits traits;
  const char *text;
} Kind;

#define LAUNCH(kernel, size, arguments)                                                            \
  "{'kernel': '" kernel "', 'size': '" size "', 'args': [" arguments "]}"
#define PLANAR(kernel, more) LAUNCH (kernel, "w, h", "'$A', '$B', 'w', 'h'" more)
#define REDUCE(operation) "{'reduce': '" operation "', 'from': '$A', 'into': '$B'}"
#define HALF_SIZE "(w + 1) / 2, (h + 1) / 2"

static const Kind kinds[] = {
  { FULL, NOTHING, FULL, LOCAL, LAUNCH ("vignette", "w, h", "'$A', '$B'") },
  { FULL, NOTHING, FULL, LOCAL, LAUNCH ("numbered", "w * h", "'$A', '$B'") },
  { FULL, NOTHING, FULL, LOCAL, PLANAR ("blur", ", [1, 0], 'radius'") },
  { FULL, NOTHING, FULL, LOCAL, PLANAR ("blur", ", [0, 1], 'radius'") },
  { FULL, NOTHING, FULL, FAR, PLANAR ("shift", ", 'dx', 'dy'") },
  { FULL, NOTHING, FULL, LOCAL, PLANAR ("inner", "") },
  { FULL, NOTHING, FULL, LOCAL, LAUNCH ("sparse", "w * h", "'$A', '$B'") },
  { FULL, TABLE, FULL, LOCAL, LAUNCH ("look_up", "w * h", "'$A', '$C', '$B'") },
  { FULL, FULL, FULL, LOCAL, "{'map': '$B = 3 * $A + ($C ^ h)'}" },
  { FULL, ONE, FULL, LOCAL, "{'map': '$B = 5 * $A + $C'}" },
  { FULL, NOTHING, NOTHING, LOCAL | IN_PLACE, "{'map': '$A = $A * 7 + get_global_id (0)'}" },
  { FULL, NOTHING, FULL, LOCAL, "{'copy': '$A', 'into': '$B'}" },
  { NOTHING, NOTHING, FULL, LOCAL, "{'fill': '$B', 'value': 'rounds'}" },
  { NOTHING, NOTHING, TABLE, LOCAL, LAUNCH ("make_table", "256", "'$B', 'rounds'") },
  { FULL, NOTHING, ONE, LOCAL, REDUCE ("sum") },
  { FULL, NOTHING, ONE, LOCAL, REDUCE ("min") },
  { FULL, NOTHING, ONE, LOCAL, REDUCE ("max") },
  { ONE, NOTHING, ONE, LOCAL, "{'map': '$B = $A / (w * h) + 1'}" },
  { HALF, NOTHING, ONE, FAR, REDUCE ("sum") },
  { TABLE, NOTHING, ONE, FAR, REDUCE ("max") },
  { FULL, NOTHING, FULL, IN_PLACE,
    "{'repeat': 'rounds', 'swap': ['$A', '$B'], 'stages': [" PLANAR ("blur", ", [1, 1], 1") "]}" },
  { FULL, NOTHING, ONE, IN_PLACE,
    "{'repeat': 3, 'while': '$B', 'stages': [{'map': '$A >>= 13'}, " REDUCE ("min") "]}" },
  { FULL, NOTHING, FULL, FAR, LAUNCH ("unflattened", "w * h", "'$A', '$B', 'w', 'h'") },
  { FULL, NOTHING, FULL, FAR,
    "{'kernel': 'grouped', 'size': '(w + 3) / 4 * 4, (h + 1) / 2 * 2', 'local': '4, 2', "
    "'args': ['$A', '$B', 'w', 'h']}" },
  { FULL, NOTHING, TABLE, FAR,
    "{'fill': '$B', 'value': 0}, " LAUNCH ("histogram", "w * h", "'$A', '$B'") },
  { FULL, NOTHING, HALF, FAR, LAUNCH ("shrink", HALF_SIZE, "'$A', '$B', 'w', 'h'") },
  { HALF, FULL, FULL, FAR, LAUNCH ("grow", "w, h", "'$A', '$C', '$B', 'w'") },
  { HALF, NOTHING, FULL, FAR, LAUNCH ("spread", HALF_SIZE, "'$A', '$B', 'w', 'h'") },
  { FULL, NOTHING, FULL, FAR, PLANAR ("flip", "") },
  { FULL, NOTHING, FULL, FAR, PLANAR ("flip_writes", "") },
  { FULL, NOTHING, FULL, FAR, PLANAR ("roll_writes", "") },
  { FULL, NOTHING, FULL, FAR, LAUNCH ("crosswise", "h, w", "'$A', '$B', 'w', 'h'") },
  { FULL, FULL, FULL, FAR, LAUNCH ("warp", "w, h", "'$A', '$C', '$B', 'w', 'h'") },
  { FULL, FULL, FULL, FAR, LAUNCH ("jitter", "w, h", "'$A', '$C', '$B', 'w', 'h'") },
  { FULL, NOTHING, FULL, FAR, LAUNCH ("add_corner", "w * h", "'$A', '$B'") },
  { FULL, NOTHING, ROWS, FAR, LAUNCH ("sum_rows", "h", "'$A', '$B', 'w'") },
  { FULL, NOTHING, COLUMNS, FAR, LAUNCH ("sum_columns", "w", "'$A', '$B', 'w', 'h'") },
  { FULL, ROWS, FULL, FAR, LAUNCH ("add_by_row", "w, h", "'$A', '$C', '$B', 'w'") },
  { FULL, COLUMNS, FULL, FAR, LAUNCH ("add_by_column", "w, h", "'$A', '$C', '$B', 'w'") },
  { FULL, NOTHING, NOTHING, IN_PLACE, LAUNCH ("scan_rows", "h", "'$A', 'w'") },
  { FULL, NOTHING, NOTHING, IN_PLACE, LAUNCH ("scan_columns", "w", "'$A', 'w', 'h'") },
};

/* The first two buffers are the inputs. */
typedef struct
{
  GRand *rand;
  Form forms[MAX_BUFFERS];
  guint n_buffers;
  guint latest;
  GString *stages;
} Writer;

void
assorted_init (void)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "pipeline", "regions", "assorted.cl", NULL);
  g_autofree char *source = NULL;

  g_assert_true (g_file_get_contents (path, &source, NULL, NULL));
  g_object_unref (write_file ("assorted.cl", source));
}

static guint
pick (const Writer *self, guint n)
{
  return g_rand_int_range (self->rand, 0, n);
}

/* One of @form that has no bit in @excluded, or -1. */
static int
find_buffer (const Writer *self, Form form, guint first, guint32 excluded)
{
  for (guint i = 0; i < self->n_buffers; i++)
    {
      guint buffer = (first + self->n_buffers - i) % self->n_buffers;

      if (self->forms[buffer] == form && !(excluded >> buffer & 1))
        return buffer;
    }

  return -1;
}

/* Mostly it goes on from the latest buffer. */
static const Kind *
pick_kind (const Writer *self, gboolean is_local)
{
  for (;;)
    {
      const Kind *kind = &kinds[pick (self, G_N_ELEMENTS (kinds))];
      Form latest = self->forms[self->latest];

      if ((!is_local || kind->traits & LOCAL) &&
          (kind->a == NOTHING || find_buffer (self, kind->a, 0, 0) >= 0) &&
          (kind->c == NOTHING || find_buffer (self, kind->c, 0, 0) >= 0) &&
          (kind->a == latest || kind->c == latest || pick (self, latest == FULL ? 2 : 30) == 0))
        return kind;
    }
}

static void
substitute (GString *text, const char *mark, int buffer)
{
  g_autofree char *name = g_strdup_printf ("m%d", buffer);

  g_string_replace (text, mark, name, 0);
}

static void
add_step (Writer *self, const Kind *kind)
{
  g_autoptr (GString) text = g_string_new (kind->text);
  int a = find_buffer (self, kind->a, pick (self, 5) > 0 ? self->latest : 0, 0);
  int c =
      find_buffer (self, kind->c, kind->c == FULL ? pick (self, self->n_buffers) : self->latest, 0);
  guint32 sources = (a >= 0 ? 1u << a : 0) | (c >= 0 ? 1u << c : 0);
  int b =
      pick (self, 4) == 0 ? find_buffer (self, kind->b, pick (self, self->n_buffers), sources) : -1;

  if (b < 0 && kind->b != NOTHING)
    self->forms[b = self->n_buffers++] = kind->b;

  substitute (text, "$A", a);
  substitute (text, "$C", c);
  substitute (text, "$B", b);
  g_string_append_printf (self->stages, "%s\n  %s", self->stages->len > 0 ? "," : "", text->str);
  self->latest = kind->traits & IN_PLACE ? a : b;

  /* A loop of no rounds would leave it unwritten. */
  if (kind->traits & IN_PLACE && b >= 0)
    g_string_append_printf (self->stages, ",\n  {'fill': 'm%d', 'value': 9}", b);
}

char *
assorted_describe (guint32 seed, gboolean *is_local)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) stages = g_string_new (NULL);
  Writer writer = { rand, { FULL, TABLE }, 2, 0, stages };
  GString *text = g_string_new (
      "'sources': ['assorted.cl'], 'inputs': {'m0': 'uint[h, w]', 'm1': 'uint[256]', "
      "'radius': 'float', 'dx': 'int', 'dy': 'int', 'rounds': 'uint'},\n'buffers': {");

  *is_local = seed % 3 == 0;
  for (guint n = 2 + pick (&writer, MAX_STEPS - 1); n > 0; n--)
    add_step (&writer, pick_kind (&writer, *is_local || pick (&writer, 3) == 0));

  for (guint i = 2; i < writer.n_buffers; i++)
    g_string_append_printf (text, "%s'm%u': '%s'", i > 2 ? ", " : "", i,
                            declarations[writer.forms[i]]);
  g_string_append_printf (text, "},\n'stages': [%s],\n'outputs': ['m%u'", stages->str,
                          writer.latest);
  for (guint i = 0; i < writer.n_buffers; i++)
    if (i != writer.latest && pick (&writer, 4) == 0)
      g_string_append_printf (text, ", 'm%u'", i);

  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

static ClxArray *
make_noise (GRand *rand, const gsize *shape, gsize n_axes)
{
  gsize n_words = shape[0] * (n_axes > 1 ? shape[1] : 1);
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (gsize i = 0; i < n_words; i++)
    words[i] = g_rand_int (rand);

  return make_array ("uint", shape, n_axes, words);
}

GHashTable *
assorted_make_inputs (guint32 seed, gsize height, gsize width, gboolean on_device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (ClxArray) picture = make_noise (rand, CLX_SIZE (height, width));
  g_autoptr (ClxArray) table = make_noise (rand, CLX_SIZE (256));
  g_autoptr (ClxBuffer) uploaded = on_device ? upload (picture) : NULL;
  double radius = g_rand_int_range (rand, -1, 14) / 4.0;
  int dx = g_rand_int_range (rand, -4, 5), dy = g_rand_int_range (rand, -4, 5);
  int rounds = g_rand_int_range (rand, 0, 4);

  return clx_inputs_new ("m0", on_device ? CLX_VALUE (uploaded) : CLX_VALUE (picture), "m1",
                         CLX_VALUE (table), "radius", CLX_VALUE (radius), "dx", CLX_VALUE (dx),
                         "dy", CLX_VALUE (dy), "rounds", CLX_VALUE (rounds), NULL);
}
