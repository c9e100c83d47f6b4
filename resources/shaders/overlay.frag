flat in vec4 ink;
flat in vec2 stroke;
noperspective in float aside;
in vec3 position;

uniform float ceiling; // above which it is cut away

void main() {
  float depth = dot(position - eye.xyz, forward.xyz);
  // The surface that it lies on comes nearer within a line's width, the more so at a glancing view.
  float slant = clamp(1.0 / (abs(sight(position).y) + 0.01), 1.5, 10.0);
  float allowance = 0.04 + (stroke.x + 1.2) * slant * metres_per_pixel(depth);
  float alpha = ink.a * clamp(stroke.x + 0.5 - abs(aside), 0.0, 1.0);
  if (position.y > ceiling && stroke.y < 1.0)
    alpha = 0.0;
  if (depth > scene_depth() + allowance)
    alpha *= stroke.y;
  result = vec4(ink.rgb * alpha, alpha);
}
