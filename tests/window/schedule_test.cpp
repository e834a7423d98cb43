#include "window/schedule.h"

#include <gmock/gmock.h>

namespace fragplay::window {
namespace {

using command::Load, command::Reinspect, command::Rewind, command::Screenshot, command::SetParameter, command::Show;
using Activity = Stall::Activity;

CommandQueue queue_of(std::initializer_list<Command> commands) {
  CommandQueue queue;
  for (const Command& command : commands) queue.push(command);
  return queue;
}

Job job_for(std::initializer_list<Command> commands, const Situation& situation) {
  return plan_next_job(queue_of(commands), situation).job;
}

constexpr Situation kPlayingOnGpu{.on_gpu = true, .has_frame = true, .wants_frame = true};

TEST(CommandQueue, TheLastLoadWinsAndKeepsStateOnlyIfAllDo) {
  const auto first = std::make_shared<const Demo>(), second = std::make_shared<const Demo>();
  CommandQueue queue = queue_of({Load{first, false}, Rewind{}, Load{second, true}});
  const std::optional<Load> load = queue.take<Load>();
  EXPECT_EQ(load->demo, second);
  EXPECT_FALSE(load->keep_state);
  EXPECT_FALSE(queue.has<Load>());
  EXPECT_TRUE(queue.has<Rewind>());
  EXPECT_TRUE(queue_of({Load{first, true}, Load{second, true}}).take<Load>()->keep_state);
}

TEST(CommandQueue, HoldsOneValueForEachParameter) {
  CommandQueue queue = queue_of({SetParameter{0, Vec4{1}}, SetParameter{1, Vec4{2}}, SetParameter{0, Vec4{3}}});
  EXPECT_EQ(queue.take<SetParameter>()->value, Vec4{3});
  EXPECT_EQ(queue.take<SetParameter>()->value, Vec4{2});
  EXPECT_FALSE(queue.take<SetParameter>());
}

TEST(Schedule, TakesTheMostUrgentJobFirst) {
  EXPECT_EQ(job_for({Reinspect{}, Show{}, Screenshot{}, Rewind{}, Load{}}, kPlayingOnGpu), Job::load);
  EXPECT_EQ(job_for({Reinspect{}, Show{}, Screenshot{}, Rewind{}}, kPlayingOnGpu), Job::rewind);
  EXPECT_EQ(job_for({Reinspect{}, Show{}, Screenshot{}}, kPlayingOnGpu), Job::screenshot);
  EXPECT_EQ(job_for({Reinspect{}, Show{}}, kPlayingOnGpu), Job::show);
  EXPECT_EQ(job_for({Reinspect{}}, kPlayingOnGpu), Job::frame);
  EXPECT_EQ(job_for({Reinspect{}}, {.coarse = true, .at_rest = true}), Job::reinspect);
  EXPECT_EQ(job_for({}, {.coarse = true, .at_rest = true}), Job::sharpen);
}

TEST(Schedule, AStillPictureIsSharpenedThoughTimeGoesOn) {
  EXPECT_EQ(job_for({}, {.coarse = true, .wants_frame = true, .at_rest = true}), Job::sharpen);
  EXPECT_EQ(job_for({}, {.wants_frame = true, .at_rest = true}), Job::frame);
  EXPECT_EQ(job_for({}, {.coarse = true, .wants_frame = true}), Job::frame);
}

TEST(Schedule, AScreenshotWaitsForTheFirstFrameAndOnlyAGpuShows) {
  EXPECT_EQ(job_for({Screenshot{}}, {.wants_frame = true}), Job::frame);
  EXPECT_EQ(plan_next_job(queue_of({Show{}}), {.has_frame = true}), Plan{});
}

TEST(Schedule, AFrameStaysInFlightOnlyWhileAnotherFollows) {
  Situation situation = kPlayingOnGpu;
  situation.in_flight = true;
  EXPECT_EQ(job_for({}, situation), Job::frame);
  for (const Command& command : {Command(Load{}), Command(Rewind{}), Command(Screenshot{})}) {
    EXPECT_EQ(job_for({command}, situation), Job::settle);
  }
  situation.wants_frame = false;
  EXPECT_EQ(job_for({}, situation), Job::settle);
  EXPECT_EQ(job_for({Load{}}, {.cancelled = true}), Job::settle);
}

TEST(Schedule, SleepsUntilTheEarliestThingThatIsWanted) {
  Situation situation = kPlayingOnGpu;
  situation.frame_due_in = 0.5;
  situation.show_due_in = 0.25;
  EXPECT_EQ(plan_next_job({}, situation), (Plan{.wait = 0.5}));
  EXPECT_EQ(plan_next_job(queue_of({Show{}}), situation), (Plan{.wait = 0.25}));
  situation.show_due_in = 1;
  EXPECT_EQ(plan_next_job(queue_of({Show{}}), situation), (Plan{.wait = 0.5}));
  EXPECT_EQ(plan_next_job({}, {.has_frame = true, .at_rest = true}), Plan{}) << "a pause costs nothing";
  EXPECT_EQ(plan_next_job({}, {.has_frame = true, .coarse = true}), Plan{}) << "nor does a minimised window";
}

TEST(Schedule, ALateFrameKeepsTheBeatAndMissedOnesAreDropped) {
  EXPECT_EQ(next_frame_time(10, 10.125, 0.25), 10.25);
  EXPECT_EQ(next_frame_time(10, 12, 0.25), 12.25);
}

TEST(Schedule, CutsShortOnlyWhatHoldsUpSomethingNewer) {
  const CommandQueue load = queue_of({Load{}}), rewind = queue_of({Rewind{}});
  EXPECT_FALSE(is_unwanted(Job::frame, 100, queue_of({Screenshot{}, Show{}}), true));
  EXPECT_FALSE(is_unwanted(Job::frame, 0.01, load, true)) << "it may be about to end";
  EXPECT_TRUE(is_unwanted(Job::frame, 0.1, rewind, true));
  EXPECT_TRUE(is_unwanted(Job::sharpen, 0, {}, true));
  EXPECT_FALSE(is_unwanted(Job::sharpen, 100, {}, false));
  EXPECT_FALSE(is_unwanted(Job::load, 1, load, true));
  EXPECT_TRUE(is_unwanted(Job::load, 3, load, true));
  EXPECT_FALSE(is_unwanted(Job::load, 3, rewind, true));
  EXPECT_FALSE(is_unwanted(Job::settle, 100, load, true));
}

TEST(Schedule, NamesAStuckPassBeforeItGivesUpOnTheGpu) {
  const CommandQueue load = queue_of({Load{}});
  EXPECT_FALSE(seems_stuck({Activity::drawing, "Image", 1}));
  EXPECT_TRUE(seems_stuck({Activity::drawing, "Image", 3}));
  EXPECT_EQ(gpu_fault_of({Activity::drawing, "Image", 3}, {}), std::nullopt);
  EXPECT_EQ(gpu_fault_of({Activity::drawing, "Image", 7}, {}), GpuFault::stuck);
  EXPECT_EQ(gpu_fault_of({Activity::drawing, "Image", 7}, load), GpuFault::stuck_and_replaced);

  EXPECT_FALSE(seems_stuck({Activity::loading, "", 20}));
  EXPECT_EQ(gpu_fault_of({Activity::loading, "", 20}, {}), std::nullopt);
  EXPECT_EQ(gpu_fault_of({Activity::loading, "", 31}, {}), GpuFault::stuck);
  EXPECT_EQ(gpu_fault_of({Activity::loading, "", 31}, load), std::nullopt);
}

}  // namespace
}  // namespace fragplay::window
