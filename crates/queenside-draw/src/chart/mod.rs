//! Charts of studies.

mod axis;
mod grid;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use queenside::study::{Chart, Table};
use queenside::{Error, Result};

use axis::{Axis, extent};

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

/// Okabe and Ito's colours, which stay distinct to colour-blind readers.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x99, 0x99, 0x99),
];

const TITLE_HEIGHT: u32 = 50;
const PLOT_HEIGHT: u32 = 420;
const LEGEND_LINE: u32 = 24;
const LEGEND_ENTRY: u32 = 230;
const NARROW_WIDTH: u32 = 440;
const LEFT_MARGIN: u32 = 76;

/// A longer series is a bare line.
const MOST_MARKERS: usize = 40;
/// A longer series is thinned, since its points would share pixels.
const MOST_POINTS: usize = 2000;

/// A table with all that a page needs to show it.
#[derive(Debug, serde::Serialize)]
pub struct Shown {
    #[serde(flatten)]
    table: Table,
    reading: &'static str,
    headings: Vec<&'static str>,
    /// The cells, rounded for people.
    texts: Vec<Vec<String>>,
    svg: String,
}

impl Shown {
    /// Draws its chart.
    pub fn new(table: Table) -> Result<Self> {
        let headings = table.columns.iter().map(|column| column.heading).collect();
        let texts = table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect());
        let (texts, svg) = (texts.collect(), svg(&table)?);
        Ok(Self { reading: table.reading, headings, texts, svg, table })
    }
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The charts of a table side by side, and any grid below them, as an SVG document.
pub fn svg(table: &Table) -> Result<String> {
    drawn(|text| side_by_side(table, text))
}

/// The same one above another, with no title, for a phone.
pub fn narrow_svg(table: &Table) -> Result<String> {
    drawn(|text| stacked(table, text))
}

fn drawn(draw: impl FnOnce(&mut String) -> Drawn) -> Result<String> {
    let mut text = String::new();
    draw(&mut text)
        .map_err(|error| Error::Unavailable(format!("cannot draw the chart: {error}")))?;
    Ok(text)
}

fn stacked(table: &Table, text: &mut String) -> Drawn {
    let height = |chart: &Chart| match chart.grid {
        true => grid::height(chart),
        false => PLOT_HEIGHT + chart.series.len() as u32 * LEGEND_LINE + 12,
    };
    let size = (NARROW_WIDTH, table.charts.iter().map(height).sum());
    let mut below = SVGBackend::with_string(text, size).into_drawing_area();
    below.fill(&WHITE)?;
    for chart in &table.charts {
        let area;
        (area, below) = below.split_vertically(height(chart));
        if chart.grid { grid::draw(chart, &area) } else { panel(chart, &area, 1) }?;
    }
    below.present()
}

fn side_by_side(table: &Table, text: &mut String) -> Drawn {
    let (grids, charts): (Vec<_>, Vec<_>) = table.charts.iter().partition(|chart| chart.grid);
    let panels = charts.len().max(1);
    let panel_width = if panels == 1 { 800 } else { 560 };
    let per_line = (panel_width - LEFT_MARGIN) / LEGEND_ENTRY;
    let entries = charts.iter().map(|chart| chart.series.len()).max().unwrap_or(0) as u32;
    let width = panel_width * panels as u32;
    let charts_height = PLOT_HEIGHT + entries.div_ceil(per_line) * LEGEND_LINE + 12;
    let height =
        TITLE_HEIGHT + charts_height + grids.iter().copied().map(grid::height).sum::<u32>();

    let root = SVGBackend::with_string(text, (width, height)).into_drawing_area();
    root.fill(&WHITE)?;
    let (heading, body) = root.split_vertically(TITLE_HEIGHT);
    let centred = font(24).pos(Pos::new(HPos::Center, VPos::Center));
    heading.draw_text(&table.title, &centred, (width as i32 / 2, 28))?;
    let (body, mut below) = body.split_vertically(charts_height);
    for (chart, area) in charts.iter().zip(body.split_evenly((1, panels))) {
        panel(chart, &area, per_line)?;
    }
    for chart in grids {
        let area;
        (area, below) = below.split_vertically(grid::height(chart));
        grid::draw(chart, &area)?;
    }
    root.present()
}

fn panel(chart: &Chart, area: &Area, per_line: u32) -> Drawn {
    let (plot_area, legend_area) = area.split_vertically(PLOT_HEIGHT);
    plot(chart, &plot_area)?;
    legend(chart, &legend_area, per_line)
}

fn plot(chart: &Chart, area: &Area) -> Drawn {
    let points = chart.series.iter().flat_map(|series| series.points.iter().copied());
    let (xs, mut ys): (Vec<_>, Vec<_>) = points.unzip();
    let (least_x, greatest_x) = extent(xs.iter().copied());
    let wide_x = least_x >= 1.0 && greatest_x >= 100.0 * least_x;
    let x_axis = if wide_x { Axis::logarithmic(&xs) } else { Axis::linear(&xs, true) };
    let y_axis = if chart.logarithmic {
        Axis::logarithmic(&ys)
    } else {
        ys.push(0.0);
        Axis::linear(&ys, ys.iter().all(|y| y.fract() == 0.0))
    };
    let described = |label: &str, logarithmic| match logarithmic {
        true => format!("{label} (log scale)"),
        false => label.to_owned(),
    };

    let mut context = ChartBuilder::on(area)
        .margin(8)
        .margin_right(24)
        .x_label_area_size(52)
        .y_label_area_size(LEFT_MARGIN - 8)
        .build_cartesian_2d(x_axis.clone(), y_axis.clone())?;
    context
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .label_style(font(16))
        .axis_desc_style(font(18))
        .x_desc(described(chart.x_label, wide_x))
        .y_desc(described(chart.y_label, chart.logarithmic))
        .x_label_formatter(&|&x| x_axis.label(x))
        .y_label_formatter(&|&y| y_axis.label(y))
        .draw()?;

    for (index, series) in chart.series.iter().enumerate() {
        let count = series.points.len();
        let kept = |&(at, _): &(usize, _)| at % count.div_ceil(MOST_POINTS) == 0 || at == count - 1;
        let points = series.points.iter().enumerate().filter(kept);
        let points = points.map(|(_, &(x, y))| (x_axis.position(x), y_axis.position(y)));
        context.draw_series(LineSeries::new(points.clone(), stroke(index)))?;
        if count <= MOST_MARKERS {
            context.draw_series(points.map(|point| EmptyElement::at(point) + marker(index)))?;
        }
    }
    Ok(())
}

/// The legend goes under the plot, where it can cover nothing.
fn legend(chart: &Chart, area: &Area, per_line: u32) -> Drawn {
    let left_aligned = font(17).pos(Pos::new(HPos::Left, VPos::Center));
    for (index, series) in chart.series.iter().enumerate() {
        let x = (LEFT_MARGIN + index as u32 % per_line * LEGEND_ENTRY) as i32;
        let y = (index as u32 / per_line * LEGEND_LINE + LEGEND_LINE / 2) as i32;
        area.draw(&PathElement::new([(x, y), (x + 30, y)], stroke(index)))?;
        if series.points.len() <= MOST_MARKERS {
            area.draw(&(EmptyElement::at((x + 15, y)) + marker(index)))?;
        }
        area.draw_text(&series.label, &left_aligned, (x + 38, y))?;
    }
    Ok(())
}

/// Hollow shapes that differ, so that series stay apart where they coincide and in grey print.
fn marker(index: usize) -> PathElement<(i32, i32)> {
    let corners: &[(i32, i32)] = match index % COLOURS.len() {
        0 => &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
        1 => &[(0, -7), (7, 0), (0, 7), (-7, 0)],
        2 => &[(0, -5), (5, 4), (-5, 4)],
        3 => &[(0, 5), (5, -4), (-5, -4)],
        4 => &[(0, 0), (-5, -5), (5, 5), (0, 0), (5, -5), (-5, 5)],
        5 => &[(-4, -5), (5, 0), (-4, 5)],
        6 => &[(0, 0), (-6, 0), (6, 0), (0, 0), (0, -6), (0, 6)],
        _ => &[(4, -5), (-5, 0), (4, 5)],
    };
    PathElement::new([corners, &corners[..2]].concat(), stroke(index))
}

fn stroke(index: usize) -> ShapeStyle {
    COLOURS[index % COLOURS.len()].stroke_width(2)
}

fn font(size: u32) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK)
}
