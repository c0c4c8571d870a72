uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 eye;     // x, y, z, and the distance at which haze sets in
uniform vec3 screen;  // its width and height, and the pixels of one cell at a distance of one
uniform vec3 sun;     // its direction
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 light;   // the hour's colour
attribute vec4 p3d_Vertex;

float haziness(vec3 place) {
    float far = max(distance(place, eye.xyz) / eye.w - 1.0, 0.0);
    return far * far / (far * far + 12.0);
}

vec3 lit(vec3 normal, float glow) {
    return mix((max(dot(normal, sun), 0.0) * sunlight + skylight) * light, vec3(1.0), glow);
}

// A heading goes from east toward south.
vec3 turned(vec3 v, float heading) {
    float c = cos(heading), s = sin(heading);
    return vec3(v.x * c + v.z * s, v.y, v.z * c - v.x * s);
}

vec2 rotated(vec2 v, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(v.x * c - v.y * s, v.x * s + v.y * c);
}

// The columns point right, up and toward the eye, for a square at this place that faces the eye.
mat3 facing(vec3 place) {
    vec3 toward = normalize(eye.xyz - place);
    vec3 right = normalize(vec3(-toward.z, 0.0, toward.x + 0.00001));
    return mat3(right, cross(right, toward), toward);
}

// The same pixel, nearer by so many cells, so that the ground does not cut what is flat.
vec4 projected(vec3 place, float nearer) {
    place = mix(place, eye.xyz, min(nearer / distance(place, eye.xyz), 0.5));
    return p3d_ModelViewProjectionMatrix * vec4(place, 1.0);
}
