#pragma once

#include "clexec/runtime/clx-types-private.h"
#include "clexec/runtime/memory/clx-sampler.h"

/* A sampler's settings, which hold in any context. */
typedef struct
{
  guint8 normalized_coords;
  guint8 addressing; /* ClxAddressing */
  guint8 filter;     /* ClxFilter */
} ClxSamplerMode;

gboolean clx_sampler_mode_check (ClxSamplerMode mode, GError **error);
gboolean clx_sampler_get_mode (ClxSampler *self, ClxSamplerMode *mode, GError **error);

/* The context makes each sampler once, and keeps it. For submit functions. */
cl_sampler clx_sampler_mode_get_handle (ClxSamplerMode mode, ClxRuntime *runtime, GError **error);
