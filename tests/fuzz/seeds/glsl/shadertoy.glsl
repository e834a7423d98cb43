// Title: Seed
#iUniform vec2 k = vec2(1, 2) in { 0, 5 } step .5
#iChannel0 "self"
#iChannel0::WrapMode "Clamp"
#iKeyboard
#define P(a, b) a##b
#if defined(GL_ES) && 2u << 1 > 3
struct S { float length; int n[2]; } s;
#endif
const vec2 t[2] = vec2[](vec2(1), sqrt(vec2(-1)));
float g, h[2] = float[](1., 2.);
float f(out float x, inout S y) { if (g++ > 1.) return x; }
void mainImage(out vec4 o, vec2 p) {
  P(vec, 2) a, S;
  for (int i; i < iFrame; i++) switch (i) { case 1: float z; break; default: discard; }
  o = texture(iChannel0, t[s.n[0]] * k) + g + f(h[iFrame], s) + vec4(a, a = p) * float(isKeyReleased(Key_A));
}
