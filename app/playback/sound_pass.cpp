#include "playback/sound_pass.h"

#include <algorithm>
#include <cmath>

#include "playback/loaded_pass.h"
#include "playback/media_texture.h"

namespace fragplay {
namespace {

constexpr int kChunkRows = kSoundChunkSamples / kSoundBlockSide;
constexpr int kChunksInBlock = kSoundBlockSide / kChunkRows;
constexpr TextureLayout kChunkLayout{TextureShape::flat, TexelFormat::rgba8, {kSoundBlockSide, kChunkRows}};

int sound_pass_index(const Scene& scene) {
  const auto is_sound = [](const Pass& pass) { return pass.kind == PassKind::sound; };
  return static_cast<int>(std::find_if(scene.passes.begin(), scene.passes.end(), is_sound) - scene.passes.begin());
}

}  // namespace

bool has_sound_pass(const Scene& scene) { return sound_pass_index(scene) < std::ssize(scene.passes); }

class SoundPass::State {
 public:
  State(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Vec4 date)
      : demo_(std::move(demo)),
        renderer_(renderer),
        loaded_(load_pass(*demo_, sound_pass_index(demo_->scene), renderer, {kChunkLayout.format})),
        strip_(renderer.create_texture({.layout = kChunkLayout, .drawable = true})),
        texels_(kChunkLayout.byte_count()) {
    uniforms_.resolution = {kSoundBlockSide, kSoundBlockSide, 1};
    uniforms_.date = {date[0], date[1], date[2], std::floor(date[3])};
    const Scene& scene = demo_->scene;
    for (std::size_t index = 0; index < scene.parameters.size(); ++index) {
      uniforms_.parameters.at(index) = scene.parameters[index].value;
    }
    for (std::size_t number = 0; number < loaded_.pass->channels.size(); ++number) {
      // Pictures are the only inputs that work in this pass.
      const Channel& channel = loaded_.pass->channels[number];
      if (channel.kind != InputKind::media || scene.media.at(channel.index).kind != MediaKind::image) continue;
      MediaTexture& texture = media_.emplace_back(scene.media[channel.index], channel, renderer, decoders);
      texture.create_texture();
      channels_.at(number) = texture.binding(channel.sampler);
      uniforms_.channels[number] = texture.uniforms();
    }
  }

  void compute(int chunk, std::span<std::int16_t> samples) {
    if (loaded_.facts.discards) {
      draw_over_earlier_blocks(chunk);
    } else {
      draw(chunk, *strip_);
      renderer_.read(*strip_, texels_);
    }
    for (std::size_t index = 0; index < std::min(samples.size(), texels_.size() / 2); ++index) {
      samples[index] = static_cast<std::int16_t>(texels_[2 * index] + 256 * texels_[2 * index + 1] - 32768);
    }
  }

 private:
  // A part of the site's square, as the blocks drawn so far have left it.
  struct KeptStrip {
    std::unique_ptr<Texture> texture;
    int next_block = 0;
  };

  void draw(int chunk, Texture& strip) {
    const int first_of_block = chunk / kChunksInBlock * kSoundBlockSide * kSoundBlockSide;
    uniforms_.sample_offset = first_of_block;
    uniforms_.time_offset = static_cast<float>(static_cast<double>(first_of_block) / kSampleRate);
    uniforms_.coord_offset = {0, static_cast<float>(chunk % kChunksInBlock * kChunkRows)};
    renderer_.draw({loaded_.program.get(), &strip, 0, kChunkLayout.size, &uniforms_, channels_});
  }

  // A discarded sample is that of the block before, so a jump has to draw the blocks that it passes over.
  void draw_over_earlier_blocks(int chunk) {
    const int block = chunk / kChunksInBlock;
    const int place = chunk % kChunksInBlock;
    KeptStrip& kept = kept_[place];
    if (!kept.texture || kept.next_block > block) kept = {renderer_.create_texture(strip_->spec())};
    for (; kept.next_block <= block; ++kept.next_block) draw(kept.next_block * kChunksInBlock + place, *kept.texture);
    renderer_.read(*kept.texture, texels_);
  }

  std::shared_ptr<const Demo> demo_;
  Renderer& renderer_;
  LoadedPass loaded_;
  std::vector<MediaTexture> media_;
  std::array<Binding, kMaxChannels> channels_{};
  Uniforms uniforms_;
  std::unique_ptr<Texture> strip_;
  std::array<KeptStrip, kChunksInBlock> kept_;
  Bytes texels_;
};

SoundPass::SoundPass(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Vec4 date)
    : state_(std::make_unique<State>(std::move(demo), decoders, renderer, date)) {}

SoundPass::~SoundPass() = default;

void SoundPass::compute(int chunk, std::span<std::int16_t> samples) { state_->compute(chunk, samples); }

}  // namespace fragplay
