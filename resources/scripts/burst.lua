-- Rounds one after another, each a little higher.

local INTERVAL = 0.08 -- seconds
local CLIMB = 0.4 -- degrees

local function stray(shot)
  return (shot:draw() - shot:draw()) / 255
end

function on_fire(shot)
  for round = 0, shot.pellets - 1 do
    local rise = round * CLIMB
    shot:pellet{
      yaw = stray(shot) * shot.spread_yaw,
      pitch = stray(shot) * shot.spread_pitch + rise,
      delay = round * INTERVAL,
    }
  end
end

-- One aimed round.
function on_alt_fire(shot)
  shot:pellet{damage = 2 * shot.damage}
end
