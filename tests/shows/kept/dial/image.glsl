void mainImage(out vec4 o, vec2 p) { o.rg = vec2(level / 255., texelFetch(iChannel0, ivec2(9, 1), 0).r); }
