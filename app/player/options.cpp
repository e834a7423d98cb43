#include "player/options.h"

#include <getopt.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "base/limits.h"
#include "base/numbers.h"

namespace fragplay::player {
namespace {

// One option's text, read as whichever kind of value the option takes.
struct Argument {
  const char* name;
  const char* text;

  [[noreturn]] void refuse(const char* wanted) const {
    throw UsageError(std::string("--") + name + " takes " + wanted + ", not '" + text + "'");
  }

  [[nodiscard]] double number(double least, double most, const char* wanted) const {
    char* end = nullptr;
    const double value = std::strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= least && value <= most)) refuse(wanted);
    return value;
  }

  [[nodiscard]] int whole(int least, int most, const char* wanted) const {
    const double value = number(least, most, wanted);
    if (static_cast<int>(value) != value) refuse(wanted);
    return static_cast<int>(value);
  }

  [[nodiscard]] Vec4 four_numbers() const {
    const std::optional<Vec4> numbers = parse_four_numbers(text);
    if (!numbers) refuse("four numbers with commas between");
    return *numbers;
  }

  [[nodiscard]] Size size() const {
    const std::optional<Size> parsed = parse_size(text);
    if (!parsed || std::max(parsed->width, parsed->height) > limits::kImageSide) refuse("WxH, up to 16384 a side");
    return *parsed;
  }

  [[nodiscard]] BackendKind backend() const {
    const std::string_view word = text;
    if (word != "auto" && word != "vulkan" && word != "cpu") refuse("auto, vulkan or cpu");
    return word == "auto" ? BackendKind::automatic : word == "cpu" ? BackendKind::cpu : BackendKind::vulkan;
  }
};

constexpr option kLongOptions[] = {{"about", no_argument, nullptr, 'a'},
                                   {"backend", required_argument, nullptr, 'b'},
                                   {"date", required_argument, nullptr, 'D'},
                                   {"demo", required_argument, nullptr, 'd'},
                                   {"fps", required_argument, nullptr, 'r'},
                                   {"frames", required_argument, nullptr, 'n'},
                                   {"full-screen", no_argument, nullptr, 'f'},
                                   {"gpu", required_argument, nullptr, 'g'},
                                   {"help", no_argument, nullptr, 'h'},
                                   {"mouse", required_argument, nullptr, 'M'},
                                   {"mute", no_argument, nullptr, 'm'},
                                   {"output", required_argument, nullptr, 'o'},
                                   {"size", required_argument, nullptr, 's'},
                                   {"threads", required_argument, nullptr, 'j'},
                                   {"time", required_argument, nullptr, 't'},
                                   {"windowed", no_argument, nullptr, 'w'},
                                   {}};

}  // namespace

const char* const kHelp = R"(Plays a shader demo. Esc quits, Space pauses, and F or F11 is for full screen.

  --about                    Show the credits and licences
  --full-screen, --windowed  Start so, whatever the demo prefers
  --mute                     Play no sound
  --demo N                   Which demo, if there are several
  --backend auto|vulkan|cpu  auto takes a real GPU, else the interpreter
  --gpu N, --threads N       Which GPU; how many threads the interpreter uses
  --size WxH                 Of the window or the picture
  --time T                   Start at this many seconds
  --frames N                 Stop after this many frames
  --fps F                    Advance in fixed steps
  --mouse x,y,z,w            Hold iMouse still
  --date y,m,d,s             Hold iDate still
  -o, --output FILE.png      Open no window, and write the last frame
)";

Options parse_options(int argc, char** argv) {
  constexpr int kMany = 1'000'000'000;
  Options options;
  window::Options& window = options.window;
  opterr = 0;
  for (int code = 0, index = 0; (code = getopt_long(argc, argv, ":ho:", kLongOptions, &index)) != -1;) {
    const Argument argument{kLongOptions[index].name, optarg};
    switch (code) {
      case 'a': options.about = true; break;
      case 'b': window.backend.kind = argument.backend(); break;
      case 'D': window.date = argument.four_numbers(); break;
      case 'd': options.demo = argument.whole(1, kMany, "a number from 1") - 1; break;
      case 'f': window.full_screen = true; break;
      case 'g': window.backend.gpu = argument.whole(0, kMany, "a number from 0"); break;
      case 'h': options.help = true; break;
      case 'j': options.threads = argument.whole(1, 1024, "a number from 1 to 1024"); break;
      case 'M': window.mouse = argument.four_numbers(); break;
      case 'm': window.muted = true; break;
      case 'n': window.frames = argument.whole(1, kMany, "a number from 1"); break;
      case 'o': options.output = optarg; break;
      case 'r': window.fps = argument.number(0.001, 1e6, "a positive number"); break;
      case 's': window.size = argument.size(); break;
      case 't': window.time = argument.number(-kMany, kMany, "seconds"); break;
      case 'w': options.windowed = true; break;
      case ':': throw UsageError(std::string(argv[optind - 1]) + " needs a value");
      default:
        throw UsageError("there is no option " +
                         (optopt ? std::string{'-', static_cast<char>(optopt)} : argv[optind - 1]));
    }
  }
  if (optind < argc) {
    throw UsageError(std::string("this program plays its own demo, and takes no '") + argv[optind] + "'");
  }
  const std::string_view output = options.output;
  if (!output.empty() && !output.ends_with(".png") && !output.ends_with(".PNG")) {
    throw UsageError("-o takes a .png file; `fragplay render` writes the other formats from this program");
  }
  if (!output.empty() && (window.full_screen || options.windowed || window.muted)) {
    throw UsageError("-o opens no window, so it has no use for --full-screen, --windowed or --mute");
  }
  return options;
}

}  // namespace fragplay::player
