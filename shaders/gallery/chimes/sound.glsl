// Each bead rings one note of a pentatonic scale, on the side where it strikes.

float pitch(int bead) {
    int degree = kBeads - 1 - bead;
    return 146.83 * exp2(float(degree / 5) + floor(float(degree % 5) * 2.4) / 12.);
}

vec2 ring(float time) {
    vec2 sum = vec2(0);
    for (int bead = 0; bead < kBeads; bead++) {
        float age = sinceStrike(bead, time), phase = 6.283185 * fract(pitch(bead) * age);
        float envelope = smoothstep(0., .004, age) * exp(-1.9 * age) * smoothstep(1., .9, fract(strikes(bead, time)));
        float tone = sin(phase + 1.1 * exp(-7. * age) * sin(3. * phase));
        sum += tone * envelope * (mod(strikes(bead, time), 2.) < 1. ? vec2(1, .45) : vec2(.45, 1));
    }
    return sum;
}

vec2 mainSound(int samp, float time) {
    vec2 echoes = ring(time) + .3 * ring(time - .23).yx + .15 * ring(time - .51);
    return tanh(.13 * echoes) * smoothstep(0., .5, time) * smoothstep(180., 176., time);
}
