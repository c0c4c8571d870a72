uniform vec3 haze;
attribute vec4 middle;  // x, y, z and the radius
attribute vec4 paint;
attribute vec3 quirks;  // its glow, its angle, and a number of its own
varying vec4 colour;    // premultiplied
varying vec4 spot;      // x and y across it, and where it reads its texture
#ifdef PICTURED
uniform vec2 extent;
#endif

void main() {
    vec2 corner = p3d_Vertex.xy;
#ifdef PICTURED
    vec2 offset = rotated(corner * extent, quirks.y);
    spot = vec4(corner, 0.5 + corner * vec2(0.5, -0.5));
    vec3 shade = mix(light, vec3(1.0), quirks.x);
#else
    vec2 offset = rotated(corner, quirks.y);
    spot = vec4(corner, 0.035 * corner + quirks.z * vec2(17.0, 5.0));
    vec3 shade = mix(light * (1.0 + 0.25 * offset.y), vec3(1.0), quirks.x);
#endif
    vec3 place = middle.xyz + facing(middle.xyz) * vec3(offset * middle.w, 0.0);
    // What glows adds its light, and hides less.
    colour = vec4(mix(paint.rgb * shade, haze, haziness(place)), 1.0 - 0.45 * quirks.x) * paint.a;
    gl_Position = projected(place, 1.5 * middle.w);
}
