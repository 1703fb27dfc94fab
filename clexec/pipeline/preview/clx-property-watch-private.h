#pragma once

#include <gio/gio.h>

/* Passes on the values of a property in one main context, whichever thread changes it. It does not
 * keep the object alive. */
typedef struct _ClxPropertyWatch ClxPropertyWatch;

typedef void (*ClxPropertyFunc) (const GValue *value, gpointer data);

/* @func is called within a change that this thread or the owner of @context makes. It may free the
 * watch. */
ClxPropertyWatch *clx_property_watch_new (GObject *object, GParamSpec *property,
                                          GMainContext *context, ClxPropertyFunc func,
                                          gpointer data);
void clx_property_watch_free (ClxPropertyWatch *self);
