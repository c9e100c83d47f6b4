// One corner of a particle, which faces the camera, or of a mark, which lies on a surface.

layout(location = 0) in vec4 place; // w: its width
layout(location = 1) in vec4 axis;  // as in CwSprite; w: its angle
layout(location = 2) in vec4 paint;
layout(location = 3) in vec4 style; // its image's layer, its kind and its CwBlend

out vec3 position, shadow_spot;
out vec2 uv;
flat out vec4 tint;
flat out vec4 facing; // the normal; w: its width
flat out vec3 look;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
  vec2 turned = mat2(cos(axis.w), sin(axis.w), -sin(axis.w), cos(axis.w)) * corner;
  vec3 normal = axis.xyz;
  tint = paint;
  if (style.y > 0.5) {
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    position = place.xyz + (across * turned.x + cross(normal, across) * turned.y) * place.w;
  } else {
    // One that would slip between the pixels is drawn wider and fainter.
    float width = max(place.w, 2.0 * metres_per_pixel(dot(place.xyz - eye.xyz, forward.xyz)));
    tint.a *= sqrt(place.w / width);
    vec3 towards = sight(place.xyz), trail = axis.xyz - towards * dot(axis.xyz, towards);
    float span = length(trail);
    if (span > 1e-5)
      position = place.xyz - 0.5 * trail +
                 (trail * (corner.y * (span + width)) + cross(towards, trail) * (corner.x * width)) / span;
    else
      position = place.xyz + (right.xyz * turned.x + up.xyz * turned.y) * width;
    normal = normalize(vec3(0.0, 0.6, 0.0) + sun.xyz * 0.5 - towards * 0.4);
  }
  uv = vec2(0.5 + corner.x, 0.5 - corner.y);
  facing = vec4(normal, place.w);
  look = style.xyz;
  shadow_spot = 0.5 + 0.5 * (to_shadow * vec4(position + normal * (1.4 * sun.w), 1.0)).xyz;
  gl_Position = to_clip * vec4(position, 1.0);
}
