layout(location = 0) in vec3 local_position;
layout(location = 1) in vec4 pen_color;
layout(location = 2) in vec2 pen;

uniform vec3 offset;

out vec3 end_position;
out vec4 end_color;
out vec2 end_pen;

void main() {
  end_position = local_position + offset;
  end_color = pen_color;
  end_pen = pen;
}
