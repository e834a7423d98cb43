vec2 mainSound(int samp, float time) { return vec2(.25); }
