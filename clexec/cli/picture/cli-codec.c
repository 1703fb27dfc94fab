#include "cli-codec.h"

#include <gmodule.h>

#define MODULE_NAME "libclexec-pictures." G_MODULE_SUFFIX

static GError *failure; /* set once, by load() */

/* A command that is not installed has the module in the build folder below it. */
static char *
find_module (void)
{
  g_autofree char *command = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = command != NULL ? g_path_get_dirname (command) : NULL;
  g_autofree char *built =
      folder != NULL ? g_build_filename (folder, "codec", MODULE_NAME, NULL) : NULL;

  if (built != NULL && g_file_test (built, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&built);
  return g_build_filename (CLI_CODEC_DIR, MODULE_NAME, NULL);
}

static gpointer
load (gpointer unused)
{
  g_autofree char *path = find_module ();
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  CodecOpen *open_codec;

  if (module != NULL && g_module_symbol (module, CODEC_SYMBOL, (gpointer *) &open_codec))
    return (gpointer) open_codec (&failure);

  g_set_error (&failure, CLX_ERROR, CLX_ERROR_NOT_FOUND,
               "only .npy files work without the module for pictures, which is built with libvips "
               "and -Dpictures=enabled: %s",
               g_module_error ());
  return NULL;
}

const Codec *
cli_codec_get (GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const Codec *codec = g_once (&once, load, NULL);

  if (codec == NULL)
    g_propagate_error (error, g_error_copy (failure));
  return codec;
}
