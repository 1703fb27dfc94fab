#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxParameterKind:
 * @CLX_PARAMETER_KIND_UNSUPPORTED: a pipe, a device queue or an image that is not 2D or 3D
 * @CLX_PARAMETER_KIND_VALUE: a scalar, vector or enum; takes a number or a [struct@Vector]
 * @CLX_PARAMETER_KIND_STRUCT: a struct or union by value; takes [struct@GLib.Bytes] of its size
 * @CLX_PARAMETER_KIND_BUFFER: a `global` or `constant` pointer; takes a [class@Buffer] or null
 * @CLX_PARAMETER_KIND_LOCAL: a `local` pointer; takes a [struct@LocalMemory]
 * @CLX_PARAMETER_KIND_IMAGE: an `image2d_t` or `image3d_t`; takes a [class@Image]
 * @CLX_PARAMETER_KIND_SAMPLER: a `sampler_t`; takes a [class@Sampler]
 *
 * What a kernel's parameter takes.
 */
typedef enum
{
  CLX_PARAMETER_KIND_UNSUPPORTED,
  CLX_PARAMETER_KIND_VALUE,
  CLX_PARAMETER_KIND_STRUCT,
  CLX_PARAMETER_KIND_BUFFER,
  CLX_PARAMETER_KIND_LOCAL,
  CLX_PARAMETER_KIND_IMAGE,
  CLX_PARAMETER_KIND_SAMPLER,
} ClxParameterKind;

/**
 * ClxAccess:
 * @CLX_ACCESS_READ_WRITE: it may be read and written
 * @CLX_ACCESS_READ: it is only read
 * @CLX_ACCESS_WRITE: it is only written
 *
 * What a kernel does with an argument.
 */
typedef enum
{
  CLX_ACCESS_READ_WRITE,
  CLX_ACCESS_READ,
  CLX_ACCESS_WRITE,
} ClxAccess;

#define CLX_TYPE_PARAMETER (clx_parameter_get_type ())

typedef struct _ClxParameter ClxParameter;

CLX_AVAILABLE_IN_1_0
GType clx_parameter_get_type (void);
CLX_AVAILABLE_IN_1_0
ClxParameter *clx_parameter_ref (ClxParameter *self);
CLX_AVAILABLE_IN_1_0
void clx_parameter_unref (ClxParameter *self);
CLX_AVAILABLE_IN_1_0
const char *clx_parameter_get_name (ClxParameter *self);
CLX_AVAILABLE_IN_1_0
const char *clx_parameter_get_type_name (ClxParameter *self);
CLX_AVAILABLE_IN_1_0
ClxParameterKind clx_parameter_get_kind (ClxParameter *self);
CLX_AVAILABLE_IN_1_0
ClxAccess clx_parameter_get_access (ClxParameter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxParameter, clx_parameter_unref)

G_END_DECLS
