#include "cli-command.h"
#include "cli-console.h"
#include "cli-report.h"

static void
print_device (guint index, ClxDevice *device, gboolean is_default)
{
  g_autofree char *memory =
      g_format_size_full (clx_device_get_global_memory_bytes (device), G_FORMAT_SIZE_IEC_UNITS);

  printf ("%u: %s%s\n", index, clx_device_get_name (device), is_default ? " (default)" : "");
  printf ("   %s, %u compute units, %s\n",
          cli_enum_nick (CLX_TYPE_DEVICE_KIND, clx_device_get_kind (device)),
          clx_device_get_compute_units (device), memory);
  printf ("   %s, driver %s\n", clx_device_get_platform_name (device),
          clx_device_get_driver_version (device));
}

gboolean
cli_devices (GStrv *arguments, GCancellable *cancellable, GError **error)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) devices = NULL;
  g_autoptr (ClxDevice) chosen = NULL;
  g_autoptr (GError) no_default = NULL;
  g_autofree char *text = NULL;

  if (!cli_parse_options (arguments, NULL, 0, 0, entries, error))
    return FALSE;

  devices = clx_device_list (error);
  if (devices == NULL)
    return FALSE;

  /* With a wrong CLX_DEVICE, the list is what the user needs most. */
  chosen = clx_device_get_default (devices->len > 0 ? &no_default : error);
  if (devices->len == 0)
    return FALSE;
  if (no_default != NULL)
    cli_complain ("%s", no_default->message);

  if (json)
    fputs (text = cli_report_devices (devices, chosen), stdout);
  else
    for (guint i = 0; i < devices->len; i++)
      print_device (i, devices->pdata[i], devices->pdata[i] == chosen);
  return TRUE;
}
