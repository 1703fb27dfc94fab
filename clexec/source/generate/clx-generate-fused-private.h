#pragma once

#include "clexec/source/generate/clx-fusion-group-private.h"
#include "clexec/source/region/clx-part-private.h"

typedef enum
{
  CLX_FUSED_ARGUMENT_BUFFER,  /* the group's buffer or image number @buffer */
  CLX_FUSED_ARGUMENT_STAGE,   /* what stage @stage has for @parameter: a value, sampler or null */
  CLX_FUSED_ARGUMENT_SIZE,    /* @size, as a ulong */
  CLX_FUSED_ARGUMENT_SCRATCH, /* a buffer of scratch_bytes, the same for both passes */
  CLX_FUSED_ARGUMENT_PART,    /* @value, as a ulong: of @buffer's window, unless that is none */
} ClxFusedArgumentKind;

typedef struct
{
  ClxFusedArgumentKind kind;
  guint buffer;
  gboolean read; /* what the pass does with a buffer or the scratch */
  gboolean written;
  guint stage;
  guint parameter;
  guint64 size;
  ClxPartValue value;
} ClxFusedArgument;

/* One launch. If local[0] is 0, any local size will do and the range may be rounded up to suit it.
 * Otherwise both must be used as they are. A range of 0 means that there is nothing to launch. */
typedef struct
{
  const char *kernel_name;
  guint n_dims;
  guint64 range[3];
  guint64 local[3];
  GArray *arguments; /* ClxFusedArgument, in the order of the kernel's parameters */
} ClxFusedPass;

/* A buffer that is not among the arguments lives in registers and needs no memory. */
typedef struct
{
  char *text;     /* a whole program, without any size or scalar value */
  guint n_passes; /* to be run in order; only reductions take 2 */
  ClxFusedPass passes[2];
  guint64 scratch_bytes;
  ClxFusedPart part; /* the range of a partial kernel comes from this, and not from its pass */
  GPtrArray *notes;  /* for each buffer, NULL or how it is kept in tiles, to follow its name */
} ClxFused;

/* NULL if clx_fusion_group_check() refuses @group. A group of one stage is allowed. */
ClxFused *clx_generate_fused (const ClxFusionGroup *group);

/* For a kernel that is complete, and has its arguments and its range from elsewhere. */
ClxFused *clx_fused_new_for_text (const char *text, const char *kernel_name);
void clx_fused_free (ClxFused *fused);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxFused, clx_fused_free)
