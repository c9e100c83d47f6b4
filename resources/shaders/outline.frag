// A rim round the selection's silhouette, and a wash over it.

const vec3 SELECTED = vec3(1.0, 0.62, 0.1);

float marked(vec2 step) {
  return texture(image, (gl_FragCoord.xy + step * screen.z) / screen.xy).r;
}

void main() {
  float around = marked(vec2(2.3, 0.5)) + marked(vec2(-2.3, -0.5)) + marked(vec2(-0.5, 2.3)) +
                 marked(vec2(0.5, -2.3)) + marked(vec2(1.3, 1.9)) + marked(vec2(-1.3, -1.9)) +
                 marked(vec2(-1.9, 1.3)) + marked(vec2(1.9, -1.3));
  float alpha = mix(min(0.75 * around, 1.0), 0.16, marked(vec2(0.0)));
  result = vec4(SELECTED * alpha, alpha);
}
