uniform float clock;
uniform float glow;
uniform vec3 crust;
varying vec4 spot;
varying vec4 state;

const float CYCLE_S = 3.0;  // it and the drifts below go evenly into liquids.PERIOD_S

// Two copies of a pattern run with the flow. Each jumps back while the other hides it.
vec4 flowing(sampler2D pattern, float cells, vec2 drift) {
    float phase = fract(clock / CYCLE_S);
    vec2 at = spot.xy / cells + drift * clock / 600.0, run = spot.zw * CYCLE_S / cells;
    vec4 first = texture2D(pattern, at - run * (phase - 0.5));
    vec4 second = texture2D(pattern, at - run * (fract(phase + 0.5) - 0.5));
    return mix(first, second, smoothstep(0.3, 0.7, abs(2.0 * phase - 1.0)));
}

void main() {
    vec4 own = texture2D(p3d_Texture0, vec2(state.x * (255.0 / 256.0) + 0.5 / 256.0, 0.5));
    vec3 shine = mix(light, vec3(1.0), glow);
#ifdef CRUST
    vec4 plates = flowing(rock, 16.0, vec2(4.0, 3.0));
    float ragged = plates.b - 0.5;
    // Plates are wide where it is shallow, and melt away where it is deep.
    float gap = 0.08 + 0.75 * state.x * state.x * (0.3 + plates.a) * min(state.y * state.y, 1.0);
    float solid = smoothstep(0.5 * gap, 1.3 * gap, plates.g);
    vec3 molten = own.rgb * shine * (1.25 - 0.55 * min(plates.g / gap, 1.0));
    vec3 colour = mix(molten, crust * light * plates.r * 2.0 + 0.1 * molten, solid);
    float alpha = mix(own.a, 1.0, solid * own.a);
#else
    vec2 waves = flowing(turf, 26.0, vec2(7.0, 4.0)).ba - 0.5;
    vec2 ripples = texture2D(turf, spot.yx / 17.0 - vec2(9.0, 13.0) * clock / 600.0).ba - 0.5;
    float ragged = waves.x, tilt = waves.x + waves.y + 0.6 * ripples.x;
    float foam = (1.0 - smoothstep(0.45, 0.8, state.y + waves.y)) * 0.5;
    float glint = smoothstep(0.34, 0.46, tilt + 0.04 * length(spot.zw)) * 0.4 + foam;
    vec3 colour = mix(own.rgb * shine * (1.0 + 0.3 * tilt), haze, 0.4 * state.w * state.w * state.w);
    colour = mix(colour, shine, glint);
    float alpha = mix(own.a, 1.0, glint * own.a);
#endif
    if (BEHIND_LAND) discard;
    alpha *= smoothstep(0.27, 0.45, state.y + 0.2 * ragged);
    gl_FragColor = vec4(mix(colour, haze, state.z), 1.0) * alpha;
}
