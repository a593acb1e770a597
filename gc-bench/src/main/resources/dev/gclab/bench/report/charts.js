// A chart with a point for each pause, drawn by uPlot.
"use strict";

const CHART_HEIGHT = 230;
const MAX_BARS = 150;
const AXIS = { font: `12px ${getComputedStyle(document.body).fontFamily}`, stroke: "#5a6272", grid: { stroke: "#eeebe3", width: 1 }, ticks: { show: false } };
const POWERS_OF_TWO = Array.from({ length: 50 }, (_, power) => 2 ** power);
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const Y_STEPS = { BYTES: { incrs: POWERS_OF_TWO }, COUNT: { incrs: WHOLE_STEPS } };

function chartCard(chart) {
  const thinned = chart.pausesPerPoint > 1 && hint(`each point is the highest of ${chart.pausesPerPoint} pauses`);
  const holder = html("div", { class: chart.stacked ? "stacked" : "lines" });
  let plot;
  onWidth(holder, (width) => {
    plot ??= new uPlot(chartOptions(chart, width), chartData(chart), holder);
    plot.setSize({ width, height: CHART_HEIGHT });
  });
  const isLong = chart.gcs.length > MAX_BARS;
  return html("div", { class: isLong ? "card whole-row" : "card" }, html("h3", {}, chart.title, thinned), holder);
}

/** A stack is drawn from its top down, each running total over the one before. */
function chartData({ gcs, series, stacked }) {
  let totals = gcs.map(() => 0);
  const addUp = (values) => (totals = totals.map((total, point) => total + (values[point] ?? 0)));
  const columns = Object.values(series);
  return [gcs.map((_, point) => point), ...(stacked ? columns.map(addUp).reverse() : columns)];
}

function chartOptions(chart, width) {
  const format = FORMATS[chart.unit];
  const series = Object.entries(chart.series).map(([name, values], index) => ({
    label: name,
    value: legendValue(values, format),
    ...(chart.stacked ? layerStyle : lineStyle)(FILLS[index % FILLS.length], index),
  }));
  const pauseName = (point) => (point in chart.gcs ? `GC(${chart.gcs[point]})` : "");
  const fullRange = () => [-0.5, chart.gcs.length - 0.5];
  return {
    width,
    height: CHART_HEIGHT,
    cursor: { y: false, points: { show: false } },
    legend: { markers: { fill: (plot, index) => plot.series[index].swatch, dash: (plot, index) => (plot.series[index].dash ? "dashed" : "solid") } },
    scales: {
      x: { time: false, range: (plot, min, max) => (min <= 0 && max >= chart.gcs.length - 1 ? fullRange() : [min, max]) },
      y: { range: (plot, min, max) => [0, max * 1.05 || 1] },
    },
    axes: [
      { ...AXIS, grid: { show: false }, size: 30, space: 85, incrs: WHOLE_STEPS, values: (plot, ticks) => ticks.map(pauseName) },
      { ...AXIS, size: 72, ...Y_STEPS[chart.unit], values: (plot, ticks) => ticks.map(format) },
    ],
    series: [
      { label: "Pause", value: (plot, value, index, point) => (point == null ? "mean" : pauseName(point)) },
      ...(chart.stacked ? series.reverse() : series),
    ],
  };
}

/** The legend shows the pause under the pointer, and otherwise the mean. */
function legendValue(values, format) {
  const known = values.filter((value) => value !== null);
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  return (plot, drawn, index, point) => {
    const value = point == null ? mean : values[point];
    return value === null ? "unknown" : format(value);
  };
}

/** Bars while they can be told apart. Beyond that an area, which uPlot draws a pixel at a time. */
function layerStyle(fill) {
  const bars = uPlot.paths.bars({ size: [0.8, 90] });
  const area = uPlot.paths.linear();
  const paths = (plot, index, first, last) => (last - first <= MAX_BARS ? bars : area)(plot, index, first, last);
  return { paths, stroke: fill.ink, width: 1, fill: () => fill.pattern, swatch: fill.css, points: { show: false } };
}

function lineStyle(fill, index) {
  return { stroke: fill.ink, width: 2, ...(index > 0 && { dash: [7, 4] }) };
}
