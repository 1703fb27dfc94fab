#pragma once

#include "clexec/plan/clx-links-private.h"

/* Gathers linked candidates into groups that can each be one kernel, and gives a reason to every
 * one of @links whose ends stay apart. Returns the groups in an order that keeps all dependencies,
 * each as the ascending indices of its members. */
GPtrArray *clx_fuse_candidates (const ClxCandidates *all, const GPtrArray *needs, GArray *links);
