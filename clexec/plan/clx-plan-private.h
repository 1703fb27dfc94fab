#pragma once

#include "clexec/plan/clx-scalars-private.h"
#include "clexec/plan/clx-slots-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"
#include "clexec/plan/report/clx-report-private.h"
#include "clexec/source/generate/clx-broadcast-private.h"
#include "clexec/source/generate/clx-generate-fused-private.h"

/* A plan is a graph worked out for one key: the commands to submit, their lanes and their memory,
 * and the text of the kernels that are generated. It is plain data, which never changes and borrows
 * its graph. Making it needs no device. */

typedef enum
{
  CLX_WANT_NOTHING,
  CLX_WANT_REGION,
  CLX_WANT_PARTIAL_RESULT, /* of a reduction, for a region of its source */
} ClxWant;

/* What a run of regions is asked for, of one output. Only the kind belongs to the key. */
typedef struct
{
  ClxWant kind;
  ClxRegion region;
} ClxWanted;

/* Memory for a command, which is looked up each time, since loops swap it. */
typedef struct
{
  guint index; /* of the parameter */
  guint buffer;
} ClxAttachment;

/* Any other value for a step, which stays set from one run to the next. */
typedef struct
{
  guint step;
  guint index; /* of the parameter */
  guint stage; /* where the value comes from, or CLX_NONE for @size */
  guint operand;
  guint64 size;
  gboolean varies;
  gboolean uses_index; /* so it is set for each round */
} ClxSetting;

typedef enum
{
  CLX_STEP_LAUNCH,
  CLX_STEP_FILL, /* attaches the destination */
  CLX_STEP_COPY, /* attaches the source and the destination */
  CLX_STEP_CALL, /* attaches the stage's operands */
  CLX_STEP_LOOP,
} ClxStepKind;

typedef struct
{
  ClxStepKind kind;
  gboolean is_empty;           /* there is nothing to submit */
  gboolean uses_index;         /* in a setting or in its range */
  gboolean has_changing_range; /* which is its stage's in each round */
  guint lane;
  guint n_waits;
  guint waits[CLX_PLAN_MAX_LANES - 1]; /* marks */
  guint mark;                          /* its own, or CLX_NONE if nothing waits for it */
  guint first_attachment;
  guint n_attachments;
  guint end;   /* the step after it and its body */
  guint unit;  /* in the report; CLX_NONE for a copy or a fill with zeros that is no stage */
  guint stage; /* in the graph, to blame; likewise */
  guint loop;  /* the number of a loop */

  /* Of a launch. */
  guint program;          /* CLX_NONE for the stage's own kernel */
  guint pass;             /* of the program */
  gboolean is_own_kernel; /* with the stage's operands and range; a program is then its broadcast */
  ClxRange range;

  /* Of a loop with sweeps, whose steps come before its body: perhaps a copy that is made ahead of
   * the first, and then the launch. */
  struct
  {
    guint n_steps;
    guint n_rounds;
    gboolean ends_plainly;
    guint swapped[2]; /* after each */
  } sweep;
} ClxStep;

/* How many sweeps a loop starts with. */
static inline guint64
clx_step_count_sweeps (const ClxStep *self, guint64 repeat)
{
  return self->sweep.n_rounds > 0 && repeat > 0
             ? (repeat - self->sweep.ends_plainly) / self->sweep.n_rounds
             : 0;
}

/* Generated code that the plan counts on. */
typedef struct
{
  ClxFused *fused;
  const char *flags; /* for the compiler */
  guint *buffers;    /* the plan's, for each of its group's */
  guint *stages;     /* likewise, of the graph */
} ClxPlanProgram;

/* What building a program has shown, so that the next plan does without it. */
typedef struct
{
  gsize group_limit; /* its kernels take smaller groups than it has fixed; or 0 */
  char failure[];    /* else, why it did not build */
} ClxSetback;

typedef struct
{
  ClxScalars scalars;   /* of the run that it was made for; only the key holds for others */
  GArray *buffers;      /* the graph's variables, and then the planner's own */
  GArray *slots;        /* for each, the largest buffer in it */
  guint *input_buffers; /* for each input, the buffer that is the caller's data */
  guint *outputs;       /* for each output, the buffer that is the result; CLX_NONE if unwanted */
  GArray *steps;
  GArray *programs;
  GPtrArray *broadcasts; /* for each stage, NULL or the ClxBroadcastMap that runs in its place */
  GArray *attachments;
  GArray *settings;
  guint n_lanes;
  guint n_marks;
  ClxReport *report;

  /* NULL unless the plan is for regions. Its shapes are whole until ClxWindows fits them. */
  ClxWanted *wanted;
  const char **causes; /* for each variable that is needed whole, a sentence or NULL */
} ClxPlan;

/* @setbacks has a ClxSetback for the key of each program that is forbidden, and in checked mode
 * for the name of each stage whose kernel cannot be instrumented. */
ClxPlan *clx_plan_new (const ClxGraph *graph, const guint8 *values, GHashTable *setbacks,
                       GError **error);

/* @wanted has an entry for each output, or is NULL for a whole run. */
ClxPlan *clx_plan_new_for_regions (const ClxGraph *graph, const guint8 *values,
                                   const ClxWanted *wanted, GHashTable *setbacks, GError **error);
void clx_plan_free (ClxPlan *self);

/* Whether a kernel or a map writes all of a buffer, and reads none of it before that. */
typedef struct
{
  guint stage;
  guint variable;
  gboolean is_overwritten;
} ClxOverwriteQuestion;

/* The answers hold for the key of @values. None is given if there can be no plan for that. */
void clx_plan_find_overwrites (const ClxGraph *graph, const guint8 *values, GArray *questions);

/* Lists the stages and loops of @graph in an empty @report, as yet without units. */
void clx_graph_report_stages (const ClxGraph *graph, ClxReport *report);

/* Refuses a @range for one round of @stage that is sure to overrun a buffer. */
gboolean clx_plan_check_overrun (const ClxPlan *self, const ClxStage *stage, const ClxRange *range,
                                 GError **error);

/* For the name of each output, a GStrv: what runs whole for a region of it, and why. A plan has
 * been made for @values. */
GHashTable *clx_plan_explain_regions (const ClxGraph *graph, const guint8 *values);

/* The reduction outside loops that is the last to use @variable and writes it, or CLX_NONE. */
guint clx_graph_find_partial_reduction (const ClxGraph *self, guint variable);

static inline char *
clx_plan_program_to_key (const ClxPlanProgram *self)
{
  return g_strconcat (self->flags != NULL ? self->flags : "", "\n", self->fused->text, NULL);
}

/* The size that it has fixed for its work-groups, or 0. */
static inline gsize
clx_plan_program_get_group_size (const ClxPlanProgram *self)
{
  const guint64 *local = self->fused->passes[self->fused->n_passes - 1].local;

  return local[0] * local[1] * local[2];
}

static inline ClxPlanProgram *
clx_plan_get_program (const ClxPlan *self, guint index)
{
  return &g_array_index (self->programs, ClxPlanProgram, index);
}

static inline ClxPlanBuffer *
clx_plan_get_buffer (const ClxPlan *self, guint index)
{
  return &g_array_index (self->buffers, ClxPlanBuffer, index);
}

static inline ClxStep *
clx_plan_get_step (const ClxPlan *self, guint index)
{
  return &g_array_index (self->steps, ClxStep, index);
}

static inline const ClxBroadcastMap *
clx_plan_get_broadcast (const ClxPlan *self, guint stage)
{
  return self->broadcasts->pdata[stage];
}

/* Of a kernel or a map. */
static inline const ClxKernelFacts *
clx_plan_get_facts (const ClxPlan *self, guint stage)
{
  return clx_plan_get_broadcast (self, stage) != NULL
             ? clx_plan_get_broadcast (self, stage)->facts
             : clx_graph_get_stage (self->scalars.graph, stage)->facts;
}

/* The buffer that holds @variable before and after the run. */
static inline guint
clx_plan_get_final_buffer (const ClxPlan *self, guint variable)
{
  return variable < self->scalars.graph->n_inputs ? self->input_buffers[variable] : variable;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxPlan, clx_plan_free)
