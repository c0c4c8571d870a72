uniform sampler2D p3d_Texture0;
uniform sampler2D turf;  // artwork/grain.py tells what these two hold
uniform sampler2D rock;
uniform vec3 screen;
uniform vec3 light;
uniform vec3 haze;

#ifdef OVER_CACHE
uniform sampler2D land_depth;
#define BEHIND_LAND (gl_FragCoord.z > texture2D(land_depth, gl_FragCoord.xy / screen.xy).r)
#else
#define BEHIND_LAND false
#endif
