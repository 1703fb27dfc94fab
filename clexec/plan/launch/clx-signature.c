#include "clexec/plan/launch/clx-signature-private.h"

void
clx_signature_free (ClxSignature *self)
{
  for (guint i = 0; i < self->n_parameters; i++)
    g_clear_pointer (&self->parameters[i], clx_parameter_unref);
  g_free (self->parameters);
  g_free (self->name);
  g_free (self);
}

GVariant *
clx_signature_serialize (const ClxSignature *self)
{
  const gsize *required = self->required_local_size;
  GVariantBuilder parameters;

  g_variant_builder_init (&parameters, G_VARIANT_TYPE ("a(ayayuuyytubb)"));
  for (guint i = 0; i < self->n_parameters; i++)
    {
      const ClxParameter *p = self->parameters[i];

      g_variant_builder_add (&parameters, "(^ay^ayuuyytubb)", p->name, p->type_name, p->kind,
                             p->access, p->type.scalar, p->type.width, (guint64) p->size_bytes,
                             p->image_dims, p->is_constant, p->is_enum);
    }

  return g_variant_new ("(^ay(ttt)ttta(ayayuuyytubb))", self->name, (guint64) required[0],
                        (guint64) required[1], (guint64) required[2],
                        (guint64) self->max_group_size, (guint64) self->preferred_multiple,
                        self->local_memory_bytes, &parameters);
}

static ClxParameter *
deserialize_parameter (GVariant *parameters, gsize index)
{
  g_autoptr (ClxParameter) p = clx_parameter_new ();
  guint64 size_bytes;

  g_variant_get_child (parameters, index, "(^ay^ayuuyytubb)", &p->name, &p->type_name, &p->kind,
                       &p->access, &p->type.scalar, &p->type.width, &size_bytes, &p->image_dims,
                       &p->is_constant, &p->is_enum);
  p->size_bytes = size_bytes;

  if (p->kind > CLX_PARAMETER_KIND_SAMPLER || p->access > CLX_ACCESS_WRITE ||
      p->type.scalar >= CLX_N_SCALARS || p->type.width > 16 ||
      (p->kind == CLX_PARAMETER_KIND_VALUE && size_bytes != clx_element_type_get_size (p->type)))
    return NULL;

  return g_steal_pointer (&p);
}

ClxSignature *
clx_signature_deserialize (GVariant *variant)
{
  g_autoptr (ClxSignature) self = g_new0 (ClxSignature, 1);
  g_autoptr (GVariant) parameters = NULL;
  guint64 required[3], max_group_size, preferred_multiple;

  g_variant_get (variant, "(^ay(ttt)ttt@a(ayayuuyytubb))", &self->name, &required[0], &required[1],
                 &required[2], &max_group_size, &preferred_multiple, &self->local_memory_bytes,
                 &parameters);
  for (guint i = 0; i < 3; i++)
    self->required_local_size[i] = required[i];
  self->max_group_size = max_group_size;
  self->preferred_multiple = preferred_multiple;

  self->n_parameters = g_variant_n_children (parameters);
  self->parameters = g_new0 (ClxParameter *, self->n_parameters);
  for (guint i = 0; i < self->n_parameters; i++)
    if ((self->parameters[i] = deserialize_parameter (parameters, i)) == NULL)
      return NULL;

  return max_group_size > 0 && preferred_multiple > 0 ? g_steal_pointer (&self) : NULL;
}
