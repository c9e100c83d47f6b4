/* The terrain's exposed surface as triangles: tops, undersides and the joins between columns.
 *
 * The opaque triangles form a closed surface with no T-junctions, whichever way the cells are
 * grouped. A cell's triangles depend on the cells that share a corner with it. Any thread may call.
 */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 corners[3]; /* counter-clockwise from outside */
  CwFace face;
  GQuark material;
} CwFacet;

/* Appends the CwFacet of each cell in the range. */
void cw_facets_add(const CwLevel *level, CwCellRange cells, GArray *facets);

/* Whether the faces of `span` are left out where `other` touches them: it is opaque, or both are
 * the same see-through material. */
bool cw_span_is_hidden_by(const CwCatalog *catalog, const CwSpan *span, const CwSpan *other);

/* Whether the top or underside of a column's span can be seen. */
bool cw_column_face_is_exposed(const CwCatalog *catalog, CwColumn column, int span,
                               CwFaceKind kind);

G_END_DECLS
