struct ViewRay {
  vec3 way;  // From the eye, of length 1.
  float range;
};

ViewRay view_ray_to(vec3 point) {
  vec3 offset = point - eye.xyz;
  offset = mix(forward * dot(offset, forward), offset, eye.w);
  float inverse_range = inversesqrt(max(dot(offset, offset), 1e-20));
  return ViewRay(offset * inverse_range, dot(offset, offset) * inverse_range);
}

// How many metres of a surface a texture's filter should span. At a slant, a pixel is longer than
// it is wide. Less than its length keeps far ground sharp, and more would stop it sparkling.
float footprint_of(ViewRay ray, vec3 normal) {
  const float ACROSS = 0.3, ALONG = 0.33;
  float slant = max(abs(dot(normal, ray.way)), 0.02);
  return pixel_metres * mix(1.0, ray.range, eye.w) * (ACROSS + ALONG / slant);
}
