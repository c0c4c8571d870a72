attribute vec2 texel;
varying vec2 uv;
varying float hazy;
#if defined(RINGS) || defined(DETAIL) || defined(OVERLAY)
varying vec4 place;  // x, y, z, and the distance from the eye
#endif
#ifdef DETAIL
attribute vec2 slope;
varying vec2 rise;
#endif

void main() {
    // Sea bed is drawn at the water's surface, tinted by its depth.
    vec3 surface = vec3(p3d_Vertex.x, max(p3d_Vertex.y, 0.0), p3d_Vertex.z);
    hazy = haziness(surface);
    uv = texel;
#if defined(RINGS) || defined(DETAIL) || defined(OVERLAY)
    place = vec4(surface, distance(surface, eye.xyz));
#endif
#ifdef DETAIL
    rise = p3d_Vertex.y > 0.0 ? slope : vec2(0.0);
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(surface, 1.0);
}
