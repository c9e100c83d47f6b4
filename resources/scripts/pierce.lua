-- A pellet goes through a row of bodies, and is weaker after each.
-- There is no on_fire, so the weapon's own pattern is fired.

local BODIES = 4
local KEPT = 0.7

function on_hit(hit)
  if hit.body and hit.count < BODIES then
    hit:pierce{damage = hit.damage * KEPT}
  end
end
