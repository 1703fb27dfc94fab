#include <clexec/clexec.h>

#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* A stream over two PoCL-Remote servers on loopback, which this program starts and ends.
 *
 * Usage: check-remote PREFIX, where PREFIX has bin/pocld and PoCL with its remote driver. */

#define N_SERVERS 2
#define FIRST_PORT 12000
#define N_ITEMS 60
#define LENGTH 4096

static const char source[] = "kernel void churn (global const uint *x, global uint *y)\n"
                             "{\n"
                             "  uint v = x[get_global_id (0)];\n"
                             "  for (uint i = 0; i < 500; i++)\n"
                             "    v = (v ^ (v >> 7)) * 2654435761u + i;\n"
                             "  y[get_global_id (0)] = v;\n"
                             "}\n";

static const char *prefix;
static GSubprocess *servers[N_SERVERS];
static ClxContext *contexts[N_SERVERS + 1]; /* the last is on this machine */

/* A server listens for its peers on every interface, whatever address it is given, and runs code
 * for anyone. So all of this happens in a network of its own, which has only loopback. */
static void
leave_the_network (void)
{
  struct ifreq loopback = { .ifr_name = "lo", .ifr_flags = IFF_UP };
  int fd;

  if (unshare (CLONE_NEWUSER | CLONE_NEWNET) != 0)
    g_error ("Cannot make a network namespace for the servers: %s", g_strerror (errno));

  fd = socket (AF_INET, SOCK_DGRAM, 0);
  g_assert_no_errno (ioctl (fd, SIOCSIFFLAGS, &loopback));
  close (fd);
}

/* Looks at the kernel's table, since a server does not take kindly to a trial connection. */
static gboolean
is_listening (guint16 port)
{
  g_autofree char *entry = g_strdup_printf (":%04X 00000000:0000 0A", port);
  g_autofree char *table = NULL;

  g_assert_true (g_file_get_contents ("/proc/net/tcp", &table, NULL, NULL));
  return strstr (table, entry) != NULL;
}

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static void
start_server (guint index)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autofree char *program = g_build_filename (prefix, "bin", "pocld", NULL);
  guint16 port = FIRST_PORT + 10 * index;
  g_autofree char *port_text = g_strdup_printf ("%u", port);
  g_autofree char *variable = g_strdup_printf ("POCL_REMOTE%u_PARAMETERS", index);
  g_autofree char *address = g_strdup_printf ("127.0.0.1:%u/0", port);
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_setenv (launcher, "POCL_DEVICES", "cpu", TRUE);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  servers[index] = g_subprocess_launcher_spawn (launcher, &error, program, "-a", "127.0.0.1", "-p",
                                                port_text, NULL);
  g_assert_no_error (error);
  g_setenv (variable, address, TRUE);

  while (!is_listening (port) || !is_listening (port + 1))
    g_assert_nonnull (g_subprocess_get_identifier (servers[index]));
}

static ClxPipeline *
build (ClxContext *context)
{
  g_autoptr (ClxExecutionEngine) engine = clx_execution_engine_new (context);
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxProgram) program =
      clx_program_new_from_source (context, source, NULL, NULL, &error);
  g_autoptr (ClxKernel) kernel = NULL;
  ClxPipeline *pipeline;

  g_assert_no_error (error);
  kernel = clx_program_get_kernel (program, "churn", NULL);
  clx_pipeline_builder_add_input (builder, "x", "uint[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "uint[n]");
  clx_pipeline_builder_add_stage (builder, NULL, kernel, "n", CLX_ARGS ("x", "y"));
  clx_pipeline_builder_add_output (builder, "y");
  pipeline = clx_pipeline_builder_build (builder, engine, NULL, &error);
  g_assert_no_error (error);
  return pipeline;
}

static void
push (ClxStream *stream, guint index)
{
  guint32 *words = g_new (guint32, LENGTH);
  g_autoptr (GBytes) bytes = g_bytes_new_take (words, LENGTH * sizeof *words);
  g_autoptr (ClxArray) x = clx_array_new ("uint", CLX_SIZE (LENGTH), bytes, NULL);
  g_autoptr (GHashTable) inputs = clx_inputs_new ("x", CLX_VALUE (x), NULL);

  for (guint i = 0; i < LENGTH; i++)
    words[i] = index * LENGTH + i;
  g_assert_true (clx_stream_push (stream, inputs, NULL, NULL));
}

static GBytes *
pull (ClxStream *stream, guint *counts)
{
  g_autoptr (ClxStreamItem) item = clx_stream_pull (stream, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineResult) result = clx_stream_item_get_result (item, &error);
  g_autoptr (ClxArray) y = NULL;

  g_assert_no_error (error);
  for (guint i = 0; i < N_SERVERS; i++)
    counts[i] += clx_stream_item_get_context (item) == contexts[i];
  y = clx_pipeline_result_get_array (result, "y", NULL);
  return g_bytes_ref (clx_array_get_bytes (y));
}

static void
compare_with_local (ClxStream *stream, GSubprocess *victim, guint *counts)
{
  g_autoptr (ClxPipeline) near = build (contexts[N_SERVERS]);
  g_autoptr (ClxStream) local = clx_stream_new (near);
  guint n_pushed = 0;

  for (guint i = 0; i < N_ITEMS; i++)
    {
      g_autoptr (GBytes) expected = NULL;
      g_autoptr (GBytes) found = NULL;

      while (n_pushed < N_ITEMS && !clx_stream_is_full (stream))
        push (stream, n_pushed++);
      if (victim != NULL && counts[0] + counts[1] > 0)
        g_subprocess_force_exit (victim);

      push (local, i);
      expected = pull (local, counts);
      found = pull (stream, counts);
      g_assert_true (g_bytes_equal (found, expected));
    }

  g_test_message ("The servers ran %u and %u of %u items", counts[0], counts[1], N_ITEMS);
  g_assert_true (clx_stream_close (stream, NULL, NULL));
}

static void
test_two_servers (void)
{
  g_autoptr (ClxPipeline) pipeline = build (contexts[0]);
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  guint counts[N_SERVERS] = { 0 };

  g_assert_true (clx_stream_add_context (stream, contexts[1], NULL, NULL));
  compare_with_local (stream, NULL, counts);
  g_assert_cmpuint (MIN (counts[0], counts[1]), >, 0);
}

/* The loss of one server stalls the other too, so it takes a local device to go on. */
static void
test_lost_server (void)
{
  g_autoptr (ClxPipeline) pipeline = build (contexts[0]);
  g_autoptr (ClxStream) stream = clx_stream_new (pipeline);
  guint counts[N_SERVERS] = { 0 };

  g_assert_true (clx_stream_add_context (stream, contexts[1], NULL, NULL));
  g_assert_true (clx_stream_add_context (stream, contexts[N_SERVERS], NULL, NULL));
  compare_with_local (stream, servers[1], counts);
  g_assert_cmpuint (counts[0] + counts[1], >, 0);
}

static void
open_contexts (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) devices = clx_device_list (&error);

  g_assert_no_error (error);
  g_assert_cmpuint (devices->len, ==, N_SERVERS + 1);

  /* PoCL lists its own devices first. */
  for (guint i = 0; i <= N_SERVERS; i++)
    {
      contexts[i] = clx_context_new (devices->pdata[(i + 1) % devices->len], NULL, &error);
      g_assert_no_error (error);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *vendors = NULL;
  int status;

  leave_the_network ();
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  prefix = argv[1];
  alarm (100);

  vendors = g_build_filename (prefix, "etc", "OpenCL", "vendors", NULL);
  g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  g_setenv ("POCL_DEVICES", "cpu remote remote", TRUE);
  for (guint i = 0; i < N_SERVERS; i++)
    start_server (i);
  open_contexts ();

  g_test_add_func ("/pipeline/remote/equals-a-local-stream", test_two_servers);
  g_test_add_func ("/pipeline/remote/survives-the-loss-of-a-server", test_lost_server);
  status = g_test_run ();

  /* What was sent to the lost server never ends, and a normal exit would wait for it. */
  _exit (status);
}
