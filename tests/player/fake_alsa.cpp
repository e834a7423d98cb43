// As much of libasound as a player calls. It prints each start of a stream, which costs a sound server a new one.
#include <alsa/asoundlib.h>

#include <chrono>
#include <cstdio>
#include <thread>

int snd_lib_error_set_handler(snd_lib_error_handler_t /*handler*/) { return 0; }
int snd_pcm_close(snd_pcm_t* /*pcm*/) { return 0; }
int snd_pcm_nonblock(snd_pcm_t* /*pcm*/, int /*nonblock*/) { return 0; }
int snd_pcm_drop(snd_pcm_t* /*pcm*/) { return 0; }
int snd_pcm_prepare(snd_pcm_t* /*pcm*/) { return std::fputs("prepared\n", stderr); }

int snd_pcm_open(snd_pcm_t** /*pcm*/, const char* /*name*/, snd_pcm_stream_t /*stream*/, int /*mode*/) {
  return std::fputs("opened\n", stderr);
}

int snd_pcm_set_params(snd_pcm_t* /*pcm*/, snd_pcm_format_t /*format*/, snd_pcm_access_t /*access*/,
                       unsigned /*channels*/, unsigned /*rate*/, int /*soft_resample*/, unsigned /*latency*/) {
  return 0;
}

int snd_pcm_get_params(snd_pcm_t* /*pcm*/, snd_pcm_uframes_t* buffer_size, snd_pcm_uframes_t* period_size) {
  *buffer_size = *period_size = 2048;
  return 0;
}

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t* /*pcm*/, const void* /*buffer*/, snd_pcm_uframes_t size) {
  std::this_thread::sleep_for(std::chrono::duration<double>(static_cast<double>(size) / 44100));
  return static_cast<snd_pcm_sframes_t>(size);
}
