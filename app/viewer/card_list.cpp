#include "viewer/card_list.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "sources/text_files.h"

namespace fragplay::viewer {
namespace {

void set_listing(CardList::Card& card, sources::Listing listing) {
  card.name = sources::lower_case(sources::trimmed(listing.title));
  card.words = sources::lower_case(listing.title + ' ' + listing.author + ' ' + listing.tags + ' ' + listing.id + ' ' +
                                   card.source->title);
  card.listing = std::move(listing);
}

}  // namespace

CardList::CardList(const std::vector<Shelf>& shelves, Order order) {
  for (const Shelf& shelf : shelves) {
    for (const auto& source : shelf.sources) {
      set_listing(cards_.emplace_back(Card{.source = source, .shelf = sections_.size()}), {source->title});
    }
    sections_.push_back({.title = shelf.title, .total = static_cast<int>(shelf.sources.size())});
  }
  sort(order);
}

void CardList::describe(std::vector<sources::Listing> listings) {
  for (sources::Listing& listing : listings) set_listing(cards_.at(described_++), std::move(listing));
  if (!listings.empty()) sort(order_);
}

void CardList::sort(Order order) {
  order_ = order;
  sorted_.resize(cards_.size());
  std::iota(sorted_.begin(), sorted_.end(), 0);
  const auto comes_first = [order](const Card& a, const Card& b) {
    if (a.shelf != b.shelf) return a.shelf < b.shelf;
    if (order == Order::name) return a.name < b.name;
    return order == Order::likes ? a.listing.likes > b.listing.likes : a.listing.date > b.listing.date;
  };
  if (order != Order::as_listed) {
    std::ranges::stable_sort(sorted_, comes_first, [this](std::size_t index) -> const Card& { return cards_[index]; });
  }
  filter();
}

void CardList::search(std::string query) {
  query_ = std::move(query);
  filter();
}

void CardList::filter() {
  const std::string phrase = sources::lower_case(sources::trimmed(query_));
  const auto words = phrase | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
  shown_.clear();
  for (const std::size_t index : sorted_) {
    const auto has = [&](const std::string& word) { return cards_[index].words.contains(word); };
    if (std::ranges::all_of(words, has)) shown_.push_back(index);
  }
  if (order_ == Order::as_listed && !phrase.empty()) put_best_first(phrase);

  for (Section& section : sections_) section.count = 0;
  for (int place = size(); place-- > 0;) {
    Section& section = sections_[at(place).shelf];
    section.first = place;
    ++section.count;
  }
}

// Those whose title or id is the phrase, then those whose title has it, and among equals the best liked.
void CardList::put_best_first(const std::string& phrase) {
  std::vector<std::uint8_t> ranks(cards_.size());
  for (const std::size_t index : shown_) {
    const Card& card = cards_[index];
    const bool is_exact = card.name == phrase || card.listing.id == sources::trimmed(query_);
    ranks[index] = is_exact ? 0 : card.name.contains(phrase) ? 1 : 2;
  }
  std::ranges::stable_sort(shown_, [&](std::size_t a, std::size_t b) {
    return std::tie(cards_[a].shelf, ranks[a], cards_[b].listing.likes) <
           std::tie(cards_[b].shelf, ranks[b], cards_[a].listing.likes);
  });
}

int CardList::place_of(const Source* source) const {
  const auto found =
      std::ranges::find(shown_, source, [this](std::size_t index) { return cards_[index].source.get(); });
  return found == shown_.end() ? -1 : static_cast<int>(found - shown_.begin());
}

}  // namespace fragplay::viewer
