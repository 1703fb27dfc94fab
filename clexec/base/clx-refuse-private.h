#pragma once

#include "clexec/base/clx-error.h"

/* Sets an error of CLX_ERROR from a format and its arguments, and comes to FALSE. */
#define clx_refuse(error, code, ...)                                                               \
  ({                                                                                               \
    g_set_error (error, CLX_ERROR, code, __VA_ARGS__);                                             \
    FALSE;                                                                                         \
  })

/* Puts the file and @line, where there are any, in front of the message. Returns FALSE. */
static inline gboolean
clx_locate_error (const char *file_name, guint line, GError **error)
{
  if (file_name != NULL && line > 0)
    g_prefix_error (error, "%s:%u: ", file_name, line);
  else if (file_name != NULL)
    g_prefix_error (error, "%s: ", file_name);
  return FALSE;
}
