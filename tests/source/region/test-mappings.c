/* Each index is both C and OpenCL C. So its mapping can be held against what every item does. */

#include "fixture.h"

#include "clexec/source/region/clx-place-sum-private.h"

#define W 60
#define H 44
#define ROUNDS 5
#define N_BOXES 200

#define min MIN
#define max MAX
#define clamp CLAMP
#define abs ABS

/* The name; whether the range has one axis; the columns and rows of the source that 4 × 4 items in
 * the middle may be said to need; when the access is made; and its index. */
/* clang-format off */
#define CASES(CASE)                                                                                \
  CASE (own, 0, 4, 4, 1, y * W + x)                                                                \
  CASE (clamped, 0, 8, 4, 1, y * W + clamp (x + k - 2, 0, W - 1))                                  \
  CASE (clamped_rows, 0, 4, 12, 1, clamp (y + 2 * k - 4, 0, H - 1) * W + x)                        \
  CASE (checked, 0, 8, 4, x + k - 2 >= 0 && x + k - 2 < W, y * W + x + k - 2)                      \
  CASE (checked_unsigned, 0, 8, 8, (uint) (x - k) < W && y + k < H, (y + k) * W + x - k)           \
  CASE (checked_too_little, 0, W, 5, x + k <= W && y < H - 1, y * W + x + k)                       \
  CASE (row_above, 0, 4, 4, y > 0 && x < W - 1, i - W + 1)                                         \
  CASE (chosen_row, 0, 4, 5, 1, y > 0 ? i - W : i)                                                 \
  CASE (chosen_step_down, 0, 4, 5, 1, i + (y < H - 1 ? W : 0))                                     \
  CASE (chosen_step_left, 0, W, 5, 1, i + (x > 0 ? -1 : 0))                                        \
  CASE (mirrored_edge, 0, 12, 4, 1, y * W + abs (x - k))                                           \
  CASE (flipped, 0, 4, 4, 1, W * H - 1 - i)                                                        \
  CASE (turned, 0, 4, 4, x < H, x * W + y)                                                         \
  CASE (sheared, 0, 7, 4, x + y < W, y * W + (x + y))                                              \
  CASE (halved, 0, 8, 7, 2 * x + 1 < W && 2 * y < H, 2 * y * W + 2 * x + min (k, 1))               \
  CASE (doubled, 0, 4, 4, 1, y / 2 * W + (x >> 1))                                                 \
  CASE (tripled, 0, 5, 3, 1, y / 3 * W + clamp (x / 3 + min (k, 2) - 1, 0, W - 1))                 \
  CASE (negative_quotient, 0, 5, 4, 1, y * W + (x - 31) / 3 + 20)                                  \
  CASE (wrapped, 0, W, 4, 1, y * W + (x + 9) % W)                                                  \
  CASE (past_the_row, 0, W, 5, i + k < W * H, i + k)                                               \
  CASE (first_row_only, 0, 0, 0, y == 0, i)                                                        \
  CASE (column, 0, 4, H, 1, k * 10 * W + x)                                                        \
  CASE (flat, 1, 4, 4, 1, i)                                                                       \
  CASE (flat_flipped, 1, 4, 4, 1, W * H - 1 - i)                                                   \
  CASE (flat_neighbour, 1, W, 6, 1, clamp (i + k - 2, 0, W * H - 1))                               \
  CASE (flat_taken_apart, 1, W, 6, 1, i / W * W + i % W)
/* clang-format on */

typedef struct
{
  const char *name;
  gboolean is_flat;
  gint64 most[2];
  const char *statement;
  int (*find_index) (int x, int y, int i, int k); /* -1 if it is not made */
} Case;

#define DEFINE_INDEX(name, is_flat, columns, rows, condition, index)                               \
  static int find_##name (int x, int y, int i, int k) { return (condition) ? (index) : -1; }
#define DESCRIBE(name, is_flat, columns, rows, condition, index)                                   \
  { #name, is_flat, { columns, rows }, "if (" #condition ") sum += a[" #index "];", find_##name },

CASES (DEFINE_INDEX)
static const Case cases[] = { CASES (DESCRIBE) };

static const ClxShape shape = { { CLX_SCALAR_INT, 1 }, 2, { H, W } };

static ClxMapping
find_mapping (const Case *self, const ClxAxes *axes)
{
  static const guint64 grid[3] = { W, H, 1 };
  g_autofree char *text =
      g_strdup_printf ("#define W %d\n#define H %d\n"
                       "kernel void test (global const int *a, global int *b)\n"
                       "{ int x = get_global_id (0), y = get_global_id (1), i = %s, sum = 0;\n"
                       "  for (int k = 0; k < %d; k++) %s\n  b[i] = sum; }\n",
                       W, H, self->is_flat ? "x" : "y * W + x", ROUNDS, self->statement);
  g_autoptr (Analysed) analysed = analyse (text, "test");
  const ClxAmount amounts[2] = { 0 };
  ClxLaunchShape launch = { { self->is_flat ? W * H : W, self->is_flat ? 1 : H, 1 },
                            .amounts = amounts };
  g_autoptr (ClxEvaluator) evaluator = clx_evaluator_new (analysed->facts->model, &launch);
  ClxMapping mapping = { 0 };

  g_assert_true (clx_access_find_mapping (analysed->facts->model->pointers[0].accesses->pdata[0],
                                          evaluator, self->is_flat ? grid : NULL, axes, &mapping));
  return mapping;
}

static ClxBox
make_box (void)
{
  ClxBox box = { FALSE, { g_test_rand_int_range (0, W), g_test_rand_int_range (0, H) } };

  box.last[0] =
      box.first[0] + g_test_rand_bit () * g_test_rand_int_range (0, W - (int) box.first[0]);
  box.last[1] =
      box.first[1] + g_test_rand_bit () * g_test_rand_int_range (0, H - (int) box.first[1]);
  return box;
}

static gboolean
holds (const ClxBox *box, int place)
{
  return !box->is_empty && place % W >= box->first[0] && place % W <= box->last[0] &&
         place / W >= box->first[1] && place / W <= box->last[1];
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  ClxAxes axes = clx_axes_from_shape (&shape, CLX_STORAGE_BUFFER);
  ClxMapping mapping = find_mapping (self, &axes);
  ClxBox needed = clx_mapping_apply (&mapping, &axes, &(ClxBox){ FALSE, { 12, 12 }, { 15, 15 } });

  for (guint d = 0; d < 2; d++)
    g_assert_cmpint (needed.is_empty ? 0 : needed.last[d] - needed.first[d] + 1, <=, self->most[d]);

  for (guint n = 0; n < N_BOXES; n++)
    {
      ClxBox box = make_box ();
      ClxBox elements = clx_mapping_apply (&mapping, &axes, &box);
      ClxBox items = clx_mapping_invert (&mapping, &axes, &box);

      for (int i = 0; i < W * H; i++)
        for (int k = 0; k < ROUNDS; k++)
          {
            int index = self->find_index (i % W, i / W, i, k);

            g_assert_true (index < 0 || !holds (&box, i) || holds (&elements, index));
            g_assert_true (index < 0 || !holds (&box, index) || holds (&items, i));
          }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path =
          g_strconcat ("/source/mappings/hold-every-access/", cases[i].name, NULL);

      g_test_add_data_func (g_strdelimit (path, "_", '-'), &cases[i], test_case);
    }

  return g_test_run ();
}
