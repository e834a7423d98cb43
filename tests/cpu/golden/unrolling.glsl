// The counter's share of the work is done once a draw, also where the loop starts at min(iFrame, 0).
void mainImage(out vec4 colour, vec2 at) {
  for (int i = min(iFrame, 0); i < 3; i++) colour.x += abs(at.x - sin(iTime * float(i + 1)));
}
