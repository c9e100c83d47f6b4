// How much light the surroundings leave each pixel, where a half means no change.
//
// On any plane, two samples opposite each other rise and fall by the same angle. What is left of
// their sum is how much the surface folds, so no normals are needed.

const int PAIRS = 6;
const float REACH = 1.3; // in metres

float depth_at(ivec2 pixel) {
  return linear_depth(texelFetch(depth_map, pixel, 0).r);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float stored = texelFetch(depth_map, pixel, 0).r;
  float depth = linear_depth(stored);
  float pixel_size = metres_per_pixel(depth);
  float radius = clamp(REACH / pixel_size, 5.0 * screen.z, 60.0 * screen.z);
  float reach = radius * pixel_size;
  // Each pixel of a 2x2 block looks other ways, and darken.frag takes their mean.
  float phase = 0.25 * float(2 * ((pixel.x ^ pixel.y) & 1) + (pixel.y & 1));
  vec2 way = vec2(cos(phase * 3.1416), sin(phase * 3.1416));
  ivec2 room = min(pixel, ivec2(screen.xy) - 1 - pixel);

  float fold = 0.0;
  for (int i = 0; i < PAIRS; i++) {
    float share = (float(i) + phase + 0.3) / float(PAIRS);
    ivec2 step = clamp(ivec2(round(way * (1.0 + radius * share * sqrt(share)))), -room, room);
    vec2 rise = depth - vec2(depth_at(pixel + step), depth_at(pixel - step));
    float run = (length(vec2(step)) + 0.01) * pixel_size;
    vec2 sines = rise * inversesqrt(rise * rise + run * run);
    float near = clamp(2.0 - max(rise.x, rise.y) / (1.2 * reach), 0.0, 1.0);
    fold += near * max(sines.x + sines.y, -0.15);
    way = mat2(-0.3624, 0.9320, -0.9320, -0.3624) * way;
  }
  float light = 1.0 - 0.52 * min(fold / float(PAIRS), 0.9);
  result = vec4(stored < 1.0 ? 0.502 * light : 0.502);
}
