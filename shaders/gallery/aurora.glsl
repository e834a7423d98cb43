// Title: Aurora
// Author: fragplay
// Description: Northern lights. Drag to look
//
// Northern lights over a still lake. Drag to look around.

float hash(vec2 p) {
    vec3 q = fract(p.xyx * vec3(.1271, .1033, .0917));
    q += dot(q, q.yzx + 41.17);
    return fract((q.x + q.z) * q.y);
}

float noise(float x, float seed) {
    float cell = floor(x), f = x - cell;
    return mix(hash(vec2(cell, seed)), hash(vec2(cell + 1., seed)), f * f * (3. - 2. * f));
}

// One sheet of light: a wavy lower edge that is sharp, and rays that fade upwards from green to violet.
vec3 curtain(vec2 p, float seed, float height, float tilt) {
    float t = iTime * .12 + seed * 7.;
    float x = p.x + .22 * p.y * (p.x - .3);
    x += .11 * sin(x * 5. + t * 2.) + .04 * sin(x * 11. - t * 3.1);
    float edge = height + tilt * p.x + .07 * sin(x * 2.6 + t) + .03 * sin(x * 6.3 - t * 1.7);
    float rays = .5 * noise(x * 21. + t * 5., seed) + .3 * noise(x * 57. - t * 9., seed + 1.)
               + .2 * noise(x * 140. + t * 14., seed + 2.);
    float up = p.y - edge + .02 * rays;
    float body = smoothstep(-.012, .03, up) * exp(-max(up, 0.) * (17. - 12. * rays));
    float strength = smoothstep(.15, .95, noise(x * 1.9 - t, seed + 3.)) + .04;
    vec3 tint = mix(vec3(.06, 1., .36), vec3(.55, .13, .95), smoothstep(.02, .25, up));
    vec3 halo = vec3(.003, .04, .035) * exp(-abs(up - .04) * 8.);
    return (tint * body * (.35 + 1.1 * rays) + halo) * strength;
}

float stars(vec2 p) {
    vec2 cell = floor(p * 70.);
    float pick = hash(cell);
    vec2 offset = fract(p * 70.) - .25 - .5 * vec2(hash(cell + 9.), hash(cell + 31.));
    float twinkle = .75 + .25 * sin(iTime * 2. + pick * 900.);
    return pow(pick, 34.) * twinkle * exp(-dot(offset, offset) * 55.);
}

float ridge(float x, float seed) {
    float height = 0., weight = .55;
    for (int i = 0; i < 5; i++) {
        height += weight * (1. - abs(2. * noise(x, seed) - 1.));
        x = x * 2.2 + 5.;
        weight *= .43;
    }
    return height;
}

float firs(float x) {
    float shore = smoothstep(.42, 1., abs(x + .05));
    float cell = floor(x * 55.), spire = 1. - abs(2. * fract(x * 55.) - 1.);
    return shore * (.035 + spire * (.025 + .07 * hash(vec2(cell, 3.)))) + .002;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = 1. / iResolution.y;
    vec2 p = (fragCoord - iResolution.xy * vec2(.5, .3)) * pixel;
    float pan = iMouse.x > 0. ? iMouse.x / iResolution.x - .5 : 0.;

    // Below the shore, look at the same scene upside down through small waves.
    float depth = max(-p.y, 0.), far = 1. / (depth + .04);
    float wave = sin(far * 17. + iTime * .9 + 2. * sin(p.x * far * 1.3)) + .6 * sin(far * 41. - iTime * 1.3 + p.x * far * 3.);
    p = vec2(p.x + wave * depth * .022, abs(p.y) * (p.y < 0. ? 1.5 + .035 * wave : 1.));

    vec2 sky = p + vec2(pan, 0);
    vec3 light = curtain(sky, 1., .3, .13) + .5 * curtain(sky, 5., .19, -.05) + .3 * curtain(sky, 11., .47, -.2);
    vec3 colour = mix(vec3(.006, .025, .06), vec3(.001, .001, .01), sqrt(min(p.y * 1.4, 1.))) + light + stars(sky);

    float x = p.x + pan * 1.2;
    float peaks = .17 * ridge(x * 2.1 + 3., 20.) - .005, hills = .075 * ridge(x * 3. + 9., 30.) - .005;
    float snow = smoothstep(.35, .9, ridge(x * 13. + (peaks - p.y) * 22., 40.)) * smoothstep(.03, .15, p.y);
    vec3 rock = vec3(.005, .016, .03) + snow * vec3(.012, .06, .06) + vec3(.006, .025, .035) * exp(-p.y * 22.);
    colour = mix(colour, rock, smoothstep(pixel, -pixel, p.y - peaks));
    colour = mix(colour, vec3(.002, .008, .015), smoothstep(pixel, -pixel, p.y - hills));
    colour = mix(colour, vec3(.0004, .001, .002), smoothstep(2. * pixel, -2. * pixel, p.y - firs(p.x + pan * 1.5)));

    if (depth > 0.) colour = colour * (.62 - depth * 1.2) + vec3(.001, .004, .009);
    fragColor = vec4(pow(1. - exp(-1.3 * colour), vec3(.4545)) + (hash(fragCoord) - .5) / 255., 1);
}
