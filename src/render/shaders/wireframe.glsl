// The cells of a wireframe, already projected. Colours are multiplied by alpha.
// WirePaint in wire_raster.cpp does the same on the CPU.
VARYING vec4 face;
VARYING vec3 line;
VARYING vec3 lines;

#ifdef VERTEX
layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 vertex_face;
layout(location = 2) in vec4 vertex_line;
layout(location = 3) in vec3 vertex_lines;

void main() {
  gl_Position = clip;
  face = vertex_face;
  line = vertex_line.rgb;
  lines = vertex_lines;
}
#else
out vec4 color;

void main() {
  vec3 place = vec3(lines.xy, lines.x + lines.y);
  vec3 right = dFdx(place);
  vec3 down = dFdy(place);
  vec3 away = abs(vec3(min(place.xy, 1.0 - place.xy), place.z - 1.0));
  vec3 samples = away * inversesqrt(right * right + down * down + 1e-20);
  float nearest = min(min(samples.x, samples.y), samples.z);
  // A line thinner than a sample is drawn a sample wide, and fainter.
  float cover = clamp(0.5 * max(lines.z, 1.0) + 0.5 - nearest, 0.0, 1.0) * min(lines.z, 1.0);
  color = mix(face, vec4(line, 1.0), cover);
}
#endif
