#pragma once

/* Every public header comes through here. Which of them declares what is no part of the API. */
#if !defined(CLX_INSIDE) && !defined(CLX_COMPILATION)
#error "Only <clexec/clexec.h> and <clexec/clexec-cl.h> can be included directly."
#endif

#include <gio/gio.h>

#define CLX_AVAILABLE_IN_1_0 __attribute__ ((visibility ("default"))) extern

#ifndef __GI_SCANNER__
#define CLX_VERSION_1_0 (G_ENCODE_VERSION (1, 0))
#define CLX_VERSION_1_1 (G_ENCODE_VERSION (1, 1))

/* A program may define these two. The compiler warns of what is newer than the first, and of what
 * is deprecated in the second or before. */
#ifndef CLX_VERSION_MAX_ALLOWED
#define CLX_VERSION_MAX_ALLOWED CLX_VERSION_1_1
#endif
#ifndef CLX_VERSION_MIN_REQUIRED
#define CLX_VERSION_MIN_REQUIRED CLX_VERSION_MAX_ALLOWED
#endif

#if CLX_VERSION_MIN_REQUIRED < CLX_VERSION_1_0 || CLX_VERSION_MAX_ALLOWED < CLX_VERSION_MIN_REQUIRED
#error "CLX_VERSION_MIN_REQUIRED must be from CLX_VERSION_1_0 to CLX_VERSION_MAX_ALLOWED."
#endif
#endif

#if CLX_VERSION_MAX_ALLOWED < CLX_VERSION_1_1
#define CLX_AVAILABLE_IN_1_1 G_UNAVAILABLE (1, 1) CLX_AVAILABLE_IN_1_0
#else
#define CLX_AVAILABLE_IN_1_1 CLX_AVAILABLE_IN_1_0
#endif
