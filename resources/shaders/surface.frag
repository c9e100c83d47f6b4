in vec3 position, normal, shadow_spot;
in vec2 uv;
in vec4 tint;
in float drop;

uniform vec4 rim_color;
uniform float texture_scale;

// The top's material hangs over the edge of a wall, and the edge itself catches the light.
vec3 with_rim(vec3 wall) {
  float along = uv.x / texture_scale;
  float wave = abs(fract(along * 1.7) - 0.5) + 0.5 * abs(fract(along * 4.3) - 0.5);
  float has_rim = step(0.25, rim_color.a), ragged = step(0.75, rim_color.a);
  float below = drop - 0.08 - ragged * (0.03 + 0.15 * wave);
  float shade = 1.0 - 0.2 * has_rim * clamp(1.0 - below * 9.0, 0.0, 1.0);
  wall = mix(wall * shade, rim_color.rgb, has_rim * clamp(-below * 45.0, 0.0, 1.0));
  return wall * (1.0 + 0.2 * clamp(1.0 - drop * 16.0, 0.0, 1.0));
}

// What is above the target's middle and in front of it thins out, in an even pattern of pixels.
bool is_cleared() {
  vec3 offset = position - clearing.xyz;
  float inside = 1.0 - smoothstep(0.6, 1.0, length(cross(offset, forward.xyz)) / clearing.w);
  float in_front = smoothstep(0.2, 0.5, -dot(offset.xz, forward.xz) / max(length(forward.xz), 1e-6));
  float fade = 0.88 * inside * in_front * smoothstep(-0.4, -0.1, offset.y);
  vec2 fine = mod(floor(gl_FragCoord.xy), 2.0), coarse = mod(floor(gl_FragCoord.xy / 2.0), 2.0);
  return 16.0 * fade > 4.0 * mod(2.0 * fine.x + 3.0 * fine.y, 4.0) + mod(2.0 * coarse.x + 3.0 * coarse.y, 4.0) + 0.5;
}

void main() {
  vec4 paint = tint;
  bool is_hole = false;
#ifdef TEXTURE
  vec4 texel = texture(image, uv);
  paint.rgb *= texel.rgb;
#if defined(CUTOUT)
  is_hole = texel.a < 0.5;
#elif defined(BLEND)
  paint.a *= texel.a;
#endif
#endif
#ifdef BORDER
  // `drop` is its share of the ground here. The border wanders a little.
  vec2 at = position.xz + centre.xz;
  float wander = sin(2.3 * at.x + 1.9 * sin(1.7 * at.y)) * sin(2.1 * at.y + 1.6 * sin(2.9 * at.x));
  paint.a = smoothstep(0.36, 0.64, drop + 0.07 * wander);
#endif
#ifdef SOLID_PART
  is_hole = paint.a < 0.98;
  paint.a = 1.0;
#endif
#ifdef WALL
  paint.rgb = with_rim(paint.rgb);
#endif
#ifdef GRID
  paint.rgb *= 1.0 - 0.22 * grid_lines(position.xz);
#endif

#ifdef GLOW
  vec3 seen = paint.rgb;
#else
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
  vec3 seen = develop(paint.rgb * paint.rgb * all_light(position, facing, sunshine(shadow_spot)), position);
#endif
  result = vec4(seen * paint.a, paint.a);

  // Last, since derivatives are undefined once a neighbouring pixel has been discarded.
#ifdef CLEARING
  is_hole = is_hole || is_cleared();
#endif
#if defined(CUTOUT) || defined(SOLID_PART) || defined(CLEARING)
  if (is_hole)
    discard;
#endif
}
