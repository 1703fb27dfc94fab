#pragma once

#include "clexec/base/clx-element-type-private.h"
#include "clexec/base/clx-parameter.h"

/* One parameter of a kernel as the driver's compiler saw it, with typedefs resolved. */
struct _ClxParameter
{
  char *name;
  char *type_name; /* "float", "global const Point *", "read_only image2d_t" */
  ClxParameterKind kind;
  ClxAccess access;     /* as declared, whatever the body does */
  ClxElementType type;  /* of the value or the pointee; none for structs and void */
  gsize size_bytes;     /* of the value or the pointee; 0 for void and incomplete types */
  guint image_dims;     /* 2 or 3 for an image */
  gboolean is_constant; /* the pointer is to constant memory */
  gboolean is_enum;     /* so the compiler chose the sign of its type */
};

/* An empty parameter, to be filled in before it is shared. */
ClxParameter *clx_parameter_new (void);

/* "float amount", "global float *x" */
char *clx_parameter_to_string (const ClxParameter *self);
