// One face of a point light's shadow map, which holds distances as shares of its range.

in vec3 position;
in vec2 uv;

void main() {
  float away = distance(position, eye.xyz);
  gl_FragDepth = away / depths.y;
  result = vec4(1.0);
#ifdef CUTOUT
  if (texture(image, uv).a < 0.5)
    discard;
#endif
#ifdef PROP
  // The lamp or the torch that holds the light doesn't put it out.
  if (away < 0.45)
    discard;
#endif
}
