#include "credits.h"

#include "demo/show.h"

namespace fragplay::web {

void append_credits(const val& parent, const Demo& demo) {
  for_each_part(demo, [&](const Demo& part) {
    const Credits& credits = part.scene.credits;
    append(parent, "h2", credits.byline());
    if (!credits.description.empty()) append(parent, "p", credits.description);
    if (credits.url.empty()) return;
    // An address of any other kind could be a script.
    const bool is_link = credits.url.starts_with("https://") || credits.url.starts_with("http://");
    const val address = append(append(parent, "p"), is_link ? "a" : "span", credits.url);
    if (!is_link) return;
    set_attribute(address, "href", credits.url);
    set_attribute(address, "target", "_blank");
    set_attribute(address, "rel", "noreferrer");
  });
}

}  // namespace fragplay::web
