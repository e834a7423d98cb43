#pragma once

#include "player.h"

namespace fragplay::web {

// A control for each parameter of the scene that leads. It must last as long as the page.
class ParameterPanel {
 public:
  explicit ParameterPanel(Player& player);
  ParameterPanel(const ParameterPanel&) = delete;
  ParameterPanel& operator=(const ParameterPanel&) = delete;

  // Follows the scene and its keyframes. Call for each frame.
  void update();

 private:
  // The control of one component, or of the three of a colour.
  struct Field {
    int parameter = 0;
    int component = 0;
    val node;
    std::optional<Vec4> shown;
  };

  void add_parameter(int index);
  val add_field(const val& group, const char* tag, int parameter, int component);
  void add_number(const val& group, int parameter, int component);
  void show(Field& field, const Vec4& value) const;
  void take_change(const val& node);
  [[nodiscard]] const Parameter& parameter_at(int index) const { return scene_->scene.parameters[index]; }

  Player& player_;
  val panel_ = element("parameters");
  std::shared_ptr<const Demo> scene_;
  std::vector<Field> fields_;
};

}  // namespace fragplay::web
