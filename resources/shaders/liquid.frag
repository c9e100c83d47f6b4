// Clear at the shore and deeper in colour the more of it one looks through.

in vec3 position, normal, shadow_spot;
in vec2 uv;
in vec4 tint;

const float USUAL_THICKNESS = 5.0;

void main() {
  vec3 view = sight(position);
  float behind = scene_depth();
  float thickness = (behind - linear_depth(gl_FragCoord.z)) / dot(view, forward.xyz);
  // There is nothing to measure against the sky, nor at the smoothed edge of something in front.
  thickness = thickness < -0.1 || behind > 0.9 * depths.y ? USUAL_THICKNESS : clamp(thickness, 0.0, 14.0);
#ifdef TEXTURE
  float ripple = clamp((texture(image, uv).g - 0.82) * 5.5, 0.0, 1.0);
#else
  float ripple = 0.2;
#endif
  float opacity = 1.0 - pow(1.001 - tint.a, 0.12 + 0.42 * thickness);
  float deep = 1.0 - exp(-0.2 * thickness);
  vec3 paint = tint.rgb * mix(vec3(1.15, 1.22, 1.05), vec3(0.5, 0.66, 0.86), deep);

  float lit = sunshine(shadow_spot);
  vec3 facing = normalize(normal);
  vec3 light = all_light(position, facing, 0.3 + 0.7 * lit);
  vec3 seen = paint * paint * light;
#ifndef WALL
  float glancing = pow(max(1.0 - abs(dot(view, facing)), 0.0), 4.0);
  vec3 mirrored = reflect(view, normalize(facing + vec3(0.2, 0.0, 0.14) * (ripple - 0.25)));
  seen = mix(seen, mix(horizon.rgb, sky.rgb, clamp(2.5 * mirrored.y, 0.0, 1.0)), 0.7 * glancing);
  seen += sun_light.rgb * lit * (0.5 * pow(max(dot(mirrored, sun.xyz), 0.0), 120.0) + 0.1 * ripple * ripple);

  float depth = thickness * max(abs(view.y), 0.15);
  float foam = 0.75 * (1.0 - smoothstep(0.03, 0.09 + 0.18 * ripple, depth));
  seen = mix(seen, 0.8 * light, foam);
  opacity = max(mix(opacity, 1.0, 0.6 * glancing + 0.2 * ripple * ripple), foam) ;
#endif
#ifdef GRID
  seen *= 1.0 - 0.25 * grid_lines(position.xz);
#endif
  result = vec4(develop(seen, position) * opacity, opacity);
}
