-- The entity's action "run" calls on_run, and so on.
-- Only what is in self.state lasts from one call to the next.

function on_run(self)
  self.state.runs = (self.state.runs or 0) + 1
  self:emit("done")
end
