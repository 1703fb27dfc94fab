#pragma once

#include "clexec/base/clx-error.h"

/* What a program is made from. */
typedef struct
{
  GBytes *text;               /* as saved: it may have a BOM, CRLF or Latin-1 comments */
  const char *name;           /* what messages call the text */
  GFile *folder;              /* where its quoted includes are looked for first, or NULL */
  const char *const *defines; /* "NAME", "VALUE", ..., NULL; or NULL */
  GFile *const *include_dirs;
  guint n_include_dirs;
} ClxSourceInput;

/* One self-contained text that ends in a newline: the defines, then the source with its includes
 * pasted in, and #line directives that keep every line's own file and number. */
char *clx_source_assemble (const ClxSourceInput *input, GCancellable *cancellable, GError **error);

/* The sorted names of assembled @text of which the preprocessor has to know whether the driver
 * defines them. */
GStrv clx_source_list_driver_macros (const char *text);

/* A compiler's valid UTF-8 @log on @text, with the places that users know. Some drivers ignore
 * #line and count through the whole text, and others add where their temporary file had a line. */
char *clx_source_translate_log (const char *text, const char *log);

/* A remark on a failed build, if the code in @text has a character that was probably
 * pasted in and cannot be seen, such as a no-break space. Otherwise NULL. */
char *clx_source_note_odd_character (const char *text);
