#include "vulkan/pass_program.h"

#include <chrono>
#include <condition_variable>
#include <cstring>
#include <thread>

#include "base/system/process.h"
#include "spirv/passes/adapt.h"
#include "spirv/passes/demote_discards.h"
#include "spirv/passes/guard.h"
#include "spirv/passes/tables_to_buffer.h"
#include "spirv/passes/terminate_discards.h"
#include "vulkan/fullscreen.h"
#include "vulkan/objects.h"

namespace fragplay::vulkan {
namespace {

std::shared_ptr<PassPipeline> create_layouts(const PassProgram::Recipe& recipe, VkShaderStageFlags stage) {
  const Device& device = *recipe.device;
  std::vector<VkDescriptorSetLayoutBinding> bindings{{kUniformBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, stage}};
  for (std::uint32_t channel = 0; channel < kMaxChannels; ++channel) {
    if (!recipe.facts.channels[channel]) continue;
    bindings.push_back({kFirstChannelBinding + channel, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, stage});
  }
  for (std::uint32_t image = 0; image < kStorageImages && recipe.facts.has_storage; ++image) {
    bindings.push_back({kFirstStorageBinding + image, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, stage});
  }
  const bool compute = stage == VK_SHADER_STAGE_COMPUTE_BIT;
  if (compute) bindings.push_back({spirv::kTargetBinding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, stage});

  auto made = std::make_shared<PassPipeline>(PassPipeline{recipe.device});
  if (const ByteView tables = bytes_of(recipe.tables); !tables.empty()) {
    bindings.push_back({spirv::kTablesBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, stage});
    made->tables.emplace(device, tables.size(), HostBuffer::Reader::shaders);
    std::memcpy(made->tables->bytes().data(), tables.data(), tables.size());
  }
  made->set_layout = create_set_layout(device, bindings);
  const std::uint32_t constant_bytes = compute ? sizeof(spirv::ComputeArea) : 0;
  made->layout = create_pipeline_layout(device, made->set_layout.get(), {stage, 0, constant_bytes});
  return made;
}

// Null where the device cannot run this pass that way.
std::shared_ptr<PassPipeline> try_compute_pipeline(const PassProgram::Recipe& recipe, bool derivatives) {
  const Device& device = *recipe.device;
  if (derivatives && !device.compute_derivatives()) return nullptr;
  const std::optional<Spirv> module =
      spirv::to_compute(recipe.module, recipe.target, derivatives ? device.compute_derivatives() : nullptr);
  if (!module) return nullptr;

  auto made = create_layouts(recipe, VK_SHADER_STAGE_COMPUTE_BIT);
  const Owned<VkShaderModule> shader = create_shader(device, *module);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = shader.get(),
                                                   .pName = "main"},
                                         .layout = made->layout.get()};
  made->pipeline = Owned<VkPipeline>(device, vkDestroyPipeline);
  const VkResult result =
      vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, made->pipeline.put());
  return result == VK_SUCCESS ? made : nullptr;
}

// OpKill leaves it to the driver whether the pixel runs on.
Spirv with_exact_discards(const PassProgram::Recipe& recipe) {
  const spirv::Facts& facts = recipe.facts;
  if (!facts.discards) return recipe.module;
  const bool demotes = (facts.takes_derivatives || facts.samples_implicitly) && recipe.device->demotes();
  const Spirv module = demotes ? spirv::demote_discards(recipe.module) : recipe.module;
  return recipe.device->terminates() ? spirv::terminate_discards(module) : module;
}

std::shared_ptr<PassPipeline> compile_pipeline(const PassProgram::Recipe& recipe, bool derivatives) {
  if (recipe.compute) {
    if (auto made = try_compute_pipeline(recipe, derivatives)) return made;
  }
  auto made = create_layouts(recipe, VK_SHADER_STAGE_FRAGMENT_BIT);
  made->render_pass = create_render_pass(*recipe.device, format_of(recipe.target), Attachment::texture);
  made->pipeline = create_fullscreen_pipeline(*recipe.device, with_exact_discards(recipe), made->layout.get(),
                                              made->render_pass.get());
  return made;
}

// A driver may take minutes over a shader and cannot be interrupted, so it works on a thread that can be left behind.
std::shared_ptr<PassPipeline> compile_unless_cancelled(const std::shared_ptr<const PassProgram::Recipe>& recipe,
                                                       bool derivatives, const std::atomic<bool>& cancelled) {
  struct Outcome {
    std::mutex mutex;
    std::condition_variable ended;
    bool done = false;
    std::shared_ptr<PassPipeline> pipeline;
    std::exception_ptr failure;
  };
  const auto outcome = std::make_shared<Outcome>();
  std::thread compiler([outcome, recipe, derivatives] {
    try {
      outcome->pipeline = compile_pipeline(*recipe, derivatives);
    } catch (...) {
      outcome->failure = std::current_exception();
    }
    const std::lock_guard lock(outcome->mutex);
    outcome->done = true;
    outcome->ended.notify_one();
  });

  std::unique_lock lock(outcome->mutex);
  while (!outcome->ended.wait_for(lock, std::chrono::milliseconds(50), [&] { return outcome->done; })) {
    if (!cancelled) continue;
    compiler.detach();
    system::skip_exit_handlers();  // The driver's would wait for that thread, or pull its memory away.
    throw Cancelled();
  }
  lock.unlock();
  compiler.join();
  if (outcome->failure) std::rethrow_exception(outcome->failure);
  return outcome->pipeline;
}

}  // namespace

PassProgram::PassProgram(std::shared_ptr<Device> device, const Spirv& module, TexelFormat target, bool compute,
                         const std::atomic<bool>& cancelled)
    : cancelled_(cancelled), planner_(std::make_shared<BandPlanner>(device->gpu().is_software())) {
  const spirv::Guards guards{.fetches = !device->has_robust_fetches(), .divisions = device->gpu().is_software()};
  Recipe recipe{std::move(device), spirv::guard(spirv::adapt(module), guards), spirv::facts_of(module), target,
                compute};
  if (recipe.facts.has_storage && !recipe.device->stores_in_fragments()) {
    throw GpuFailure(recipe.device->gpu().name + " cannot write to storage images, as this shader needs");
  }
  if (std::optional<spirv::TableModule> moved = spirv::move_tables_to_buffer(recipe.module)) {
    recipe.module = std::move(moved->module);
    recipe.tables = std::move(moved->tables);
  }
  recipe_ = std::make_shared<const Recipe>(std::move(recipe));

  const bool depends_on_channels = compute && facts().samples_implicitly && !facts().takes_derivatives;
  if (!depends_on_channels) static_cast<void>(pipeline(false));
}

const std::shared_ptr<PassPipeline>& PassProgram::pipeline(bool samples_mipmaps) {
  const bool derivatives =
      recipe_->compute && (facts().takes_derivatives || (facts().samples_implicitly && samples_mipmaps));
  std::shared_ptr<PassPipeline>& made = pipelines_[derivatives];
  if (!made) made = compile_unless_cancelled(recipe_, derivatives, cancelled_);
  return made;
}

}  // namespace fragplay::vulkan
