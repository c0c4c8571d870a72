// p3d_Texture0 is lit ground, with the shore code in alpha.
uniform sampler2D water;  // by shore code
uniform sampler2D glow;   // the part of the ground's colour that night does not dim
uniform vec3 deep;
varying vec2 uv;
varying float hazy;
#if defined(RINGS) || defined(DETAIL) || defined(OVERLAY)
varying vec4 place;
#endif
#ifdef RINGS
uniform vec4 brush;       // x, z, radius, opacity
uniform vec4 wished;      // the same, around a wish's effects
#endif
#ifdef OVERLAY
uniform sampler2D overlay;  // premultiplied
uniform float map_size;
#endif
#ifdef DETAIL
uniform vec2 cell;        // its size in the texture
varying vec2 rise;
#endif

void main() {
#ifdef SEA
    vec3 colour = deep * light;
#else
    vec2 at = uv;
#ifdef DETAIL
    // The texture has one colour for each cell. Reading it off to one side, by blades of grass or
    // slabs of rock, turns its blur into sharp edges. Rock is laid on from the sides.
    vec4 soft = texture2D(turf, place.xz / 8.0);
    vec2 sides = rise * rise;
    float across = smoothstep(0.4, 0.6, sides.x / (sides.x + sides.y + 0.001));
    vec4 hard = mix(texture2D(rock, place.xy / 17.0), texture2D(rock, place.zy / 17.0), across);
    float slope = length(rise) + 0.4 * (hard.b - 0.5), steep = smoothstep(0.85, 1.1, slope);
    // It has faded by the distance at which chunks lose it. Those with cliffs keep it twice as far.
    float near = 1.0 - smoothstep(screen.z / 8.5, screen.z / 6.0, place.w / (1.0 + steep));
    at += (mix(soft.ba, hard.ba, steep) - 0.5) * cell * near * min(0.5 + place.y, 1.6);
#endif
    vec4 ground = texture2D(p3d_Texture0, at);
#ifdef DETAIL
    float green = smoothstep(0.0, 0.12, 1.0 - max(ground.r, ground.b) / (ground.g + 0.001));
    float snow = smoothstep(0.95, 1.05, ground.b / (ground.r + 0.001)) * smoothstep(0.4, 0.6, ground.b);
    float bare = mix(soft.g, hard.r, smoothstep(0.55, 0.7, slope) * (1.0 - 0.7 * snow));
    float grain = mix(bare, soft.r, green * (1.0 - 0.6 * steep));
    ground.rgb *= 1.0 + (grain - 0.5) * 1.7 * near;
#endif
    vec4 over = texture2D(water, vec2(ground.a * (255.0 / 256.0) + 0.5 / 256.0, 0.5));
    vec3 colour = mix(ground.rgb, over.rgb, over.a) * light;
#endif
#ifdef GLOW
    colour += texture2D(glow, at).rgb * (1.0 - over.a) * (1.0 - light);
#endif
#ifdef OVERLAY
    vec4 laid = texture2D(overlay, (vec2(place.x, -place.z) + 0.5) / map_size);
    colour = colour * (1.0 - laid.a) + laid.rgb;
#endif
#ifdef RINGS
    float away = distance(place.xz, brush.xy);
    // Capped, or a triangle seen edge-on would catch the ring from anywhere.
    float pixel = min(fwidth(away), 0.003 * place.w) + 0.0001;
    float ring = clamp(1.8 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float outline = clamp(3.0 - abs(away - brush.z) / pixel, 0.0, 1.0);
    float centre = clamp(3.0 - away / pixel, 0.0, 1.0);
    float inside = max(1.0 - away / brush.z, 0.0);
    colour *= 1.0 - 0.35 * outline * brush.w;
    colour = mix(colour, vec3(1.0, 0.93, 0.55), max(max(ring, centre), 0.2 * inside) * brush.w);
    float off = abs(distance(place.xz, wished.xy) - wished.z) / (0.002 * place.w);
    colour = mix(colour, vec3(0.85, 1.0, 1.0), 0.8 * clamp(2.5 - off, 0.0, 1.0) * wished.w);
#endif
    gl_FragColor = vec4(mix(colour, haze, hazy), 1.0);
}
