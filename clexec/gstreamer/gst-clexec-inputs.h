#pragma once

#include <clexec/clexec.h>
#include <gst/gst.h>

/* The table of inputs for a run, but for the picture: the fields of @given, which may be NULL, and
 * the defaults of the rest. */
GHashTable *gst_clexec_inputs_new (ClxPipeline *pipeline, const GstStructure *given,
                                   GError **error);

/* Another table with the values of @inputs, and @picture under @name. */
GHashTable *gst_clexec_inputs_add (GHashTable *inputs, const char *name, ClxArray *picture,
                                   GError **error);
