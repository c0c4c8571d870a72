uniform vec3 haze;
attribute float width;  // in pixels
attribute vec3 paint;
varying vec3 colour;
varying vec3 disc;      // the centre and the radius, in pixels

void main() {
    vec3 place = p3d_Vertex.xyz;
    colour = mix(paint * (0.55 * sunlight + skylight) * light, haze, haziness(place));
    gl_Position = projected(place, 1.5 * width / screen.z * distance(place, eye.xyz));
    gl_PointSize = width;
    disc = vec3((gl_Position.xy / gl_Position.w + 1.0) * screen.xy, width) / 2.0;
}
