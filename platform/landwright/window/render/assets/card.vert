uniform vec3 middle;
uniform vec2 extent;    // half its width and half its height
uniform float columns;  // of its sheet
attribute vec4 feet;    // as in solid.vert
attribute vec4 stance;
attribute vec4 tint;
attribute vec4 manner;
varying vec4 colour;
varying vec2 uv;
#ifdef PORTRAITS
uniform vec3 pitches;   // of the sheet's rows
#endif

void main() {
    vec2 corner = p3d_Vertex.xy;
#ifdef PORTRAITS
    vec3 centre = feet.xyz + turned(middle, feet.w + manner.x) * stance.z;
    mat3 axes = facing(centre);
    float turns = (atan(axes[2].z, axes[2].x) + feet.w + manner.x) / 6.2831853;
    vec2 steeper = step((pitches.xy + pitches.yz) / 2.0, vec2(asin(axes[2].y)));
    float pitch = pitches.x + dot(steeper, pitches.yz - pitches.xy);
    vec2 tile = vec2(floor(fract(turns + 0.5 / columns) * columns), steeper.x + steeper.y);
    uv = (tile + 0.5 + corner * vec2(0.5, -0.5)) / vec2(columns, 3.0);
    vec2 offset = corner * vec2(extent.x, extent.y * cos(pitch) + extent.x * sin(pitch));
    // It is lit as if it were round.
    vec3 normal = normalize(axes * vec3(0.8 * corner.x, 0.25, 0.6) + vec3(0.0, 0.35, 0.0));
    vec3 shade = lit(normal, tint.a) * 1.06;
#else
    vec3 centre = feet.xyz;
    mat3 axes = facing(centre);
    bool flipped = manner.w > 0.5 && dot(turned(vec3(1.0, 0.0, 0.0), feet.w), axes[0]) < 0.0;
    uv = vec2((stance.w + 0.5 + (flipped ? -0.5 : 0.5) * corner.x) / columns, 0.5 - 0.5 * corner.y);
    vec2 offset = rotated((corner + vec2(0.0, 1.0)) * extent, stance.y);
    vec3 shade = mix(light, vec3(1.0), tint.a);
#endif
    vec3 place = centre + axes * vec3(offset * stance.z, 0.0);
    colour = vec4(tint.rgb * shade, haziness(place));
    gl_Position = projected(place, max(extent.x, extent.y) * stance.z);
}
