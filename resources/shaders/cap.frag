// The face of a cut through solid terrain, hatched as in a drawing.

in vec2 spot;

void main() {
  vec3 origin, direction;
  ray_through(spot, origin, direction);
  vec4 clip = to_clip * vec4(origin + direction * ((heights.x - origin.y) / direction.y), 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  float stripe = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * screen.z)) - 0.5);
  result = vec4(mix(vec3(0.36, 0.38, 0.44), vec3(0.24, 0.25, 0.3), smoothstep(0.05, 0.2, stripe)), 1.0);
}
