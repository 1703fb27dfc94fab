#pragma once

#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-build-options.h"

/* What options said at one moment, so that a build may go on in another thread. */
typedef struct
{
  GPtrArray *defines;      /* "NAME", "VALUE", ..., NULL */
  GPtrArray *include_dirs; /* of GFile */
  char *flags;
  GError *error; /* the first mistake in them */
} ClxBuildSettings;

/* @self and @device may be NULL. */
void clx_build_options_get_settings (ClxBuildOptions *self, const ClxDevice *device,
                                     ClxBuildSettings *settings);
void clx_build_settings_clear (ClxBuildSettings *settings);
