varying vec4 colour;
varying vec4 spot;

void main() {
#ifdef PICTURED
    vec4 shape = texture2D(p3d_Texture0, spot.zw);
#else
    float lumps = texture2D(turf, spot.zw).b, inside = 1.0 - dot(spot.xy, spot.xy);
    vec4 shape = vec4(smoothstep(0.0, 1.0, inside * (0.35 + 1.3 * lumps)));
#endif
    if (BEHIND_LAND) discard;
    gl_FragColor = colour * shape;
}
