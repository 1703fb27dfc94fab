#pragma once

#include "clexec/source/generate/clx-fusion-group-private.h"

/* The type of the two elements that a partial reduction into @type gives. */
ClxElementType clx_total_get_partial_type (ClxElementType type);

/* Combines @n_parts partial results, at least one, into the element of @type at @total. */
void clx_total_combine (ClxReduceOperation operation, ClxElementType type, const guint8 *parts,
                        gsize n_parts, guint8 *total);
