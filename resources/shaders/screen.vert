// One triangle that covers the viewport, behind everything.

out vec2 spot; // from -1 to 1

void main() {
  spot = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(spot, 1.0, 1.0);
}
