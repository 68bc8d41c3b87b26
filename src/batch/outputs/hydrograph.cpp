#include <fmt/core.h>
#include "batch/output.h"
#include "io/image/svg_plot.h"
#include "world/surroundings.h"

namespace seep {
namespace {

/// Rates are means since the row before.
struct HydrographRow {
  double time, inflow, outflow, surface, soil;

  bool operator==(const HydrographRow&) const = default;
};

std::vector<HydrographRow> hydrograph_of(const std::vector<LedgerEntry>& history) {
  std::vector<HydrographRow> rows;
  rows.reserve(history.size());
  const LedgerEntry* before = history.data();
  for (const LedgerEntry& now : history) {
    const double seconds = std::max(now.time - before->time, 1e-30);
    rows.push_back({now.time, (now.totals.added - before->totals.added) / seconds,
                    (now.totals.outflow - before->totals.outflow) / seconds, now.totals.surface,
                    now.totals.soil});
    before = &now;
  }
  return rows;
}

/// In m²: all that rain falls on.
double catchment_area(const Scene& scene) {
  const Area area = scene.water.area_over(scene.terrain.area);
  const double whole = area.size.x * area.size.y;
  const Grid<std::uint8_t> outside = texels_outside(scene);
  if (outside.empty()) return whole;
  const auto inside = std::max<std::ptrdiff_t>(std::ranges::count(outside.values(), 0), 1);
  return whole * double(inside) / double(outside.values().size());
}

std::string hydrograph_csv(const std::vector<HydrographRow>& rows, double area,
                           RowText<HydrographRow>& known) {
  const auto format = [&](const HydrographRow& row) {
    return fmt::format("{:.9g},{:.7g},{:.7g},{:.7g},{:.7g},{:.7g},{:.7g}\n", row.time,
                       3.6e6 * row.inflow / area, row.inflow, row.outflow, row.surface + row.soil,
                       row.surface, row.soil);
  };
  std::string text = "time,inflow_mm_per_hour,inflow,outflow,stored,surface,soil\n";
  known.append(rows, format, text);
  return text;
}

/// Its time axis spans the whole scene, so that frames can be shown in turn.
std::string hydrograph_svg(const std::vector<HydrographRow>& rows, const Scene& scene,
                           SvgPlotter& plotter) {
  const double seconds = scene.time_of(std::max(scene.frames - 1, 1)) * scene.water.time_scale;
  const auto [unit, title] = seconds > 9000  ? std::pair(3600, "hours")
                             : seconds > 300 ? std::pair(60, "minutes")
                                             : std::pair(1, "seconds");
  std::array<PlotPanel, 2> panels{
      {{"Flow, m³/s", {{"rain and sources", "#3a8fd0"}, {"outflow", "#d9622b"}}},
       {"Storage, m³", {{"on the surface", "#1b8a8f"}, {"in the soil", "#8a6a3a"}}}}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double time = rows[i].time / unit;
    panels[1].lines[0].points.emplace_back(time, rows[i].surface);
    panels[1].lines[1].points.emplace_back(time, rows[i].soil);
    if (i == 0) continue;
    const double middle = (time + rows[i - 1].time / unit) / 2;
    panels[0].lines[0].points.emplace_back(middle, rows[i].inflow);
    panels[0].lines[1].points.emplace_back(middle, rows[i].outflow);
  }
  return plotter.plot(panels, seconds / unit, title);
}

class Hydrograph : public Output {
 public:
  [[nodiscard]] bool is_running_total() const override { return true; }
  explicit Hydrograph(bool plotted) : plotted_(plotted) {}

  [[nodiscard]] std::string extension() const override { return plotted_ ? ".svg" : ".csv"; }
  [[nodiscard]] Needs needs(const Scene& /*scene*/) const override { return {.water = true}; }
  [[nodiscard]] bool shows_length() const override { return plotted_; }
  [[nodiscard]] Footprint footprint(const Scene& scene) const override {
    return {2000 + 30.0 * std::min(scene.frames, 3000), 3e5};
  }

  [[nodiscard]] FrameWriter start(const Scene& scene, RenderPool& /*renderers*/) const override {
    return [this, &scene, area = catchment_area(scene)](const Frame& frame, AtomicFile& file) {
      const std::vector<HydrographRow> rows = hydrograph_of(frame.water->history);
      file.write(plotted_ ? hydrograph_svg(rows, scene, plotter_)
                          : hydrograph_csv(rows, area, rows_));
    };
  }

 private:
  bool plotted_;
  mutable RowText<HydrographRow> rows_;
  mutable SvgPlotter plotter_;
};

}  // namespace

std::unique_ptr<Output> make_hydrograph() {
  return std::make_unique<Hydrograph>(false);
}
std::unique_ptr<Output> make_hydrograph_plot() {
  return std::make_unique<Hydrograph>(true);
}

}  // namespace seep
