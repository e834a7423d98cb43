#version 330
#iUniform float speed = 1. in { 0., 2. } step .5 // how fast
#iChannel0 "old.png"
uniform vec3 tint; // = vec3(1, 0, 0)
void mainImage(out vec4 c, vec2 p) { c = vec4(tint, speed); }
