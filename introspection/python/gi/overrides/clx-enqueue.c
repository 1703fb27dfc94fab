/* A short cut for ExecutionEngine.enqueue(): PyGObject's general marshalling costs about as much
 * as the launch itself. It takes the plainest calls only and hands the rest to the override's
 * wrapper, which also serves alone where this module was not built. */

#define Py_LIMITED_API 0x03090000

#include <clexec/clexec.h>
#include <pygobject.h>

#define MAX_DIMS 3
#define MAX_ARGUMENTS 32

typedef struct
{
  GObject *kernel;
  gsize global_size[MAX_DIMS], n_dims;
  gsize local_size[MAX_DIMS], n_local_dims;
  GValue arguments[MAX_ARGUMENTS];
  gsize n_arguments;
} Call;

static PyObject *wrapper;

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

static GObject *
get_object (PyObject *item)
{
  return PyObject_TypeCheck (item, _PyGObject_API->object_type) ? pygobject_get (item) : NULL;
}

static gboolean
read_integer (PyObject *item, long *number)
{
  int overflow = 1;

  if (PyLong_CheckExact (item))
    *number = PyLong_AsLongAndOverflow (item, &overflow);
  return overflow == 0;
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
read_argument (PyObject *item, GValue *value)
{
  long number;

  if (PyFloat_CheckExact (item))
    *value = *CLX_VALUE (PyFloat_AsDouble (item));
  else if (read_integer (item, &number))
    *value = *CLX_VALUE (number);
  else if (get_object (item) != NULL)
    *value = *CLX_VALUE (get_object (item));
  else
    return FALSE;
  return TRUE;
}

static gboolean
read_call (PyObject *given, Call *call)
{
  Py_ssize_t n_given = PyTuple_Size (given);

  if (n_given != 4 && (n_given != 5 || PyTuple_GetItem (given, 4) != Py_None))
    return FALSE;

  call->kernel = get_object (PyTuple_GetItem (given, 0));
  call->n_arguments = get_length (PyTuple_GetItem (given, 3));
  if (!CLX_IS_KERNEL (call->kernel) || call->n_arguments > MAX_ARGUMENTS)
    return FALSE;

  for (gsize i = 0; i < call->n_arguments; i++)
    if (!read_argument (get_item (PyTuple_GetItem (given, 3), i), &call->arguments[i]))
      return FALSE;

  return read_sizes (PyTuple_GetItem (given, 1), call->global_size, &call->n_dims) &&
         read_sizes (PyTuple_GetItem (given, 2), call->local_size, &call->n_local_dims);
}

static PyObject *
call_wrapper (PyObject *self, PyObject *given, PyObject *keywords)
{
  PyObject *bound = PyObject_CallMethod (wrapper, "__get__", "O", self);
  PyObject *result = bound != NULL ? PyObject_Call (bound, given, keywords) : NULL;

  Py_XDECREF (bound);
  return result;
}

static PyObject *
enqueue (PyObject *self, PyObject *given, PyObject *keywords)
{
  g_autoptr (ClxEvent) event = NULL;
  GError *error = NULL;
  PyObject *snapshot;
  PyThreadState *thread;
  Call call;

  if (keywords != NULL || pygobject_get (self) == NULL || !read_call (given, &call))
    return call_wrapper (self, given, keywords);

  /* The values borrow their objects, and another thread may change the caller's list. */
  snapshot = PySequence_Tuple (PyTuple_GetItem (given, 3));
  if (snapshot == NULL)
    return NULL;

  thread = PyEval_SaveThread ();
  event = clx_execution_engine_enqueue ((ClxExecutionEngine *) pygobject_get (self),
                                        (ClxKernel *) call.kernel, call.global_size, call.n_dims,
                                        call.local_size, call.n_local_dims, call.arguments,
                                        call.n_arguments, NULL, &error);
  PyEval_RestoreThread (thread);
  Py_DECREF (snapshot);

  return pyg_error_check (&error) ? NULL : pygobject_new ((GObject *) event);
}

static PyMethodDef enqueue_method = {
  "enqueue",
  (PyCFunction) (GCallback) enqueue,
  METH_VARARGS | METH_KEYWORDS,
  "enqueue($self, kernel, global_size, local_size=None, arguments=None, wait_list=None)\n--\n\n",
};

static PyObject *
speed_up (PyObject *module, PyObject *engine_class)
{
  wrapper = PyObject_GetAttrString (engine_class, "enqueue");
  return wrapper != NULL ? PyDescr_NewMethod ((PyTypeObject *) engine_class, &enqueue_method)
                         : NULL;
}

static PyMethodDef functions[] = {
  { "speed_up", speed_up, METH_O, "Returns a faster enqueue() for Clx.ExecutionEngine." },
  { NULL },
};

static PyModuleDef definition = { PyModuleDef_HEAD_INIT, "_clx_enqueue", NULL, -1, functions };

PyMODINIT_FUNC PyInit__clx_enqueue (void);

PyMODINIT_FUNC
PyInit__clx_enqueue (void)
{
  return pygobject_init (3, 42, 0) != NULL ? PyModule_Create (&definition) : NULL;
}
