#pragma once

#include "clexec/runtime/clx-build-options.h"

G_BEGIN_DECLS

/* What options said at one moment, so that a build may go on in another thread. */
typedef struct
{
  GPtrArray *defines;      /* "NAME", "VALUE", ..., NULL */
  GPtrArray *include_dirs; /* of GFile */
  char *flags;
  GError *error; /* the first mistake in them */
} ClxBuildSettings;

/* @self may be NULL. */
void clx_build_options_get_settings (ClxBuildOptions *self, ClxBuildSettings *settings);
void clx_build_settings_clear (ClxBuildSettings *settings);

G_END_DECLS
