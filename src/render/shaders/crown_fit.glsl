// What makes far trees as bright as the same trees drawn in full. The numbers are least-squares fits,
// whose method is in docs/rendering.md. Each result is a factor for the sun, and one for the sky.
//
// `traits` are those of CrownForm. `cosines` are those of the eye and the sun from the vertical of a level wood,
// and `phase` is that between them.

// These two keep within what was measured. The second is of a wood that lets a share of the sky through.
const float LOWEST_VIEW = 0.16;
float closure_of(float transmittance) { return clamp(0.6 - transmittance, -0.15, 0.5); }

// It is 0 for a spire, and 1 for a dome.
float dome(vec4 traits) { return saturate(1.5 + 2.6 * traits.x); }

// It is 1 for a wide, open crown on a long trunk, such as a pine's.
float parasol(vec4 traits) { return saturate(2.6 * max(traits.x, 0.0) * max(traits.z, 0.0)); }

// `hidden` is the share of the ground that the trees hide from the eye, and from the sun. `lit` is that of
// the leaves in sight that would be sunlit if they were spread evenly.
vec2 canopy_fit(vec4 traits, float closure, vec2 cosines, float phase, vec2 hidden, float lit) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6, filled = hidden.x - 0.6;
  lit -= 0.65;
  float usual = -0.505 + view * (0.77 * view - 0.19 + 0.25 * min(phase, 0.0)) - 0.62 * sun * sun + lit * (1.44 - 1.23 * lit - 1.02 * view) + 0.3 * square(hidden.y) + phase * (0.13 * phase - 0.33 - 0.24 * view);
  vec4 by_trait = vec4(sun * (0.44 + 0.95 * sun - 0.21 * phase) + 0.66 * closure * phase - 0.02,
                       0.25 + phase * (0.31 * phase - 0.46) + view * (0.57 * view - 0.69) - 0.95 * filled,
                       0.26 - 0.17 * phase,
                       0.14);
  // Low light from behind gets under a parasol, and less far into other domes.
  usual += (0.3 * parasol(traits) - 0.17 * dome(traits)) * saturate(-4.0 * view) * max(-phase, 0.0);
  return exp(vec2(usual + dot(traits, by_trait),
                  -0.235 - 1.79 * filled * view + dot(traits.xyz, vec3(0.36 * (closure + view) - 0.02, -0.03, 0.14))));
}

// Of an impostor in a wood, past the Canopy.
vec2 impostor_fit(vec4 traits, float closure, vec2 cosines, float phase) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6;
  float usual = -0.02 + 0.85 * sun * square(closure) - 0.09 * view + phase * (phase * (0.17 - 0.32 * closure) - 0.08 - 0.37 * view);
  vec4 by_trait = vec4(0.66 * square(sun) + closure * (0.92 * sun + 0.46 * phase) - 0.05,
                       0.71 + 0.53 * traits.y + 0.27 * traits.z - 0.1 * sun - 1.04 * closure,
                       0.0,
                       0.42 * view - 0.11 * phase - 0.55);
  return exp(vec2(usual + dot(traits, by_trait),
                  -0.1 - 0.34 * traits.x * view + closure * (dot(traits.xyz, vec3(0.86, -0.53, -1.45)) - 0.5 * view)));
}

// These two are further factors for a CrownForm::build, and are 1 for a usual tree.
vec2 canopy_fit_for(vec4 form, float closure, vec2 cosines, float phase) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6, up = form.z - 0.4;
  vec2 faceted = vec2(0.25 + closure * (1.89 * closure - 4.74 * up) + 0.56 * phase * up + form.w * (0.89 * view - 0.37), 0.19 + 1.03 * closure);
  vec2 fronds = vec2(0.4 + 0.65 * view - 1.24 * sun * sun + closure * (0.92 * sun - 0.57 * phase - 1.07 * view - 0.62), 0.36);
  return exp(form.x * faceted + form.y * fronds);
}

vec2 impostor_fit_for(vec4 form, float closure, vec2 cosines, float phase) {
  float view = max(cosines.x, LOWEST_VIEW) - 0.5, sun = cosines.y - 0.6;
  vec2 faceted = vec2(closure * (4.78 * view + 0.44 * phase) - 0.25, 0.45 + 0.87 * closure + 0.4 * phase);
  vec2 fronds = vec2(0.45 + 0.36 * sun - 1.47 * square(closure) + view * (1.36 * closure - 1.97 * view - 0.38 * phase), 0.25);
  return exp(form.x * faceted + form.y * fronds);
}

// Of a whole tree in a wood, past the Canopy. Domes shade each other more than the mean cover says, and spires do not.
// It is by eye, from six woods, and is one factor for both.
float whole_tree_fit(vec4 traits, float closure) { return 1.0 - 0.15 * saturate(3.0 * closure + max(traits.z, 0.0)) * dome(traits) * (1.0 - traits.w); }

// Of an impostor that stands alone, or that the Canopy lights as it does a whole tree. It is by eye, from level views.
vec2 lone_impostor_fit(float phase) { return vec2(1.08 + 0.11 * phase, 1.0); }

// No neighbour shades a lone tree, and without this it is as pale as the grass behind it. It is by eye.
// `incidence` and `up` are the cosines of its crown's normal to the sun and to the zenith.
vec2 lone_crown_fit(vec4 traits, float incidence, float up) {
  return mix(vec2(0.62 + 0.36 * smoothstep(-0.1, 0.8, incidence), 0.7 + 0.15 * up), vec2(1.0), traits.w);
}
