#pragma once

#include "clexec/source/parse/clx-type-private.h"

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

/* How the type of a function's result follows from its arguments. */
typedef enum
{
  CLX_RESULT_FIXED,
  CLX_RESULT_GENERIC,  /* the type that they share */
  CLX_RESULT_SINGLE,   /* that, where it has only float versions */
  CLX_RESULT_PROMOTED, /* that, where it has only int and uint versions */
  CLX_RESULT_UNSIGNED, /* that, without its sign */
  CLX_RESULT_SCALAR,   /* a component of that */
  CLX_RESULT_TRUTH,    /* as of a comparison */
  CLX_RESULT_SELECTED, /* the type that the first two share */
  CLX_RESULT_LOADED,   /* what the last points to, as wide as the fixed type */
  CLX_RESULT_TARGET,   /* what the first points to */
  CLX_RESULT_PIXEL,    /* the fixed type, or a component for a depth image */
  CLX_RESULT_SIZES,    /* of an image */
} ClxResultRule;

typedef struct
{
  ClxBuiltin kind;
  ClxResultRule rule;
  const ClxType *fixed;
} ClxBuiltinFunction;

/* Only what the standard defines is known. Never NULL. */
const ClxBuiltinFunction *clx_builtin_find_function (const char *name);

static inline ClxBuiltin
clx_builtin_classify (const char *function)
{
  return clx_builtin_find_function (function)->kind;
}

/* The type of a constant such as M_PI, or NULL if there is none of that name. */
const ClxType *clx_builtin_find_constant (const char *name);

static inline gboolean
clx_builtin_is_constant (const char *name)
{
  return clx_builtin_find_constant (name) != NULL;
}

/* NULL if there is none of that name. */
const ClxType *clx_builtin_find_type (const char *name);

/* Any of those, or a keyword. A driver may make it a macro, but must keep its meaning. */
gboolean clx_builtin_is_standard (const char *name);
