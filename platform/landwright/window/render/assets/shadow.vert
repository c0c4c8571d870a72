attribute vec4 middle;  // x, y, z and the radius
attribute vec3 lie;     // the slope along x and z, and the darkness
varying vec3 spot;

void main() {
    vec2 offset = p3d_Vertex.xy * middle.w;
    vec3 place = middle.xyz + vec3(offset.x, dot(offset, lie.xy), offset.y);
    spot = vec3(p3d_Vertex.xy, lie.z * (1.0 - haziness(place)));
    gl_Position = projected(place, 0.15 + 0.4 * middle.w);
}
