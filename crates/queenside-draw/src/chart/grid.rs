//! Percentages as shaded cells, with a row for each series, so that none can hide another.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use queenside::study::Chart;

use super::{Area, COLOURS, Drawn, GRID, font};

const HEADING: i32 = 44;
const ROW: i32 = 25;
const FOOTING: i32 = 64;
const NAMES: i32 = 190;
const RIGHT_MARGIN: i32 = 24;
/// About the width of a digit.
const DIGIT: f64 = 9.0;

pub(super) fn height(chart: &Chart) -> u32 {
    (HEADING + ROW * chart.series.len() as i32 + FOOTING) as u32
}

pub(super) fn draw(chart: &Chart, area: &Area) -> Drawn {
    let mut xs = Vec::from_iter(chart.series.iter().flat_map(|each| &each.points).map(|at| at.0));
    xs.sort_by(f64::total_cmp);
    xs.dedup();
    let room = area.dim_in_pixel().0 as i32 - NAMES - RIGHT_MARGIN;
    let cell = f64::from(room) / xs.len().max(1) as f64;
    let edge = |column: f64| NAMES + (column * cell) as i32;
    let placed = |size, across| font(size).pos(Pos::new(across, VPos::Center));
    let centred = |size| placed(size, HPos::Center);

    area.draw_text(chart.y_label, &centred(18), (NAMES + room / 2, HEADING / 2))?;
    let mut top = HEADING;
    for series in &chart.series {
        let middle = top + ROW / 2;
        area.draw_text(&series.label, &placed(17, HPos::Right), (NAMES - 12, middle))?;
        for (column, &x) in (0..).map(f64::from).zip(&xs) {
            let percent = series.points.iter().find(|point| point.0 == x).map(|point| point.1);
            let text = percent.map_or("–".into(), |percent| format!("{percent:.0}"));
            let shade = percent.unwrap_or(0.0) / 100.0;
            let corners = [(edge(column), top), (edge(column + 1.0), top + ROW)];
            area.draw(&Rectangle::new(corners, COLOURS[0].mix(shade).filled()))?;
            if cell >= 3.0 * DIGIT {
                area.draw(&Rectangle::new(corners, GRID))?;
                let style = if shade > 0.65 { centred(16).color(&WHITE) } else { centred(16) };
                area.draw_text(&text, &style, (edge(column + 0.5), middle))?;
            }
        }
        top += ROW;
    }
    let widest = xs.last().map_or(1, |x| x.to_string().len() + 1);
    let stride = (widest as f64 * DIGIT / cell).ceil() as usize;
    for (column, x) in xs.iter().enumerate().step_by(stride.max(1)) {
        area.draw_text(&x.to_string(), &centred(16), (edge(column as f64 + 0.5), top + 14))?;
    }
    area.draw_text(chart.x_label, &centred(18), (NAMES + room / 2, top + 40))
}
