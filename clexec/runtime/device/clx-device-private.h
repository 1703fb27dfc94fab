#pragma once

#include "clexec/runtime/clx-types-private.h"
#include "clexec/runtime/device/clx-device.h"

struct _ClxDevice
{
  GObject parent_instance;

  cl_platform_id platform;
  cl_device_id id;
  gboolean is_part; /* of a device that was split */

  char *name, *vendor, *platform_name, *version, *driver_version;
  GStrv extensions;
  char *fingerprint; /* all that may change what its compiler makes of a text */
  ClxDeviceKind kind;
  cl_uint compute_units;
  cl_ulong global_memory_bytes, local_memory_bytes, max_allocation_bytes;
  cl_ulong max_constant_bytes;
  cl_uint max_constant_args, max_read_images, max_written_images, max_samplers;
  gsize max_parameter_bytes;
  cl_uint base_alignment_bytes;
  cl_uint preferred_float_width;
  gsize max_group_size;
  gsize max_local_size[3];
  gsize max_image_2d[2], max_image_3d[3]; /* x first */
  cl_bool has_images, has_unified_memory, is_available, has_compiler;

  gboolean shares_host_memory; /* kernels run on this very process's memory */
  gboolean stages_transfers;   /* it is across a bus, which is fastest from pinned memory */
  gboolean starts_unflushed;   /* so a flush, which costs time, can be left to whoever waits */
  gboolean needs_a_parameter;  /* see clx_inspect_add_spare_parameters() */
  gboolean pins_host_memory;   /* of a CL_MEM_USE_HOST_PTR buffer */
  gboolean has_cheap_finish;   /* clFinish() tells as much as an event, which costs microseconds */
  gboolean takes_debug_flag;   /* its compiler knows -g */
  gboolean polls_show_failure; /* a failed command needs no blocking wait to come to light */
  gboolean needs_one_thread;   /* the driver crashes if two threads enter it */
  gboolean compiles_at_launch; /* each kernel for each local size, into a cache of its own */
  gboolean inlines_at_build;   /* every kernel, and crashes there on any recursion */
  gboolean zeroes_integer_alpha; /* when it reads an image of one channel */
  gboolean miscomputes_masks;    /* when it combines comparisons of vectors */
  gboolean cannot_pass_samplers; /* from a kernel to a function: its compiler aborts */
  gboolean cuts_loops_short;     /* silently, after 65,535 rounds of one item in all */
  cl_uint address_bits;
  gboolean stacks_groups;   /* see clx-stack-private.h */
  gboolean confuses_widths; /* see clx-width-order-private.h */
};

/* @platform and @id are borrowed. */
ClxDevice *clx_device_new (cl_platform_id platform, cl_device_id id, GError **error);

/* The kernels that are generated for a CPU give each item long loops. */
static inline gboolean
clx_device_takes_cpu_forms (const ClxDevice *self)
{
  return self->kind == CLX_DEVICE_KIND_CPU && !self->cuts_loops_short;
}

static inline gboolean
clx_device_has_doubles (const ClxDevice *self)
{
  return g_strv_contains ((const char *const *) self->extensions, "cl_khr_fp64") ||
         g_strv_contains ((const char *const *) self->extensions, "cl_amd_fp64");
}
