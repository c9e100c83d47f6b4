// Begins every shader. Positions are relative to `centre`, a point near the camera's target.

layout(std140, row_major) uniform View {
  mat4 to_clip, to_shadow;
  vec4 eye;       // w: 1 in perspective
  vec4 right, up; // w: half the view's width and height, as in CwLens
  vec4 forward;   // w: the camera's distance
  vec4 screen;    // width and height in pixels, and the pixels in a logical one
  vec4 depths;    // near, far, the density of haze, and one texel of the shadow map
  vec4 heights;   // of the cut and of the working plane; z: 1 if the cut is a player's
  vec4 sun;       // its direction; w: the metres in one texel of the shadow map
  vec4 sun_light, sky_light, sky, horizon;
  vec4 grid;   // the centre's offset within its cell, the cell's edge, and the CwGridKind
  vec4 centre; // in the world
  vec4 clearing; // the camera's target; w: the radius within which nothing hides it
  vec4 front;    // a player's cut: the way that its ramp rises, where it begins, and its knee
  vec4 fog;      // w: 1 / the distance at which it hides half
  vec4 volume;   // the corner of the daylight's volume; w: the voxels in a metre
  vec4 volume_shift; // where that corner is in the texture, in voxels
};

const float CUT_GRADIENT = 1.25;

// All above this is cut away.
float cut_over(vec3 point) {
  return clamp(front.w + CUT_GRADIENT * (dot(point.xz, front.xy) - front.z), front.w, heights.x);
}

// The direction in which the camera sees a point.
vec3 sight(vec3 point) {
#ifdef PERSPECTIVE
  return normalize(point - eye.xyz);
#else
  return forward.xyz;
#endif
}

// Metres in front of the eye, from a value in the depth buffer.
float linear_depth(float depth) {
#ifdef PERSPECTIVE
  return depths.x * depths.y / (depths.y - depth * (depths.y - depths.x));
#else
  return mix(depths.x, depths.y, depth);
#endif
}

float metres_per_pixel(float depth) {
#ifdef PERSPECTIVE
  return 2.0 * up.w / screen.y * depth;
#else
  return 2.0 * up.w / screen.y;
#endif
}

// The ray through a point of the screen, which runs from -1 to 1.
void ray_through(vec2 spot, out vec3 origin, out vec3 direction) {
  vec3 aside = right.xyz * (spot.x * right.w) + up.xyz * (spot.y * up.w);
#ifdef PERSPECTIVE
  origin = eye.xyz;
  direction = normalize(forward.xyz + aside);
#else
  origin = eye.xyz + aside;
  direction = forward.xyz;
#endif
}
