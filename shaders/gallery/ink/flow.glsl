// Carries the last frame along a current, and adds ink from three drifting pens and the mouse.

// The curl of a few travelling waves, so that the current neither gathers nor thins the ink.
vec2 current(vec2 p) {
    vec2 flow = vec2(0), wave = vec2(2.1, 1.3);
    float weight = .075;
    for (int i = 0; i < 7; i++) {
        flow += weight * normalize(vec2(wave.y, -wave.x)) * cos(dot(p, wave) + iTime * (.17 + .06 * float(i)) + float(i * i));
        wave = mat2(-.74, .67, -.67, -.74) * wave * 1.52;
        weight *= .8;
    }
    return flow;
}

vec3 pigment(float hue) {
    vec3 colour = .5 + .5 * cos(6.283 * (hue + vec3(0, .3, .6)));
    return colour * colour + .02;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - .5 * iResolution.xy) / iResolution.y;
    float dt = clamp(iTimeDelta, .01, .05);
    vec2 flow = current(p * 1.6) * 1.5;
    vec4 fresh = vec4(0);

    for (int i = 0; i < 4; i++) {
        float n = float(i);
        vec2 pen = vec2(.62, .33) * sin(iTime * vec2(.31 + .09 * n, .43 - .06 * n) + n * vec2(2.1, 4.3));
        if (i == 3) pen = iMouse.z > 0. ? (iMouse.xy - .5 * iResolution.xy) / iResolution.y : vec2(9);
        vec2 away = p - pen;
        float near = 1. / (1. + 90. * dot(away, away));
        flow += vec2(-away.y, away.x) * near * near * (i == 1 ? -9. : 9.);
        float nib = smoothstep(.04, .025, length(away));
        fresh = mix(fresh, vec4(pigment(n * .27 + iTime * .06) * (1. + .6 * sin(iTime * 7. + n)), 1), nib);
    }

    vec4 old = texture(iChannel0, (fragCoord - flow * dt * iResolution.y) / iResolution.xy);
    if (iFrame == 0) {
        // Start with the page already marbled.
        for (int i = 0; i < 10; i++) p -= current(p * 1.6) * .55;
        float band = .5 + .5 * sin(p.y * 34. + p.x * 9.);
        old = vec4(pigment(p.x * .4 + p.y * .5 + .1), 1) * band * band * exp(-2.2 * dot(p, p));
    }
    fragColor = old * (1. - .07 * dt) * (1. - fresh.a) + fresh;
}
