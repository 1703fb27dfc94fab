#include "clexec/plan/clx-fuse-private.h"

#define N_BUFFERS 26
#define MAX_STAGES 40

static const char source[] =
    "kernel void add (global const int *a, global const int *b, global int *out)\n"
    "{ size_t i = get_global_id (0); out[i] = a[i] + b[i]; }\n"
    "kernel void turn (global const int *a, global const int *b, global int *out)\n"
    "{ size_t i = get_global_id (0); out[i] = a[i ^ 1] + b[i]; }\n";

static ClxKernelFacts *add;
static ClxKernelFacts *turn;

typedef struct
{
  GStrv words;
  ClxCandidate candidates[MAX_STAGES];
  ClxFusionArgument arguments[MAX_STAGES][3];
  ClxFusionBuffer buffers[N_BUFFERS];
  GArray *links;
  GPtrArray *groups;
} Graph;

static void
graph_free (Graph *graph)
{
  for (guint i = 0; graph->words[i] != NULL; i++)
    clx_vertex_clear (&graph->candidates[i].vertex);
  g_strfreev (graph->words);
  g_array_unref (graph->links);
  g_ptr_array_unref (graph->groups);
  g_free (graph);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Graph, graph_free)

/* "c=a+b" is element-wise, and "c=a~b" reads a neighbour in a. Buffer z is an output. */
static Graph *
merge (const char *description)
{
  Graph *graph = g_new0 (Graph, 1);
  ClxCandidates all = { { TRUE, 1024, 8, 256 }, graph->candidates, 0, graph->buffers, N_BUFFERS };
  g_autoptr (GPtrArray) needs = NULL;

  graph->words = g_strsplit (description, " ", -1);
  for (guint i = 0; i < N_BUFFERS; i++)
    graph->buffers[i] = (ClxFusionBuffer){ "buffer", 400, .needed_after = i == 'z' - 'a' };

  for (; graph->words[all.n_candidates] != NULL; all.n_candidates++)
    {
      const char *word = graph->words[all.n_candidates];
      ClxCandidate *candidate = &graph->candidates[all.n_candidates];
      ClxFusionArgument *arguments = graph->arguments[all.n_candidates];

      candidate->stage =
          (ClxFusionStage){ word, word[3] == '+' ? add : turn, arguments, 1, { 100 } };
      clx_vertex_init (&candidate->vertex);
      for (guint i = 0; i < 3; i++)
        {
          arguments[i].buffer = word[(2 * i + 2) % 6] - 'a';
          clx_vertex_add_use (&candidate->vertex, arguments[i].buffer,
                              i == 2 ? CLX_USE_WRITE : CLX_USE_READ);
        }
    }

  graph->links = clx_find_links (&all, &needs);
  graph->groups = clx_fuse_candidates (&all, needs, graph->links);
  return graph;
}

static void
assert_groups (const char *description, const char *expected)
{
  g_autoptr (Graph) graph = merge (description);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint g = 0; g < graph->groups->len; g++)
    {
      const GArray *members = graph->groups->pdata[g];

      g_string_append (text, g > 0 ? " " : "");
      for (guint m = 0; m < members->len; m++)
        g_string_append_c (text, graph->words[clx_indices_get (members, m)][0]);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_shapes (void)
{
  assert_groups ("b=a+a c=b+b d=b+b z=c+d", "bcdz");
  assert_groups ("b=a+a x=a+a c=b+b y=x+x", "bc xy");
  assert_groups ("b=a~a c=a+a z=b+c", "bcz");
  assert_groups ("b=a+a c=b~b d=b+b", "bd c");
  assert_groups ("b=a+a c=b~b z=c+b", "b cz");
}

static void
test_links (void)
{
  g_autoptr (Graph) graph = merge ("b=a+a c=b~b z=c+b y=z+z");
  const ClxLink *links = (const ClxLink *) graph->links->data;

  g_assert_cmpuint (graph->links->len, ==, 4);
  g_assert_nonnull (strstr (links[1].reason, "“c=b~b” has to run after “b=a+a”"));
  g_assert_cmpuint (links[1].saved_bytes, ==, 400);
  g_assert_cmpuint (links[2].saved_bytes, ==, 800);
  g_assert_cmpuint (links[3].saved_bytes, ==, 400);
}

static gboolean
conflict (const char *first, const char *second)
{
  return strchr (second, first[0]) != NULL || strchr (first, second[0]) != NULL;
}

static void
check_order (const Graph *graph)
{
  guint group_of[MAX_STAGES];

  memset (group_of, 0xff, sizeof group_of);
  for (guint g = 0; g < graph->groups->len; g++)
    for (guint m = 0; m < ((GArray *) graph->groups->pdata[g])->len; m++)
      group_of[clx_indices_get (graph->groups->pdata[g], m)] = g;

  for (guint i = 0; i < MAX_STAGES; i++)
    {
      g_assert_cmpuint (group_of[i], !=, CLX_NONE);
      for (guint j = 0; j < i; j++)
        g_assert_true (!conflict (graph->words[j], graph->words[i]) || group_of[j] <= group_of[i]);
    }

  for (guint i = 0; i < graph->links->len; i++)
    {
      const ClxLink *link = &g_array_index (graph->links, ClxLink, i);

      g_assert_cmpint (link->reason == NULL, ==,
                       group_of[link->producer] == group_of[link->consumer]);
    }
}

static void
test_random (void)
{
  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (Graph) graph = NULL;
      int last = 'a' + g_test_rand_int_range (3, N_BUFFERS);

      for (guint i = 0; i < MAX_STAGES; i++)
        g_string_append_printf (text, " %c=%c%c%c", g_test_rand_int_range ('a', last),
                                g_test_rand_int_range ('a', last),
                                g_test_rand_int_range (0, 4) == 0 ? '~' : '+',
                                g_test_rand_int_range ('a', last));

      graph = merge (text->str + 1);
      check_order (graph);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (source, NULL);
  ClxParameter pointers[3];
  ClxParameter *parameters[] = { &pointers[0], &pointers[1], &pointers[2] };
  int status;

  for (guint i = 0; i < 3; i++)
    pointers[i] = (ClxParameter){
      .name = (char *[]){ "a", "b", "out" }[i],
      .type_name = i < 2 ? "global const int *" : "global int *",
      .kind = CLX_PARAMETER_KIND_BUFFER,
      .access = i < 2 ? CLX_ACCESS_READ : CLX_ACCESS_READ_WRITE,
      .type = { CLX_SCALAR_INT, 1 },
      .size_bytes = 4,
    };
  add = clx_kernel_facts_new (unit, "add", parameters, 3);
  turn = clx_kernel_facts_new (unit, "turn", parameters, 3);

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/fuse/finds-diamonds-and-interleaved-chains", test_shapes);
  g_test_add_func ("/plan/fuse/counts-the-traffic-of-each-link", test_links);
  g_test_add_func ("/plan/fuse/keeps-every-dependency-in-random-graphs", test_random);
  status = g_test_run ();

  clx_kernel_facts_free (add);
  clx_kernel_facts_free (turn);
  return status;
}
