#define NATIVE_MODULE
#include "native.h"

static PyObject *
interruptible (PyObject *module, PyObject *given)
{
  Py_ssize_t n_given = PyTuple_Size (given);
  g_autoptr (PyObject) arguments = PyTuple_GetSlice (given, 1, n_given);
  g_autoptr (PyObject) result = NULL;
  PyObject *cancellable = arguments != NULL ? PyTuple_GetItem (arguments, n_given - 2) : NULL;
  Guard guard;

  if (cancellable == NULL || !guard_enter (&guard, cancellable))
    return NULL;

  Py_INCREF (guard.cancellable);
  PyTuple_SetItem (arguments, n_given - 2, guard.cancellable);
  result = PyObject_CallObject (PyTuple_GetItem (given, 0), arguments);
  return guard_leave (&guard) ? g_steal_pointer (&result) : NULL;
}

static PyObject *
add_short_cuts (PyObject *module, PyObject *given)
{
  PyObject *namespace;

  if (!PyArg_ParseTuple (given, "OO", &namespace, &attach_cause))
    return NULL;

  Py_INCREF (attach_cause);
  if (!short_cut_install (&enqueue_short_cut, namespace) ||
      !short_cut_install (&execute_short_cut, namespace) ||
      !short_cut_install (&get_output_short_cut, namespace))
    return NULL;

  return Py_BuildValue ("");
}

static PyMethodDef functions[] = {
  { "interruptible", interruptible, METH_VARARGS,
    "interruptible(function, *arguments): a call whose last argument is a cancellable or None." },
  { "add_short_cuts", add_short_cuts, METH_VARARGS,
    "add_short_cuts(Clx, attach_cause): replaces the busiest methods." },
  { NULL },
};

static PyModuleDef definition = { PyModuleDef_HEAD_INIT, "_clx_native", NULL, -1, functions };

PyMODINIT_FUNC PyInit__clx_native (void);

PyMODINIT_FUNC
PyInit__clx_native (void)
{
  return pygobject_init (3, 42, 0) != NULL && guard_init_module () ? PyModule_Create (&definition)
                                                                   : NULL;
}
