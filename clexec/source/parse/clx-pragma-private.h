#pragma once

#include <glib.h>

#define CLX_PRAGMA_PREFIX "#pragma "

typedef enum
{
  CLX_PRAGMA_UNKNOWN,     /* it may change what any code means */
  CLX_PRAGMA_LOOP,        /* a hint for the next statement, in which macros are expanded */
  CLX_PRAGMA_DIAGNOSTIC,  /* it changes only what the compiler says */
  CLX_PRAGMA_EXTENSION,   /* it holds until the end of the text */
  CLX_PRAGMA_CONTRACTION, /* it holds until the end of its block, or of the text */
  CLX_PRAGMA_LASTING,     /* it changes what code means, and cannot be undone in a portable way */
} ClxPragma;

/* @text is what follows “#pragma”, with one space between any two tokens. */
ClxPragma clx_pragma_classify (const char *text);

/* The extension that @text enables, or NULL. */
char *clx_pragma_get_enabled_extension (const char *text);
