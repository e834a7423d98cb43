vec4 transition(vec2 uv) { return vec4(getFromColor(uv).r, getToColor(uv).g, progress, 1); }
