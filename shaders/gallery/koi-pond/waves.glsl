// The wave equation. A texel holds height, speed, and the two slopes.

float heightAt(vec2 cell) {
    return texelFetch(iChannel0, ivec2(clamp(cell, vec2(.5), gridSize(iResolution.xy) - .5)), 0).x;
}

float drop(vec2 away) {
    float r2 = dot(away, away) / 14.;
    return (r2 - 1.) * exp(-r2);  // as much water rises as sinks
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 grid = gridSize(iResolution.xy);
    if (fragCoord.x > grid.x || fragCoord.y > grid.y) discard;

    vec2 state = texelFetch(iChannel0, ivec2(fragCoord), 0).xy;
    float left = heightAt(fragCoord - vec2(1, 0)), right = heightAt(fragCoord + vec2(1, 0));
    float below = heightAt(fragCoord - vec2(0, 1)), above = heightAt(fragCoord + vec2(0, 1));
    state.y = (state.y + .45 * (left + right + below + above - 4. * state.x)) * .994;
    state.x = (state.x + state.y) * .999;

    if (iFrame % 30 == 0) state.x += 2. * drop(fragCoord - grid * hash(vec2(iFrame / 30, 7)));
    if (iMouse.z > 0.) state.x += .5 * sin(float(iFrame) * .35 + 1.) * drop(fragCoord - iMouse.xy / iResolution.xy * grid);
    if (iFrame == 0) {
        float ring = length(fragCoord - grid * vec2(.6, .55)) - 34.;
        state.x = .45 * sin(ring * .55) * exp(-ring * ring * .004);
    }
    fragColor = vec4(state, right - left, above - below);
}
