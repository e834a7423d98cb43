// A ringed planet. Its clouds, its rings and the nebula behind it all come from one small noise texture.

float noise(vec2 p) {
    vec2 cell = floor(p), f = p - cell;
    return textureLod(iChannel0, (cell + f * f * (3. - 2. * f) + .5) / 64., 0.).x;
}

float layers(vec2 p) {
    return .52 * noise(p) + .26 * noise(p * 2. + 7.) + .14 * noise(p * 4. + 19.) + .08 * noise(p * 8. + 31.);
}

float ringDensity(float radius) {
    float grooves = layers(vec2(radius * 17., 3));
    float gap = smoothstep(.018, .04, abs(radius - 1.92));
    return smoothstep(1.28, 1.5, radius) * smoothstep(2.3, 2.26, radius) * gap * smoothstep(.12, .72, grooves);
}

vec3 clouds(vec3 p) {
    // 64 cells go once around, so the texture's own repeat hides the seam.
    vec2 map = vec2(atan(p.x, -p.z) / 6.283 * 64. + iTime * .25 + .9 * sin(p.y * 11. + iTime * .02), p.y * 22.);
    float swirl = layers(map + 1.5 * noise(map + iTime * .05));
    float band = layers(vec2(5, p.y * 8. + .75 * swirl + 20.));
    vec3 colour = mix(vec3(.22, .05, .02), vec3(.8, .4, .14), smoothstep(.3, .6, band));
    colour = mix(colour, vec3(.95, .8, .58), smoothstep(.55, .78, band));
    return mix(colour, vec3(.13, .25, .36), smoothstep(.68, .98, abs(p.y) + .15 * swirl - .07));
}

vec3 space(vec2 p) {
    float gas = layers(p * 2.2 + layers(p * 3. + 11.) + 40.), lane = exp(-1.6 * pow(abs(p.y + .45 * p.x - .2), 2.));
    vec3 colour = mix(vec3(.012, .03, .11), vec3(.14, .025, .1), noise(p * 1.3 + 9.)) * gas * gas * gas * lane * 2.5;
    vec2 cell = floor(p * 32.), offset = fract(p * 32.) - .2 - .6 * vec2(noise(cell + 13.), noise(cell + 29.));
    float bright = pow(noise(cell) * noise(floor(cell * 1.37) + 5.), 7.);
    return colour + vec3(.8, .9, 1.) * 3. * bright * exp(-dot(offset, offset) * 130.);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2. * fragCoord - iResolution.xy) / iResolution.y;
    vec2 drag = iMouse.x > 0. ? iMouse.xy / iResolution.xy - .5 : vec2(0);
    float tilt = .3 + .07 * sin(iTime * .11) - drag.y * 1.6, hour = -.95 + .45 * sin(iTime * .07) + drag.x * 4.;
    mat3 toPlanet = mat3(1, 0, 0, 0, cos(tilt), sin(tilt), 0, -sin(tilt), cos(tilt));
    vec3 eye = toPlanet * vec3(0, 0, -7), ray = toPlanet * normalize(vec3(mat2(.96, -.28, .28, .96) * p, 4.7));
    vec3 sun = normalize(vec3(sin(hour), .36, -cos(hour)));

    vec3 colour = space(p + vec2(iTime * .004, 0));
    float nearest = -dot(eye, ray), miss = length(eye + ray * nearest), hit = miss < 1. ? nearest - sqrt(1. - miss * miss) : 99.;
    if (miss < 1.) {
        vec3 q = eye + ray * hit;
        float shade = q.y < 0. ? 1. - .9 * ringDensity(length(q.xz - sun.xz * q.y / sun.y)) : 1.;
        float day = smoothstep(-.06, 1., dot(q, sun)) * shade;
        vec3 lit = clouds(q) * (1.7 * day + vec3(.006, .008, .016)) * (.45 - .55 * dot(q, ray));
        colour = mix(colour, lit, smoothstep(1., 1. - 4. / iResolution.y, miss));
    }
    float limb = smoothstep(-.25, .7, dot(normalize(eye + ray * nearest), sun));
    colour += vec3(.2, .42, .9) * limb * .6 * exp(-abs(miss - 1.) * (miss < 1. ? 22. : 70.));

    float t = -eye.y / ray.y;
    if (t > 0. && t < hit) {
        vec3 q = eye + ray * t;
        float radius = length(q), behind = min(dot(q, sun), 0.);
        float day = smoothstep(.97, 1.03, sqrt(radius * radius - behind * behind));
        float density = ringDensity(radius);
        vec3 ice = mix(vec3(.6, .3, .13), vec3(.8, .72, .62), noise(vec2(radius * 7., 9)));
        colour = mix(colour, ice * ((.25 + .8 * density) * day + .003), density * .95);
    }
    fragColor = vec4(pow(1. - exp(-1.2 * colour), vec3(.4545)), 1);
}
