// Sampling at a pixel's corner gives the mean of the four that meet there.

void main() {
  result = vec4(texture(image, (gl_FragCoord.xy + 0.5) / screen.xy).r);
}
