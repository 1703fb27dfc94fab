#pragma once

#include "clexec/engine/clx-launch.h"

/* One launch as the application asked for it. It owns nothing. */
typedef struct
{
  ClxKernel *kernel;
  const gsize *global_size, *local_size, *offset;
  gsize n_dims, n_local_dims, n_offset_dims;
  const GValue *arguments; /* an unset one has not been given */
  gsize n_arguments;
  ClxEventList *wait_list;
  ClxEvent *event;
  ClxEventList *collector;
} ClxLaunchRequest;

/* Valid until @self changes. Fails if a setter was given something wrong. */
gboolean clx_launch_get_request (ClxLaunch *self, ClxLaunchRequest *request, GError **error);
