// A constant array large enough to reach a GPU in a buffer, and indices that must be clamped.
#define FOUR(n) n, n + 37., n + 101., n + 11.
#define SIXTEEN(n) FOUR(n), FOUR(n + 5.), FOUR(n + 59.), FOUR(n + 23.)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN(n + 3.), SIXTEEN(n + 47.), SIXTEEN(n + 17.)
#define MANY(n) SIXTY_FOUR(n), SIXTY_FOUR(n + 7.), SIXTY_FOUR(n + 29.), SIXTY_FOUR(n + 13.)
const float kLevels[] = float[](MANY(0.), MANY(2.), MANY(19.), MANY(9.));

void mainImage(out vec4 colour, in vec2 at) {
  float few[4] = float[](.1, .4, .7, 1.);
  few[int(at.y) / 20 - 2] = 0.;
  colour.rg = vec2(kLevels[int(at.x) * 4 + int(at.y) - 150] / 255., few[int(at.x) / 40 - 2]);
}
