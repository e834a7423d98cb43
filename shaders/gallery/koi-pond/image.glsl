// Pebbles and koi, seen through the waves.

vec3 pebbles(vec2 p) {
    vec2 cell = floor(p), toCentre = vec2(0), pick = vec2(0);
    float first = 9., second = 9.;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 random = hash(cell + vec2(x, y)), away = p - cell - vec2(x, y) - .12 - .76 * random;
            float d = dot(away, away);
            second = min(second, max(first, d));
            if (d < first) first = d, toCentre = away, pick = random;
        }
    }
    float dome = smoothstep(.02, .42, second - first) * smoothstep(.62, .05, first);
    vec3 stone = mix(vec3(.1, .13, .14), vec3(.5, .4, .27), fract(pick.x * 17.)) * (.45 + pick.y);
    return stone * (.1 + sqrt(dome) * (.9 + dot(toCentre, vec2(-.8, .9))));
}

// A fish on a circle around `centre`. Returns its colour and its signed distance.
vec4 koi(vec2 p, vec2 centre, float radius, float speed, float seed) {
    float angle = iTime * speed + seed;
    p = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * (p - centre);
    float along = .5 - atan(p.y, p.x) * sign(speed) * radius / .3;  // 0 at the nose, 1 at the tail
    float across = abs(length(p) - radius + .014 * along * along * sin(along * 6. - iTime * 4. + seed));
    float a = clamp(along, 0., 1.);
    float body = across - .082 * sqrt(a) * (1. - a) * (1. - .3 * a) - .001 + abs(along - a) * .3;
    float fins = min(length(vec2((along - .27 - across * 2.2) * .3, (across - .034) * .45)) - .011,
                     length(vec2((along - .9 - across * 5.) * .2, (across - .011) * .7)) - .015);
    float patches = smoothstep(-.25, -.05, sin(along * 11. + seed * 3.) + .6 * sin(length(p) * 95. + along * 7.));
    vec3 skin = mix(vec3(1.2, 1.05, .9), vec3(1.7, .17, .015), patches) * (.45 + .55 * smoothstep(0., -.02, body));
    return vec4(mix(vec3(.75, .5, .36), skin, smoothstep(.002, -.002, body)), min(body, fins));
}

vec4 school(vec2 p) {
    vec4 one = koi(p, vec2(-.27, -.03), .31, .3, 1.), two = koi(p, vec2(.36, .06), .37, -.22, 5.2);
    return one.w < two.w ? one : two;
}

float caustics(vec2 p) {
    for (int i = 0; i < 3; i++) p = mat2(.8, .6, -.6, .8) * p * 1.25 + .55 * sin(p.yx * 1.2 + iTime * (.5 + .2 * float(i)));
    return pow(1. - abs(sin(p.x * .8) + sin(p.y * .8)) * .5, 7.);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 grid = gridSize(iResolution.xy);
    vec4 water = texture(iChannel0, clamp(fragCoord / iResolution.xy * grid, vec2(.5), grid - .5) / iResolution.xy);
    vec2 p = (fragCoord - .5 * iResolution.xy) / iResolution.y;
    vec2 slope = 2.2 * water.zw + .04 * sin(p.yx * 13. + iTime * vec2(1.1, .8));

    vec2 bed = p + slope * .035;
    float light = .5 + 2.2 * caustics(bed * 9.) + clamp(5. * water.x, -.45, 2.);
    light *= .35 + .65 * smoothstep(-.02, .03, school(bed + vec2(-.035, .05)).w);
    vec3 colour = pebbles(bed * 11.) * light * vec3(.16, .62, .72) + vec3(.001, .03, .05);

    vec4 fish = school(p + slope * .012);
    colour = mix(colour, fish.rgb * (1. + water.x), smoothstep(.002, -.002, fish.w));
    colour += vec3(.7, .85, 1.) * smoothstep(.08, .7, dot(slope, vec2(.6, -.8)));
    colour *= 1. - .65 * dot(p, p);
    fragColor = vec4(pow(1. - exp(-1.3 * max(colour, 0.)), vec3(.4545)), 1);
}
