#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 eye;  // x, y, z, and the distance at which haze sets in
uniform vec3 sun;  // its direction
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 light;
uniform vec3 haze;
attribute vec4 p3d_Vertex;
varying vec3 colour;
#ifdef DOTS
uniform vec3 paint;
uniform vec3 screen;  // its width and height, and the pixels of one cell at a distance of one
attribute float width;
varying vec3 disc;    // the centre and the radius, in pixels
#else
attribute vec3 p3d_Normal;
attribute vec3 paint;
attribute vec3 feet;
attribute vec2 pose;  // the heading, and the lean uphill

vec3 posed(vec3 v) {
    vec2 c = cos(pose), s = sin(pose);
    v.xy = vec2(v.x * c.y - v.y * s.y, v.x * s.y + v.y * c.y);
    return vec3(v.x * c.x + v.z * s.x, v.y, v.z * c.x - v.x * s.x);
}
#endif

void main() {
#ifdef DOTS
    // A dot is flat, so bring it nearer by its own width, or the ground would cut it in half.
    vec3 place = mix(p3d_Vertex.xyz, eye.xyz, 1.5 * width / screen.z);
    float sunny = 0.55;
#else
    vec3 place = feet + posed(p3d_Vertex.xyz);
    float sunny = max(dot(posed(p3d_Normal), sun), 0.0);
#endif
    float far = max(distance(place, eye.xyz) / eye.w - 1.0, 0.0);
    colour = paint * (sunny * sunlight + skylight) * light;
    colour = mix(colour, haze, far * far / (far * far + 12.0));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place, 1.0);
#ifdef DOTS
    gl_PointSize = width;
    disc = vec3((gl_Position.xy / gl_Position.w + 1.0) * screen.xy, width) / 2.0;
#endif
}
