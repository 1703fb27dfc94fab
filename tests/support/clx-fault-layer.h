#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An OpenCL layer between the library and the real driver. A test links to it and steers it with
 * these functions, from any thread. It aborts if it is given a handle that has been released. */

/* Before the first OpenCL call of the process. */
void fault_layer_install (void);

typedef enum
{
  FAULT_NONE,
  FAULT_FAIL_CALL,    /* the Nth call returns an error and does nothing */
  FAULT_LOSE_DEVICE,  /* so does every call after it, except those that wait */
  FAULT_FAIL_COMMAND, /* the Nth command is accepted, does nothing and ends with an error */
  FAULT_POISON_QUEUE, /* so does every later one on its queue, for good, as on rusticl */
  FAULT_RESET,        /* so does every later one, and no poll tells, as on Intel's GPU driver */
  FAULT_INTERRUPT,    /* a function runs before the Nth call, in the thread that makes it */
} Fault;

/* Counts from 1. Releases are not counted, and never fail. */
void fault_layer_arm (Fault fault, guint n, GDestroyNotify interrupt, gpointer data);

/* Returns the name of the call that was hit, or NULL if there were fewer than N. */
const char *fault_layer_disarm (void);

typedef enum
{
  FAULT_CALLBACKS_PASS,
  FAULT_CALLBACKS_DROP,
  FAULT_CALLBACKS_DELAY, /* until the mode is set again */
} FaultCallbacks;

void fault_layer_set_callbacks (FaultCallbacks mode);

/* Lets commands, blocking writes and unmaps take effect as late as OpenCL allows, with the queues
 * advancing in a random order; a @seed of 0 ends that. Change it only while the device is idle. A
 * program that does not link to the layer gets the same from OPENCL_LAYERS and CLX_TEST_LAZY. */
void fault_layer_set_lazy (guint32 seed);

/* While it is set, the lazy driver starts no command. */
void fault_layer_pause (gboolean paused);

/* While it is set, any call into the driver from this thread aborts, a release too. */
void fault_layer_forbid_thread (gboolean forbidden);

/* Makes every device a GPU with memory of its own and these limits, which are enforced. */
#define FAULT_SMALL_MEMORY_BYTES (64 << 20)
#define FAULT_SMALL_ALLOCATION_BYTES (16 << 20)
#define FAULT_SMALL_LOCAL_BYTES 1024
#define FAULT_SMALL_GROUP_SIZE 16
void fault_layer_set_small_gpu (gboolean small_gpu);

/* Like kernels that need many registers: each reports this limit on its groups, which is enforced,
 * while the device reports its own. 0 turns that off. */
void fault_layer_set_kernel_group_limit (guint n_items);

/* Kernels report so many times the local memory that they declare, as on rusticl 22.3. */
void fault_layer_set_local_factor (guint factor);

/* Without it, devices that are listed from now on have no cl_khr_fp64 and an empty
 * CL_DEVICE_DOUBLE_FP_CONFIG, and the compiler lacks the macro and refuses “double”. The names and
 * versions stay the same. */
void fault_layer_set_fp64 (gboolean has_fp64);

/* Like a driver that allocates on first use: while buffers of more than this size exist in all, it
 * refuses every command but a marker. 0 turns that off. */
void fault_layer_set_usable_bytes (gsize size_bytes);

/* Lists a platform without devices before the real ones. */
void fault_layer_add_empty_platform (void);

/* Lists a device after the real ones, before the first listing. It can be queried and no more.
 * Those with the same platform name share a platform. What is not given is as on the real device.
 */
typedef struct
{
  const char *platform_name, *name, *vendor, *version;
  gboolean is_gpu, has_unified_memory, lacks_compiler;
  guint compute_units;
} FaultDevice;

void fault_layer_add_device (const FaultDevice *device);

/* Counts, from now on, what PoCL would compile: each kernel for each local size that it is launched
 * with, and every kernel of a program whose binary is fetched. */
void fault_layer_reset_compiles (void);
guint fault_layer_count_compiles (void);

/* Like Mesa's AMD compiler, fails the build of a kernel that requires a group of over 1024 items.
 */
void fault_layer_set_refuses_large_groups (gboolean refuses);

/* Like NVIDIA's compiler, keeps the option -w of one build for all later ones. */
void fault_layer_set_keeps_silence (gboolean keeps);

/* References to contexts, queues, programs, kernels, memory, samplers and events. */
guint fault_layer_count_handles (void);
void fault_layer_print_handles (void);

G_END_DECLS
