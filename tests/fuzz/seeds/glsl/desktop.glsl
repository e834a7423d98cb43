#version 450
#define F(x, y) x y
#line 9
#ifndef A
#elif (1 / 2) % ~3 || !A
#endif
uniform Block { layout(offset = 0) float[2] b; };
struct T { bool on; mat2 m[2]; };
const T t[] = {{true, {mat2(1), mat2(__LINE__)}}};
#undef GL_ES
#define mainImage(o, p) T u = t[uint(p.x)]; st_assert(u == t[0], F(iCh0.loaded, )); o.x = modf(b[iFrame], o.y)
