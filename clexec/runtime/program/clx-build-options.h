#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * ClxOptimization:
 * @CLX_OPTIMIZATION_DEFAULT: optimise, and keep to IEEE 754 as far as OpenCL C does
 * @CLX_OPTIMIZATION_NONE: `-cl-opt-disable`
 * @CLX_OPTIMIZATION_AGGRESSIVE: also `-cl-mad-enable` and `-cl-no-signed-zeros`
 *
 * How far the compiler may go. OpenCL has no numbered levels.
 */
typedef enum
{
  CLX_OPTIMIZATION_DEFAULT,
  CLX_OPTIMIZATION_NONE,
  CLX_OPTIMIZATION_AGGRESSIVE,
} ClxOptimization;

#define CLX_TYPE_BUILD_OPTIONS (clx_build_options_get_type ())
CLX_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (ClxBuildOptions, clx_build_options, CLX, BUILD_OPTIONS, GObject)

CLX_AVAILABLE_IN_1_0
ClxBuildOptions *clx_build_options_new (void);
CLX_AVAILABLE_IN_1_0
void clx_build_options_define (ClxBuildOptions *self, const char *name, const GValue *value);
CLX_AVAILABLE_IN_1_0
void clx_build_options_add_include_dir (ClxBuildOptions *self, GFile *folder);
CLX_AVAILABLE_IN_1_0
void clx_build_options_add_flag (ClxBuildOptions *self, const char *flag);
CLX_AVAILABLE_IN_1_0
ClxOptimization clx_build_options_get_optimization (ClxBuildOptions *self);
CLX_AVAILABLE_IN_1_0
void clx_build_options_set_optimization (ClxBuildOptions *self, ClxOptimization optimization);
CLX_AVAILABLE_IN_1_0
gboolean clx_build_options_get_fast_math (ClxBuildOptions *self);
CLX_AVAILABLE_IN_1_0
void clx_build_options_set_fast_math (ClxBuildOptions *self, gboolean fast_math);
CLX_AVAILABLE_IN_1_0
gboolean clx_build_options_get_debug_info (ClxBuildOptions *self);
CLX_AVAILABLE_IN_1_0
void clx_build_options_set_debug_info (ClxBuildOptions *self, gboolean debug_info);
CLX_AVAILABLE_IN_1_0
gboolean clx_build_options_get_warnings_as_errors (ClxBuildOptions *self);
CLX_AVAILABLE_IN_1_0
void clx_build_options_set_warnings_as_errors (ClxBuildOptions *self, gboolean warnings_as_errors);

G_END_DECLS
