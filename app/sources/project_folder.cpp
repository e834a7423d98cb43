#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "compiler/lexer.h"
#include "demo/formula.h"
#include "sources/dialects/dialect.h"
#include "sources/directive_wiring.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"
#include "sources/project_words.h"
#include "sources/readers.h"
#include "sources/show_file.h"
#include "sources/toml_section.h"
#include "yariv/yariv.h"

namespace fragplay::sources {
namespace {

toml::table read_toml(std::string text, const std::string& file) {
  check_toml_limits(text, file);
  text = compiler::with_unix_newlines(text);
  drop_markdown_fence(text);
  try {
    return parse_toml(text);
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}", file, error.source().begin.line), text_from_toml(error.description()),
                "correct the TOML");
  }
}

class ProjectReader {
 public:
  ProjectReader(const Path& file, const LoadOptions& options)
      : file_(file),
        folder_(file.parent_path()),
        on_read_(options.on_read),
        needs_image_(!options.is_music),
        loader_(project_, on_read_) {}

  Content read() {
    const auto table =
        std::make_shared<const toml::table>(read_toml(decode_text(read_source_file(file_, on_read_), file_), file_));
    Section top(*table, file_);
    if (top.number("format").value_or(1) > kProjectFormat) {
      throw Error(file_, "was written by a later fragplay", "open it with a newer release");
    }
    Scene& scene = project_.scene;
    scene.credits = {top.text("title"), top.text("author"), top.text("description"), top.text("url")};
    top.each("window", [&](Section& window) { read_window(window, top.find("scene") != nullptr); });
    if (top.find("scene")) return read_show(top, std::move(scene), table, file_);
    project_.language = top.find("dialect") ? &language_in(top) : &kShadertoy.language;
    project_.unfed = top.word<Unfed>("unfed", kUnfedWords).value_or(Unfed::black);
    for (const std::string& path : top.paths("common")) project_.common.push_back(loader_.load(folder_ / path));
    top.each("parameter", [&](Section& parameter) { read_parameter(parameter); });
    top.each("uniform", [&](Section& uniform) { read_uniform(uniform); });
    top.each("buffer", [&](Section& buffer) {
      const int index = buffer_index(buffer.text("name"));
      Buffer& settings = scene.buffers[index];
      settings = {settings.name, buffer.size("size"), buffer.text("width"), buffer.text("height"),
                  buffer.flag("bytes").value_or(false)};
      check_formulas(settings, scene.parameters);
      declared_buffers_.insert(index);
    });
    top.each("pass", [&](Section& pass) { read_pass(pass); });
    for (const std::string& path : top.paths("music")) add_media(scene, media_for_file(path, MediaKind::music));
    top.finish();
    check_whole();
    if (modules_.empty()) follow_directives();

    for (const auto& [index, missing] : if_missing_) scene.media[index].if_missing = missing;
    if (modules_.empty()) return std::move(project_);
    return Demo{std::move(scene), std::move(modules_)};
  }

 private:
  static const compiler::Language& language_in(Section& section) {
    const Dialect* const dialect = find_dialect(section.text("dialect"));
    if (!dialect) section.fail(fmt::format("'dialect' must be one of: {}", fmt::join(dialect_names(), ", ")));
    return dialect->language;
  }

  // It goes into the code after the limits on that have been checked.
  void read_uniform(Section& section) {
    constexpr std::size_t kLongest = 200;
    const std::string value = section.text("value");
    if (value.empty() || value.size() > kLongest || value.find_first_of("#;[{\\\r\n") != std::string::npos) {
      section.fail(fmt::format("'value' must be a GLSL expression of up to {} characters, with no arrays", kLongest));
    }
    project_.uniforms[section.text("name")] = value;
  }

  void read_window(Section& section, bool of_show) {
    if (of_show && section.find("length")) section.fail_at("length", "a show is as long as its scenes together");
    WindowDefaults& window = project_.scene.window;
    window = {section.size("size"), section.flag("full_screen").value_or(false), section.number("length"),
              section.flag("loop").value_or(false)};
    if (window.length.value_or(1) <= 0) section.fail("'length' must be more than 0 seconds");
  }

  void read_parameter(Section& section) {
    Parameter parameter{.name = section.text("name")};
    if (section.find("type") && !set_parameter_type(parameter, section.text("type"))) {
      section.fail("'type' must be float, vec2, vec3, vec4, int, ivec2, ivec3, ivec4, color3, color4, bool or event");
    }
    parameter.value = section.components("value", parameter.components);
    parameter.minimum = section.components("min", parameter.components);
    parameter.maximum = section.components("max", parameter.components);
    parameter.step = section.components("step", 1)[0];
    parameter.sweep = section.components("sweep", 1)[0];
    read_keyframes(section, "keys", parameter);
    parameter.label = section.text("label");
    if (section.items("choices").size() > limits::kChoices) {
      section.fail_at("choices", fmt::format("a parameter takes up to {} choices", limits::kChoices));
    }
    section.each("choices", [&](Section& choice) {
      parameter.choices.push_back({choice.text("label"), choice.components("value", 1)[0]});
    });
    add_parameter(project_.scene, std::move(parameter));
  }

  int buffer_index(const std::string& name) {
    std::vector<Buffer>& buffers = project_.scene.buffers;
    if (name.empty()) throw Error("", "the buffer has no name", "give it one");
    const auto index = std::ranges::find(buffers, name, &Buffer::name) - buffers.begin();
    return index < std::ssize(buffers) ? static_cast<int>(index) : add_buffer(project_.scene, {name});
  }

  void read_pass(Section& section) {
    Pass pass;
    pass.kind = section.word<PassKind>("type", kPassWords)
                    .value_or(section.find("buffer") ? PassKind::buffer : PassKind::image);
    pass.name = std::array{"", "Cube A", "Image", "Sound"}[static_cast<std::size_t>(pass.kind)];
    if (pass.kind == PassKind::buffer) {
      pass.name = section.text("buffer");
      pass.buffer = buffer_index(pass.name);
      declared_buffers_.insert(pass.buffer);
    } else if (section.find("buffer")) {
      section.fail("only a pass of the type \"buffer\" writes a buffer");
    }
    if (section.find("name")) pass.name = section.text("name");
    for (int i = 0; i < kMaxChannels; ++i) {
      const std::string key = fmt::format("channel{}", i);
      if (section.items(key).size() > 1) section.fail(fmt::format("'{}' takes one input", key));
      section.each(key, [&](Section& input) { channel_of(pass, i) = read_channel(input); });
    }

    const std::vector<std::string> code = section.paths("code");
    if (code.size() != 1) section.fail("the pass needs 'code', the path of its file");
    const Path path = folder_ / code[0];
    const bool is_module = extension_of(path) == ".spv" || extension_of(path) == ".yariv";
    if (is_module) add_module(path);
    add_pass(project_, std::move(pass), is_module ? 0 : loader_.load(path));
    if (!is_module && section.find("dialect"))
      project_.files[project_.pass_files.back()].language = &language_in(section);
    if (!modules_.empty() && modules_.size() != project_.scene.passes.size()) {
      section.fail("the passes must all be GLSL, or all be modules");
    }
  }

  void add_module(const Path& path) {
    modules_.push_back(decode_module(read_linked_file(path, on_read_), path));
    module_bytes_ += bytes_of(modules_.back()).size();
    yariv::check_module_size(module_bytes_);
  }

  Channel read_channel(Section& section) {
    const auto type = section.word<std::size_t>("type", kInputWords);
    const std::string_view word = type ? kInputWords[*type] : section.find("buffer") ? "buffer" : "";
    Channel channel;
    if (word == "buffer") {
      channel = {InputKind::buffer, buffer_index(section.text("buffer"))};
      first_readers_.try_emplace(channel.index, section.place());
    } else if (word == "none") {
      channel.flip = section.flag("flip").value_or(false);
    } else if (type >= kMediaKinds) {
      channel.kind = word == "keyboard" ? InputKind::keyboard : InputKind::cube_buffer;
    } else {
      channel = media_channel(project_.scene, read_media(section, type));
      channel.flip = section.flag("flip").value_or(channel.flip);
      if (const auto missing = section.word<Missing>("if_missing", kMissingWords))
        if_missing_[channel.index] = *missing;
    }
    channel.sampler = {section.word<Filter>("filter", kFilterWords).value_or(channel.sampler.filter),
                       section.word<Wrap>("wrap", kWrapWords).value_or(channel.sampler.wrap)};
    channel.name = section.text("name");
    channel.signal = section.word<Signal>("signal", kSignalWords).value_or(Signal::analyser);
    channel.srgb = section.flag("srgb").value_or(false);
    return channel;
  }

  static Media read_media(Section& section, std::optional<std::size_t> type) {
    const std::vector<std::string> paths = section.paths("file");
    std::optional<MediaKind> kind;
    if (type) kind = static_cast<MediaKind>(*type);
    Media media;
    if (paths.size() == 6 && kind.value_or(MediaKind::cubemap) == MediaKind::cubemap) {
      media = {.kind = MediaKind::cubemap, .paths = paths};
    } else if (paths.size() == 1) {
      media = media_for_file(paths[0], kind);
    } else if (paths.empty() && kind >= MediaKind::music) {
      media.kind = *kind;
    } else {
      section.fail("the input needs a 'buffer', or a 'file' (six for a cubemap)");
    }
    media.red_only = section.flag("red_only").value_or(media.red_only);
    return media;
  }

  void follow_directives() {
    std::vector<Pass> passes = std::exchange(project_.scene.passes, {});
    const std::vector<std::size_t> files = std::exchange(project_.pass_files, {});
    DirectiveWiring wiring(project_, loader_, folder_of(file_), on_read_);
    for (std::size_t i = 0; i < passes.size(); ++i) wiring.declare(passes[i], files[i]);
    for (std::size_t i = 0; i < passes.size(); ++i) wiring.add(std::move(passes[i]), files[i]);
    wiring.finish();
  }

  void check_whole() const {
    if (needs_image_ && std::ranges::count(project_.scene.passes, PassKind::image, &Pass::kind) != 1) {
      throw Error(file_, "must have exactly one Image pass", "give every other [[pass]] a 'buffer' or a 'type'");
    }
    for (const auto& [buffer, place] : first_readers_) {
      if (declared_buffers_.contains(buffer)) continue;
      throw Error(place, fmt::format("no pass writes the buffer '{}'", project_.scene.buffers[buffer].name),
                  "check the name, or add a [[buffer]] of that name if it should stay zero");
    }
  }

  std::string file_;
  Path folder_;
  const FileObserver& on_read_;
  bool needs_image_;
  Project project_;
  GlslLoader loader_;
  std::vector<Spirv> modules_;
  std::size_t module_bytes_ = 0;
  std::map<int, Missing> if_missing_;  // by media, which several inputs may share
  std::set<int> declared_buffers_;
  std::map<int, std::string> first_readers_;  // of each buffer
};

}  // namespace

void check_toml_limits(std::string_view text, const std::string& file) {
  if (text.size() > limits::kTomlBytes) {
    throw Error(file, fmt::format("is past the limit of {} MiB in a project file", limits::kTomlBytes / limits::kMiB),
                "shorten it");
  }
  if (std::ranges::count(text, '.') > limits::kTomlDots) {
    throw Error(file, fmt::format("is past the limit of {} dots in a project file", limits::kTomlDots), "shorten it");
  }
}

Content read_project_folder(const Path& file, const LoadOptions& options) {
  return ProjectReader(file, options).read();
}

}  // namespace fragplay::sources
