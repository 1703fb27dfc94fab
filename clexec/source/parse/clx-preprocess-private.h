#pragma once

#include "clexec/source/parse/clx-lexer-private.h"

/* The tokens that the compiler parses for assembled @text, each with its file and line. The
 * driver's macros decide conditions and are otherwise left as names, which are marked as opaque
 * unless the standard says what they mean. Only what all compilers do alike is understood: at
 * anything else it returns NULL, and @where says at which "file:line". */
GArray *clx_preprocess (const char *text, GHashTable *driver_macros, GStringChunk *strings,
                        char **where);
