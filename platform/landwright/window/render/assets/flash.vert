attribute vec4 paint;  // premultiplied
varying vec4 colour;

void main() {
    colour = paint;
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}
