// What makes far trees as bright as the same trees drawn in full. The numbers are least-squares fits,
// whose method is in docs/rendering.md. Each result is a factor for the sun, and one for the sky.
//
// `traits` are those of CrownForm. `cosines` are those of the eye and the sun from the vertical of a level wood,
// and `phase` is that between them.

// These two keep within what was measured. The second is of a wood that lets a share of the sky through.
const float LOWEST_VIEW = 0.16;
float closure_of(float transmittance) { return clamp(0.6 - transmittance, -0.15, 0.5); }

// It nears 1 only with the sun right behind the eye.
float opposition_of(float phase) { return square(square(saturate(phase))); }

// `hidden` is the share of the ground that the trees hide from the eye, and from the sun. `lit` is that of
// the leaves in sight that would be sunlit if they were spread evenly.
vec2 canopy_fit(vec4 traits, float closure, vec2 cosines, float phase, vec2 hidden, float lit) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6, filled = hidden.x - 0.6;
  float opposition = opposition_of(phase);
  lit -= 0.65;
  float usual = -0.465 - 0.12 * view - 0.34 * sun * sun + lit * (1.33 - 1.41 * lit - 0.94 * view) + 0.24 * filled + 0.19 * square(hidden.y) +
                phase * (-0.28 + phase * (0.19 - 0.46 * closure) + view * (0.55 * view - 0.19) - 0.18 * opposition * sun);
  vec4 by_trait = vec4(0.18 + 0.38 * view + sun * (0.48 + 0.92 * sun - 0.26 * phase) + closure * (0.79 * opposition + 0.25 * phase - 0.25),
                       phase * (0.13 * phase - 0.21) + view * (0.61 * view - 0.17) + step(0.0, traits.y) * (0.05 + 0.03 * phase - 0.11 * view + 0.55 * min(view, 0.0) * min(phase, 0.0)),
                       0.14,
                       0.34 - 0.58 * hidden.y);
  return exp(vec2(usual + dot(traits, by_trait),
                  -0.24 - 1.79 * filled * view + 0.36 * traits.x * (closure + view) + 0.14 * traits.z));
}

// Of an impostor in a wood, past the Canopy.
vec2 impostor_fit(vec4 traits, float closure, vec2 cosines, float phase) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6;
  float opposition = opposition_of(phase);
  float usual = -0.05 + (0.41 + 0.79 * sun) * square(closure) - view * (0.14 + 1.14 * view) +
                phase * (-0.07 + phase * (0.16 - closure * (0.22 + 0.8 * view)) + view * (0.47 * view - 0.25 * opposition));
  vec4 by_trait = vec4(0.54 * square(sun) + closure * (0.72 + 0.44 * sun + 0.1 * phase),
                       0.24 * sun - 0.39 * closure + 0.095 * step(0.0, traits.y),
                       -0.61 * closure,
                       0.51 * view - 0.29 * phase);
  return exp(vec2(usual + dot(traits, by_trait),
                  -0.1 - 0.34 * traits.x * view + closure * (dot(traits.xyz, vec3(0.86, -0.53, -1.45)) - 0.5 * view)));
}

// Of one that stands alone, or that the Canopy lights as it does a whole tree. It is by eye, from level views.
vec2 lone_impostor_fit(float phase) { return vec2(1.08 + 0.11 * phase, 1.0); }
