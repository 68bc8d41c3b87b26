#include "scene/schema/field.h"
#include "scene/schema/misplaced_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/color.h"
#include "core/error.h"
#include "core/spelling.h"
#include "core/text.h"

namespace seep {
namespace {

using Type = Field::Type;

std::string range_words(const Limits& limits) {
  const std::string unit = limits.unit.empty() ? "" : fmt::format(" {}", limits.unit);
  return limits.above_least ? fmt::format("above {}, up to {}{}", limits.least, limits.most, unit)
                            : fmt::format("from {} to {}{}", limits.least, limits.most, unit);
}

Node::Type json_type(Type type) {
  switch (type) {
    case Type::boolean:
      return Node::Type::boolean;
    case Type::number:
    case Type::whole:
      return Node::Type::number;
    case Type::text:
    case Type::color:
    case Type::choice:
      return Node::Type::text;
    case Type::tuple:
    case Type::whole_tuple:
    case Type::points:
    case Type::list:
      return Node::Type::list;
    default:
      return Node::Type::object;
  }
}

bool is_number_within(const Node& node, const Limits& limits, bool whole) {
  return node.type == Node::Type::number && node.number <= limits.most &&
         (limits.above_least ? node.number > limits.least : node.number >= limits.least) &&
         (!whole || node.number == std::floor(node.number));
}

bool is_choice(const Field& field, std::string_view word) {
  return std::count(field.choices.begin(), field.choices.end(), lower_case(word)) > 0;
}

bool fits(const Field& field, const Node& node) {
  if (node.type != json_type(field.type)) return false;
  switch (field.type) {
    case Type::number:
    case Type::whole:
      return is_number_within(node, field.limits, field.type == Type::whole);
    case Type::tuple:
    case Type::whole_tuple:
      return node.items.size() == field.length &&
             std::all_of(node.items.begin(), node.items.end(), [&](const Node& item) {
               return is_number_within(item, field.limits, field.type == Type::whole_tuple);
             });
    case Type::points:
      return node.items.size() >= 2 && node.items.size() <= field.most_items &&
             std::ranges::all_of(node.items, [&](const Node& item) {
               return fits({.type = Type::tuple, .limits = field.limits, .length = 2}, item);
             });
    case Type::text:
      return !node.text.empty() && node.text.find('\0') == std::string::npos;
    case Type::color:
      return parse_color(node.text).has_value();
    case Type::choice:
      return is_choice(field, node.text);
    default:
      return true;
  }
}

std::string name_of(const Node& node) {
  return node.path.empty() ? "the scene" : node.path;
}

/// What was probably meant, to follow a message.
std::string hint_for(const Field& field, const Node& node) {
  if (field.optional && node.type == Node::Type::boolean)
    return "; write {} to turn it on, or leave it out";
  if (field.type == Type::list && node.text == "true") return "; write [{}] for one of them";
  if (const auto sides = split(node.text, 'x'); node.key == "size" && sides.size() == 2 &&
                                                parse_number<unsigned>(sides[0]) &&
                                                parse_number<unsigned>(sides[1]))
    return fmt::format("; write [{}, {}]", sides[0], sides[1]);
  const auto clock = split(node.text, ':');
  if (field.limits.unit != "hours" || clock.size() != 2) return "";
  const std::optional hours = parse_number<unsigned>(clock[0]);
  const std::optional minutes = parse_number<unsigned>(clock[1]);
  return hours && minutes ? fmt::format("; write {:.4g}", *hours + *minutes / 60.0) : "";
}

void report_misfit(const Field& field, const Node& node, Reading& reading) {
  if (field.type == Type::choice && node.type == Node::Type::text) {
    reading.error(node, fmt::format("{} cannot be {}; {}", node.path, node.summary(),
                                    suggest(node.text, field.choices)));
  } else {
    reading.error(node, fmt::format("{} must be {}, not {}{}", name_of(node), field.expects(),
                                    node.summary(), hint_for(field, node)));
  }
}

void run_action(const Field::Action& action, const Node& node, Reading& reading) {
  try {
    if (action) action(node, reading);
  } catch (const InputError& error) {
    reading.error(node, fmt::format("{}: {}", name_of(node), error.what()));
  }
}

/// Reports a member whose name came earlier in its object.
bool is_repeat(const Node& object, const Node& member, Reading& reading) {
  const Node* first = object.find(member.key);
  if (first == &member) return false;
  reading.error(member.key_place, member.path,
                fmt::format("{} is given twice, first on line {}; remove one", member.path,
                            first->key_place.line));
  return true;
}

void read_object(const Field& field, const Node& node, Reading& reading) {
  std::vector<std::string> names;
  for (const Key& key : field.keys()) {
    names.push_back(key.name);
    if (const Node* member = node.find(key.name)) {
      read_field(key.field, *member, reading);
    } else if (key.field.type == Type::object && !key.field.optional) {
      const Node empty{
          .type = Node::Type::object, .path = node.path_of(key.name), .place = node.place};
      read_field(key.field, empty, reading);
    }
  }
  for (const Node& member : node.items) {
    if (is_repeat(node, member, reading)) continue;
    if (std::count(names.begin(), names.end(), lower_case(member.key)) > 0) continue;
    const std::optional<std::string_view> elsewhere = key_meant_by(lower_case(member.key), names);
    reading.error(
        member.key_place, member.path,
        fmt::format("unknown key {} in {}; {}", in_quotes(member.key), name_of(node),
                    elsewhere ? fmt::format("use {}", *elsewhere) : suggest(member.key, names)));
  }
}

void read_kinds(const Field& field, const Node& node, Reading& reading) {
  for (const Node& member : node.items) {
    if (is_repeat(node, member, reading)) continue;
    const Node* kind = member.find("kind");
    const Field kind_field{.type = Type::choice, .choices = field.choices};
    if (kind != nullptr && !fits(kind_field, *kind)) {
      report_misfit(kind_field, *kind, reading);
    } else if (kind == nullptr && !is_choice(field, member.key)) {
      reading.error(
          member.key_place, member.path,
          fmt::format("unknown kind {} in {}; {} (a name of your own needs a \"kind\")",
                      in_quotes(member.key), node.path, suggest(member.key, field.choices)));
    } else {
      read_field(field.add_item(lower_case(kind_of(member)), member.key), member, reading);
    }
  }
}

const Field& form_for(const Field& field, const Node& node) {
  const auto form = std::find_if(field.forms.begin(), field.forms.end(), [&](const Field& option) {
    return json_type(option.type) == node.type;
  });
  return form == field.forms.end() ? field : *form;
}

}  // namespace

Field Field::by_default(std::string words) && {
  default_json.clear();
  default_words = std::move(words);
  return std::move(*this);
}

Field Field::at_most(std::size_t items) && {
  most_items = items;
  return std::move(*this);
}

Field Field::then(Action action) && {
  finish = [earlier = std::move(finish), later = std::move(action)](const Node& node,
                                                                    Reading& reading) {
    if (earlier) earlier(node, reading);
    later(node, reading);
  };
  return std::move(*this);
}

std::string Field::expects() const {
  switch (type) {
    case Type::boolean:
      return "true or false";
    case Type::number:
      return "a number " + range_words(limits);
    case Type::whole:
      return "a whole number " + range_words(limits);
    case Type::tuple:
      return fmt::format("a list of {} numbers {}", length, range_words(limits));
    case Type::whole_tuple:
      return fmt::format("a list of {} whole numbers {}", length, range_words(limits));
    case Type::points:
      return fmt::format("a list of 2 to {} points such as [[0, 0], [5, 2]]", most_items);
    case Type::text:
      return noun;
    case Type::color:
      return "a colour such as \"#44aa44\"";
    case Type::choice:
      return quoted_alternatives(choices);
    case Type::list:
      return most_items < Field().most_items ? fmt::format("a list of up to {} objects", most_items)
                                             : "a list of objects";
    case Type::either: {
      std::string words;
      for (const Field& form : forms) words += (words.empty() ? "" : ", or ") + form.expects();
      return words;
    }
    default:
      return "an object";
  }
}

bool takes_whole_numbers(const Field& field, std::string_view path) {
  const std::string step = lower_case(path.substr(0, path.find('.')));
  const std::string_view rest = path.substr(std::min(step.size() + 1, path.size()));
  switch (field.type) {
    case Type::either:
      return std::ranges::any_of(
          field.forms, [&](const Field& form) { return takes_whole_numbers(form, path); });
    case Type::list:
      return takes_whole_numbers(field.add_item("", ""), rest);
    case Type::kinds:
      return std::ranges::any_of(field.choices, [&](const std::string& kind) {
        return takes_whole_numbers(field.add_item(kind, kind), rest);
      });
    case Type::object:
      return std::ranges::any_of(field.keys(), [&](const Key& key) {
        return key.name == step && takes_whole_numbers(key.field, rest);
      });
    default:
      return field.type == Type::whole || field.type == Type::whole_tuple;
  }
}

void read_field(const Field& field, const Node& node, Reading& reading) {
  const std::size_t errors_before = reading.error_count();
  if (const Field& form = form_for(field, node); &form != &field) {
    read_field(form, node, reading);
  } else if (field.type == Type::either || !fits(field, node)) {
    report_misfit(field, node, reading);
  } else if (field.type == Type::list && node.items.size() > field.most_items) {
    reading.error(node, fmt::format("{} has {} items, and may have {}; remove some", node.path,
                                    node.items.size(), field.most_items));
  } else {
    run_action(field.store, node, reading);
    if (field.type == Type::object) read_object(field, node, reading);
    if (field.type == Type::kinds) read_kinds(field, node, reading);
    if (field.type == Type::list) {
      for (const Node& item : node.items) read_field(field.add_item("", ""), item, reading);
    }
  }
  if (reading.error_count() == errors_before) run_action(field.finish, node, reading);
}

}  // namespace seep
