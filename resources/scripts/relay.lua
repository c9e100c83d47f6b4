-- Each of the entity's actions calls the function of its name, after "on_".
-- Only what is in self.state lasts from one call to the next.

function on_run(self)
  self.state.runs = (self.state.runs or 0) + 1
  self:emit("done")
end
