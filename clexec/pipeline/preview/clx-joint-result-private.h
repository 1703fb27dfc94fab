#pragma once

#include "clexec/pipeline/preview/clx-slice-private.h"
#include "clexec/pipeline/run/clx-pipeline-result-private.h"

/* Adds up the results of slices to one of their whole graph, whose other stages have not run. */
typedef struct _ClxJointResult ClxJointResult;

ClxJointResult *clx_joint_result_new (const ClxGraph *whole);
void clx_joint_result_free (ClxJointResult *self);

/* In the order in which they ran. */
void clx_joint_result_add (ClxJointResult *self, const ClxSlice *slice,
                           const ClxPipelineResult *result);

/* Call it once. The result has no duration yet, and refs @output as its only one. */
ClxPipelineResult *clx_joint_result_finish (ClxJointResult *self, const char *name,
                                            const ClxOutput *output);
