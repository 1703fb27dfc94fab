#include "gst-clexec-load.h"

#include <gst/gst.h>

#define CONTEXT_KEY "gst-clexec-context"

static void
free_weak_ref (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

/* Filters on one device share a context. That shares its memory, and lets it order the launches
 * that a driver cannot run at once. */
static ClxContext *
share_context (ClxDevice *device, GError **error)
{
  static GMutex mutex; /* guards the weak reference that each device carries */
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&mutex);
  GWeakRef *ref = g_object_get_data (G_OBJECT (device), CONTEXT_KEY);
  ClxContext *context;

  if (ref == NULL)
    {
      ref = g_new0 (GWeakRef, 1);
      g_object_set_data_full (G_OBJECT (device), CONTEXT_KEY, ref, free_weak_ref);
    }

  context = g_weak_ref_get (ref);
  if (context == NULL)
    context = clx_context_new (device, NULL, error);
  g_weak_ref_set (ref, context);
  return context;
}

ClxPipeline *
gst_clexec_load (const char *location, const char *device_name, GError **error)
{
  g_autoptr (ClxDevice) device = NULL;
  g_autoptr (ClxContext) context = NULL;
  g_autoptr (ClxExecutionEngine) engine = NULL;
  g_autoptr (GFile) file = NULL;

  if (location == NULL || *location == '\0')
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   "No pipeline file is given; set the property “location”");
      return NULL;
    }

  device =
      device_name != NULL ? clx_device_find (device_name, error) : clx_device_get_default (error);
  context = device != NULL ? share_context (device, error) : NULL;
  if (context == NULL)
    return NULL;

  engine = clx_execution_engine_new (context);
  file =
      gst_uri_is_valid (location) ? g_file_new_for_uri (location) : g_file_new_for_path (location);
  return clx_pipeline_new_from_file (engine, file, NULL, error);
}
