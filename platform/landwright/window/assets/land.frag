#version 120
uniform sampler2D p3d_Texture0;  // lit ground, with the shore code in alpha
uniform sampler2D water;         // by shore code
uniform vec4 brush;              // x, z, radius, opacity
uniform vec4 wished;             // the same, around a wish's effects
uniform vec4 eye;                // x, y, z, and the distance at which haze sets in
uniform vec3 haze;
varying vec2 uv;
varying vec3 place;

void main() {
    vec4 ground = texture2D(p3d_Texture0, uv);
    vec4 over = texture2D(water, vec2(ground.a * (255.0 / 256.0) + 0.5 / 256.0, 0.5));
    vec3 colour = mix(ground.rgb, over.rgb, over.a);

    float depth = distance(place, eye.xyz);
    float away = distance(place.xz, brush.xy);
    // Capped, or a triangle seen edge-on would catch the ring from anywhere.
    float pixel = min(fwidth(away), 0.003 * depth) + 0.0001;
    float ring = clamp(1.8 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float outline = clamp(3.0 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float centre = clamp(3.0 - away / pixel, 0.0, 1.0);
    float inside = max(1.0 - away / brush.z, 0.0);
    colour *= 1.0 - 0.35 * outline * brush.w;
    colour = mix(colour, vec3(1.0, 0.93, 0.55), max(max(ring, centre), 0.2 * inside) * brush.w);
    float halo = clamp(2.5 - abs(distance(place.xz, wished.xy) - wished.z) / (0.002 * depth), 0.0, 1.0);
    colour = mix(colour, vec3(0.85, 1.0, 1.0), 0.8 * halo * wished.w);

    float far = max(depth / eye.w - 1.0, 0.0);
    gl_FragColor = vec4(mix(colour, haze, far * far / (far * far + 12.0)), 1.0);
}
