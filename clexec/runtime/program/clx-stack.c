#include "clexec/runtime/program/clx-stack-private.h"

#include "clexec/base/clx-refuse-private.h"
#include "clexec/runtime/clx-runtime-private.h"

#include <pthread.h>

/* Of a thread that asks for no size. It follows the limit that the process started with. */
static gsize
get_stack_bytes (void)
{
  pthread_attr_t attributes;
  gsize size_bytes = 0;

  pthread_attr_init (&attributes);
  pthread_attr_getstacksize (&attributes, &size_bytes);
  pthread_attr_destroy (&attributes);
  return size_bytes;
}

gsize
clx_stack_limit_group (ClxBinary *binary, guint index)
{
  const ClxSignature *signature = binary->signatures->pdata[index];
  guint64 item_bytes;

  if (binary->runtime->device->kind != CLX_DEVICE_KIND_CPU)
    return signature->max_group_size;

  /* The other half is for scalars, padding and the driver. */
  item_bytes = clx_binary_get_facts (binary, index)->private_size.most_bytes;
  return CLAMP (get_stack_bytes () / 2 / MAX (item_bytes, 1), 1, signature->max_group_size);
}

gboolean
clx_stack_check_group (ClxBinary *binary, guint index, guint64 n_items, GError **error)
{
  const ClxSignature *signature = binary->signatures->pdata[index];
  const ClxDevice *device = binary->runtime->device;
  g_autofree char *item = NULL;
  g_autofree char *stack = NULL;
  guint64 item_bytes;

  if (device->kind != CLX_DEVICE_KIND_CPU || !device->stacks_groups)
    return TRUE;

  item_bytes = clx_binary_get_facts (binary, index)->private_size.least_bytes;
  if (item_bytes < get_stack_bytes () / n_items)
    return TRUE;

  item = g_format_size_full (item_bytes, G_FORMAT_SIZE_IEC_UNITS);
  stack = g_format_size_full (get_stack_bytes (), G_FORMAT_SIZE_IEC_UNITS);
  if (item_bytes >= get_stack_bytes ())
    return clx_refuse (error, CLX_ERROR_LIMIT_EXCEEDED,
                       "One item of %s() has %s of private arrays, but this driver keeps them on "
                       "a stack of %s; use a buffer, or raise “ulimit -s”",
                       signature->name, item, stack);

  return clx_refuse (error, CLX_ERROR_INVALID_WORK_SIZE,
                     "Each item of %s() has %s of private arrays, and this driver keeps those of "
                     "all %" G_GUINT64_FORMAT " items of a group on one stack of %s; use a local "
                     "size of at most %zu items",
                     signature->name, item, n_items, stack, clx_stack_limit_group (binary, index));
}
