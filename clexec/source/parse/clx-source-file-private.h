#pragma once

#include "clexec/base/clx-error.h"

/* Not the option -w, which NVIDIA's compiler keeps for the later builds of a process. */
#define CLX_NO_WARNINGS "#pragma clang diagnostic ignored \"-Weverything\"\n"

/* The most that a file, or a program with its includes pasted in, may hold. */
#define CLX_MAX_SOURCE_BYTES ((gsize) 32 << 20)

/* One file of OpenCL C, as UTF-8 with plain line ends. */
typedef struct
{
  char *name;
  char *text;
  GFile *folder; /* or NULL */
  char *guard;   /* the macro of an #ifndef and #define that enclose all of it, or NULL */
  gboolean has_pragma_once;
} ClxSourceFile;

ClxSourceFile *clx_source_file_new (GBytes *bytes, const char *name, GFile *folder, GError **error);

/* G_IO_ERROR_NOT_FOUND unless @file is a regular file. */
ClxSourceFile *clx_source_file_load (GFile *file, GCancellable *cancellable, GError **error);
void clx_source_file_free (ClxSourceFile *file);

/* Appends a #line directive. */
void clx_append_line_mark (GString *out, guint line, const char *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxSourceFile, clx_source_file_free)
