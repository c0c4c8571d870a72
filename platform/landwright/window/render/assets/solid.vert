uniform vec4 fit;       // the origin and the scale of its vertices
attribute vec3 outward;
attribute vec4 paint;   // its colour and glow
attribute vec4 feet;    // x, y, z and the heading
attribute vec4 stance;  // the lean, the roll, the size and the pose
attribute vec4 tint;    // and its glow
attribute vec4 manner;  // its turn, its footing, and whether it leans and flips
varying vec4 colour;    // with haziness for alpha
#ifdef TWO_SIDED
varying vec3 back;
#endif
#ifdef TEXTURED
attribute vec2 texel;
varying vec2 uv;
#endif

vec3 posed(vec3 v) {
    v = turned(v, manner.x);
    v.yz = rotated(v.yz, stance.y);
    v.xy = rotated(v.xy, stance.x);
    return turned(v, feet.w);
}

void main() {
    vec3 point = (p3d_Vertex.xyz - fit.xyz) * fit.w;
    vec3 place = feet.xyz + posed(point) * stance.z, normal = posed(outward);
    if (point.y < 0.0001) place.y -= manner.y;
    float glow = max(paint.a, tint.a);
    vec3 own = paint.rgb * tint.rgb;
    colour = vec4(own * lit(normal, glow), haziness(place));
#ifdef TWO_SIDED
    back = own * lit(-normal, glow);
#endif
#ifdef TEXTURED
    uv = texel;
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place, 1.0);
}
