#include "baker/landscape/common/generated_objects.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "baker/model/levels/cell_chunks.hpp"
#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {

void Bounds::add(const Vector& point, double radius) {
  auto& [low, high] = corners ? *corners : corners.emplace(point, point);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], point[axis] - radius);
    high[axis] = std::max(high[axis], point[axis] + radius);
  }
}

Vector Bounds::centre() const {
  const auto [low, high] = corners.value_or(std::pair<Vector, Vector>());
  return {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2};
}

double Bounds::longest_side() const {
  const auto [low, high] = corners.value_or(std::pair<Vector, Vector>());
  return std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
}

double Bounds::reach_from(const Vector& point) const {
  const auto [low, high] = corners.value_or(std::pair(point, point));
  Vector farthest;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    farthest[axis] = std::max(point[axis] - low[axis], high[axis] - point[axis]);
  }
  return std::sqrt(dot(farthest, farthest));
}

Value ValueMaker::f32(double number) {
  return Value::of_bits(std::bit_cast<std::uint32_t>(static_cast<float>(number + 0.0)));
}

Value ValueMaker::f64(double number) {
  return Value::of_bits(std::bit_cast<std::uint64_t>(number + 0.0));
}

Value ValueMaker::floats(std::initializer_list<double> numbers) const {
  const std::span<float> floats = arena_.make<float>(numbers.size());
  std::ranges::transform(numbers, floats.begin(),
                         [](double number) { return static_cast<float>(number + 0.0); });
  return Value::of_bytes(detail::text_of(std::as_bytes(floats)));
}

Value ValueMaker::map(Fields entries) const {
  const std::span<Value> items = arena_.make<Value>(entries.size());
  std::ranges::transform(entries, items.begin(), [&](const auto& entry) {
    return Value::of_entry(arena_.copy_all(std::array{text(entry.first), entry.second}));
  });
  return Value::of_items(items);
}

Value ValueMaker::record(std::string_view type, Fields fields) const {
  const Type& declared = **schema_.declared.find(type);
  const std::span<Value> items = arena_.make<Value>(declared.fields.size());
  for (const auto& [name, value] : fields) {
    items[*declared.members.find(name)] = value;
  }
  return Value::of_items(items);
}

GeneratedObject ValueMaker::object(std::string_view type, Value fields, const Vector& position,
                                   const Bounds& bounds) const {
  // The position and the radius are both rounded when they are baked.
  return {*schema_.declared.find(type), fields, position,
          bounds.reach_from(position) * 1.0001 + 0.002};
}

Chunk& add_to_cell(const GeneratedObject& made, Location place, Level& level, const Layer& layer,
                   const CellIndex& cell, const LandscapeContext& context) {
  Chunk& chunk = chunk_of_cell(level, layer, cell);
  check_layer_may_stream(level, layer, context.diagnostics);
  Object object;
  object.place = place;
  object.type = made.type;
  object.inherited = &context.inherited.type_traits[made.type->number];
  object.traits = {.fields = made.fields, .components = {}, .tags = {}};
  object.traits.radius = static_cast<float>(made.radius);
  object.transform.position = made.position;
  const Arena nothing_transient;
  ObjectStore(context.arenas.front())
      .keep(std::array{&object}, true, {nothing_transient}, chunk.objects);
  object.packed->chunk = &chunk;
  return chunk;
}

}  // namespace worldbake::baker
