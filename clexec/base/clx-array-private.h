#pragma once

#include "clexec/base/clx-array.h"
#include "clexec/base/clx-shape-private.h"

struct _ClxArray
{
  ClxShape shape;
  GBytes *bytes;
};

/* Takes over @bytes, which has the size of @shape. */
ClxArray *clx_array_new_take (const ClxShape *shape, GBytes *bytes);
