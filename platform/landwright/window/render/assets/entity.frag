#version 120
uniform vec3 screen;
varying vec3 colour;
#ifdef DOTS
varying vec3 disc;
#endif
#ifdef OVER_CACHE
uniform sampler2D land_depth;
#endif

void main() {
#ifdef OVER_CACHE
    if (gl_FragCoord.z > texture2D(land_depth, gl_FragCoord.xy / screen.xy).r) discard;
#endif
#ifdef DOTS
    // Round, and darker below, so that it shows on ground of its own colour.
    vec2 off = (gl_FragCoord.xy - disc.xy) / disc.z;
    if (dot(off, off) > 1.1) discard;
    gl_FragColor = vec4(colour * (0.95 + 0.45 * off.y), 1.0);
#else
    gl_FragColor = vec4(colour, 1.0);
#endif
}
