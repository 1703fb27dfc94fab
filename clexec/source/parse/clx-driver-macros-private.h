#pragma once

#include "clexec/source/parse/clx-lexer-private.h"

/* What is known of the macros that the driver and its flags define. Any name may be one. A probe
 * tells which of a text's names are, and the value of a few integers, but never a macro's text. So
 * these names stay unexpanded, and each question below is answered with TRUE only if it is sure. */
typedef struct _ClxDriverMacros ClxDriverMacros;

/* @answers is as for clx_translation_unit_new(). */
ClxDriverMacros *clx_driver_macros_new (GHashTable *answers);
void clx_driver_macros_free (ClxDriverMacros *self);

/* Takes every line of the text, live or not: it decides which names the probe has asked about. */
void clx_driver_macros_note_line (ClxDriverMacros *self, const ClxToken *line);

/* The text has defined or undefined @name. */
void clx_driver_macros_override (ClxDriverMacros *self, const char *name);

/* Exact for a name on the line of a conditional. */
gboolean clx_driver_macros_defines (const ClxDriverMacros *self, const char *name);

/* The digits that @name stands for in a condition, or NULL. */
const char *clx_driver_macros_get_value (const ClxDriverMacros *self, const char *name);

/* Whether the driver leaves @name as it is. */
gboolean clx_driver_macros_lacks (const ClxDriverMacros *self, const char *name);

/* Whether what it makes of @name has no comma or parenthesis that could part a macro's arguments.
 */
gboolean clx_driver_macros_keeps_whole (const ClxDriverMacros *self, const char *name);

/* Whether @name means what it says, also in a program without the text's own macros. */
gboolean clx_driver_macros_keeps_meaning (const ClxDriverMacros *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxDriverMacros, clx_driver_macros_free)
