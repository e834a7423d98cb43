// Lights the ink as if it were wet paint, with its brightness as height.

float height(vec2 uv) { return sqrt(dot(texture(iChannel0, uv).rgb, vec3(.33))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy, e = vec2(iResolution.y / iResolution.x, 1) * .003;
    vec3 ink = texture(iChannel0, uv).rgb;
    float here = sqrt(dot(ink, vec3(.33)));
    vec3 normal = normalize(vec3(here - height(uv + vec2(e.x, 0)), here - height(uv + vec2(0, e.y)), .07));
    float shine = pow(max(dot(normal, vec3(-.35, .45, .82)), 0.), 28.);
    vec3 colour = vec3(.003, .004, .012) + ink * (1.5 + 1.1 * (normal.y - normal.x)) + shine * here * .9;
    fragColor = vec4(pow(1. - exp(-max(colour, 0.)), vec3(.4545)), 1);
}
