// The background and, with GRID, the working plane.

in vec2 spot;

uniform vec4 color;

float hash(vec2 cell) {
  vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
  mixed += dot(mixed, mixed.yzx + 33.33);
  return fract((mixed.x + mixed.y) * mixed.z);
}

float smooth_noise(vec2 point) {
  vec2 cell = floor(point), share = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x),
             mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), share.x), share.y);
}

#if defined(TEXTURE)
// A panorama in the equirectangular projection. Parallel rays are given a lens of their own.
vec3 background(vec3 direction) {
#ifndef PERSPECTIVE
  direction = normalize(cross(vec3(0.0, 1.0, 0.0), right.xyz) + 0.6 * spot.x * right.xyz +
                        vec3(0.0, 0.3 + 0.6 * spot.y * screen.y / screen.x, 0.0));
#endif
  vec2 at = vec2(atan(direction.x, -direction.z) / 6.2831853 + 0.5, acos(direction.y) / 3.1415927);
  vec3 seen = textureLod(image, vec2(at.x, clamp(at.y, 0.002, 0.998)), 0.0).rgb * color.rgb;
  return seen * seen;
}
#elif defined(PERSPECTIVE)
vec3 background(vec3 direction) {
  if (direction.y <= 0.0)
    return mix(horizon.rgb, 0.75 * sky.rgb, 0.65 * sqrt(-direction.y) * smoothstep(0.0, 0.3, -direction.y));
  vec3 light = mix(horizon.rgb, sky.rgb, 1.0 - exp(-4.5 * direction.y));
  vec2 overhead = direction.xz / (direction.y + 0.12) * 1.4;
  float cloud = 0.57 * smooth_noise(overhead) + 0.29 * smooth_noise(2.3 * overhead + 7.0) + 0.14 * smooth_noise(5.9 * overhead);
  cloud = smoothstep(0.55, 0.8, cloud) * smoothstep(0.0, 0.15, direction.y);
  light = mix(light, 0.7 * horizon.rgb + 0.35 * sun_light.rgb, 0.8 * cloud);
  float sunward = max(dot(direction, sun.xyz), 0.0);
  float glow = 0.22 * pow(sunward, 24.0) + 3.0 * smoothstep(0.9993, 0.9997, sunward);
  return light + sun_light.rgb * glow * smoothstep(0.0, 0.05, direction.y);
}
#else
// Parallel rays all see the same sky, so the backdrop is painted on the screen instead.
vec3 background(vec3 direction) {
  float height = 0.5 + 0.5 * spot.y;
  return mix(horizon.rgb, sky.rgb, 0.18 + 0.72 * height) * (1.0 - 0.07 * dot(spot, spot));
}
#endif

vec3 with_plane(vec3 seen, vec3 origin, vec3 direction) {
  // A level ray never meets the plane, and its neighbours take derivatives of what it finds.
  float reach = (heights.y - origin.y) / (abs(direction.y) < 1e-6 ? 1e-6 : direction.y);
  vec2 point = origin.xz + reach * direction.xz;
#ifdef PERSPECTIVE
  float fade = reach > 0.0 ? 1.0 - smoothstep(1.0, 3.5, reach / forward.w) : 0.0;
#else
  float fade = 1.0 - smoothstep(0.35, 1.35, length(spot));
#endif
  // Light lines on a dark backdrop, dark lines on a light one.
  vec3 ink = dot(horizon.rgb + sky.rgb, vec3(0.15, 0.28, 0.07)) > 0.25 ? 0.55 * seen : seen + 0.25;
  seen = mix(seen, ink, 0.42 * fade * grid_lines(point));
  vec2 world = point + centre.xz;
  vec2 axes = max(1.0 - abs(world) / (1.1 * screen.z * fwidth(point) + 1e-6), 0.0) * 0.6 * fade;
  return mix(mix(seen, vec3(0.85, 0.3, 0.3), axes.y), vec3(0.2, 0.4, 0.85), axes.x);
}

void main() {
  vec3 origin, direction;
  ray_through(spot, origin, direction);
  vec3 light = background(direction);
#ifdef FOG
  // It lies in a layer some metres deep, so one sees furthest straight up.
  float foggy = 12.0 * fog.w / max(direction.y, 0.01);
  light = mix(fog.rgb, light, exp2(-foggy * foggy));
#endif
  vec3 seen = sqrt(light);
#ifdef GRID
  seen = with_plane(seen, origin, direction);
#endif
  // A little noise keeps the gradient from showing bands.
  result = vec4(seen + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
