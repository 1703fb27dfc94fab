#include "native.h"

/* The text is never freed, as the method is not. */
static gboolean
copy_docstring (ShortCut *self)
{
  g_autoptr (PyObject) docstring = PyObject_GetAttrString (self->general, "__doc__");
  const char *text;

  if (docstring == NULL || !PyArg_Parse (docstring, "z", &text))
    return FALSE;

  self->method.ml_doc = g_strconcat (self->method.ml_doc, text, NULL);
  return TRUE;
}

gboolean
short_cut_install (ShortCut *self, PyObject *namespace)
{
  g_autoptr (PyObject) class = PyObject_GetAttrString (namespace, self->class_name);
  g_autoptr (PyObject) method = NULL;

  self->general = class != NULL ? PyObject_GetAttrString (class, self->method.ml_name) : NULL;
  if (self->general == NULL || !copy_docstring (self))
    return FALSE;

  method = PyDescr_NewMethod ((PyTypeObject *) class, &self->method);
  return method != NULL && PyObject_SetAttrString (class, self->method.ml_name, method) == 0;
}

PyObject *
short_cut_decline (const ShortCut *self, PyObject *instance, PyObject *given, PyObject *keywords)
{
  g_autoptr (PyObject) first = PyTuple_Pack (1, instance);
  g_autoptr (PyObject) all = first != NULL ? PySequence_Concat (first, given) : NULL;

  return all != NULL ? PyObject_Call (self->general, all, keywords) : NULL;
}

static GObject *
unwrap (PyObject *item)
{
  return PyObject_TypeCheck (item, &PyGObject_Type) ? pygobject_get (item) : NULL;
}

gpointer
peek_object (PyObject *item, GType type)
{
  GObject *object = unwrap (item);

  return G_TYPE_CHECK_INSTANCE_TYPE (object, type) ? object : NULL;
}

gboolean
read_integer (PyObject *item, long *number)
{
  int overflow = 1;

  if (PyLong_CheckExact (item))
    *number = PyLong_AsLongAndOverflow (item, &overflow);
  return overflow == 0;
}

/* The general method orders work on it with PyOpenCL's. */
static gboolean
is_shared (GObject *object)
{
  return CLX_IS_MEMORY (object) && clx_memory_get_cl_owner ((ClxMemory *) object) != NULL;
}

gboolean
borrow_value (PyObject *item, GValue *value)
{
  GObject *object;
  long number;

  if (PyFloat_CheckExact (item))
    *value = *CLX_VALUE (PyFloat_AsDouble (item));
  else if (read_integer (item, &number))
    *value = *CLX_VALUE (number);
  else if ((object = unwrap (item)) != NULL && !is_shared (object))
    *value = *CLX_VALUE (object);
  else
    return FALSE;
  return TRUE;
}
