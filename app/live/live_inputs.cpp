#include "live/live_inputs.h"

#include <fmt/format.h>

#include "media/texture.h"

namespace fragplay::live {
namespace {

// The microphone also stands in for music that has no file, such as a SoundCloud stream.
std::optional<Device> device_for(MediaKind kind) {
  if (media::is_audio(kind)) return Device::microphone;
  return kind == MediaKind::webcam ? std::optional(Device::webcam) : std::nullopt;
}

}  // namespace

std::string_view name_of(Device device) { return device == Device::microphone ? "microphone" : "webcam"; }

LiveInputs::LiveInputs(const Options& options) : webcam_device_(options.webcam_device) {
  allow(Device::microphone, options.microphone);
  allow(Device::webcam, options.webcam);
}

LiveInputs::~LiveInputs() {
  for (State& state : states_) state.stop.request_stop();
}

std::unique_ptr<media::Feed> LiveInputs::open(const Media& media, const Channel& channel) {
  const std::optional<Device> device = device_for(media.kind);
  if (!device) return nullptr;
  return device == Device::microphone ? open_sound_feed(sound_, channel.signal)
                                      : open_picture_feed(pictures_, channel.flip);
}

bool LiveInputs::is_wanted(Device device) const {
  return (device == Device::microphone ? sound_.use_count() : pictures_.use_count()) > 1;
}

std::vector<std::string> LiveInputs::update() {
  std::vector<std::string> notices;
  for (const Device device : kDevices) {
    State& state = state_of(device);
    const bool wanted = is_wanted(device);
    const bool is_newly_wanted = wanted && !state.was_wanted;
    state.was_wanted = wanted;
    if (is_newly_wanted && !state.is_allowed) {
      notices.push_back(
          fmt::format("to let this shader use the {0}, tick it in the overlay or give --{0}", name_of(device)));
    }
    if (!is_open(device)) {
      if (wanted && state.is_allowed) start(device);
    } else if (state.capture.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      finish(device, notices);
    } else if (!wanted || !state.is_allowed) {
      state.stop.request_stop();
    }
  }
  return notices;
}

void LiveInputs::start(Device device) {
  State& state = state_of(device);
  state.stop = {};
  state.capture = std::async(std::launch::async, [this, device, stop = state.stop.get_token()] {
    if (device == Device::microphone) {
      record_microphone(*sound_, stop);
    } else {
      film_webcam(*pictures_, webcam_device_, stop);
    }
  });
}

void LiveInputs::finish(Device device, std::vector<std::string>& notices) {
  State& state = state_of(device);
  if (device == Device::microphone) {
    sound_->clear();
  } else {
    pictures_->show(nullptr);
  }
  try {
    state.capture.get();
  } catch (const Error& error) {
    if (state.stop.stop_requested()) return;
    notices.emplace_back(error.what());
    state.is_allowed = false;
  }
}

}  // namespace fragplay::live
