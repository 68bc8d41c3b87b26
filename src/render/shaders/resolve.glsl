// Averages the ACROSS x DOWN samples of each pixel of a wireframe.
#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() { gl_Position = vec4(corner, 0.0, 1.0); }
#else
uniform sampler2D samples;
out vec4 color;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(ACROSS, DOWN);
  color = vec4(0.0);
  for (int i = 0; i < ACROSS * DOWN; ++i) {
    color += texelFetch(samples, first + ivec2(i % ACROSS, i / ACROSS), 0);
  }
  color /= float(ACROSS * DOWN);
}
#endif
