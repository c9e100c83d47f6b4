// Shapes alone: for the shadow map, the cut's cap and the selection's outline.

in vec2 uv;

void main() {
#ifdef CUTOUT
  if (texture(image, uv).a < 0.5)
    discard;
#endif
  result = vec4(1.0);
}
