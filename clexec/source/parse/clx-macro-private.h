#pragma once

#include "clexec/source/parse/clx-driver-macros-private.h"

/* The macros that are defined at one point of a text. */
typedef struct _ClxMacros ClxMacros;

/* Tokens made by # and ## are kept in @strings. Definitions override those of @driver. */
ClxMacros *clx_macros_new (GStringChunk *strings, ClxDriverMacros *driver);
void clx_macros_free (ClxMacros *macros);

/* @name starts the rest of a #define line. FALSE if it is malformed. */
gboolean clx_macros_define (ClxMacros *macros, const ClxToken *name);
void clx_macros_undefine (ClxMacros *macros, const char *name);
gboolean clx_macros_contains (const ClxMacros *macros, const char *name);

/* Appends the expansion of the tokens up to the next END. FALSE if a call is malformed, if the
 * driver might expand it differently, or once the expansions so far have been too deep or too long.
 */
gboolean clx_macros_expand (ClxMacros *macros, const ClxToken *tokens, GArray *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxMacros, clx_macros_free)
