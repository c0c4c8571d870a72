attribute vec2 fill;  // the place in the palette, and how wet it is
attribute vec2 flow;  // in cells a second, along x and z
varying vec4 spot;    // x, z and the flow
varying vec4 state;   // `fill`, the haziness, and how nearly it is seen edge-on

void main() {
    vec3 place = p3d_Vertex.xyz;
    float away = distance(place, eye.xyz);
    spot = vec4(place.xz, flow);
    state = vec4(fill, haziness(place), 1.0 - abs(eye.y - place.y) / away);
    gl_Position = projected(place, 0.05 + 0.002 * away);
}
