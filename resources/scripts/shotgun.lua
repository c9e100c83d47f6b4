-- The built-in uniform pattern, pellet for pellet.

function on_fire(shot)
  local damage, steps = shot.damage, shot.damage_steps
  local width, height = shot.spread_yaw, shot.spread_pitch
  for _ = 1, shot.pellets do
    local step = steps > 1 and shot:draw() % steps or 0
    shot:pellet{
      yaw = (shot:draw() - 128) / 128 * width,
      pitch = (shot:draw() - 128) / 128 * height,
      damage = damage * (1 + step),
    }
  end
end
