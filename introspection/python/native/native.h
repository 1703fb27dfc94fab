/* The override's optional native module. It only saves time: for the calls that programs make in
 * their inner loops, PyGObject's general marshalling costs as much as the work itself. */

#pragma once

#define Py_LIMITED_API 0x03090000
#define PY_SSIZE_T_CLEAN

/* pygobject.h defines its table of functions in the one file that lacks NO_IMPORT_PYGOBJECT. */
#ifndef NATIVE_MODULE
#define NO_IMPORT_PYGOBJECT
#endif

#include <pygobject.h>

#include <clexec/clexec-cl.h>
#include <signal.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PyObject, Py_DecRef)

/* A method that takes the plainest calls itself and hands the rest to the one it replaced. */
typedef struct
{
  const char *class_name;
  PyMethodDef method;
  PyObject *general;
} ShortCut;

#define SHORT_CUT(class_name, function, parameters)                                                \
  {                                                                                                \
    class_name,                                                                                    \
    {                                                                                              \
#function, (PyCFunction) (GCallback) function, METH_VARARGS | METH_KEYWORDS,                 \
          #function "($self, " parameters ")\n--\n\n"                                              \
    }                                                                                              \
  }

extern ShortCut enqueue_short_cut, execute_short_cut, get_output_short_cut;

/* The override's function that links the error of a run to what a call stage has raised. */
extern PyObject *attach_cause;

gboolean short_cut_install (ShortCut *self, PyObject *namespace);
PyObject *short_cut_decline (const ShortCut *self, PyObject *instance, PyObject *given,
                             PyObject *keywords);

/* These three give NULL or FALSE, and no exception, for what a short cut has to decline. */
gpointer peek_object (PyObject *item, GType type);
gboolean read_integer (PyObject *item, long *number);
gboolean borrow_value (PyObject *item, GValue *value);

/* Holds SIGINT back from Python during a blocking call, and cancels the call in its place. */
typedef struct
{
  PyObject *cancellable; /* borrowed; what the call must be given, which may be None */
  gboolean armed;
  struct sigaction previous;
} Guard;

/* Each gives FALSE with an exception. After guard_enter() has, the guard is not to be left. */
gboolean guard_init_module (void);
gboolean guard_enter (Guard *self, PyObject *cancellable);
gboolean guard_leave (Guard *self);
