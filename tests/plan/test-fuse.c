#include "clexec/plan/clx-fuse-private.h"
#include "kernels.h"

#define N_BUFFERS 26
#define MAX_STAGES 40

typedef struct
{
  GStrv words;
  ClxCandidate candidates[MAX_STAGES];
  ClxFusionArgument arguments[MAX_STAGES][3];
  ClxFusionReduction reductions[MAX_STAGES];
  ClxFusionBuffer buffers[N_BUFFERS];
  guint *parts;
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
  g_free (graph->parts);
  g_free (graph);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Graph, graph_free)

static void
describe (Graph *graph, guint index)
{
  const ClxElementType type = { CLX_SCALAR_INT, 1 };
  const char *word = graph->words[index];
  ClxCandidate *candidate = &graph->candidates[index];
  ClxFusionArgument *arguments = graph->arguments[index];
  guint from = word[2] - 'a', into = word[0] - 'a';

  clx_vertex_init (&candidate->vertex);
  clx_vertex_add_use (&candidate->vertex, from, CLX_USE_READ);
  if (word[3] == '!')
    {
      graph->reductions[index] =
          (ClxFusionReduction){ word, CLX_REDUCE_SUM, from, type, into, type };
      candidate->reduction = &graph->reductions[index];
      candidate->stage.name = word;
    }
  else
    {
      candidate->stage = (ClxFusionStage){ word, get_facts (word[3]), arguments, 1,
                                           .range = { word[5] == '/' ? 50 : 100 } };
      arguments[0].buffer = from;
      arguments[1].buffer = word[4] - 'a';
      arguments[2].buffer = into;
      clx_vertex_add_use (&candidate->vertex, arguments[1].buffer, CLX_USE_READ);
    }
  clx_vertex_add_use (&candidate->vertex, into, CLX_USE_WRITE);
}

/* "c=a+b" is element-wise, "c=a~b" reads a neighbour in a, "c=a?b" writes some elements, "c=a&b"
 * reads some of b, and "s=a!" is a sum. "c=a@b" has a long loop, "c=a%b" a short one and "c=a#b" a
 * grid-stride loop. A closing / halves the range. Buffers have 100 elements, but k has 1,000 and r,
 * s and t have one. Buffer z is an output. */
static Graph *
merge (const char *description)
{
  Graph *graph = g_new0 (Graph, 1);
  ClxCandidates all = { { TRUE, 4096, 8, 256 }, graph->candidates, 0, graph->buffers, N_BUFFERS };
  g_autoptr (GPtrArray) needs = NULL;

  graph->words = g_strsplit (description, " ", -1);
  for (char name[] = "a"; *name <= 'z'; name[0]++)
    {
      gsize length = *name == 'k' ? 1000 : strchr ("rst", *name) != NULL ? 1 : 100;

      graph->buffers[*name - 'a'] = (ClxFusionBuffer){
        g_intern_string (name),
        length * sizeof (int),
        .needed_after = *name == 'z',
        .shape = { { CLX_SCALAR_INT, 1 }, 1, { length } },
      };
    }

  for (; graph->words[all.n_candidates] != NULL; all.n_candidates++)
    describe (graph, all.n_candidates);

  graph->links = clx_find_links (&all, &needs);
  graph->groups = clx_fuse_candidates (&all, needs, graph->links, &graph->parts);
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
  assert_groups ("b=a+a x=w+w c=b+b y=x+x", "bc xy");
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
  g_assert_nonnull (strstr (links[1].reason, "would also hold “c=b~b” and 1 more"));
  g_assert_cmpuint (links[1].saved_bytes, ==, 400);
  g_assert_cmpuint (links[2].saved_bytes, ==, 800);
  g_assert_cmpuint (links[3].saved_bytes, ==, 400);
}

static void
test_shared_reads (void)
{
  assert_groups ("r=a! s=a! t=a!", "rst");
  assert_groups ("b=a+a s=a! x=a+a c=b+b y=x+x", "bsxcy");
  assert_groups ("b=a+a s=b! t=b! c=b+b r=c!", "bstcr");
  assert_groups ("b=a?a c=a%a d=a#a/ s=a!", "bcds");

  /* One rises past a stencil, and one sinks. A stage that does not fit is passed over. */
  assert_groups ("b=a+a c=b~b d=a+a", "bd c");
  assert_groups ("b=a+a c=w~w d=c~c e=d~a", "c d be");
  assert_groups ("b=a+a c=a+a/ d=a+a", "c bd");
}

static void
test_pointless_shares (void)
{
  /* A table; one element; a small part of the traffic; other contents. */
  assert_groups ("b=a~w c=a~x", "b c");
  assert_groups ("r=s! t=s!", "r t");
  assert_groups ("b=a+k c=a+a", "b c");
  assert_groups ("r=a! a=w+w s=a!", "r as");
}

static void
test_costly_shares (void)
{
  assert_groups ("b=a@a c=a+a", "b c");
  assert_groups ("b=a&w c=a+a", "b c");
  assert_groups ("b=a@a s=b! t=b! r=a!", "bstr");
  assert_groups ("b=a@a s=b! c=a@a t=c!", "bs ct");
  assert_groups ("b=a+a c=a+a d=a+a e=a+a f=a+a g=a+a h=a+a i=a+a j=a+a", "bcdefghi j");
  assert_groups ("b=a+a x=b~b c=a+a y=c~c d=a+a z=d~d", "bc x y d z");
}

/* Merging c with b or with the sum would leave it in memory for z. */
static void
test_producers_come_first (void)
{
  assert_groups ("b=a+a x=b~b c=a+a z=x~c", "b x cz");
  assert_groups ("b=a+a s=b! c=b+b z=s~c", "bs cz");
}

/* For the link from the stage that writes @producer into the last one. */
static void
assert_reason (const char *description, char producer, const char *start)
{
  g_autoptr (Graph) graph = merge (description);
  const char *reason = NULL;

  for (guint i = 0; i < graph->links->len; i++)
    {
      const ClxLink *link = &g_array_index (graph->links, ClxLink, i);

      if (graph->words[link->producer][0] == producer && graph->words[link->consumer + 1] == NULL)
        reason = link->reason;
    }

  g_assert_nonnull (reason);
  if (!g_str_has_prefix (reason, start))
    g_error ("“%s” does not start with “%s”", reason, start);
}

static void
test_reasons (void)
{
  g_autoptr (Graph) pair = merge ("b=a+a z=b~c");

  /* The pair's own fault outranks the order, and another stage's fault names that stage. */
  assert_reason ("b=a+a c=b~b z=b~c", 'b', g_array_index (pair->links, ClxLink, 0).reason);
  assert_reason ("b=a+a c=b+b z=b~c", 'c', "The kernel would also hold “b=a+a”: ");

  assert_reason ("b=a+a c=b~b z=c~b", 'b', "“c=b~b” has to run after “b=a+a” and before “z=c~b”");
  assert_reason ("b=a+a c=b+b d=b~b e=d~d z=e~c", 'c',
                 "“d=b~b” has to run after “b=a+a”, and “z=e~c” only after “e=d~d”");
  assert_reason ("b=a+a s=b! b=b+b", 'b', "The kernel would also hold “s=b!”: “b=b+b” changes “b”");
  assert_reason ("b=a+a s=b! z=b@b", 'b', "“z=b@b” has a long loop");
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
        if (conflict (graph->words[j], graph->words[i]))
          {
            gboolean waits_for_sum = graph->words[j][3] == '!';

            g_assert_cmpuint (group_of[j] + waits_for_sum, <=, group_of[i]);
            g_assert_cmpuint (graph->parts[j], <=, graph->parts[i]);
          }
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
        {
          char sign = "+++++~~!"[g_test_rand_int_range (0, 8)];

          g_string_append_printf (text, " %c=%c%c", g_test_rand_int_range ('a', last),
                                  g_test_rand_int_range ('a', last), sign);
          if (sign != '!')
            g_string_append_c (text, g_test_rand_int_range ('a', last));
        }

      graph = merge (text->str + 1);
      check_order (graph);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/fuse/finds-diamonds-and-interleaved-chains", test_shapes);
  g_test_add_func ("/plan/fuse/counts-the-traffic-of-each-link", test_links);
  g_test_add_func ("/plan/fuse/merges-stages-that-read-the-same-data", test_shared_reads);
  g_test_add_func ("/plan/fuse/takes-a-table-or-a-small-share-for-no-reason",
                   test_pointless_shares);
  g_test_add_func ("/plan/fuse/shares-no-read-at-a-cost-in-time-or-memory", test_costly_shares);
  g_test_add_func ("/plan/fuse/keeps-a-producer-with-its-consumer", test_producers_come_first);
  g_test_add_func ("/plan/fuse/names-the-true-cause", test_reasons);
  g_test_add_func ("/plan/fuse/keeps-every-dependency-in-random-graphs", test_random);
  return run_with_kernels ();
}
