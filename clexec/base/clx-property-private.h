#pragma once

#include "clexec/base/clx-macros.h"

/* Stands for a getter of a gsize. Its property is a guint64 on every machine. */
#define CLX_PROPERTY_TYPE_SIZE G_TYPE_ULONG

/* A read-only property that gives what a getter does. Nothing notifies, so the getter must give the
 * same for all of an object's life. It must not block, and it lends its result. */
typedef struct
{
  const char *name;
  GType type;
  GCallback getter;
} ClxProperty;

/* These are then all the properties of @klass. */
void clx_install_properties (GObjectClass *klass, const ClxProperty *properties,
                             guint n_properties);
