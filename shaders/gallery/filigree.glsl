// Title: Filigree
// Author: fragplay
// Description: A Julia set with sliders
//
// A Julia set in gold and enamel. The sliders in the overlay change it.

#iUniform float shape = 0.0 in {-1.0, 1.0}
#iUniform float zoom = 1.0 in {0.5, 6.0}
#iUniform color3 enamel = color3(0.02, 0.2, 0.42)

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = 1.9 / (iResolution.y * zoom);
    vec2 p = (fragCoord - .5 * iResolution.xy) * pixel;

    // Just outside the Mandelbrot set's main bulb, the Julia set is made of spirals.
    float angle = 2.78 + .45 * shape + .035 * sin(iTime * .13);
    vec2 rim = 1.035 * vec2(cos(angle), sin(angle));
    vec2 c = rim / 2. - times(rim, rim) / 4.;

    vec2 z = times(p, vec2(.975, -.22)), slope = vec2(1, 0);
    float steps = 0.;
    for (; steps < 160. && dot(z, z) < 900.; steps++) {
        slope = 2. * times(z, slope);
        z = times(z, z) + c;
    }

    vec3 colour = vec3(1.6, 1.1, .5);
    if (dot(z, z) >= 900.) {
        float depth = steps - log2(log2(dot(z, z))) + 3.3;
        float away = .5 * log(dot(z, z)) * sqrt(dot(z, z) / dot(slope, slope));
        float relief = dot(normalize(times(z, vec2(slope.x, -slope.y) / length(slope))), vec2(cos(iTime * .4), sin(iTime * .4)));
        vec3 glass = mix(enamel, enamel.brg * 1.3, .5 - .5 * cos(depth * .11)) * (1. - exp(-depth * depth * .004));
        glass *= (.8 + .5 * relief) * (.85 + .15 * cos(depth * 6.283));
        vec3 gold = vec3(1.7, .9, .24) * (.9 + .7 * relief) + pow(max(relief, 0.), 8.);
        colour = mix(gold, glass + gold * .1 * exp(-away * zoom * 90.), smoothstep(0., pixel * .9 + .0004 / zoom, away));
    }
    fragColor = vec4(pow(1. - exp(-1.3 * colour), vec3(.4545)), 1);
}
