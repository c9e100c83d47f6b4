// Terrain, or with PROP an instance of a model, which SKINNED poses.

layout(location = 0) in vec3 local_position;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in vec2 local_uv;
#ifdef PROP
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
#else
layout(location = 3) in float vertex_drop;
#endif
#ifdef SKINNED
layout(location = 7) in vec4 clips; // two of them, and their times
layout(location = 8) in float fade;
layout(location = 9) in vec3 bind_position;
layout(location = 10) in vec3 bind_normal;
layout(location = 11) in uvec4 joints;
layout(location = 12) in vec4 weights;

uniform sampler2D clip_table; // see clip_table.h

// Filtering blends one frame with the next.
mat3x4 skin_in(float clip, float time) {
  ivec2 size = textureSize(clip_table, 0);
  vec3 frames = texelFetch(clip_table, ivec2(int(clip) % size.x, int(clip) / size.x), 0).xyz;
  float v = (frames.x + clamp(time * frames.y, 0.0, frames.z) + 0.5) / float(size.y);
  float texel = 1.0 / float(size.x);
  mat3x4 sum = mat3x4(0.0);
  for (int i = 0; i < 4; i++) {
    float u = (3.0 * float(joints[i]) + 0.5) * texel;
    if (weights[i] > 0.0)
      sum += weights[i] * mat3x4(textureLod(clip_table, vec2(u, v), 0.0),
                                 textureLod(clip_table, vec2(u + texel, v), 0.0),
                                 textureLod(clip_table, vec2(u + 2.0 * texel, v), 0.0));
  }
  return sum;
}
#endif

uniform vec3 offset;
uniform vec4 color;
uniform float texture_scale;

out vec3 position, normal, shadow_spot;
out vec2 uv;
out vec4 tint;
out float drop;

// Broad, slow changes of tone, which hide that a texture repeats.
float mottle(vec3 point) {
  vec2 at = point.xz + centre.xz + 0.7 * (point.y + centre.y);
  return sin(0.31 * at.x + 1.7 * sin(0.19 * at.y)) * sin(0.27 * at.y + 1.3 * sin(0.23 * at.x));
}

void main() {
#ifdef PROP
  vec4 point = vec4(local_position, 1.0);
  vec3 facing = local_normal;
#ifdef SKINNED
  mat3x4 skin = skin_in(clips.x, clips.z);
  if (fade > 0.0)
    skin += fade * (skin_in(clips.y, clips.w) - skin);
  point.xyz = vec4(bind_position, 1.0) * skin;
  facing = vec4(bind_normal, 0.0) * skin;
#endif
  position = vec3(dot(row_x, point), dot(row_y, point), dot(row_z, point)) + offset;
  vec3 x = cross(row_y.xyz, row_z.xyz), y = cross(row_z.xyz, row_x.xyz), z = cross(row_x.xyz, row_y.xyz);
  normal = normalize(facing * mat3(x, y, z) * sign(dot(x, row_x.xyz)));
  tint = color * vertex_color;
  drop = 0.0;
#else
  position = local_position + offset;
  normal = local_normal;
  tint = vec4(color.rgb * (1.0 + vec3(0.06, 0.045, 0.03) * mottle(position)), color.a);
  drop = vertex_drop;
#endif
  uv = local_uv * texture_scale;
  // Looking a little off the surface keeps it from shadowing itself.
  shadow_spot = 0.5 + 0.5 * (to_shadow * vec4(position + normal * (1.4 * sun.w), 1.0)).xyz;
#ifdef FIGURE
  gl_ClipDistance[0] = heights.x - position.y;
#else
  gl_ClipDistance[0] = cut_over(position) - position.y;
#endif
  gl_Position = to_clip * vec4(position, 1.0);
}
