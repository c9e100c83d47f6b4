-- Pellets glance off the level, and lose some of their damage each time.
-- There is no on_fire, so the weapon's own pattern is fired.

local BOUNCES = 3
local KEPT = 0.75

function on_hit(hit)
  if not hit.body and hit.count <= BOUNCES then
    hit:bounce{damage = hit.damage * KEPT}
  end
end
