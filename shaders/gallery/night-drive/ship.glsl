// One texel of state: sideways position, distance flown, and the speed of each.

float held(int key) { return texelFetch(iChannel1, ivec2(key, 0), 0).x; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const int kLeft = 37, kUp = 38, kRight = 39, kDown = 40;
    vec4 ship = texelFetch(iChannel0, ivec2(0), 0);
    float dt = min(iTimeDelta, .1);
    vec2 wanted = vec2(4. * (held(kRight) - held(kLeft)), 5. + 11. * held(kUp) - 4. * held(kDown));
    ship.zw = mix(ship.zw, wanted, 1. - exp(-dt * vec2(6, 2)));
    ship.xy += ship.zw * dt;
    ship.x = clamp(ship.x, -2.2, 2.2);
    ship.y = mod(ship.y, 1024.);
    fragColor = ship;
}
