// Widens a line into a strip, which core OpenGL doesn't do by itself.

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in vec3 end_position[];
in vec4 end_color[];
in vec2 end_pen[];

flat out vec4 ink;
flat out vec2 stroke;
noperspective out float aside;
out vec3 position;

void emit(vec3 point, vec4 clip, vec2 pixels, float side) {
  ink = end_color[0];
  stroke = vec2(0.5 * end_pen[0].x * screen.z, end_pen[0].y);
  aside = side;
  position = point;
  gl_Position = vec4(clip.xy + 2.0 * clip.w * pixels / screen.xy, clip.zw);
  EmitVertex();
}

void main() {
  vec3 from = end_position[0], to = end_position[1];
#ifdef PERSPECTIVE
  vec2 ahead = vec2(dot(from - eye.xyz, forward.xyz), dot(to - eye.xyz, forward.xyz)) - 1.01 * depths.x;
  if (max(ahead.x, ahead.y) <= 0.0)
    return;
  vec3 crossing = mix(from, to, ahead.x / (ahead.x - ahead.y));
  from = ahead.x < 0.0 ? crossing : from;
  to = ahead.y < 0.0 ? crossing : to;
#endif
  vec4 a = to_clip * vec4(from, 1.0), b = to_clip * vec4(to, 1.0);
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * screen.xy + vec2(1e-4, 0.0));
  float half_width = 0.5 * end_pen[0].x * screen.z;
  float margin = half_width + 0.5;
  vec2 across = vec2(-along.y, along.x) * margin;
  // Ends reach on a little, to close the corners of an outline.
  along *= 0.5 * half_width;
  emit(from, a, across - along, margin);
  emit(from, a, -across - along, -margin);
  emit(to, b, across + along, margin);
  emit(to, b, -across + along, -margin);
}
