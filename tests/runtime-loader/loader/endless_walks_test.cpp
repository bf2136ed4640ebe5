#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/decoding/nesting_check.hpp"
#include "tests/runtime-loader/loader/baked_copy.hpp"

namespace worldbake::test {
namespace {

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) {
    all += text;
  }
  return all;
}

/// The only page of a world, which has an object called `root`, for a test to change.
class ForgedPage {
 public:
  explicit ForgedPage(const std::string& source) : sources_(source) {}

  World& world() { return world_; }
  Object root() const { return world_.find("root"); }
  void undo() { page_ = baked_; }

  std::size_t place_of(const void* address) const {
    return static_cast<std::size_t>(static_cast<const std::byte*>(address) - header_.bytes());
  }

  /// Where a struct lies, or the items of a list.
  std::size_t place_of(const Value& value) const { return place_of(value.place().data); }

  template <class T>
  void set(std::size_t place, T value) {
    detail::store(reinterpret_cast<std::byte*>(&page_[place]), value);
  }

  void point(std::size_t place, std::size_t target) {
    set(place, static_cast<std::uint32_t>(target - place));
  }

  void point_list(std::size_t place, std::size_t target, std::size_t count) {
    point(place, count != 0 ? target : place);
    set(place + 4, static_cast<std::uint32_t>(count));
  }

  void set_parent(std::string_view child, Id parent) {
    const detail::ObjectPlace place = world_.find(child).place();
    set(place.group->offset_of(detail::Column::parent) + place.index * sizeof(Id), parent);
  }

  /// Loads it from files whose checksums have been mended.
  std::string load() const {
    BakedCopy changed = copy_;
    changed.replace_page(page_);
    return changed.try_load().name();
  }

  /// Runs just the check, which has to leave a page that passes as it was.
  bool passes() const {
    const detail::SchemaView& schema = *root().place().schema;
    std::vector<std::uint32_t> run_of_type(schema.types.size());
    std::string checked = page_;
    const bool is_valid =
        detail::bind_and_check(std::as_writable_bytes(std::span(checked)), schema, run_of_type);
    EXPECT_TRUE(!is_valid || checked == page_);
    return is_valid;
  }

 private:
  TestWorld sources_;
  BakedCopy copy_{sources_};
  World& world_ = sources_.load();
  const detail::PageHeader& header_ = *root().place().page;
  std::string baked_{detail::text_of({header_.bytes(), header_.size})};
  std::string page_ = baked_;
};

std::string world_of(std::string_view structs, std::string_view type, std::string_view value) {
  return fmt::format(
      "world: w\nstructs: {{{}}}\ntypes: {{T: {{fields: {{top: {}}}}}}}\n"
      "objects: [{{id: root, type: T, fields: {{top: {}}}}}]",
      structs, type, value);
}

constexpr std::string_view node_struct = "Node: {fields: {kids: list<Node>}}";
constexpr std::size_t node_size = 8;

TEST(AValueThatHoldsItself, InAListIsRefused) {
  ForgedPage page(world_of(node_struct, "list<Node>", "[{}, {}]"));
  const std::size_t first = page.place_of(page.root()["top"]);
  page.point_list(first, first + node_size, 1);
  ASSERT_EQ(page.load(), "ok");
  page.point_list(first + node_size, first, 1);
  EXPECT_FALSE(page.passes());
  page.undo();
  page.point_list(first, first, 1);
  ASSERT_FALSE(page.passes()) << "an offset of zero";
  EXPECT_EQ(page.load(), "damaged");
}

TEST(AValueThatHoldsItself, InAMapIsRefused) {
  ForgedPage page(world_of("Node: {fields: {kids: map<Node>}}", "map<Node>", "{a: {}}"));
  ASSERT_TRUE(page.passes());
  page.point_list(page.place_of(page.root()["top"]["a"]), page.place_of(page.root()["top"]), 1);
  EXPECT_FALSE(page.passes());
}

TEST(AValueThatHoldsItself, ThroughOptionalsOfOtherTypesIsRefused) {
  ForgedPage page(
      world_of("A: {fields: {b: optional<B>}}, B: {fields: {a: u32, c: C}}, "
               "C: {fields: {a: optional<A>}}",
               "optional<A>", "{b: {a: 7}}"));
  ASSERT_TRUE(page.passes());
  const Value top = page.root()["top"];
  page.point(page.place_of(top["b"]["c"]), page.place_of(top));
  EXPECT_FALSE(page.passes());
}

TEST(Chains, AreRefusedJustPastTheLimitInEitherDirection) {
  ForgedPage page(world_of(node_struct, "list<Node>", "[" + times(200, "{}, ") + "{}]"));
  const std::size_t first = page.place_of(page.root()["top"]);
  for (const bool is_forward : {true, false}) {
    page.undo();
    const auto node = [&](std::size_t step) {
      return first + node_size * (is_forward ? step : 200 - step);
    };
    for (std::size_t length = 2; length < 140; ++length) {
      page.point_list(node(length - 2), node(length - 1), 1);
      EXPECT_EQ(page.passes(), length <= detail::longest_chain) << length;
    }
  }
}

TEST(Chains, AreLimitedThoughNoTypeIsRecursive) {
  std::string structs = "S150: {fields: {next: optional<i8>}}";
  std::string fields = "f150: {type: optional<S150>, default: {}}";
  for (int index = 0; index < 150; ++index) {
    structs += fmt::format(", S{}: {{fields: {{next: optional<S{}>}}}}", index, index + 1);
    fields += fmt::format(", f{0}: {{type: optional<S{0}>, default: {{}}}}", index);
  }
  ForgedPage page(world_of(structs + ", All: {fields: {" + fields + "}}", "All", "{}"));
  const auto place = [&](int index) {
    return page.place_of(page.root()["top"][fmt::format("f{}", index)]);
  };
  for (int index = 0; index < 150; ++index) {
    page.point(place(index), place(index + 1));
    if (index == 100) {
      EXPECT_TRUE(page.passes());
    }
  }
  EXPECT_FALSE(page.passes());
}

TEST(Chains, AsDeepAsTheBakerGoesLoadAndAreReadToTheEnd) {
  // Each level takes two offsets. The default gets round the limit on the nesting of YAML.
  const std::string inner = times(32, "optional<list<") + "i32" + times(32, ">>");
  const std::string outer = times(31, "optional<list<") + "Inner" + times(31, ">>");
  ForgedPage page(world_of(fmt::format("Inner: {{fields: {{a: {{type: {}, default: {}}}}}}}", inner,
                                       times(32, "[") + "7" + times(32, "]")),
                           outer, times(31, "[") + "{}" + times(31, "]")));
  Value value = page.root()["top"];
  for (int depth = 0; depth < 64; ++depth) {
    value = value.at(0);
  }
  EXPECT_EQ(value.as_int(), 7);
}

TEST(Chains, OfStructsInPlaceEndInANullValue) {
  ForgedPage page(world_of("A: {fields: {b: B}}, B: {fields: {kids: list<A>}}", "list<A>",
                           "[" + times(99, "{}, ") + "{}]"));
  const std::size_t first = page.place_of(page.root()["top"]);
  // This is no longer than a page may have, but each link is three values deep.
  auto* loaded = const_cast<std::byte*>(page.root().place().page->bytes());
  for (std::size_t place = first; place < first + 99 * node_size; place += node_size) {
    detail::store(loaded + place, std::array<std::uint32_t, 2>{node_size, 1});
  }
  std::size_t depth = 0;
  for (Value value = page.root().fields().at(0); value; value = value.at(0)) {
    ++depth;
  }
  EXPECT_EQ(depth, Value::deepest);
}

TEST(OverlappingLists, AreRefusedJustWhenAPlainSearchFindsTooLongAChain) {
  constexpr std::size_t count = 300;
  ForgedPage page(world_of(node_struct, "list<Node>", "[" + times(count - 1, "{}, ") + "{}]"));
  const std::size_t first = page.place_of(page.root()["top"]);
  std::mt19937 random(1);
  std::size_t passed = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<std::pair<std::size_t, std::size_t>> lists(count);
    const std::size_t reach = 1 + random() % 6;
    for (std::size_t node = 0; node < count; ++node) {
      const bool leads_back = random() % 1000 == 0;
      const std::size_t start =
          leads_back ? random() % count : std::min(count, node + 1 + random() % reach);
      lists[node] = {start, std::min<std::size_t>(count, start + random() % 40)};
      page.point_list(first + node * node_size, first + start * node_size,
                      lists[node].second - start);
    }
    std::vector<bool> ends_chain(count, true);
    for (std::size_t length = 1; length <= detail::longest_chain; ++length) {
      std::vector<bool> ends_longer(count);
      for (std::size_t node = 0; node < count; ++node) {
        const auto begin = ends_longer.begin() + static_cast<std::ptrdiff_t>(lists[node].first);
        std::fill_n(begin, ends_chain[node] ? lists[node].second - lists[node].first : 0, true);
      }
      ends_chain = ends_longer;
    }
    const bool is_bounded = ends_chain == std::vector<bool>(count);
    EXPECT_EQ(page.passes(), is_bounded) << trial;
    passed += is_bounded ? 1 : 0;
  }
  EXPECT_THAT(passed, testing::AllOf(testing::Gt(10U), testing::Lt(50U)));
}

TEST(SharedLists, ThatMultiplyLoadAndAreCountedOnlyUpToALimit) {
  std::string structs = "S0: {fields: {round: list<S30>}}";
  for (int depth = 1; depth <= 30; ++depth) {
    structs += fmt::format(", S{}: {{fields: {{s: {{type: list<S{}>, default: [{{}}, {{}}]}}}}}}",
                           depth, depth - 1);
  }
  TestWorld sources(world_of(structs, "S30", "{}"));
  Value value = sources.load().find("root")["top"];
  EXPECT_EQ(value.count_values(10'000), std::nullopt);
  for (int depth = 30; depth > 2; --depth) {
    value = value["s"].at(1);
  }
  EXPECT_EQ(value.count_values(14), 14U);  // Seven structs, each with its list.
  EXPECT_EQ(value.count_values(13), std::nullopt);
}

TEST(Parents, InACircleOrOutsideTheChunkAreRefused) {
  std::string source = "world: w\ntypes: {T: {}}\nobjects:\n- {id: root, type: T}\n";
  for (int index = 1; index <= 40; ++index) {
    source += fmt::format("- {{id: n{}, type: T, parent: {}}}\n", index,
                          index == 1 ? "root" : fmt::format("n{}", index - 1));
  }
  ForgedPage page(source);
  ASSERT_EQ(page.load(), "ok");
  std::size_t generations = 0;
  for (Object each = page.world().find("n40"); each; each = page.world().find(each.parent())) {
    ++generations;
  }
  EXPECT_EQ(generations, 41U);

  const std::pair<const char*, const char*> cases[] = {
      {"root", "root"}, {"root", "n40"}, {"n39", "n40"}, {"n1", "elsewhere"}};
  for (const auto& [child, parent] : cases) {
    page.undo();
    page.set_parent(child, id_of("main", parent));
    EXPECT_EQ(page.load(), "damaged") << child << " in " << parent;
  }
}

}  // namespace
}  // namespace worldbake::test
