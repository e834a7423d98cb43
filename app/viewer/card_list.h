#pragma once

#include <cstdint>

#include "viewer/source.h"

namespace fragplay::viewer {

// The demos of a grid, and which of them show in what order. A place counts those that show.
class CardList {
 public:
  enum class Order : std::uint8_t { as_listed, name, likes, date };

  struct Shelf {
    std::string title;
    std::vector<std::shared_ptr<const Source>> sources;
  };
  struct Card {
    std::shared_ptr<const Source> source;
    sources::Listing listing;
    std::string name, words;  // in lower case: its title, and all that it is found by
    std::size_t shelf = 0;
  };
  // What shows of a shelf.
  struct Section {
    std::string title;
    int first = 0, count = 0;
    int total = 0;
  };

  CardList() = default;
  CardList(const std::vector<Shelf>& shelves, Order order);

  // Until a card has its listing, it is found by its file's name. These go to the next cards that have none.
  void describe(std::vector<sources::Listing> listings);
  [[nodiscard]] std::size_t undescribed() const { return cards_.size() - described_; }

  // A card shows if it has every word, in any case. As listed, the best matches come first.
  void search(std::string query);
  void sort(Order order);
  [[nodiscard]] const std::string& query() const { return query_; }
  [[nodiscard]] Order order() const { return order_; }

  [[nodiscard]] const std::vector<Card>& all() const { return cards_; }
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  [[nodiscard]] int size() const { return static_cast<int>(shown_.size()); }
  [[nodiscard]] const Card& at(int place) const { return cards_[shown_.at(place)]; }
  // -1 if it does not show.
  [[nodiscard]] int place_of(const Source* source) const;

 private:
  void filter();
  void put_best_first(const std::string& phrase);

  std::vector<Card> cards_;
  std::vector<Section> sections_;
  std::size_t described_ = 0;
  std::string query_;
  Order order_ = Order::as_listed;
  std::vector<std::size_t> sorted_, shown_;  // indices into cards_
};

}  // namespace fragplay::viewer
