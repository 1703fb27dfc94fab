#pragma once

#include "clexec/source/parse/clx-syntax-private.h"

/* Whether every path through @function assigns all @width components of pointer[...] before it
 * makes any other use of @pointer. The index is taken to be the same throughout. */
gboolean clx_is_definitely_assigned (const ClxSymbol *function, const ClxSymbol *pointer,
                                     guint width);
