-- Pellets go through bodies, weaker after each.
-- With no on_fire, the weapon's pattern is fired.

local BODIES = 4
local KEPT = 0.7

function on_hit(hit)
  if hit.body and hit.count < BODIES then
    hit:pierce{damage = hit.damage * KEPT}
  end
end
