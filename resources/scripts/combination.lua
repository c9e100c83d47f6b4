-- A lock for a script entity: its actions must come in the right order.
-- Actions: first, second, third. Events: solved, failed.

local function press(self, place)
  local expected = (self.state.pressed or 0) + 1
  if place ~= expected then
    self.state.pressed = 0
    self:emit("failed")
  elseif place < 3 then
    self.state.pressed = place
  else
    self.state.pressed = 0
    self:emit("solved")
  end
end

function on_first(self)
  press(self, 1)
end

function on_second(self)
  press(self, 2)
end

function on_third(self)
  press(self, 3)
end
