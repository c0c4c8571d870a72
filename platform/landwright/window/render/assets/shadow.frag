varying vec3 spot;  // x and y across the shadow, and its darkness

void main() {
    if (BEHIND_LAND) discard;
    float dark = 0.45 * spot.z * (1.0 - smoothstep(0.3, 1.0, length(spot.xy)));
    gl_FragColor = vec4(vec3(0.0, 0.03, 0.08) * dark, dark);
}
