#include "clexec/base/clx-refuse-private.h"
#include "clexec/plan/launch/clx-argument-private.h"

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static gboolean
store_struct (const ClxParameter *parameter, const GValue *value, gpointer bytes, GError **error)
{
  GBytes *given = G_VALUE_TYPE (value) == G_TYPE_BYTES ? g_value_get_boxed (value) : NULL;
  g_autofree char *what = NULL;

  if (given == NULL)
    return refuse (error, "the value is %s; a struct is passed as GBytes",
                   what = clx_value_describe (value));
  if (g_bytes_get_size (given) != parameter->size_bytes)
    return refuse (error, "it needs %zu bytes, got %zu; mind the alignment of its members",
                   parameter->size_bytes, g_bytes_get_size (given));

  memcpy (bytes, g_bytes_get_data (given, NULL), parameter->size_bytes);
  return TRUE;
}

gboolean
clx_argument_store (const ClxParameter *parameter, const GValue *value, gpointer bytes,
                    GError **error)
{
  if (parameter->kind == CLX_PARAMETER_KIND_STRUCT)
    return store_struct (parameter, value, bytes, error);

  /* Whether an enum is signed is the compiler's choice, not the author's. */
  return (parameter->is_enum &&
          clx_value_store (value, (ClxElementType){ CLX_SCALAR_INT, 1 }, bytes, NULL)) ||
         clx_value_store (value, parameter->type, bytes, error);
}

static gboolean
buffer_suits (const ClxParameter *parameter, const ClxShape *shape)
{
  if (parameter->type.scalar == CLX_SCALAR_NONE)
    return parameter->size_bytes == 0 ||
           clx_shape_get_size_bytes (shape) % parameter->size_bytes == 0;
  if (parameter->is_enum)
    return shape->type.scalar == CLX_SCALAR_INT || shape->type.scalar == CLX_SCALAR_UINT;

  return clx_shape_holds (shape, parameter->type);
}

gboolean
clx_argument_check_memory (const ClxParameter *parameter, const ClxShape *shape, ClxStorage storage,
                           const char *subject, GError **error)
{
  gboolean is_buffer = storage == CLX_STORAGE_BUFFER;
  g_autofree char *text = NULL;

  if (is_buffer
          ? parameter->kind == CLX_PARAMETER_KIND_BUFFER && buffer_suits (parameter, shape)
          : parameter->kind == CLX_PARAMETER_KIND_IMAGE && parameter->image_dims == shape->n_axes)
    return TRUE;

  if (!is_buffer || parameter->kind != CLX_PARAMETER_KIND_BUFFER ||
      (parameter->type.scalar != CLX_SCALAR_NONE && parameter->type.scalar != shape->type.scalar))
    return is_buffer ? refuse (error, "%s is a buffer of %s", subject,
                               clx_element_type_get_name (shape->type))
                     : refuse (error, "%s is a %uD image of %s", subject, shape->n_axes,
                               clx_element_type_get_name (shape->type));

  /* A pipeline is checked before its sizes are known, as if they were 0. */
  text = clx_shape_get_n_elements (shape) > 0 ? clx_shape_to_string (shape)
                                              : g_strdup (clx_element_type_get_name (shape->type));
  if (parameter->type.width == 3 ||
      (shape->type.width == 3 && parameter->type.scalar != CLX_SCALAR_NONE))
    return refuse (error, "%s is a buffer of %s, and a vector of three takes the room of four",
                   subject, text);

  return refuse (error,
                 "%s is a buffer of %s, whose %zu bytes are no whole number of elements of %zu",
                 subject, text, clx_shape_get_size_bytes (shape), parameter->size_bytes);
}

gboolean
clx_argument_check_local (const ClxParameter *parameter, ClxElementType type, GError **error)
{
  /* Bytes serve for anything, as they do in OpenCL's own API. */
  if (parameter->kind == CLX_PARAMETER_KIND_LOCAL &&
      (parameter->type.scalar == CLX_SCALAR_NONE || parameter->type.scalar == type.scalar ||
       clx_scalar_get_size (type.scalar) == 1))
    return TRUE;

  return refuse (error, "the value is local memory of %s", clx_element_type_get_name (type));
}

void
clx_argument_prefix_error (GError **error, const ClxSignature *signature, guint index)
{
  g_autofree char *parameter = clx_parameter_to_string (signature->parameters[index]);

  g_prefix_error (error, "parameter %u of %s() is “%s”, but ", index + 1, signature->name,
                  parameter);
}
