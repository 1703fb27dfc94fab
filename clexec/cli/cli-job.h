#pragma once

/* What `explain` and `run` share: a pipeline on a device, and values for its names. */

#include "picture/cli-picture.h"

#define CLI_DEVICE_HELP "The device: an index or a part of its name"
#define CLI_NO_FUSE_HELP "Run each stage as a kernel of its own"

/* One NAME=TEXT of the command line. */
typedef struct
{
  char *name;
  char *text;
  ClxPort *port;    /* once resolved */
  CliOrigin origin; /* of an input, once loaded */
} CliBinding;

CliBinding *cli_binding_new (const char *name, const char *text);

/* Turns "--in a=1 b=2" into "--in a=1 --in b=2", and likewise for --out. */
void cli_bindings_spread (GStrv *arguments);

/* An array of CliBinding from the values of @option, which may be NULL. */
GPtrArray *cli_bindings_parse (const char *option, GStrv values, GError **error);
gboolean cli_bindings_resolve (GPtrArray *bindings, GPtrArray *ports, const char *what,
                               GError **error);

/* Adds the file to an error of the library's about one of @inputs. Returns FALSE. */
gboolean cli_bindings_blame (GPtrArray *inputs, GError **error);

/* NULL stands for the default device. */
ClxContext *cli_open_device (const char *index_or_name, GCancellable *cancellable, GError **error);
ClxPipeline *cli_open_pipeline (ClxContext *context, const char *path, gboolean fusion,
                                GCancellable *cancellable, GError **error);

/* Reads the file or value of a resolved binding into @inputs, where its name must be new. */
gboolean cli_inputs_load (GHashTable *inputs, CliBinding *binding, GError **error);
void cli_inputs_set (GHashTable *inputs, const char *name, const GValue *value);
