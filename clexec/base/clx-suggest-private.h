#pragma once

#include <glib.h>

/* The end of a message about the unknown @name: "; did you mean “blur”?" if one of the
 * NULL-terminated @known is close to it, else a short list of them, else "". */
char *clx_suggest (const char *name, const char *const *known);
