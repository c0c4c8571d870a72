#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec2 p3d_MultiTexCoord0;
varying vec2 uv;
varying vec3 place;

void main() {
    // Sea bed is drawn at the water's surface, tinted by its depth.
    place = vec3(p3d_Vertex.x, max(p3d_Vertex.y, 0.0), p3d_Vertex.z);
    uv = p3d_MultiTexCoord0;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place, 1.0);
}
