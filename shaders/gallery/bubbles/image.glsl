// Soap bubbles. Each reflects the sky from its near and its far wall, in the colours of a thin film.

vec3 world(vec3 ray) { return texture(iChannel0, ray).rgb; }

// How much of red, green and blue a film reflects where it faces along `normal`.
vec3 film(vec3 normal, float facing, float seed) {
    vec3 p = normal * 2.5 + seed;
    p += .7 * sin(p.yzx * 1.7 + iTime * .5);
    p += .35 * sin(p.zxy * 2.9 - iTime * .4);
    float nanometres = 430. - 170. * normal.y + 110. * sin(p.x + p.y) * cos(p.z);
    vec3 wave = sin(6.283 * nanometres * sqrt(.77 + facing * facing) / vec3(640, 540, 450));
    return wave * wave * (.2 + .8 * pow(1. - facing, 2.5));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2. * fragCoord - iResolution.xy) / iResolution.y;
    float turn = .25 * sin(iTime * .08) + (iMouse.x > 0. ? (iMouse.x / iResolution.x - .5) * 6. : 0.);
    mat3 toWorld = mat3(cos(turn), 0, -sin(turn), 0, 1, 0, sin(turn), 0, cos(turn));
    vec3 ray = normalize(vec3(p.x, p.y + .35, 2));

    vec3 outward = toWorld * ray;
    if (ray.y < 0.) {
        vec2 sea = outward.xz / (.02 - ray.y);
        float swell = sin(sea.y * 9. + iTime + 2. * sin(sea.x * 2.3)) + .6 * sin(sea.y * 21. - sea.x * 6. - iTime * 1.4);
        outward.y *= 1. + .16 * swell * smoothstep(0., -.08, ray.y);
    }
    vec3 colour = world(outward);

    // From the farthest bubble to the nearest, so that each is drawn over those behind it.
    const int kBubbles = 9;
    for (int i = 0; i < kBubbles; i++) {
        float n = float(i), depth = 9. - .62 * n;
        float rise = fract(iTime * (.018 + .012 * fract(n * .37)) + n * .382) - .5;
        vec3 centre = vec3(depth * .72 * sin(n * 2.4 + .6) + .3 * sin(iTime * .3 + n), depth * (.17 + 1.55 * rise), depth);
        float radius = .38 + .35 * fract(n * .618);
        if (i == kBubbles - 1) centre = vec3(-.5, .75, 4) + .2 * sin(iTime * vec3(.31, .43, .2)), radius = 1.15;

        float along = dot(centre, ray), inside = radius * radius - dot(centre, centre) + along * along;
        if (inside <= 0.) continue;
        float facing = sqrt(inside) / radius, edge = smoothstep(0., .1, facing);
        for (float wall = 1.; wall >= -1.; wall -= 2.) {
            vec3 normal = (ray * (along + wall * facing * radius) - centre) / radius;
            vec3 share = film(normal, facing, n * 3.) * edge;
            colour = mix(colour, world(toWorld * reflect(ray, normal)) * 2. + .25, share);
        }
    }
    fragColor = vec4(pow(1. - exp(-1.3 * colour), vec3(.4545)), 1);
}
