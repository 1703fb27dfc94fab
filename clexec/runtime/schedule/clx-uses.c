#include "clexec/runtime/schedule/clx-uses-private.h"

void
clx_record_bin_add (ClxRecordBin *self, ClxRecord *record)
{
  if (record == NULL)
    return;

  if (self->len < G_N_ELEMENTS (self->first))
    {
      self->first[self->len++] = record;
      return;
    }

  if (self->more == NULL)
    self->more = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_record_unref);
  g_ptr_array_add (self->more, record);
}

void
clx_record_bin_empty (ClxRecordBin *self)
{
  while (self->len > 0)
    clx_record_unref (self->first[--self->len]);
  g_clear_pointer (&self->more, g_ptr_array_unref);
}

void
clx_uses_add (ClxUses *self, ClxRecord *record, ClxRecordBin *bin)
{
  for (guint i = 0; i < self->len; i++)
    if (self->records[i]->queue == record->queue)
      {
        if (self->records[i]->serial < record->serial)
          {
            clx_record_bin_add (bin, self->records[i]);
            self->records[i] = clx_record_ref (record);
          }
        return;
      }

  if (self->len == self->allocated)
    {
      self->allocated += 4;
      self->records = g_renew (ClxRecord *, self->records, self->allocated);
    }
  self->records[self->len++] = clx_record_ref (record);
}

void
clx_uses_reset (ClxUses *self, ClxRecordBin *bin)
{
  while (self->len > 0)
    clx_record_bin_add (bin, self->records[--self->len]);
}

void
clx_uses_clear (ClxUses *self)
{
  while (self->len > 0)
    clx_record_unref (self->records[--self->len]);
  g_clear_pointer (&self->records, g_free);
  self->allocated = 0;
}
