-- Rounds one after another, each higher than the last.

local INTERVAL = 0.08 -- seconds
local CLIMB = 0.4 -- degrees

local function stray(shot, half_angle)
  return (shot:draw() - shot:draw()) / 255 * half_angle
end

function on_fire(shot)
  for round = 0, shot.pellets - 1 do
    shot:pellet{
      yaw = stray(shot, shot.spread_yaw),
      pitch = stray(shot, shot.spread_pitch) + round * CLIMB,
      delay = round * INTERVAL,
    }
  end
end

-- One aimed round.
function on_alt_fire(shot)
  shot:pellet{damage = 2 * shot.damage}
end
