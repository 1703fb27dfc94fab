#pragma once

#include "clexec/plan/launch/clx-signature-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/runtime/device/clx-handle-private.h"
#include "clexec/source/analyse/clx-analysis-private.h"

/* A built program: what a ClxProgram and its kernels share with the cache. */
typedef struct
{
  ClxRuntime *runtime;
  ClxHandle program;
  char *key;  /* a checksum of the text, the flags, the device and its driver */
  char *text; /* assembled */
  char *flags;
  char *probe; /* what the driver gets before the text, to find its macros */
  char *log;
  GPtrArray *signatures;
  GHashTable *driver_macros;

  /* Made on first use, each under g_once_init_enter(). */
  ClxTranslationUnit *unit;
  ClxKernelFacts **facts;

  GMutex lock;        /* guards groupings */
  GArray **groupings; /* for each kernel, the ClxGrouping values that were chosen for it */
} ClxBinary;

char *clx_binary_make_key (ClxRuntime *runtime, const char *text, const char *flags);

/* Both block, and the caller is a user of the runtime. */
ClxBinary *clx_binary_compile (ClxRuntime *runtime, const char *key, const char *text,
                               const char *flags, GError **error);
ClxBinary *clx_binary_deserialize (ClxRuntime *runtime, const char *key, const char *text,
                                   const char *flags, GBytes *entry);

/* The half of deserializing that needs no device: fills in the probe, log, macros and signatures,
 * and returns the driver's binary, which may be empty, or NULL if @entry makes no sense. */
GBytes *clx_binary_parse_entry (ClxBinary *self, GBytes *entry);

/* Blocks, but never for long: it leaves out a binary that the driver would be slow to make. */
GBytes *clx_binary_serialize (ClxBinary *self, GError **error);

ClxBinary *clx_binary_ref (ClxBinary *self);
void clx_binary_unref (ClxBinary *self);
const ClxKernelFacts *clx_binary_get_facts (ClxBinary *self, guint index);
gboolean clx_binary_find_kernel (ClxBinary *self, const char *name, guint *index);

/* Refuses a kernel that must never be launched. */
gboolean clx_binary_check_kernel (ClxBinary *self, const char *name, GError **error);

/* What all launchers of a kernel have chosen so far. The first returns a copy. */
GArray *clx_binary_list_groupings (ClxBinary *self, guint index);
void clx_binary_add_grouping (ClxBinary *self, guint index, const ClxGrouping *grouping);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxBinary, clx_binary_unref)
