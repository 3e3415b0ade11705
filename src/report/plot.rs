//! The columns of a table as the curves of a line plot.

use super::{Table, TableCell};
use crate::base::{Fault, Num, excerpt};
use itertools::Itertools;

/// Each curve has a marker of its own, and there are this many markers.
pub const MAX_CURVES: usize = 8;

/// The largest size of a coordinate, and its inverse the smallest. The arithmetic of an axis then
/// stays within floating point.
const LARGEST: f64 = 1e150;

const CHOOSE_COLUMNS: &str = "choose the columns, as in :x :depth :y [:leaves :nodes]";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AxisScale {
    #[default]
    Linear,
    Logarithmic,
}

/// What the user asks of a plot. Columns are given by their indices.
#[derive(Default)]
pub struct PlotOptions {
    pub x: usize,
    /// If there is no list, each other column is a curve.
    pub y: Option<Vec<usize>>,
    pub x_scale: AxisScale,
    pub y_scale: AxisScale,
    pub title: Option<String>,
    pub y_name: Option<String>,
}

pub struct Plot {
    pub title: Option<String>,
    pub x_name: String,
    pub y_name: Option<String>,
    pub x_scale: AxisScale,
    pub y_scale: AxisScale,
    /// There is at least one.
    pub curves: Vec<Curve>,
}

pub struct Curve {
    pub name: String,
    /// From left to right. There is at least one.
    pub points: Vec<PlotPoint>,
}

#[derive(Clone, Copy)]
pub struct PlotPoint {
    pub x: f64,
    pub y: f64,
}

impl Plot {
    pub fn new(table: &Table, options: PlotOptions) -> Result<Plot, Fault> {
        let others = (0..table.columns.len()).filter(|column| *column != options.x);
        let columns = options.y.clone().unwrap_or(others.collect());
        if columns.is_empty() {
            return Err(Fault::new("this table has nothing to plot")
                .hint("a plot needs one column for x, and one for each curve"));
        }
        if columns.len() > MAX_CURVES {
            let count = columns.len();
            let message = format!("{count} curves pass the limit of {MAX_CURVES} in one plot");
            return Err(Fault::new(message).hint(CHOOSE_COLUMNS));
        }
        let curves = columns.into_iter().map(|column| curve(table, column, &options));
        Ok(Plot {
            curves: curves.try_collect()?,
            x_name: table.columns[options.x].clone(),
            x_scale: options.x_scale,
            y_scale: options.y_scale,
            title: options.title,
            y_name: options.y_name,
        })
    }

    pub fn points(&self) -> impl Iterator<Item = PlotPoint> {
        self.curves.iter().flat_map(|curve| curve.points.iter().copied())
    }
}

/// A row with nothing in `column` adds no point to its curve.
fn curve(table: &Table, column: usize, options: &PlotOptions) -> Result<Curve, Fault> {
    let name = excerpt(&table.columns[column]);
    let mut points = Vec::new();
    for row in table.rows.iter().positions(|row| row.get(column).is_some()) {
        let x = coordinate(table, row, options.x, options.x_scale)?;
        let y = coordinate(table, row, column, options.y_scale)?;
        points.push(PlotPoint { x, y });
    }
    if points.is_empty() {
        return Err(Fault::new(format!("the column `{name}` is empty")).hint(CHOOSE_COLUMNS));
    }
    points.sort_by(|left, right| left.x.total_cmp(&right.x));
    if let Some([_, repeated]) = points.array_windows().find(|[left, right]| left.x >= right.x) {
        let x_name = excerpt(&table.columns[options.x]);
        let message = format!("`{name}` has two values where `{x_name}` is {}", repeated.x);
        return Err(Fault::new(message).hint("give each curve a column, or take the `mean`"));
    }
    Ok(Curve { name: table.columns[column].clone(), points })
}

fn coordinate(table: &Table, row: usize, column: usize, scale: AxisScale) -> Result<f64, Fault> {
    let cell = table.rows[row].get(column);
    let number = cell.and_then(TableCell::number).map(Num::to_f64);
    let fault = match number {
        None => bad_cell(table, row, column, "which is not a number").hint(CHOOSE_COLUMNS),
        Some(number) if number <= 0.0 && scale == AxisScale::Logarithmic => {
            bad_cell(table, row, column, "and a logarithmic axis has only numbers above 0")
                .hint("leave out that row, or :log")
        }
        Some(number) if number != 0.0 && !(1.0 / LARGEST..=LARGEST).contains(&number.abs()) => {
            bad_cell(table, row, column, "which no axis can show")
                .hint("a number must be 0, or have a size from 1e-150 to 1e150")
        }
        Some(number) => return Ok(number),
    };
    Err(fault)
}

fn bad_cell(table: &Table, row: usize, column: usize, why: &str) -> Fault {
    let name = excerpt(&table.columns[column]);
    let text = table.rows[row].get(column).map_or("nil", |cell| &cell.text);
    Fault::new(format!("`{name}` in row {} is {}, {why}", row + 1, excerpt(text)))
}
