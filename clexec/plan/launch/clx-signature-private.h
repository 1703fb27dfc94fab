#pragma once

#include "clexec/base/clx-parameter-private.h"

/* What the driver says of one kernel. It never changes. */
typedef struct
{
  char *name;
  guint n_parameters;
  ClxParameter **parameters;
  gsize required_local_size[3]; /* zeros unless it has reqd_work_group_size */
  gsize max_group_size;
  gsize preferred_multiple;
  guint64 local_memory_bytes; /* what the kernel itself declares */
} ClxSignature;

#define CLX_SIGNATURE_FORMAT "(ay(ttt)ttta(ayayuuyytubb))"

void clx_signature_free (ClxSignature *self);
GVariant *clx_signature_serialize (const ClxSignature *self);

/* NULL if @variant holds anything that clx_signature_serialize() cannot have written. */
ClxSignature *clx_signature_deserialize (GVariant *variant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxSignature, clx_signature_free)
