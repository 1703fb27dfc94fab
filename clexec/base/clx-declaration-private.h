#pragma once

#include "clexec/base/clx-expression-private.h"
#include "clexec/base/clx-shape-private.h"

typedef enum
{
  CLX_DECLARATION_SCALAR, /* float */
  CLX_DECLARATION_BUFFER, /* float4[height, width] */
  CLX_DECLARATION_IMAGE,  /* image<float4>[height, width] */
} ClxDeclarationKind;

/* How kernels see the integer channels of an image. */
typedef enum
{
  CLX_CHANNELS_UNSTATED,   /* image<uchar4> */
  CLX_CHANNELS_NORMALIZED, /* image<uchar4, normalized> */
  CLX_CHANNELS_INTEGER,    /* image<uchar4, integer> */
} ClxChannels;

/* A type whose sizes are not known yet. */
typedef struct
{
  char *text;
  ClxDeclarationKind kind;
  ClxElementType type;
  ClxChannels channels;
  GPtrArray *axes; /* of ClxExpression, slowest first */
} ClxDeclaration;

ClxDeclaration *clx_declaration_parse (const char *text, GError **error);

/* As clx_expression_substitute(), for its axes. */
ClxDeclaration *clx_declaration_substitute (const ClxDeclaration *self, GHashTable *table,
                                            GError **error);
void clx_declaration_free (ClxDeclaration *self);

gboolean clx_declaration_evaluate (const ClxDeclaration *self, ClxLookupFunc lookup,
                                   gconstpointer data, ClxShape *shape, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxDeclaration, clx_declaration_free)
