#pragma once

#include "stage/stage.h"
#include "viewer/inspection.h"

namespace fragplay::viewer {

// Makes what answers an inspection's question, frame by frame. `inspection` must outlive the inspectors.
[[nodiscard]] InspectorFactory inspectors_for(Inspection& inspection);

}  // namespace fragplay::viewer
