// Reflection from surfaces that are not metal. A light's colour is what a white matt surface that
// faces it shows, so there is no π in these.

const float GLASS_REFLECTANCE = 0.04;
const float WATER_REFLECTANCE = 0.02;

// A glint brighter than this, in suns, would sparkle from frame to frame.
const float BRIGHTEST_GLINT = 2.0;

// Schlick, "An inexpensive BRDF model for physically-based rendering", 1994.
float fresnel(float head_on, float cosine) {
  float grazing = 1.0 - saturate(cosine);
  return head_on + (1.0 - head_on) * grazing * square(square(grazing));
}

// The sun's highlight: Walter and others' GGX, 2007, with Kelemen's visibility term, 2001.
float ggx_specular(vec3 normal, vec3 way, float roughness) {
  vec3 middle = toward_sun - way;
  float length_squared = max(dot(middle, middle), 0.08);
  float width = square(square(roughness));
  float facing = square(dot(normal, middle)) / length_squared;
  float lobe = width / square(min(facing, 1.0) * (width - 1.0) + 1.0);
  // Kelemen's term knows nothing of how a rough surface shadows itself at a slant.
  float reflectance = mix(fresnel(GLASS_REFLECTANCE, 0.5 * sqrt(length_squared)), GLASS_REFLECTANCE, 0.4 + 0.6 * roughness);
  return min(lobe * reflectance / length_squared * saturate(dot(normal, toward_sun)), BRIGHTEST_GLINT);
}
