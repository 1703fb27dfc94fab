#include "clexec/base/clx-bytes.h"

static void
free_owner (gpointer owner)
{
  g_boxed_free (G_TYPE_VALUE, owner);
}

/**
 * clx_bytes_new_from_address:
 * @address: where the memory starts
 * @size_bytes: its size
 * @owner: a value that keeps the memory alive; the bytes hold a copy of it
 *
 * Wraps memory that belongs to a language's runtime, without copying it.
 *
 * This is for the authors of bindings: nothing can check @address. The Python override lends NumPy
 * arrays with it. C has [ctor@GLib.Bytes.new_with_free_func].
 *
 * Returns: (transfer full): the bytes
 */
GBytes *
clx_bytes_new_from_address (guintptr address, gsize size_bytes, const GValue *owner)
{
  g_return_val_if_fail (address != 0 || size_bytes == 0, NULL);
  g_return_val_if_fail (G_IS_VALUE (owner), NULL);

  return g_bytes_new_with_free_func ((gconstpointer) address, size_bytes, free_owner,
                                     g_boxed_copy (G_TYPE_VALUE, owner));
}
