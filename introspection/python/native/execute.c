#include "native.h"

/* NULL, and no exception, unless @item is text that C can hold. */
static const char *
peek_text (PyObject *item)
{
  const char *text = NULL;

  if (!PyArg_Parse (item, "s", &text))
    PyErr_Clear ();
  return text;
}

/* The table holds copies, as another thread may change the dictionary. */
static GHashTable *
read_inputs (PyObject *inputs)
{
  g_autoptr (GHashTable) table = clx_inputs_new (NULL, NULL);
  Py_ssize_t position = 0;
  PyObject *key, *item;

  if (!PyDict_CheckExact (inputs))
    return NULL;

  while (PyDict_Next (inputs, &position, &key, &item))
    {
      const char *name = peek_text (key);
      GValue value;

      if (name == NULL || !borrow_value (item, &value))
        return NULL;
      g_hash_table_insert (table, g_strdup (name), g_boxed_copy (G_TYPE_VALUE, &value));
    }

  return g_steal_pointer (&table);
}

PyObject *attach_cause;

static PyObject *
raise_with_cause (GError **error)
{
  g_autoptr (PyObject) type = NULL, value = NULL, traceback = NULL, outcome = NULL;

  pyg_error_check (error);
  PyErr_Fetch (&type, &value, &traceback);
  PyErr_NormalizeException (&type, &value, &traceback);
  outcome = PyObject_CallFunctionObjArgs (attach_cause, value, NULL);
  if (outcome != NULL)
    PyErr_SetObject (type, value);
  return NULL;
}

static PyObject *
run (ClxPipeline *pipeline, GHashTable *inputs, PyObject *given_cancellable)
{
  g_autoptr (ClxPipelineResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GCancellable *cancellable;
  PyThreadState *thread;
  Guard guard;

  if (!guard_enter (&guard, given_cancellable))
    return NULL;

  cancellable = peek_object (guard.cancellable, G_TYPE_CANCELLABLE);
  thread = PyEval_SaveThread ();
  result = clx_pipeline_execute (pipeline, inputs, cancellable, &error);
  PyEval_RestoreThread (thread);

  if (!guard_leave (&guard))
    return NULL;
  if (result == NULL)
    return raise_with_cause (&error);
  return pyg_boxed_new (CLX_TYPE_PIPELINE_RESULT, g_steal_pointer (&result), FALSE, TRUE);
}

static PyObject *
execute (PyObject *self, PyObject *given, PyObject *keywords)
{
  ClxPipeline *pipeline = peek_object (self, CLX_TYPE_PIPELINE);
  Py_ssize_t n_given = PyTuple_Size (given);
  PyObject *cancellable = n_given == 2 ? PyTuple_GetItem (given, 1) : Py_None;
  g_autoptr (GHashTable) inputs = NULL;

  if (keywords == NULL && pipeline != NULL && (n_given == 1 || n_given == 2) &&
      (cancellable == Py_None || peek_object (cancellable, G_TYPE_CANCELLABLE) != NULL))
    inputs = read_inputs (PyTuple_GetItem (given, 0));

  return inputs != NULL ? run (pipeline, inputs, cancellable)
                        : short_cut_decline (&execute_short_cut, self, given, keywords);
}

static PyObject *
get_output (PyObject *self, PyObject *given, PyObject *keywords)
{
  ClxPipelineResult *result = pyg_boxed_get (self, ClxPipelineResult);
  const char *name = PyTuple_Size (given) == 1 ? peek_text (PyTuple_GetItem (given, 0)) : NULL;
  g_autoptr (ClxMemory) output = NULL;
  GError *error = NULL;

  if (keywords != NULL || result == NULL || name == NULL)
    return short_cut_decline (&get_output_short_cut, self, given, keywords);

  output = clx_pipeline_result_get_output (result, name, &error);
  return pyg_error_check (&error) ? NULL : pygobject_new ((GObject *) output);
}

ShortCut execute_short_cut = SHORT_CUT ("Pipeline", execute, "inputs=None, cancellable=None");
ShortCut get_output_short_cut = SHORT_CUT ("PipelineResult", get_output, "name");
