#version 120
uniform sampler2D p3d_Texture0;  // lit ground, with the shore code in alpha
uniform sampler2D water;         // by shore code
uniform sampler2D glow;          // the part of the ground's colour that night does not dim
uniform vec3 deep;
uniform vec3 haze;
uniform vec3 light;
varying vec2 uv;
varying float hazy;
#ifdef RINGS
uniform vec4 brush;              // x, z, radius, opacity
uniform vec4 wished;             // the same, around a wish's effects
varying vec3 place;
#endif

void main() {
#ifdef SEA
    vec3 colour = deep * light;
#else
    vec4 ground = texture2D(p3d_Texture0, uv);
    vec4 over = texture2D(water, vec2(ground.a * (255.0 / 256.0) + 0.5 / 256.0, 0.5));
    vec3 colour = mix(ground.rgb, over.rgb, over.a) * light;
#endif
#ifdef GLOW
    colour += texture2D(glow, uv).rgb * (1.0 - over.a) * (1.0 - light);
#endif
#ifdef RINGS
    float away = distance(place.xy, brush.xy);
    // Capped, or a triangle seen edge-on would catch the ring from anywhere.
    float pixel = min(fwidth(away), 0.003 * place.z) + 0.0001;
    float ring = clamp(1.8 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float outline = clamp(3.0 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float centre = clamp(3.0 - away / pixel, 0.0, 1.0);
    float inside = max(1.0 - away / brush.z, 0.0);
    colour *= 1.0 - 0.35 * outline * brush.w;
    colour = mix(colour, vec3(1.0, 0.93, 0.55), max(max(ring, centre), 0.2 * inside) * brush.w);
    float off = abs(distance(place.xy, wished.xy) - wished.z) / (0.002 * place.z);
    colour = mix(colour, vec3(0.85, 1.0, 1.0), 0.8 * clamp(2.5 - off, 0.0, 1.0) * wished.w);
#endif
    gl_FragColor = vec4(mix(colour, haze, hazy), 1.0);
}
