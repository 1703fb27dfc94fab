#pragma once

#include "workbench.h"

/* An application with a preview. Whatever that emits must be what a plain, unfused run of the whole
 * pipeline gives for the inputs as they were at one time, and never for an earlier time than
 * before. Once the preview is no longer busy, that time must be now. */
typedef struct
{
  ClxPreview *preview;
  ClxPipeline *plain;
  GHashTable *inputs;
  gsize origin[2], shape[2];
  gsize n_axes;
  GQueue expected; /* of GBytes, or NULL for a failure */
  gboolean has_changed;
  guint tolerance; /* of each byte */

  guint n_updates;
  GError *error; /* of the last run */
} Viewer;

Viewer *viewer_new (ClxPipeline *pipeline, const char *output);
void viewer_free (Viewer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Viewer, viewer_free)

void viewer_set (Viewer *self, const char *name, const GValue *value);

/* Both take over @array. The second gives the preview a buffer with it. */
void viewer_set_array (Viewer *self, const char *name, ClxArray *array);
void viewer_set_buffer (Viewer *self, const char *name, ClxArray *array);

/* Of one or two axes, or none. */
void viewer_set_region (Viewer *self, const gsize *origin, gsize n_origin, const gsize *shape,
                        gsize n_axes);

/* Call it after changes, before the main loop runs. The next two do. */
void viewer_commit (Viewer *self);

/* Lets the main loop turn once if the preview is busy, or until it no longer is. */
void viewer_step (Viewer *self);
void viewer_settle (Viewer *self);

/* Settles, and asserts that the last run ended well and ran just these stages: "a, b". */
#define assert_runs(viewer, wanted)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *ran_ = viewer_list_runs (viewer);                                             \
                                                                                                   \
    g_assert_cmpstr (ran_, ==, wanted);                                                            \
  }                                                                                                \
  G_STMT_END
char *viewer_list_runs (Viewer *self);

/* Random bytes, for a type of four. */
ClxArray *make_noise (const char *type, gsize height, gsize width);

/* The example editor's pipeline, and a viewer with all its sliders set but no photo. */
ClxPipeline *load_editor (void);
Viewer *viewer_new_for_editor (ClxPipeline *editor);

guint64 get_active_bytes (void);
