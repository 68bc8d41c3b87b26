// Plants as the sun sees them: depth alone.
#include "view.glsl"
#include "plant_input.glsl"

#ifdef VERTEX
void main() { place_vertex(); }
#else
void main() { paint_at(uv); }
#endif
