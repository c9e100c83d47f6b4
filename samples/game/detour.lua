-- Causeway from LuaJIT, through its FFI: how much longer does a way get with a box on it?
--
--   luajit detour.lua /usr/include/causeway/causeway.h keep.cwmap  0 0 24  0 0 4
local ffi = require("ffi")

-- The FFI reads C declarations, but not the preprocessor's lines.
local header = assert(io.open(arg[1])):read("*a")
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "\n")))
local causeway = ffi.load("libcauseway.so.0")

local function checked(result)
  if result == nil or result == 0 then
    error(ffi.string(causeway.causeway_error()))
  end
  return result
end

local function point(first)
  return ffi.new("CausewayPoint", tonumber(arg[first]), tonumber(arg[first + 1]), tonumber(arg[first + 2]))
end

local map = ffi.gc(checked(causeway.causeway_open_for_navigation(arg[2])), causeway.causeway_close)
local world = ffi.gc(checked(causeway.causeway_world_new(map)), causeway.causeway_world_free)
local query = ffi.gc(checked(causeway.causeway_query_new(world, nil)), causeway.causeway_query_free)

local function report(when)
  local path = checked(causeway.causeway_query_path(query, point(3), point(6)))
  print(when, path.status == causeway.CAUSEWAY_REACHED and string.format("%.1f m", path.length) or "no way")
  return path
end

local path = report("before")
assert(path.point_count > 1, "there is no way to put a box on")
local a, b = path.points[0], path.points[1]
local middle = ffi.new("CausewayPoint", (a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2)
checked(causeway.causeway_world_add_box(world, middle, { 4, 2, 4 }, 0))
causeway.causeway_world_wait(world)
report("after")
