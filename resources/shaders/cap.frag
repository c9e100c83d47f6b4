// The face of a cut through solid terrain, hatched as in a drawing. In play it is plain.

in vec2 spot;

void main() {
  vec3 origin, direction;
  ray_through(spot, origin, direction);
  vec2 to_level = (vec2(heights.x, front.w) - origin.y) / direction.y;
  float to_ramp = (front.w - origin.y + CUT_GRADIENT * (dot(origin.xz, front.xy) - front.z)) /
                  (direction.y - CUT_GRADIENT * dot(direction.xz, front.xy));
  vec4 clip = to_clip * vec4(origin + direction * clamp(to_ramp, to_level.x, to_level.y), 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  float stripe = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * screen.z)) - 0.5);
  result = vec4(mix(vec3(0.36, 0.38, 0.44), vec3(0.24, 0.25, 0.3), smoothstep(0.05, 0.2, stripe)), 1.0);
  vec3 plain = vec3(0.085, 0.078, 0.07) * (sky_light.rgb + 0.5 * sun_light.rgb) + 0.004;
  result.rgb = mix(result.rgb, sqrt(plain), heights.z);
}
