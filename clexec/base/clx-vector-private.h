#pragma once

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-vector.h"

struct _ClxVector
{
  guint n_components;
  ClxNumber components[16];
};
