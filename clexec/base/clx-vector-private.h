#pragma once

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-vector.h"

G_BEGIN_DECLS

struct _ClxVector
{
  guint n_components;
  ClxNumber components[16];
};

G_END_DECLS
