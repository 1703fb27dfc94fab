#pragma once

#include "clexec/pipeline/run/clx-inputs-private.h"
#include "clexec/pipeline/run/clx-progress-private.h"
#include "clexec/pipeline/run/clx-stopwatch-private.h"
#include "clexec/plan/clx-plan-private.h"

G_BEGIN_DECLS

/* A player submits a plan, for one thread at a time. It keeps a launcher for each launch with the
 * arguments set, so playing again allocates, parses and looks up nothing for a step. */
typedef struct _ClxPlayer ClxPlayer;

/* What one run would like to be told. */
typedef struct
{
  guint64 *rounds;         /* of each loop, to add to */
  ClxStopwatch *stopwatch; /* or NULL */
  ClxProgress *progress;   /* or NULL */
} ClxAudience;

/* Borrows @plan. May compile. */
ClxPlayer *clx_player_new (const ClxPlan *plan, GError **error);
void clx_player_free (ClxPlayer *self);
const ClxPlan *clx_player_get_plan (ClxPlayer *self);

/* Takes the scalars of a run, whose key is that of the plan. */
gboolean clx_player_set_values (ClxPlayer *self, const guint8 *values, GError **error);

/* Gets the memory of a run, which lasts until clx_player_unload(). With @scratch, the caller's
 * memory that the stages write is replaced by blocks that clx_player_feed() copies it to. */
gboolean clx_player_load (ClxPlayer *self, ClxWork *work, const ClxInputs *inputs, gboolean scratch,
                          GError **error);
void clx_player_unload (ClxPlayer *self);
ClxBlock *clx_player_get_block (ClxPlayer *self, guint buffer);

/* Fails as clx_player_load() would on a device that holds only @inputs. It allocates nothing. */
gboolean clx_player_check_memory (ClxPlayer *self, const ClxInputs *inputs, GError **error);

/* Whether the next play would try out local sizes, given timed lanes. Ask before each. */
gboolean clx_player_wants_timing (ClxPlayer *self, gboolean eager);
gboolean clx_player_open_lanes (ClxPlayer *self, ClxWork *work, gboolean timed, GError **error);

/* Brings the inputs to their blocks. Scratch copies need the lanes to be open. */
gboolean clx_player_feed (ClxPlayer *self, ClxWork *work, const ClxInputs *inputs, GError **error);

gboolean clx_player_play (ClxPlayer *self, ClxWork *work, const ClxAudience *audience,
                          GError **error);

/* Blocks until all that was played has ended. */
gboolean clx_player_await (ClxPlayer *self, ClxWork *work, GError **error);

/* Fills in the rounds that the loops make if no flag ends them. */
void clx_player_predict_rounds (ClxPlayer *self, guint64 *rounds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPlayer, clx_player_free)

G_END_DECLS
