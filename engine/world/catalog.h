/* All the definitions that a level can use, resolved: the built-in library, then the level's
 * libraries in order, then its own. Immutable, so any thread may read one.
 *
 * A library is a map: kind -> name -> fields. A definition is laid over an earlier one of the same
 * name, field by field, and over the one that its `base` names. */
#pragma once

#include "schema/schemas.h"
#include "world/model.h"

G_BEGIN_DECLS

typedef struct CwCatalog CwCatalog;

typedef struct {
  GQuark name;
  const CwValue *values; /* every field, defaults included */
  CwColor color;
  CwAsset *texture;    /* may be NULL */
  double texture_size; /* the metres that one repeat covers */
  bool per_cell;       /* each top shows the whole texture once */
  bool cutout;         /* texels with little alpha are holes */
  bool is_soft;        /* underfoot */
  bool blends;         /* its tops fade into those of others that do */
  bool liquid;         /* bodies pass through it */
  bool transparent;    /* a liquid, a cut-out or a colour with alpha: it hides nothing behind it */
  GQuark area;         /* the navigation area; may be 0 */
} CwMaterial;

/* Takes a list of checked libraries. What is unchanged from `previous`, which may be NULL, is
 * shared. */
CwCatalog *cw_catalog_new(const CwValue *libraries, CwAssets *assets, const CwCatalog *previous);
/* Replaces a catalog after one definition has changed, in time that doesn't depend on the others.
 * False, with nothing done, if the catalog is shared or the change may reach further. */
bool cw_catalog_update(CwCatalog **slot, const CwValue *libraries, CwAssets *assets,
                       const char *kind, const char *name);
CwCatalog *cw_catalog_ref(const CwCatalog *catalog);
void cw_catalog_unref(CwCatalog *catalog);

/* A library with every field of every definition. */
const CwValue *cw_catalog_definitions(const CwCatalog *catalog);
/* A map: name -> every field, defaults included. */
const CwValue *cw_catalog_list(const CwCatalog *catalog, const char *kind);
/* NULL if there is none. */
const CwValue *cw_catalog_find(const CwCatalog *catalog, const char *kind, const char *name);
/* The same, with an error that suggests a name. */
const CwValue *cw_catalog_require(const CwCatalog *catalog, const char *kind, const char *name,
                                  GError **error);
/* `wanted`, with a number after it if that name is taken. */
char *cw_catalog_free_name(const CwCatalog *catalog, const char *kind, const char *wanted);
/* Requires whatever the reference fields among `values` name. */
bool cw_catalog_check_references(const CwCatalog *catalog, const CwField *fields,
                                 const CwValue *values, GError **error);

/* Never NULL: an unknown name gives a placeholder. */
const CwMaterial *cw_catalog_material(const CwCatalog *catalog, GQuark name);
const CwModel *cw_catalog_model(const CwCatalog *catalog, const char *name);

/* The file as it was when this was first called for it, for as long as the catalog lasts. NULL only
 * for "". */
const CwScript *cw_catalog_script(const CwCatalog *catalog, const char *path);

/* Whether any layer or group is isolated. */
bool cw_catalog_isolates(const CwCatalog *catalog);

/* The built-in types, then those that libraries declare. */
size_t cw_catalog_type_count(const CwCatalog *catalog);
const CwEntityType *cw_catalog_type_at(const CwCatalog *catalog, size_t index);
/* NULL if there is none. */
const CwEntityType *cw_catalog_type(const CwCatalog *catalog, const char *name);
/* The defaults of a type's fields and of cw_entity_fields. */
const CwValue *cw_catalog_type_defaults(const CwCatalog *catalog, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCatalog, cw_catalog_unref)

G_END_DECLS
