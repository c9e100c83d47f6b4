function on_add(self)
  self:emit("full")
end
