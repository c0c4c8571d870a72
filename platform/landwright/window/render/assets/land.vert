#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 eye;  // x, y, z, and the distance at which haze sets in
attribute vec4 p3d_Vertex;
attribute vec2 p3d_MultiTexCoord0;
varying vec2 uv;
varying float hazy;
#ifdef RINGS
varying vec3 place;  // x, z, and the distance from the eye
#endif

void main() {
    // Sea bed is drawn at the water's surface, tinted by its depth.
    vec3 surface = vec3(p3d_Vertex.x, max(p3d_Vertex.y, 0.0), p3d_Vertex.z);
    float depth = distance(surface, eye.xyz);
    float far = max(depth / eye.w - 1.0, 0.0);
    hazy = far * far / (far * far + 12.0);
    uv = p3d_MultiTexCoord0;
#ifdef RINGS
    place = vec3(surface.xz, depth);
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(surface, 1.0);
}
