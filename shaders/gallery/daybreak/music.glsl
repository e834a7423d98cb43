// Forty seconds in A minor: a pad and a plucked line, with drums and bass under the middle three scenes.
#include "beat.glsl"

float hertz(float semitones) { return 220. * exp2(semitones / 12.); }
float tone(float cycles) { return sin(kTurn * fract(cycles)); }

// A step of the chord of that bar, in semitones above A.
float chordNote(float bar, float step) {
  float root = vec4(0, -4, 3, -2)[int(bar) % 4];
  float third = int(bar) % 4 == 0 ? 3. : 4.;
  return root + vec3(0, third, 7)[int(step) % 3] + 12. * floor(step / 3.);
}

vec2 pad(float time) {
  float bar = floor(time / (4. * kBeat)), age = mod(time, 4. * kBeat);
  vec2 sum = vec2(0);
  for (float step = 0.; step < 3.; ++step) {
    float cycles = hertz(chordNote(bar, step)) * age;
    sum += vec2(tone(cycles * .997 + .12 * tone(cycles)), tone(cycles * 1.003 + .12 * tone(cycles)));
  }
  return sum * smoothstep(0., .4, age) * smoothstep(0., .3, 4. * kBeat - age);
}

float pluck(float time) {
  if (time < 0.) return 0.;
  float number = floor(2. * time / kBeat), age = mod(time, kBeat / 2.);
  float cycles = hertz(chordNote(floor(number / 8.), 2. + mod(3. * number, 5.))) * age;
  return tone(cycles + .3 * exp(-18. * age) * tone(2. * cycles)) * exp(-9. * age) * smoothstep(0., .003, age) *
         smoothstep(0., .02, kBeat / 2. - age);
}

float rhythm(int samp, float time) {
  float age = mod(time, kBeat), off = mod(time + kBeat / 2., kBeat);
  float kick = tone(48. * age + 3.5 * (1. - exp(-35. * age))) * exp(-11. * age);
  float hat = (scatter(vec2(samp, 1)) - scatter(vec2(samp + 1, 1))) * exp(-55. * off);
  float cycles = hertz(chordNote(floor(time / (4. * kBeat)), 0.) - 24.) * off;
  float bass = tone(cycles + .25 * tone(cycles)) * smoothstep(0., .01, off) * smoothstep(0., .08, .24 - off);
  return .42 * kick + .09 * hat + .22 * bass;
}

vec2 mainSound(int samp, float time) {
  vec2 sound = .05 * pad(time) + .12 * pluck(time);
  sound += vec2(.06 * pluck(time - .75 * kBeat), .04 * pluck(time - 1.5 * kBeat));
  if (time >= 8. && time < 32.) sound += rhythm(samp, time);
  return sound * smoothstep(0., 1., time) * smoothstep(0., 3., 40. - time);
}
