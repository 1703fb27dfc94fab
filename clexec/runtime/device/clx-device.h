#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxDeviceKind:
 * @CLX_DEVICE_KIND_OTHER: an accelerator or a custom device
 * @CLX_DEVICE_KIND_CPU: a processor
 * @CLX_DEVICE_KIND_GPU: a graphics processor
 *
 * What sort of hardware a device is.
 */
typedef enum
{
  CLX_DEVICE_KIND_OTHER,
  CLX_DEVICE_KIND_CPU,
  CLX_DEVICE_KIND_GPU,
} ClxDeviceKind;

#define CLX_TYPE_DEVICE (clx_device_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxDevice, clx_device, CLX, DEVICE, GObject)

CLX_AVAILABLE_IN_1_0
GPtrArray *clx_device_list (GError **error);
CLX_AVAILABLE_IN_1_0
ClxDevice *clx_device_get_default (GError **error);
CLX_AVAILABLE_IN_1_0
ClxDevice *clx_device_find (const char *index_or_name, GError **error);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_device_split (ClxDevice *self, guint compute_units_each, GError **error);

CLX_AVAILABLE_IN_1_0
const char *clx_device_get_name (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
const char *clx_device_get_vendor (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
const char *clx_device_get_platform_name (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
const char *clx_device_get_version (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
const char *clx_device_get_driver_version (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
ClxDeviceKind clx_device_get_kind (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
guint clx_device_get_compute_units (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_device_get_global_memory_bytes (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_device_get_local_memory_bytes (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
guint64 clx_device_get_max_allocation_bytes (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
gsize clx_device_get_max_work_group_size (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
const gsize *clx_device_get_max_local_size (ClxDevice *self, gsize *n_dims);
CLX_AVAILABLE_IN_1_0
gboolean clx_device_has_images (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_device_has_unified_memory (ClxDevice *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_device_has_extension (ClxDevice *self, const char *extension);

G_END_DECLS
