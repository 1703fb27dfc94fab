#pragma once

#include "clexec/source/generate/clx-fusion-legality-private.h"
#include "clexec/source/generate/clx-rewrite-private.h"

/* The text with which a copy of a stage reaches any element in a window. The user's code works out
 * the place in the whole, from a pointer that is never followed, and that is then moved. Registers
 * and the inner regions of tiles do without this. */

/* Appends the type clx_window, and the function that this text uses. */
void clx_window_append_functions (GString *out);

/* The parameters through which a stage would reach a window by itself, as bits. */
guint64 clx_layout_find_windowed (const ClxLayout *layout, guint stage);

/* Those of them that keep to the item's own element, whose place the kernel passes on. */
guint64 clx_layout_find_placed (const ClxLayout *layout, guint stage);

/* Whether the text can be written for @access. */
gboolean clx_window_can_serve (const ClxAccessEntry *access);

/* The parts of the access's node have had their edits. */
void clx_window_edit_access (const ClxRewriter *rewriter, const ClxAccessEntry *access,
                             guint buffer);
