#include "program_maker.h"

#include <random>
#include <vector>

namespace fragplay::test {
namespace {

// A grammar. In a rule, $ and a letter stand for one of that letter's rules.
class ProgramMaker {
 public:
  explicit ProgramMaker(unsigned seed) : random_(seed) {}

  std::string program() {
    std::string text = "int g; int table[7]; ivec3 v; ivec2 at; const int known[] = int[](4, -1, 9, 0, 77, 5);\n";
    for (; functions_ < 3; ++functions_) {
      text += "int f" + std::to_string(functions_) + "(int a, inout int b) {\nint c = at.x, d = iFrame, i = 0;\n" +
              expand("$s$s$sreturn $e;\n}\n", 3);
    }
    return text + R"(void mainImage(out vec4 colour, vec2 p) {
      at = ivec2(p); int b = at.y, sum = f2(at.x, b); sum ^= f1(sum, b);
      for (int i = 0; i < 7; i++) sum = sum * 31 + table[i];
      colour.xyz = vec3(sum & 0xffff, (b ^ g) & 0xffff, (v.x + 3 * v.y + 5 * v.z) & 0xffff);
    })";
  }

 private:
  using Rules = std::vector<std::string>;

  std::string expand(const std::string& rule, int depth) {
    std::string text;
    for (std::size_t at = 0; at < rule.size(); ++at)
      text += rule[at] == '$' ? choose(rule[++at], depth) : rule.substr(at, 1);
    return text;
  }

  std::string one_of(const Rules& rules, int depth) { return expand(rules[random_() % rules.size()], depth); }

  std::string choose(char kind, int depth) {
    switch (kind) {
      case 'v': return one_of({"a", "b", "c", "d", "g", "v.y", "table[2]"}, 0);
      case 'n': return one_of({"0", "1", "2", "3", "4", "7", "(-1)", "(-5)", "13"}, 0);
      case 'e': return integer(2);
      case 'x': return integer(depth);
      case 'f': return real(depth);
      case 'c': return condition(2);
      case 'b': return condition(depth);
      case 'k': return std::to_string(random_() % functions_);
      case 'l': return loop_body(depth);
      default: return statement(depth);
    }
  }

  std::string integer(int depth) {
    if (depth == 0 || random_() % 4 == 0)
      return one_of({"$v", "$v", "$v", "$n", "$n", "i", "i", "iFrame", "at.x", "at.y"}, 0);
    return one_of({"($x + $x)", "($x - $x)", "($x * $x)", "($x ^ $x)", "($x & $x)", "($x | $x)", "(~$x)", "($x >> 1)",
                   "($x / 4)", "(($x & 255) % 5)", "min($x, $x)", "($b ? $x : $x)", "table[$x & 3]",
                   "known[($x & 255) % 6]", "v[$x & 1]", "int($f)", "int(floor($f * 3. + $f))"},
                  depth - 1);
  }

  std::string real(int depth) {
    if (depth < 0 || random_() % 5 == 0)
      return one_of({"float($v & 7)", "float($v & 7)", "float(i & 3)", "float($n)", "iTime"}, 0);
    return one_of(
        {"($f + $f)", "($f - $f)", "($f * $f)", "(-$f)", "abs($f)", "min($f, $f)", "max($f, $f)", "clamp($f, 0., 1.)",
         "mix($f, $f, float($n))", "step($f, $f)", "sign($f)", "mod($f, 4.)", "($f < $f ? $f : $f)"},
        depth - 1);
  }

  std::string condition(int depth) {
    if (depth == 0 || random_() % 3 != 0) {
      return one_of({"$x < $x", "$x >= $x", "($x & 7) == 1", "($v & 3) != 0", "(at.x * 7 + at.y * 3 + i) % 11 < 2",
                     "i > 2", "iFrame > $n", "$f <= $f"},
                    std::min(depth, 1));
    }
    return one_of({"($b && $b)", "($b || $b)", "!($b)", "($b) != ($b)"}, depth - 1);
  }

  std::string loop_body(int depth) {
    ++loops_;
    std::string body = expand("$s$s$s", depth);
    --loops_;
    return body;
  }

  std::string statement(int depth) {
    Rules rules{"$v = $e;\n",
                "$v += $e;\n",
                "$v ^= $v * 5 + $e;\n",
                "c = $e; table[(c & 255) % 7] = $v;\n",
                "d = $e; v[d & 1] += c;\n",
                "{ int t = a; a = c; c = t; }\n",
                "if ($c) $v = $e;\n"};
    if (random_() % 3 == 0) rules.emplace_back("if ($c) return $e;\n");
    // Calls stay out of deep loops, so that no pixel runs for long.
    if (functions_ > 0 && loops_ == 0) rules.emplace_back("{ int t = $e, r = f$k(t, c); $v += r; }\n");
    if (loops_ > 0)
      rules.insert(rules.end(),
                   {"if ($c) break;\n", "if ($c) continue;\n", "if ($c) { $v = $e * $e; $v += 1; break; }\n"});
    if (depth > 0) {
      rules.insert(rules.end(), {"if ($c) {\n$s$s$s}\n", "if ($c) {\n$s$s} else {\n$s$s}\n",
                                 "if ($c) {\n$s} else if ($c) {\n$s} else {\n$s}\n",
                                 "switch ($e & 3) {\ncase 2: $scase 0: $sbreak;\ndefault: $s}\n",
                                 "for (int i = 0; i < 3; i++) {\n$l}\n"});
    }
    if (depth > 0 && loops_ < 2) {
      rules.insert(rules.end(), {"for (int i = 0, n = $e & 31; i < n; i++) {\n$l}\n",
                                 "for (int i = 0; i < 21 + iFrame; i++) {\n$l}\n",
                                 "{ int n = $e & 15; do {\n$l} while (--n > 0); }\n"});
    }
    return one_of(rules, depth - 1);
  }

  std::mt19937 random_;
  unsigned functions_ = 0;
  int loops_ = 0;
};

}  // namespace

std::string make_program(unsigned seed) { return ProgramMaker(seed).program(); }

}  // namespace fragplay::test
