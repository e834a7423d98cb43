// A neon valley under a striped sun.

const vec3 kPink = vec3(1., .06, .42), kCyan = vec3(.05, .6, 1.);

float corner(vec2 cell) {
    cell.y = mod(cell.y, 1024.);
    vec2 q = fract(cell * vec2(.3183, .3679) + .17) * 23.;
    float side = clamp((abs(cell.x) - 3.) * .16, 0., 1.);
    return side * (1.1 + 2.1 * fract(q.x * q.y * (q.x + q.y)));
}

float land(vec2 p) {
    vec2 cell = floor(p), f = p - cell;
    return mix(mix(corner(cell), corner(cell + vec2(1, 0)), f.x), mix(corner(cell + vec2(0, 1)), corner(cell + 1.), f.x), f.y);
}

vec3 sky(vec2 p) {
    vec3 colour = mix(vec3(.42, .03, .3), vec3(.006, .002, .035), 1. - exp(-max(p.y, 0.) * 8.));
    float disc = length(p - vec2(0, .16)) - .2;
    float stripes = smoothstep(0., .25, sin(p.y * 170. + iTime * 2.) + (p.y - .08) * 8.);
    colour += kPink * .45 * exp(-max(disc, 0.) * 9.);
    return mix(colour, mix(kPink * 2., vec3(3., 1.9, .15), smoothstep(.02, .36, p.y)), smoothstep(.002, -.002, disc) * stripes);
}

float segment(vec2 p, vec2 a, vec2 b) {
    p -= a, b -= a;
    return length(p - b * clamp(dot(p, b) / dot(b, b), 0., 1.));
}

vec3 drawShip(vec3 colour, vec2 p, vec4 ship) {
    float bank = ship.z * .09;
    p = mat2(cos(bank), sin(bank), -sin(bank), cos(bank)) * (p - vec2(ship.x * .12, -.62 + .012 * sin(iTime * 2.)));
    p.x = abs(p.x);
    const vec2 kNose = vec2(0, .13), kWing = vec2(.27, -.04), kTail = vec2(0, -.01);
    if (p.y < kNose.y - p.x * .63 && p.y > kTail.y - p.x * .111) colour = vec3(.01, .008, .04) + kPink * p.y * p.y * 14.;
    float edge = min(min(segment(p, kNose, kWing), segment(p, kWing, kTail)), segment(p, kNose, vec2(.065, -.016)));
    colour += vec3(.5, .9, 1.) * 1.6 * exp(-edge * 260.) + kCyan * .18 * exp(-edge * 35.);
    return colour + vec3(1., .4, .1) * (1. + .35 * ship.w) * exp(-length((p - vec2(.065, -.02)) * vec2(75, 55)));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec4 ship = texelFetch(iChannel0, ivec2(0), 0);
    vec2 p = (2. * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(ship.x * .8, 1.15, ship.y);
    vec3 ray = vec3(p.x, p.y + .04 - p.x * ship.z * .02, 1.9 - .02 * ship.w);
    ray /= ray.z;

    // Nothing stands in the valley, so the march starts at its floor or its side.
    const float kFar = 42.;
    float t = min((3. - eye.x * sign(ray.x)) / max(abs(ray.x), 1e-4), ray.y < 0. ? eye.y / -ray.y : kFar);
    float end = ray.y > 0. ? min(kFar, 2.1 / ray.y) : kFar;
    for (int i = 0; i < 40 && t < end; i++) {
        vec3 q = eye + ray * t;
        float gap = q.y - land(q.xz);
        if (gap < .001 * t) break;
        t += gap * .75 + .004 * t;
    }

    vec3 colour = sky(ray.xy);
    if (t < end) {
        vec3 q = eye + ray * t;
        float level = step(abs(q.x), 3.);
        vec2 toLine = abs(fract(q.xz + .5) - .5);
        vec2 blur = t / iResolution.y * vec2(1.2, 1. + t * mix(.15, .9, level)) + .008;
        vec2 line = smoothstep(blur + .008, vec2(0), toLine) * .03 / (blur + .015) + .1 * exp(-toLine * 14.);
        vec3 ground = vec3(.006, .002, .025) + mix(kPink, kCyan, smoothstep(0., 1.3, q.y)) * (line.x + line.y) * 1.5;
        ground += level * sky(vec2(ray.x, -ray.y)) * .5 * exp(ray.y * 9.);
        colour = mix(ground, vec3(.42, .03, .3) * exp(-q.y * .5), 1. - exp(-t * t * .0011));
        colour = mix(colour, sky(ray.xy), smoothstep(kFar * .75, kFar, t));
    }
    fragColor = vec4(pow(1. - exp(-drawShip(colour, p, ship)), vec3(.4545)), 1);
}
