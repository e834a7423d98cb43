void mainCubemap(out vec4 colour, in vec2 at, in vec3 origin, in vec3 ray) { colour.rgb = .5 + .5 * ray; }
