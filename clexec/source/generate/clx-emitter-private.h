#pragma once

#include "clexec/source/generate/clx-generate-fused-private.h"
#include "clexec/source/generate/clx-loop-fission-private.h"
#include "clexec/source/generate/clx-stage-copy-private.h"

/* Writes the pieces of a fused kernel. A parameter is declared when the body first asks for it. */
typedef struct
{
  const ClxFusionGroup *group;
  const ClxTiling *tiling;            /* or NULL */
  const ClxLayout *layout;            /* the group's, or that of the phase being written */
  const ClxLayout *const *row_phases; /* of a row kernel, or NULL */
  GString *text;                      /* the program so far */
  GString *signature;
  GString *body;
  GArray *arguments;            /* ClxFusedArgument */
  GHashTable *declared;         /* the parameters' names */
  guint *programs;              /* for each stage, the first stage from the same program */
  guint64 *literals;            /* for each stage, the parameters whose values stand in the text */
  guint *n_lanes;               /* for each stage, of its inner copy if that is wide; else 0 */
  gboolean has_vectors_in_rows; /* none of clx_emit_vector() runs on into the next row */
} ClxEmitter;

/* Starts the text with every stage as a function. */
void clx_emitter_init (ClxEmitter *self, const ClxLayout *layout, const ClxTiling *tiling);
void clx_emitter_init_for_phases (ClxEmitter *self, const ClxFusionGroup *group,
                                  const ClxLayout *const *row_phases);
void clx_emitter_clear (ClxEmitter *self);

#define clx_emit(self, ...) g_string_append_printf ((self)->body, __VA_ARGS__)

/* These return the parameter's name. */
const char *clx_emitter_use_size (ClxEmitter *self, const char *name, guint64 size);
const char *clx_emitter_use_value (ClxEmitter *self, guint buffer, ClxPartValue value);
const char *clx_emitter_use_buffer (ClxEmitter *self, guint buffer, gboolean read,
                                    gboolean written);
const char *clx_emitter_use_scratch (ClxEmitter *self, gboolean written);

/* Ahead of any use, for a buffer in which items read what others have written before a barrier. */
void clx_emitter_share_buffer (ClxEmitter *self, guint buffer);

/* For the value of a partial kernel that takes only an axis. */
#define clx_emitter_use_part(self, buffer, kind, axis)                                             \
  clx_emitter_use_value (self, buffer, (ClxPartValue){ kind, axis })

/* The number of the first unit of the item's run, in the memory that the kernel is given. */
void clx_emit_place (ClxEmitter *self, guint buffer);

/* Whether the buffer's register is loaded from memory or stored to it. */
gboolean clx_emitter_moves (const ClxEmitter *self, guint buffer);

/* The item's element of a buffer or an image, as a value of @type. */
char *clx_emitter_format_element (const ClxEmitter *self, guint buffer, ClxElementType type);

/* Declares clx_tN, the type of a unit of buffer N's register. */
void clx_emit_register_types (ClxEmitter *self);

/* Declares clx_@nameN, with room for @n_rows registers. */
void clx_emit_register (ClxEmitter *self, guint buffer, const char *name, guint n_rows);

/* Loads the register clx_rN from memory, or stores it. */
void clx_emit_transfer (ClxEmitter *self, guint buffer, gboolean stores);

/* Has a CPU fetch @n_elements of a buffer into its cache, from the element @first on. That is only
 * a hint, so they need not exist. */
void clx_emit_prefetch (ClxEmitter *self, guint buffer, gint64 element_bytes, const char *first,
                        guint n_elements, gboolean writes);

/* The call of a stage up to its registers, and its own arguments. @near parameters get none. */
void clx_emit_call_start (ClxEmitter *self, guint stage, ClxCopyKind kind);
void clx_emit_call_end (ClxEmitter *self, guint stage, guint64 near);

/* Declares clx_x, clx_y and clx_z for element clx_e of a dense layout. */
void clx_emit_coordinates (ClxEmitter *self);

/* Loads element clx_e, runs the stages on it and stores it, leaving buffer N's value in clx_rN. */
void clx_emit_element (ClxEmitter *self);

/* The same for some of the stages, on element clx_x of a run that starts at clx_first. A value that
 * a later part needs waits in the array clx_keptN. */
void clx_emit_loop_part (ClxEmitter *self, ClxLoopPart part);

/* Runs the @n_components dense elements from clx_first on, with one load and store for each buffer
 * where that fits 16 bytes, and @epilogue after each. */
void clx_emit_vector (ClxEmitter *self, guint n_components, const char *epilogue);

/* The same for the few elements from clx_first to the end of the range. */
void clx_emit_remainder (ClxEmitter *self, const char *epilogue);

/* Appends the kernel to the text, gives @pass its arguments, and starts afresh. */
void clx_emitter_finish_kernel (ClxEmitter *self, const char *name, ClxFusedPass *pass);

ClxFused *clx_fused_new (const ClxFusionGroup *group);
ClxFused *clx_generate_elementwise (const ClxLayout *layout);

/* Both passes of a group that ends in reductions. */
void clx_emit_reductions (ClxEmitter *self, ClxFused *fused);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ClxEmitter, clx_emitter_clear)
