/* The first half of the stock bake, for C++ peers that go on from there in their own way. */
#pragma once

#include "nav/stock.h"

#include <Recast.h>

#include <functional>

using CwStockVisit =
    std::function<void(const rcConfig &config, CwCell at, rcCompactHeightfield &floors)>;

rcConfig cw_stock_configure(const CwStockMesh &mesh, const CwAgent &agent);
/* Visits each tile's eroded floors. */
void cw_stock_each_tile(const CwStockMesh &mesh, const rcConfig &whole, const CwStockVisit &visit);
