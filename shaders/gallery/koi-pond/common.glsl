// The waves run on a coarse grid in a corner of the buffer, so that they look the same in any window.
vec2 gridSize(vec2 canvas) { return floor(canvas * min(1., 220. / canvas.y)); }

vec2 hash(vec2 p) {
    vec3 q = fract(p.xyx * vec3(.1271, .1033, .0917));
    q += dot(q, q.yzx + 41.17);
    return fract((q.xx + q.yz) * q.zy);
}
