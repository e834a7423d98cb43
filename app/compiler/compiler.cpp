#include "compiler/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "base/system/process.h"
#include "base/thread_pool.h"
#include "compiler/front_end.h"
#include "compiler/shrink.h"
#include "compiler/validate.h"
#include "spirv/facts.h"

namespace fragplay::compiler {
namespace {

struct CompiledPass {
  Spirv module;
  std::vector<std::string> notices;
  std::vector<UnfedSampler> unfed;
  std::exception_ptr failure;
};

// Gives `finish` the assembled code, and puts any fault in the user's terms.
auto with_assembled(const Project& project, std::size_t pass, const auto& finish) {
  const SourceFile& file = project.files.at(project.pass_files.at(pass));
  PassCode code;
  try {
    preprocess(project, project.pass_files[pass], project.scene.passes[pass].kind, code);
    return finish(assemble(project, pass, code), code);
  } catch (const SourceFault& fault) {
    throw code.lines.explain(fault, file);
  } catch (const Error& error) {
    throw error.in_file(file.name);
  }
}

CompiledPass compile_pass(const Project& project, std::size_t pass, Goal goal) {
  return with_assembled(project, pass, [goal](Shader shader, PassCode& code) {
    Spirv module = compile_shader(shader, code, Lines::dropped).module;
    check_playable(module);
    if (!shader.unfed.empty()) {  // A function that nobody calls reads nothing.
      const auto read = spirv::facts_of(module).reads_channels;
      std::erase_if(shader.unfed, [&](const UnfedSampler& sampler) { return !read[sampler.channel]; });
    }
    if (goal == Goal::pack) module = shrink(module);
    return CompiledPass{std::move(module), std::move(shader.notices), std::move(shader.unfed)};
  });
}

bool may_fail(const Pass& pass, const Options& options) {
  return pass.kind == PassKind::sound && options.sound == Sound::optional;
}

// Throws the error of a pass that failed, unless the pass may be left out.
void excuse_failure(const Pass& pass, const std::exception_ptr& failure, const Options& options) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    if (!may_fail(pass, options)) throw;
    if (options.notify) options.notify(fmt::format("no sound: {}: {}", error.file(), error.cause()));
  }
}

}  // namespace

Demo compile(const Project& project, const Options& options) {
  const std::vector<Pass>& passes = project.scene.passes;
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    if (passes[i].kind != PassKind::sound || options.sound != Sound::skip) wanted.push_back(i);
  }

  const int count = static_cast<int>(wanted.size());
  std::vector<CompiledPass> results(wanted.size());
  std::atomic<int> failed_at = count;  // Only the first failure is reported, so later passes need not be tried.
  ThreadPool(std::clamp(count, 1, system::usable_cores())).for_each(count, [&](int index, int) {
    if (index > failed_at) return;
    try {
      results[index] = compile_pass(project, wanted[index], options.goal);
    } catch (...) {
      results[index].failure = std::current_exception();
      if (!may_fail(passes[wanted[index]], options)) failed_at = index;
    }
  });

  Demo demo{project.scene, {}};
  demo.scene.passes.clear();
  for (int i = 0; i < count; ++i) {
    const Pass& pass = passes[wanted[i]];
    if (results[i].failure) {
      excuse_failure(pass, results[i].failure, options);
      continue;
    }
    if (options.notify) std::ranges::for_each(results[i].notices, options.notify);
    for (const UnfedSampler& sampler : results[i].unfed) {
      if (options.on_unfed) options.on_unfed(demo.modules.size(), sampler);
    }
    demo.scene.passes.push_back(pass);
    demo.modules.push_back(std::move(results[i].module));
  }
  if (options.goal != Goal::play) validate(demo, Maker::this_compiler);
  return demo;
}

LinedPass compile_with_lines(const Project& project, std::size_t pass) {
  return with_assembled(project, pass,
                        [](const Shader& shader, PassCode& code) { return compile_shader(shader, code, Lines::kept); });
}

bool has_function(const Project& project, std::size_t pass, std::string_view name) {
  PassCode code;
  try {
    preprocess(project, project.pass_files.at(pass), project.scene.passes[pass].kind, code);
  } catch (const SourceFault&) {
    return false;
  }
  return !find_function(code.tokens, name).empty();
}

Project image_project(std::string_view glsl, std::string name) {
  Project project;
  project.scene.passes.push_back({.kind = PassKind::image, .name = "Image"});
  project.files.push_back({.name = std::move(name), .text = std::string(glsl)});
  project.pass_files.push_back(0);
  return project;
}

Spirv compile_image(std::string_view glsl, const Options& options) {
  return std::move(compile(image_project(glsl), options).modules.front());
}

}  // namespace fragplay::compiler
