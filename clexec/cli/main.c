#include "clexec/base/clx-suggest-private.h"
#include "cli-command.h"
#include "cli-console.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>

#define EXIT_USAGE 2

static const char usage[] = "Usage: clexec COMMAND [OPTION...]\n"
                            "\n"
                            "  devices                 List the OpenCL devices\n"
                            "  check FILE.cl           Build a source file and show its kernels\n"
                            "  explain PIPELINE.json   Show how a pipeline would run, and why\n"
                            "  run PIPELINE.json       Run a pipeline on .npy files and pictures\n"
                            "\n"
                            "\"clexec COMMAND --help\" lists the options of a command.\n";

static const char *const names[] = { "devices", "check", "explain", "run", NULL };
static CliCommand *const commands[] = { cli_devices, cli_check, cli_explain, cli_run };

static sigset_t stop_signals;
static int caught_signal;

/* Ends the process as the signal would have, so that a shell's loop stops too. */
static void
die_by_signal (int number)
{
  signal (number, SIG_DFL);
  pthread_sigmask (SIG_UNBLOCK, &stop_signals, NULL);
  raise (number);
}

/* The first signal cancels the job, and a second one does not wait for that. */
static gpointer
watch_signals (gpointer cancellable)
{
  int number;

  sigwait (&stop_signals, &number);
  g_atomic_int_set (&caught_signal, number);
  g_cancellable_cancel (cancellable);
  cli_complain ("Stopping. Interrupt again to end at once.");

  sigwait (&stop_signals, &number);
  die_by_signal (number);
  return NULL;
}

/* Must run before any other thread starts, since threads inherit the signal mask. */
static GCancellable *
cancel_on_signals (void)
{
  GCancellable *cancellable = g_cancellable_new ();

  sigemptyset (&stop_signals);
  sigaddset (&stop_signals, SIGINT);
  sigaddset (&stop_signals, SIGTERM);
  pthread_sigmask (SIG_BLOCK, &stop_signals, NULL);
  g_thread_unref (g_thread_new ("signals", watch_signals, g_object_ref (cancellable)));
  return cancellable;
}

static gboolean
dispatch (GStrv *arguments, GCancellable *cancellable, GError **error)
{
  const char *name = (*arguments)[0];
  g_autofree char *hint = NULL;

  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, name))
    return fputs (usage, stdout) >= 0;
  if (g_str_equal (name, "--version"))
    return puts ("clexec " CLX_VERSION) >= 0;

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, names[i]))
      return commands[i](arguments, cancellable, error);

  hint = clx_suggest (name, names);
  return cli_usage_error (error, "There is no command “%s”%s", name, hint);
}

int
main (int argc, char **argv)
{
  g_autoptr (GCancellable) cancellable = cancel_on_signals ();
  g_auto (GStrv) arguments = NULL;
  g_autoptr (GError) error = NULL;

  if (argc < 2)
    {
      fputs (usage, stderr);
      return EXIT_USAGE;
    }

  /* For --help alone: numbers have a decimal point, and messages are UTF-8, everywhere. */
  setlocale (LC_CTYPE, "");

  /* Past a file size limit, a write fails like one to a full disk. */
  signal (SIGXFSZ, SIG_IGN);
  g_set_prgname ("clexec");
  arguments = g_strdupv (argv + 1);
  if (dispatch (&arguments, cancellable, &error) && (fflush (stdout) != 0 || ferror (stdout)))
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, "Cannot write to standard output: %s",
                 g_strerror (errno));

  if (error != NULL)
    cli_complain ("%s", error->message);
  if (g_atomic_int_get (&caught_signal) != 0)
    die_by_signal (caught_signal);

  return error == NULL ? EXIT_SUCCESS : error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
}
