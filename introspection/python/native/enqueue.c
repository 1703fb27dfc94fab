#include "native.h"

#define MAX_DIMS 3
#define MAX_ARGUMENTS 32

typedef struct
{
  ClxKernel *kernel;
  gsize global_size[MAX_DIMS], n_dims;
  gsize local_size[MAX_DIMS], n_local_dims;
  GValue arguments[MAX_ARGUMENTS];
  gsize n_arguments;
} Call;

/* -1 for anything but a list or tuple. */
static Py_ssize_t
get_length (PyObject *sequence)
{
  return PyList_CheckExact (sequence)    ? PyList_Size (sequence)
         : PyTuple_CheckExact (sequence) ? PyTuple_Size (sequence)
                                         : -1;
}

static PyObject *
get_item (PyObject *sequence, Py_ssize_t index)
{
  return (PyList_CheckExact (sequence) ? PyList_GetItem : PyTuple_GetItem) (sequence, index);
}

static gboolean
read_sizes (PyObject *sequence, gsize *sizes, gsize *n_dims)
{
  *n_dims = sequence == Py_None ? 0 : get_length (sequence);
  if (*n_dims > MAX_DIMS)
    return FALSE;

  for (gsize i = 0; i < *n_dims; i++)
    {
      long size;

      if (!read_integer (get_item (sequence, i), &size) || size < 0)
        return FALSE;
      sizes[i] = size;
    }

  return TRUE;
}

static gboolean
read_call (PyObject *given, Call *call)
{
  Py_ssize_t n_given = PyTuple_Size (given);

  if (n_given != 4 && (n_given != 5 || PyTuple_GetItem (given, 4) != Py_None))
    return FALSE;

  call->kernel = peek_object (PyTuple_GetItem (given, 0), CLX_TYPE_KERNEL);
  call->n_arguments = get_length (PyTuple_GetItem (given, 3));
  if (call->kernel == NULL || call->n_arguments > MAX_ARGUMENTS)
    return FALSE;

  for (gsize i = 0; i < call->n_arguments; i++)
    if (!borrow_value (get_item (PyTuple_GetItem (given, 3), i), &call->arguments[i]))
      return FALSE;

  return read_sizes (PyTuple_GetItem (given, 1), call->global_size, &call->n_dims) &&
         read_sizes (PyTuple_GetItem (given, 2), call->local_size, &call->n_local_dims);
}

static PyObject *
enqueue (PyObject *self, PyObject *given, PyObject *keywords)
{
  ClxExecutionEngine *engine = peek_object (self, CLX_TYPE_EXECUTION_ENGINE);
  g_autoptr (PyObject) snapshot = NULL;
  g_autoptr (ClxEvent) event = NULL;
  GError *error = NULL;
  PyThreadState *thread;
  Call call;

  if (keywords != NULL || engine == NULL || !read_call (given, &call))
    return short_cut_decline (&enqueue_short_cut, self, given, keywords);

  /* The values borrow their objects, and another thread may change the caller's list. */
  snapshot = PySequence_Tuple (PyTuple_GetItem (given, 3));
  if (snapshot == NULL)
    return NULL;

  thread = PyEval_SaveThread ();
  event = clx_execution_engine_enqueue (engine, call.kernel, call.global_size, call.n_dims,
                                        call.local_size, call.n_local_dims, call.arguments,
                                        call.n_arguments, NULL, &error);
  PyEval_RestoreThread (thread);

  return pyg_error_check (&error) ? NULL : pygobject_new ((GObject *) event);
}

ShortCut enqueue_short_cut =
    SHORT_CUT ("ExecutionEngine", enqueue,
               "kernel, global_size, local_size=None, arguments=None, wait_list=None");
