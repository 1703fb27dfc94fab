#pragma once

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-vector.h"

struct _ClxVector
{
  guint n_components;
  ClxNumber components[16];
};

/* The inverse of clx_value_store(). The unset @value then borrows @room, and must not be copied. */
void clx_value_load (ClxElementType type, const guint8 *bytes, GValue *value, ClxVector *room);
