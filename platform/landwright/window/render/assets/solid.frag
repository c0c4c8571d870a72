varying vec4 colour;
#ifdef TWO_SIDED
varying vec3 back;
#endif
#ifdef TEXTURED
varying vec2 uv;
#endif

void main() {
    vec3 seen = colour.rgb;
#ifdef TWO_SIDED
    if (gl_FrontFacing) seen = back;  // space is left-handed
#endif
#ifdef TEXTURED
    vec4 texel = texture2D(p3d_Texture0, uv);
    if (texel.a < 0.4) discard;
    seen *= texel.rgb / texel.a;
#endif
    if (BEHIND_LAND) discard;
    gl_FragColor = vec4(mix(seen, haze, colour.a), 1.0);
}
