#pragma once

#include "sources/dialects/wiring.h"

namespace fragplay::sources {

// The channel that the bands of a spectrum are worked out from.
[[nodiscard]] Channel kodelife_spectrum_input();
// GLSL for three bands, parted at two frequencies and scaled.
[[nodiscard]] std::string kodelife_bands(Vec2 split, Vec3 scale);

// The XML of a .klproj file. Nothing for any other bytes. Throws an Error that names no file.
[[nodiscard]] std::optional<std::string> unpack_kodelife_project(ByteView bytes);
// Throws Error.
[[nodiscard]] Project read_kodelife_project(const std::string& xml, const std::string& name,
                                            const FileObserver& on_read);

}  // namespace fragplay::sources
