#pragma once

#include "clexec/base/clx-error.h"

/* Sets an error of CLX_ERROR from a format and its arguments, and comes to FALSE. */
#define clx_refuse(error, code, ...)                                                               \
  ({                                                                                               \
    g_set_error (error, CLX_ERROR, code, __VA_ARGS__);                                             \
    FALSE;                                                                                         \
  })
