void mainImage(out vec4 colour, in vec2 at) { colour = .5 + .5 * cos(length(at) / 9. + vec4(0, 2, 4, 0)); }
