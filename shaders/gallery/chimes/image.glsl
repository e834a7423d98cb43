// Beads on arcs above a mirror. An arc flashes when its bead strikes.

float glow(vec2 away, float core) {
    float r2 = dot(away, away);
    return 1. / (core + r2 + 250. * r2 * r2);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * .62), pixel = 1. / unit;
    vec2 p = (fragCoord - iResolution.xy * vec2(.5, .2)) / unit;
    float depth = max(-p.y, 0.);
    p = vec2(p.x + depth * .03 * sin(2.5 / (depth + .03) + iTime * 2.), abs(p.y) + depth * .5);
    float radius = length(p), angle = atan(p.y, -p.x) / 3.141593;

    vec3 colour = vec3(.002, .003, .012) + vec3(.02, .012, .05) * exp(-3. * radius);
    for (int bead = 0; bead < kBeads; bead++) {
        float share = float(bead) / float(kBeads - 1), arc = mix(.09, .72, share);
        vec3 tint = .53 + .47 * cos(6.283 * (vec3(0, .3, .55) + .08 - share * .62));
        tint *= tint;
        float count = strikes(bead, iTime), swing = fract(count), flash = exp(-3. * sinceStrike(bead, iTime));
        float side = mod(count, 2.) < 1. ? -1. : 1.;
        vec2 toBead = p - arc * vec2(side * cos(swing * 3.141593), sin(swing * 3.141593));
        vec2 toStrike = p - vec2(side * arc, 0);

        float behind = (swing - (side < 0. ? angle : 1. - angle)) * arc;
        float trail = behind > 0. ? 1. / (1. + behind * 30. + behind * behind * 900.) : 0.;
        float off = abs(radius - arc), line = smoothstep(.0012 + pixel + .004 * trail, 0., off);
        colour += tint * (line * (.09 + 1.1 * flash + 2.5 * trail) + flash * .1 / (1. + off * off * 9000.));
        colour += (tint + .12) * .0005 * glow(toBead, .00006);
        colour += tint * flash * .002 * glow(toStrike, .0004);
    }
    if (depth > 0.) colour *= .3 * exp(-depth * 9.);
    colour += vec3(.2, .2, .35) * smoothstep(pixel * 2., 0., p.y) * smoothstep(.9, .5, abs(p.x));
    fragColor = vec4(pow(1. - exp(-colour), vec3(.4545)), 1);
}
