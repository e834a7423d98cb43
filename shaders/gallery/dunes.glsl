// Title: Dunes
// Author: fragplay
// Description: Ray marching. Drag the sun
//
// A ray-marched flight over sand at sunset. Drag to turn, and to raise the sun.

vec3 sun;

// Sharp crests that wander, on top of a slow swell.
float ground(vec2 p) {
    float wander = 1.1 * sin(p.y * .31 + .9 * sin(p.x * .17)) + .3 * sin(p.y * .83 + p.x * .29);
    float across = abs(fract((p.x * .8 + p.y * .6 + wander * 1.3) * .17) * 2. - 1.);
    float crest = 1. - sqrt(across * across + .0004);
    float swell = sin(p.x * .23 + 1.) * sin(p.y * .19);
    return crest * crest * (1.7 - .7 * crest) * (1.05 + .45 * swell) + .55 * swell;
}

vec3 sky(vec3 ray) {
    float up = max(ray.y, 0.), toward = max(dot(ray, sun), 0.);
    vec3 colour = mix(vec3(.7, .22, .1), vec3(.16, .08, .2), 1. - exp(-up * 9.));
    colour = mix(colour, vec3(.008, .025, .11), smoothstep(.02, .36, up));
    return colour + vec3(1., .45, .12) * (.4 * pow(toward, 28.) + 1.3 * pow(toward, 260.));
}

float sunlight(vec3 p) {
    float light = 1., t = .12;
    for (int i = 0; i < 8; i++) {
        vec3 q = p + sun * t;
        light = min(light, 22. * (q.y - ground(q.xz)) / t);
        t = t * 1.5 + .16;
    }
    return smoothstep(0., 1., light);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2. * fragCoord - iResolution.xy) / iResolution.y;
    vec2 look = iMouse.x > 0. ? iMouse.xy / iResolution.xy - .5 : vec2(0);
    sun = normalize(vec3(-.46, .135 + .22 * look.y, .88));

    vec3 eye = vec3(2. * sin(iTime * .07), 4.4, iTime * .7);
    vec3 ray = normalize(vec3(p.x, p.y - .4, 2.));
    float turn = look.x * 3. + .08 * sin(iTime * .1);
    ray.xz *= mat2(cos(turn), sin(turn), -sin(turn), cos(turn));

    vec3 colour = sky(ray);
    const float kFar = 95., kTop = 2.1;
    float t = ray.y < 0. ? (kTop - eye.y) / ray.y : kFar;
    for (int i = 0; i < 72 && t < kFar; i++) {
        vec3 q = eye + ray * t;
        float gap = q.y - ground(q.xz);
        if (gap < .0012 * t) break;
        t += gap * (1.15 + .008 * t);
    }

    if (t < kFar) {
        vec3 q = eye + ray * t;
        vec2 e = vec2(.01 + .001 * t, 0);
        q.y = ground(q.xz);
        vec2 slope = vec2(ground(q.xz + e) - q.y, ground(q.xz + e.yx) - q.y) / e.x;
        float ripple = q.x * 17. + q.z * 27. + 3. * sin(q.x * 2.7 + sin(q.z * 1.9) * 2.) + 1.5 * sin(q.z * 4.3 - q.x * 3.);
        slope += vec2(.05, .07) * sin(ripple + .5 * sin(ripple)) * exp(-t * .13);
        vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));

        float lit = sunlight(q + normal * .03);
        float sheen = pow(max(dot(reflect(ray, normal), sun), 0.), 5.);
        vec3 light = vec3(5.4, 2.4, .85) * lit * (max(dot(normal, sun), 0.) + .13 * sheen);
        light += vec3(.06, .08, .3) * normal.y * normal.y * (.75 + .2 * q.y) + vec3(.16, .05, .03) * max(-dot(normal.xz, sun.xz), 0.);
        float haze = max(1. - exp(-t * t * .00028), smoothstep(.6 * kFar, kFar, t));
        colour = mix(vec3(.62, .35, .19) * light, colour, haze);
    } else {
        colour += vec3(9., 6., 3.) * smoothstep(.99955, .9997, dot(ray, sun));
        vec2 high = ray.xz / (max(ray.y, 0.) + .09);
        float streak = sin(high.y * 2.1 + 1.4 * sin(high.x * .7 + iTime * .03)) * sin(high.y * .9 - high.x * .5 + 2.);
        colour += vec3(.4, .13, .07) * smoothstep(.1, 1., streak) * smoothstep(.02, .15, ray.y);
    }

    colour *= 1. - .07 * dot(p, p);
    fragColor = vec4(pow(1. - exp(-1.25 * colour), vec3(.4545)), 1);
}
