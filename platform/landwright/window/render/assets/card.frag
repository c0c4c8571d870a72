varying vec4 colour;
varying vec2 uv;

void main() {
    vec4 texel = texture2D(p3d_Texture0, uv);
    if (texel.a < 0.35 || BEHIND_LAND) discard;
    gl_FragColor = vec4(mix(colour.rgb * texel.rgb / texel.a, haze, colour.a), 1.0);
}
