#pragma once

#include <CL/cl_layer.h>
#include <glib.h>

G_BEGIN_DECLS

/* Puts the lazy driver between the fault layer and the real one. See fault_layer_set_lazy(). */
void lazy_driver_wrap (cl_icd_dispatch *driver);

G_END_DECLS
