// Title: Lattice
// Author: fragplay
// Description: Ray marching. Drag to turn
//
// A ray-marched porcelain gyroid with gilded edges and a fire inside. Drag to turn it.

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

const float kCore = .52;

float sheet(vec3 p) {
    p = p * 6.5 + vec3(0, iTime * .35, 0);
    return dot(sin(p), cos(p.yzx)) / 10.;
}

// A thick sheet, cut to a hollow ball with rounded edges.
float shape(vec3 p) {
    vec2 d = vec2(abs(sheet(p)) - .012, abs(length(p) - .86) - .12);
    return length(max(d, 0.)) + min(max(d.x, d.y), 0.) - .018;
}

vec3 studio(vec3 ray) {
    float key = smoothstep(.72, .93, dot(ray, vec3(-.55, .75, -.37)));
    float rim = smoothstep(.75, .95, dot(ray, vec3(.85, .1, .52)));
    return vec3(.03, .045, .08) * (1.2 + ray.y) + key * vec3(3.4, 3.2, 3.) + rim * vec3(.5, 1.3, 2.4);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2. * fragCoord - iResolution.xy) / iResolution.y;
    vec2 drag = iMouse.x > 0. ? iMouse.xy / iResolution.xy - .5 : vec2(0);
    mat2 yaw = turn(iTime * .15 - drag.x * 5.), pitch = turn(.35 + drag.y * 3.);
    mat3 toObject = mat3(yaw[0].x, 0, yaw[0].y, 0, 1, 0, yaw[1].x, 0, yaw[1].y) * mat3(1, 0, 0, 0, pitch[0], 0, pitch[1]);
    vec3 view = normalize(vec3(p, 3.45)), ray = toObject * view, eye = toObject * vec3(0, 0, -4);

    const vec3 kFire = vec3(1., .27, .045);
    float pulse = 1. + .15 * sin(iTime * 1.3);
    float nearest = -dot(eye, ray), miss = dot(eye, eye) - nearest * nearest;
    vec3 backdrop = vec3(.004, .012, .03) * exp(-.6 * dot(p, p)) + kFire * .16 * pulse * exp(-2.2 * miss);
    vec3 colour = backdrop;

    if (miss < 1.) {
        float t = nearest - sqrt(1. - miss);
        float end = miss < kCore * kCore ? nearest - sqrt(kCore * kCore - miss) : nearest + sqrt(1. - miss);
        for (int i = 0; i < 40 && t < end; i++) {
            float d = shape(eye + ray * t);
            if (d < .001) break;
            t += d;
        }
        if (t < end) {
            vec3 q = eye + ray * t;
            vec2 e = vec2(.002, 0);
            vec3 normal = normalize(vec3(shape(q + e.xyy), shape(q + e.yxy), shape(q + e.yyx)) - shape(q));
            vec3 seen = normal * toObject;
            float radius = length(q), open = smoothstep(.72, 1., radius), gilt = smoothstep(.972, .98, radius);
            float fresnel = pow(1. - max(-dot(normal, ray), 0.), 4.);
            vec3 mirrored = studio(reflect(view, seen));
            float key = max(dot(seen, vec3(-.55, .75, -.37)), 0.);

            vec3 glaze = vec3(.02, .24, .33) * (.12 + 1.5 * key) * open + mirrored * (.04 + .5 * fresnel) * open;
            glaze += kFire * pulse * 2.4 * pow(1. - open, 2.) * (.45 - .55 * dot(normal, q / radius));
            vec3 gold = vec3(1., .62, .22) * (mirrored * .75 + .04 + .5 * key * key) + fresnel * vec3(.1, .2, .3);
            colour = mix(glaze, gold, gilt);
        } else if (miss < kCore * kCore) {
            colour = kFire * pulse * (1.6 + 9. * (1. - miss / (kCore * kCore)));
        }
        colour += kFire * pulse * 2. * exp(-miss * 3.5) * max(min(t, nearest) - nearest + .8, 0.);
    }
    fragColor = vec4(pow(1. - exp(-1.2 * colour), vec3(.4545)), 1);
}
