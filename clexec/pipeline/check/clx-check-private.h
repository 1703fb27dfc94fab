#pragma once

#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/plan/clx-graph-private.h"
#include "clexec/runtime/memory/clx-allocation-private.h"
#include "clexec/runtime/memory/clx-sampler-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

/* Checking a description, which makes a graph of it. */

/* Copies @description. May compile: maps, and kernels that were built for another context. */
ClxGraph *clx_graph_new (const ClxDescription *description, ClxRuntime *runtime,
                         GCancellable *cancellable, GError **error);

/* A graph with the stages and kernels of @base, and @names as further outputs. Compiles nothing. */
ClxGraph *clx_graph_with_outputs (ClxGraph *base, const char *const *names, GError **error);

/* A graph without variables, stages and outputs, for the caller to give it some of @whole's. Those
 * stages own only their name, their array of operands and their prerequisites. */
ClxGraph *clx_graph_new_part (const ClxGraph *whole);
void clx_graph_unref (ClxGraph *self);

/* The passes of clx_graph_new(), in order. @included has the graph of each description that the
 * graph's own includes. */
gboolean clx_graph_declare_variables (ClxGraph *self, GHashTable *included, GError **error);
gboolean clx_graph_declare_stages (ClxGraph *self, GHashTable *included, GError **error);
gboolean clx_graph_declare_outputs (ClxGraph *self, GError **error);
gboolean clx_graph_resolve_stages (ClxGraph *self, GCancellable *cancellable, GError **error);
gboolean clx_graph_settle_variables (ClxGraph *self, GError **error);

/* The maps and reductions of images, which take the formats that the other stages have settled. */
gboolean clx_graph_resolve_pixel_stages (ClxGraph *self, GCancellable *cancellable, GError **error);

/* Notes what uses the index of a loop, and refuses a use outside that loop. */
gboolean clx_graph_check_indices (ClxGraph *self, GError **error);

/* Refuses a shape that uses one. */
gboolean clx_graph_check_shape (const ClxGraph *self, const ClxDeclaration *declaration,
                                GError **error);

/* Adds what @inner, the graph for @statement, has within @loop. Its errors lack the place. */
gboolean clx_graph_include (ClxGraph *self, const ClxStatement *statement, const char *name,
                            const ClxGraph *inner, guint loop, GError **error);

/* What the index of an included loop is called from outside, and variables for all of those. */
char *clx_index_rename (const char *name);
void clx_graph_declare_inner_indices (ClxGraph *self, const ClxGraph *inner);

/* Sets the kind of an operand from its value. Its errors are whole sentences. */
gboolean clx_graph_read_operand (ClxGraph *graph, ClxOperand *operand, GError **error);

/* Whether a constant, a scalar or an expression can give a value of @type, as a clause to follow
 * "but". The range of the last two is checked in each run. */
gboolean clx_graph_check_element (const ClxGraph *graph, const ClxOperand *operand,
                                  ClxElementType type, GError **error);

/* Warns if @operand divides integers although it is for a floating @type. */
void clx_graph_check_division (ClxGraph *graph, const ClxStage *stage, const ClxOperand *operand,
                               ClxElementType type);

/* Whether it is declared as a buffer of one element. */
gboolean clx_variable_is_single (const ClxVariable *variable);

gboolean clx_graph_add_output (ClxGraph *self, const ClxStatement *statement, GError **error);

/* The graph keeps the list, and @text must last as long. */
const GPtrArray *clx_graph_parse_sizes (ClxGraph *self, const char *text, GError **error);

/* Like clx_graph_find_variable(), for a buffer or an image. */
guint clx_graph_find_memory (const ClxGraph *self, const char *name, GError **error);

/* Checks that every name in @expression is an integer. With @gives_size, notes that they do. */
gboolean clx_graph_use_expression (ClxGraph *self, const ClxExpression *expression,
                                   gboolean gives_size, GError **error);
gboolean clx_graph_use_sizes (ClxGraph *self, const GPtrArray *expressions, GError **error);

/* The shape of memory as far as it is known without a run: an axis that has a name in it is 0. */
ClxShape clx_variable_guess_shape (const ClxVariable *variable);

/* "“soft” is a buffer of float4" */
char *clx_variable_describe (const ClxVariable *variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxGraph, clx_graph_unref)
