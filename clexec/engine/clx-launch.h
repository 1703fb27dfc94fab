#pragma once

#include <clexec/runtime/program/clx-kernel.h>
#include <clexec/runtime/schedule/clx-event-list.h>

G_BEGIN_DECLS

#define CLX_TYPE_LAUNCH (clx_launch_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxLaunch, clx_launch, CLX, LAUNCH, GObject)

CLX_AVAILABLE_IN_1_0
ClxLaunch *clx_launch_new (ClxKernel *kernel);
CLX_AVAILABLE_IN_1_0
ClxKernel *clx_launch_get_kernel (ClxLaunch *self);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_global_size (ClxLaunch *self, const gsize *global_size, gsize n_dims);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_local_size (ClxLaunch *self, const gsize *local_size, gsize n_dims);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_offset (ClxLaunch *self, const gsize *offset, gsize n_dims);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_arguments (ClxLaunch *self, const GValue *arguments, gsize n_arguments);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_argument (ClxLaunch *self, const char *name, const GValue *value);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_wait_list (ClxLaunch *self, ClxEventList *wait_list);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_event (ClxLaunch *self, ClxEvent *event);
CLX_AVAILABLE_IN_1_0
void clx_launch_set_collector (ClxLaunch *self, ClxEventList *collector);

G_END_DECLS
