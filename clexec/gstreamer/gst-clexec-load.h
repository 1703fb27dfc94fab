#pragma once

#include <clexec/clexec.h>

/* Builds the pipeline file at the path or URI @location. A NULL @device_name is the default. */
ClxPipeline *gst_clexec_load (const char *location, const char *device_name, GError **error);
