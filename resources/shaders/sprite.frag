uniform sampler2DArray sprites; // on the image's unit; multiplied by alpha

in vec3 position, shadow_spot;
in vec2 uv;
flat in vec4 tint, facing;
flat in vec3 look;

void main() {
  vec4 texel = texture(sprites, vec3(uv, look.x));
  float depth = dot(position - eye.xyz, forward.xyz), clear = scene_depth() - depth;
  float alpha = texel.a * tint.a;
  if (look.y < 0.5) {
    // It fades into what it cuts through, and before it would fill the view.
    alpha *= clamp(clear / (0.5 * facing.w) + 0.7, 0.0, 1.0);
#ifdef PERSPECTIVE
    alpha *= smoothstep(0.15, 0.6, depth);
#endif
  } else {
    // How far the scene is behind the mark's plane: a mark ends where its surface does.
    float slant = -dot(sight(position), facing.xyz), behind = clear * slant;
    float slack = 0.012 + 0.1 * facing.w + metres_per_pixel(depth);
    alpha *= step(-slack, behind) * (look.y > 1.5 ? 1.0 : step(behind, slack) * step(0.0, slant));
  }
  vec3 color = texel.rgb / max(texel.a, 0.004) * tint.rgb;
  if (look.z < 0.5)
    color = develop(color * color * all_light(position, facing.xyz, sunshine(shadow_spot)), position);
  color *= alpha;
  // Added light covers nothing, unless the picture is clear behind it.
  float cover = look.z < 1.5 ? alpha : depth + clear < depths.y * 0.999 ? 0.0 : 0.3 * alpha;
  result = vec4(color, cover);
}
