-- Pellets glance off the level, weaker each time.
-- With no on_fire, the weapon's pattern is fired.

local BOUNCES = 3
local KEPT = 0.75

function on_hit(hit)
  if not hit.body and hit.count <= BOUNCES then
    hit:bounce{damage = hit.damage * KEPT}
  end
end
