varying vec3 colour;
varying vec3 disc;

void main() {
    // Round, and darker below, so that it shows on ground of its own colour.
    vec2 off = (gl_FragCoord.xy - disc.xy) / disc.z;
    if (dot(off, off) > 1.1 || BEHIND_LAND) discard;
    gl_FragColor = vec4(colour * (0.95 + 0.45 * off.y), 1.0);
}
