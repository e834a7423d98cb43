// Each bead swings a little slower than the one inside it, and all meet again every 90 seconds.
const int kBeads = 14;

float strikesPerSecond(int bead) { return float(44 - 2 * bead) / 90.; }

// A bead strikes whenever this passes a whole number: on the left at even ones, on the right at odd ones.
float strikes(int bead, float time) { return (time + 9.) * strikesPerSecond(bead); }

float sinceStrike(int bead, float time) { return fract(strikes(bead, time)) / strikesPerSecond(bead); }
