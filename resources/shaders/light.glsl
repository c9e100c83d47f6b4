// Follows view.glsl in fragment shaders. Light is linear, and a colour's square stands for its
// linear form: it is close enough to sRGB, and far cheaper on a software renderer.

uniform sampler2D image, depth_map;
uniform sampler2DShadow shadow_map, lamp_maps;
uniform sampler3D daylight_volume;
uniform int light_count;
uniform vec4 lights[32]; // in pairs: the position with 1 / range², then the colour with its slot

out vec4 result; // multiplied by its alpha

float scene_depth() {
  return linear_depth(texelFetch(depth_map, ivec2(gl_FragCoord.xy), 0).r);
}

// From 0 in shadow to 1 in the sun, for a point in the shadow map's space.
float sunshine(vec3 spot) {
#ifdef SOFT
  vec3 a = vec3(0.9, 0.4, 0.0) * depths.w, b = vec3(-0.4, 0.9, 0.0) * depths.w;
  float lit = 0.25 * (texture(shadow_map, spot + a) + texture(shadow_map, spot - a) +
                      texture(shadow_map, spot + b) + texture(shadow_map, spot - b));
#else
  float lit = texture(shadow_map, spot);
#endif
#ifdef PERSPECTIVE
  vec2 outward = abs(spot.xy - 0.5);
  lit = spot.z > 1.0 ? 1.0 : mix(lit, 1.0, smoothstep(0.47, 0.5, max(outward.x, outward.y)));
#endif
  return lit;
}

// From 0 in a point light's shadow to 1. See lamp_shadows.c.
float lamplight(vec3 away, float slot, float inverse_range) {
  vec3 size = abs(away);
  vec4 seen = size.x >= max(size.y, size.z) ? vec4(away.yzx, 0.0)
              : size.y >= size.z            ? vec4(away.zxy, 1.0)
                                            : vec4(away, 2.0);
  vec2 face = vec2(6.0 * mod(slot, 4.0) + seen.w + (seen.z < 0.0 ? 3.0 : 0.0), floor(slot / 4.0));
  vec2 pixel = 128.0 * (face + 0.5 + 0.5 * seen.xy / (1.03 * abs(seen.z)));
  return textureLod(lamp_maps, vec3(pixel / vec2(textureSize(lamp_maps, 0)), (length(away) - 0.02) * inverse_range), 0.0);
}

// The share of the sky's light that a surface gets. See light_volume.h.
float daylight(vec3 point, vec3 normal) {
#ifdef INDOORS
  const vec3 size = vec3(128.0, 32.0, 128.0);
  vec3 voxel = (point - volume.xyz) * volume.w + 0.9 * normal, inward = min(voxel, size - voxel);
  float light = textureLod(daylight_volume, (voxel + volume_shift.xyz) / size, 0.0).r;
  return 1.0 - 0.56 * (1.0 - light) * clamp(min(0.2 * min(inward.x, inward.z) - 0.1, inward.y), 0.0, 1.0);
#else
  return 1.0;
#endif
}

vec3 point_lights(vec3 point, vec3 normal) {
  vec3 sum = vec3(0.0);
#ifdef LIGHTS
  for (int i = 0; i < light_count; i++) {
    vec3 towards = lights[2 * i].xyz - point;
    float squared = dot(towards, towards);
    float near = max(1.0 - squared * lights[2 * i].w, 0.0);
    float facing = max(0.15 + 0.85 * dot(normal, towards) * inversesqrt(squared + 0.01), 0.0);
    // Looking a little off the surface keeps it from shadowing itself.
    if (near * facing > 0.0)
      facing *= lamplight(normal * (0.03 + 0.026 * sqrt(squared)) - towards, lights[2 * i + 1].w, sqrt(lights[2 * i].w));
    sum += lights[2 * i + 1].rgb * (near * near * facing / (1.0 + 5.0 * squared * lights[2 * i].w));
  }
#endif
  return sum;
}

// The sky from above, and from below the sunlight that the ground throws back.
vec3 ambient_light(vec3 normal) {
  vec3 bounce = 0.4 * sky_light.rgb + 0.11 * sun_light.rgb;
  // Walls in shadow that face different ways still differ.
  float side = 1.0 + 0.16 * (normal.z * sun.x - normal.x * sun.z);
  return mix(bounce, sky_light.rgb, 0.5 + 0.5 * normal.y) * side;
}

vec3 all_light(vec3 point, vec3 normal, float lit) {
  float facing = max(dot(normal, sun.xyz), 0.0);
  return ambient_light(normal) * daylight(point, normal) + sun_light.rgb * (facing * lit) + point_lights(point, normal);
}

// Adds haze and fog, rounds off what is too bright and leaves linear light.
vec3 develop(vec3 light, vec3 point) {
  float peak = max(max(light.r, light.g), max(light.b, 0.7)), excess = peak - 0.7;
  float rounded = 0.7 + excess / (1.0 + excess / 0.3);
  // All channels shrink alike, which keeps the hue, and the very brightest go towards white.
  light = mix(light * (rounded / peak), vec3(rounded), excess / (excess + 5.0));
#ifdef PERSPECTIVE
  float haze = distance(point, eye.xyz) * depths.z;
  light = mix(horizon.rgb, light, 1.0 / (1.0 + haze * haze));
#endif
#ifdef FOG
  // With parallel rays the eye is nowhere, so fog gathers round what the camera looks at.
  float foggy = distance(point, mix(clearing.xyz, eye.xyz, eye.w)) * fog.w;
  light = mix(fog.rgb, light, exp2(-foggy * foggy));
#endif
  return sqrt(max(light, 0.0));
}

// From 1 on the edges of cells to 0 off them, fading out where cells get too small to see.
float grid_lines(vec2 point) {
  vec2 at = (point + grid.xy) / grid.z;
  vec2 across; // points from the cell's centre straight at its nearest edge
  float gap;
  vec2 dx = dFdx(at), dy = dFdy(at);
  if (grid.w < 0.5) {
    vec2 inside = abs(at - round(at));
    across = inside.x > inside.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    gap = 0.5 - dot(inside, across);
  } else {
    const vec2 period = vec2(1.7320508, 3.0);
    vec2 pointy = grid.w < 1.5 ? at : at.yx;
    vec2 even = pointy - period * round(pointy / period);
    vec2 odd = pointy - period * (floor(pointy / period) + 0.5);
    vec2 inside = dot(even, even) < dot(odd, odd) ? even : odd;
    vec2 slanted = vec2(0.5, 0.8660254) * sign(inside);
    across = abs(inside.x) > dot(inside, slanted) ? vec2(sign(inside.x), 0.0) : slanted;
    gap = 0.8660254 - dot(inside, across);
    across = grid.w < 1.5 ? across : across.yx;
  }
  float pixel = length(vec2(dot(dx, across), dot(dy, across))) * screen.z + 1e-6;
  float coarsest = max(length(dx), length(dy)) * screen.z;
  return max(1.0 - gap / pixel, 0.0) * (1.0 - smoothstep(0.12, 0.35, coarsest));
}
