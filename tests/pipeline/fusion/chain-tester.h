#pragma once

#include "stencil-chain.h"
#include "tests/support/clx-fixture.h"

/* Makes pipelines and their inputs from stencil chains, on a device of its own. */
typedef struct
{
  ClxContext *context;
  ClxExecutionEngine *engine, *reference;
  ClxSampler *samplers[2];
  guint64 max_reads;
  guint32 kit_seed;
  Kit *kit;
  ClxProgram *program;
} Tester;

/* The kernels are generated for a device of @kind. */
void tester_init (Tester *self, const ClxDevice *real, ClxDeviceKind kind);
void tester_clear (Tester *self);

/* Returns whether the device can run its kernels. */
gboolean open_kit (Tester *self, guint32 seed);

/* Unless it @is_merged, the stages run one by one, in work-groups of one item. */
ClxPipeline *build_pipeline (Tester *self, const StencilChain *chain, gboolean is_merged);

/* @memories has room for MAX_PICTURES, and gets the inputs that are on the device. */
GHashTable *make_inputs (Tester *self, const StencilChain *chain, const Trial *trial,
                         ClxMemory **memories);

/* Kernels that compute with floats see an image of bytes as normalised. */
gboolean is_normalized (const StencilChain *chain, guint picture);

const char *name_picture (guint picture);
const char *name_step (guint position);
gsize get_element_bytes (const char *name);
gsize get_row_length (const Format *format, const Trial *trial);

/* Prints the sizes, the pictures and the kernels. */
void append_chain (GString *out, const StencilChain *chain, const Trial *trial);
