#pragma once

#include "clx-fault-layer.h"
#include "clx-fixture.h"

/* One run of a scenario, with a context of its own. */
typedef struct
{
  Fixture fixture;
  ClxDevice *device;
  ClxPipeline *pipeline;
  GObject *survivor; /* from one run of the scenario to the next, or NULL */
  GCancellable *cancellable;
  gboolean async;
  GPtrArray *slots; /* one for each async call, kept to the end to catch a second callback */
  int n_lent;       /* arrays of trial_lend_ints() that are not freed yet */
} Trial;

/* A scenario asserts that whatever it is given is right, and passes on the first error. */
typedef struct
{
  const char *name;
  void (*describe) (ClxPipelineBuilder *builder,
                    Fixture *fixture); /* the trial's pipeline; or NULL */
  gboolean (*run) (Trial *trial, GError **error);
} Scenario;

extern const Scenario launch_scenario, transfer_scenario, fused_scenario, loop_scenario,
    stream_scenario, start_scenario, compile_scenario, image_scenario, gated_scenario,
    checked_scenario, unwritten_scenario, strided_scenario, in_place_scenario;
extern const Scenario preview_scenario, region_scenario, strips_scenario, passes_scenario;
extern const Scenario indexed_scenario, call_scenario, axis_scenario;
extern const char scenario_source[];

/* Call this first in main(). */
void trials_init (int *argc, char ***argv);

/* The default device, or that as the fault layer's small GPU. */
ClxDevice *trial_new_device (gboolean small_gpu);

void trial_init (Trial *self, ClxDevice *device, const Scenario *scenario, gboolean async);

/* Closes the context, and asserts that no driver handle, object or host data is left. */
void trial_clear (Trial *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

/* Element i is @first + i. */
ClxArray *trial_lend_ints (Trial *self, gsize count, int first);
void assert_ramp (ClxArray *array, gsize count, int first, int step);

/* Makes a call in its blocking or async form, as the trial says. NEW() is for constructors. */
#define CALL(trial, error, function, self, ...)                                                    \
  ((trial)->async ? (function##_async (self, ##__VA_ARGS__, (trial)->cancellable, keep_result,     \
                                       trial_add_slot (trial)),                                    \
                     function##_finish (self, trial_await (trial), error))                         \
                  : function (self, ##__VA_ARGS__, (trial)->cancellable, error))
#define NEW(trial, error, function, ...)                                                           \
  ((trial)->async ? (function##_async (__VA_ARGS__, (trial)->cancellable, keep_result,             \
                                       trial_add_slot (trial)),                                    \
                     function##_finish (trial_await (trial), error))                               \
                  : function (__VA_ARGS__, (trial)->cancellable, error))

GAsyncResult **trial_add_slot (Trial *self);
GAsyncResult *trial_await (Trial *self);
