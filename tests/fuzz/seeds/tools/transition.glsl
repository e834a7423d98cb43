uniform float width; // = 0.1
vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), smoothstep(0., width, progress - uv.x * ratio)); }
