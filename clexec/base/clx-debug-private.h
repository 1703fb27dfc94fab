#pragma once

#include <glib.h>

/* The switches of CLX_DEBUG. They override what the application asks for. */
typedef enum
{
  CLX_DEBUG_CHECK = 1 << 0,
  CLX_DEBUG_NO_FUSE = 1 << 1,
  CLX_DEBUG_NO_CACHE = 1 << 2,
} ClxDebugFlags;

/* The variable is read once, at the first call. */
gboolean clx_debug_is_set (ClxDebugFlags flag);
