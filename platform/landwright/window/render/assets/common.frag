uniform sampler2D p3d_Texture0;
uniform sampler2D turf;  // see view/grain.py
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
