#pragma once

#include <clexec/base/clx-parameter.h>

G_BEGIN_DECLS

#define CLX_TYPE_KERNEL (clx_kernel_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxKernel, clx_kernel, CLX, KERNEL, GObject)

CLX_AVAILABLE_IN_1_0
const char *clx_kernel_get_name (ClxKernel *self);
CLX_AVAILABLE_IN_1_0
GPtrArray *clx_kernel_list_parameters (ClxKernel *self);
CLX_AVAILABLE_IN_1_0
gsize clx_kernel_get_max_work_group_size (ClxKernel *self);
CLX_AVAILABLE_IN_1_0
gboolean clx_kernel_is_elementwise (ClxKernel *self);

G_END_DECLS
