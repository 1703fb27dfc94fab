/* Ctrl-C during a blocking call. Python acts on a signal only between bytecodes, so for the length
 * of the call a handler of ours takes SIGINT and has a thread cancel the call. KeyboardInterrupt
 * is raised afterwards; any sooner, it would land in a callback such as that of Pipeline::progress,
 * or in the middle of PyGObject's conversion of the error. */

#include "native.h"

#include <pthread.h>
#include <semaphore.h>

enum
{
  IDLE,
  ARMED,
  INTERRUPTED,
};

static int state; /* atomic */
static sem_t bell;

static GMutex lock; /* guards @current */
static GCancellable *current;

/* The GIL guards the rest. */
static PyObject *get_handler, *default_handler;
static PyObject *spare; /* the cancellable for calls that bring none */
static unsigned long main_thread;
static gboolean watching;

static void
on_signal (int number)
{
  int saved_errno = errno;

  /* It may run in any thread, and so just after the call has ended. */
  if (g_atomic_int_compare_and_exchange (&state, ARMED, INTERRUPTED))
    sem_post (&bell);
  else if (g_atomic_int_get (&state) != INTERRUPTED)
    PyErr_SetInterrupt ();
  errno = saved_errno;
}

static GCancellable *
ref_if_interrupted (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return current != NULL && g_atomic_int_get (&state) == INTERRUPTED ? g_object_ref (current)
                                                                     : NULL;
}

static gpointer
watch (gpointer unused)
{
  for (;;)
    {
      g_autoptr (GCancellable) cancellable = sem_wait (&bell) == 0 ? ref_if_interrupted () : NULL;

      g_cancellable_cancel (cancellable);
    }

  return NULL;
}

static void
set_current (GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  current = cancellable;
}

static void
after_fork (void)
{
  main_thread = PyThread_get_thread_ident ();
  watching = FALSE;
}

static gboolean
find_main_thread (void)
{
  g_autoptr (PyObject) module = PyImport_ImportModule ("threading");
  g_autoptr (PyObject) thread = module ? PyObject_CallMethod (module, "main_thread", NULL) : NULL;
  g_autoptr (PyObject) ident = thread ? PyObject_GetAttrString (thread, "ident") : NULL;

  return ident != NULL && PyArg_Parse (ident, "k", &main_thread);
}

gboolean
guard_init_module (void)
{
  /* The wrappers of the module `signal` cost more than a launch. */
  g_autoptr (PyObject) module = PyImport_ImportModule ("_signal");

  sem_init (&bell, 0, 0);
  pthread_atfork (NULL, NULL, after_fork);

  get_handler = module ? PyObject_GetAttrString (module, "getsignal") : NULL;
  default_handler = get_handler ? PyObject_GetAttrString (module, "default_int_handler") : NULL;
  return default_handler != NULL && find_main_thread ();
}

/* Not inside another blocking call, whose guard serves, nor under the application's own handler. */
static gboolean
should_arm (void)
{
  g_autoptr (PyObject) handler = NULL;

  if (PyThread_get_thread_ident () == main_thread && g_atomic_int_get (&state) == IDLE)
    handler = PyObject_CallFunction (get_handler, "i", SIGINT);
  return handler == default_handler;
}

static PyObject *
get_spare (void)
{
  if (spare == NULL)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();

      spare = pygobject_new ((GObject *) cancellable);
    }

  return spare;
}

static gboolean
disarm (Guard *self)
{
  gboolean interrupted;

  sigaction (SIGINT, &self->previous, NULL);
  interrupted = g_atomic_int_exchange (&state, IDLE) == INTERRUPTED;
  set_current (NULL);
  return interrupted;
}

gboolean
guard_enter (Guard *self, PyObject *cancellable)
{
  struct sigaction ours = { .sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART };

  self->cancellable = cancellable;
  self->armed = should_arm ();
  if (!self->armed)
    return PyErr_Occurred () == NULL;

  if (cancellable == Py_None && (self->cancellable = get_spare ()) == NULL)
    return FALSE;
  if (!watching)
    g_thread_unref (g_thread_new ("clx-sigint", watch, NULL));
  watching = TRUE;

  set_current (peek_object (self->cancellable, G_TYPE_CANCELLABLE));
  g_atomic_int_set (&state, ARMED);
  sigaction (SIGINT, &ours, &self->previous);

  /* A signal that came just before would otherwise wait for the end of the call. */
  if (PyErr_CheckSignals () == 0)
    return TRUE;

  guard_leave (self);
  return FALSE;
}

gboolean
guard_leave (Guard *self)
{
  if (!self->armed || !disarm (self))
    return TRUE;

  /* The call may have ended before the thread woke. */
  PyErr_Clear ();
  g_cancellable_cancel (peek_object (self->cancellable, G_TYPE_CANCELLABLE));
  Py_CLEAR (spare);
  PyErr_SetNone (PyExc_KeyboardInterrupt);
  return FALSE;
}
