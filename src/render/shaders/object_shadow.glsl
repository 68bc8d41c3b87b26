// Objects as the sun sees them: depth alone.
#include "view.glsl"
#include "object_input.glsl"

#ifdef FRAGMENT
void main() { paint_at(uvs.xy); }
#endif
