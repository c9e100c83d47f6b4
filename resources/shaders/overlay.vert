// The triangles of a overlay.

layout(location = 0) in vec3 local_position;
layout(location = 1) in vec4 pen_color;
layout(location = 2) in vec2 pen; // the width, and the share of alpha that is left when hidden

uniform vec3 offset;

flat out vec4 ink;
flat out vec2 stroke; // half a line's width in pixels, and the share left when hidden
noperspective out float aside; // pixels from the middle of a line
out vec3 position;

void main() {
  position = local_position + offset;
  ink = pen_color;
  stroke = vec2(0.5, pen.y);
  aside = 0.0;
  gl_Position = to_clip * vec4(position, 1.0);
}
