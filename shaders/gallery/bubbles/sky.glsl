// The world around the bubbles: an evening sky over the sea. It reads no clock, so it is drawn only once.

float clouds(vec2 p) {
    float sum = 0., weight = .5;
    for (int i = 0; i < 6; i++) {
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + .7 * sin(p.yx + float(i));
        sum += weight * sin(p.x) * sin(p.y);
        weight *= .56;
    }
    return sum;
}

void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir) {
    const vec3 kSun = vec3(.42, .1, .902);
    vec3 ray = vec3(rayDir.x, abs(rayDir.y), rayDir.z);
    float toward = .5 + .5 * dot(ray, kSun), near = pow(toward, 40.);
    vec3 horizon = mix(vec3(.4, .2, .3), vec3(1., .4, .14), toward * toward);
    vec3 colour = mix(horizon, vec3(.015, .06, .19), 1. - exp(-ray.y * 6.5)) + vec3(1., .5, .15) * (.5 * near + 9. * pow(near, 90.));

    float cover = clouds(ray.xz / (ray.y + .16) * vec2(.45, .8));
    vec3 cloud = mix(vec3(1.25, .5, .27) * (.55 + toward * toward * .6 + 2. * near), vec3(.3, .13, .17), smoothstep(.08, .6, cover));
    colour = mix(colour, cloud, smoothstep(0., .25, cover) * smoothstep(.01, .14, ray.y));
    if (rayDir.y < 0.) colour = colour * (.13 + .55 * exp(-ray.y * 7.)) + vec3(.002, .012, .028);
    fragColor = vec4(colour, 1);
}
