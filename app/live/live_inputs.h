#pragma once

#include <array>
#include <future>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "live/microphone.h"
#include "live/webcam.h"
#include "media/decoders.h"
#include "media/substitutes.h"

namespace fragplay::live {

enum class Device : std::uint8_t { microphone, webcam };
inline constexpr std::array kDevices{Device::microphone, Device::webcam};

[[nodiscard]] std::string_view name_of(Device device);

// What the user has allowed from the start.
struct Options {
  bool microphone = false;
  bool webcam = false;
  std::string webcam_device;  // may be empty
};

// A device is open only while the user allows it and a feed of it exists. What is allowed is kept nowhere. All but
// open() are for one thread.
class LiveInputs final : public media::LiveFeeds {
 public:
  explicit LiveInputs(const Options& options);
  LiveInputs(const LiveInputs&) = delete;
  LiveInputs& operator=(const LiveInputs&) = delete;
  ~LiveInputs();

  [[nodiscard]] std::unique_ptr<media::Feed> open(const Media& media, const Channel& channel) override;

  void allow(Device device, bool is_allowed) { state_of(device).is_allowed = is_allowed; }
  [[nodiscard]] bool is_allowed(Device device) const { return state_of(device).is_allowed; }
  [[nodiscard]] media::LiveDevices allowed() const {
    return {is_allowed(Device::microphone), is_allowed(Device::webcam)};
  }
  [[nodiscard]] bool is_wanted(Device device) const;
  // From before it is opened until after it has been closed.
  [[nodiscard]] bool is_open(Device device) const { return state_of(device).capture.valid(); }

  // Opens and closes the devices, without waiting for them. Returns what the user should hear of. One that fails is
  // no longer allowed.
  [[nodiscard]] std::vector<std::string> update();

 private:
  struct State {
    bool is_allowed = false;
    bool was_wanted = false;
    std::stop_source stop;
    std::future<void> capture;
  };

  [[nodiscard]] State& state_of(Device device) { return states_[std::to_underlying(device)]; }
  [[nodiscard]] const State& state_of(Device device) const { return states_[std::to_underlying(device)]; }
  void start(Device device);
  void finish(Device device, std::vector<std::string>& notices);

  std::string webcam_device_;
  // Each feed holds its tap, which is how they are counted.
  std::shared_ptr<SoundTap> sound_ = std::make_shared<SoundTap>();
  std::shared_ptr<PictureTap> pictures_ = std::make_shared<PictureTap>();
  std::array<State, kDevices.size()> states_;
};

}  // namespace fragplay::live
