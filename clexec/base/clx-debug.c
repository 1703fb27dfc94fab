#include "clexec/base/clx-debug-private.h"

gboolean
clx_debug_is_set (ClxDebugFlags flag)
{
  static const GDebugKey keys[] = {
    { "check", CLX_DEBUG_CHECK },
    { "no-fuse", CLX_DEBUG_NO_FUSE },
    { "no-cache", CLX_DEBUG_NO_CACHE },
  };
  static gsize is_parsed;
  static guint flags;

  if (g_once_init_enter (&is_parsed))
    {
      flags = g_parse_debug_string (g_getenv ("CLX_DEBUG"), keys, G_N_ELEMENTS (keys));
      g_once_init_leave (&is_parsed, TRUE);
    }

  return (flags & flag) != 0;
}
