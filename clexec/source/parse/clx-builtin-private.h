#pragma once

#include "clexec/source/parse/clx-syntax-private.h"

typedef enum
{
  CLX_BUILTIN_UNKNOWN,
  CLX_BUILTIN_PURE,  /* though it may return a second result through a pointer */
  CLX_BUILTIN_RANGE, /* get_global_id, get_global_size, get_global_offset, get_work_dim */
  CLX_BUILTIN_LOAD,  /* (offset, pointer) */
  CLX_BUILTIN_STORE, /* (value, offset, pointer) */
  CLX_BUILTIN_READ_IMAGE,
  CLX_BUILTIN_WRITE_IMAGE,
  CLX_BUILTIN_QUERY,   /* it takes an image or a pointer and leaves its contents alone */
  CLX_BUILTIN_GROUPED, /* its result or effect depends on work-groups or on the order of items */
  CLX_BUILTIN_BARRIER, /* likewise, and all items of a group must reach it */
} ClxBuiltin;

/* Only what the standard defines is known. */
ClxBuiltin clx_builtin_classify (const char *function);
gboolean clx_builtin_is_constant (const char *name);
gboolean clx_builtin_find_type (const char *name, ClxType *type);

/* Any of those, or a keyword. A driver may make it a macro, but must keep its meaning. */
gboolean clx_builtin_is_standard (const char *name);
