//! Asking for the figure of a table: a CSV file, or a line plot.

use super::keywords::{Keywords, choice};
use super::table::{column_name, column_names};
use crate::base::Fault;
use crate::eval::call::Call;
use crate::eval::value::Value;
use crate::report::{AxisScale, Content, Figure, Format, Plot, PlotOptions, Table};

/// How to call `figure` for a plot. Completion reads the options from it.
pub const PLOT_USAGE: &str = "(figure T FILE :x KEY :y KEYS :log true :title S :y-label S)";

/// Which axes `:log` makes logarithmic.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LogAxes {
    Neither,
    X,
    Y,
    Both,
}

/// `call` is one of `figure`, and `table` is its first argument.
pub fn table_figure(call: &Call, table: &Table) -> Result<Figure, Fault> {
    let file = call.text(1)?;
    let content = match Format::of(&file) {
        Ok(Format::Csv) => {
            if call.len() > 2 {
                let fault = Fault::new("a .csv file takes no options");
                return Err(
                    call.blame(2, fault.hint("choose columns with (table ROWS :columns …)"))
                );
            }
            Content::Csv(table.clone())
        }
        Ok(Format::Svg) => {
            let plot = Plot::new(table, plot_options(call, table)?);
            Content::Plot(plot.map_err(|fault| call.blame(0, fault))?)
        }
        _ => {
            let fault = Fault::new("a table is written only as .csv or .svg");
            return Err(call.blame(1, fault.hint("use .csv for its numbers, or .svg for a plot")));
        }
    };
    Ok(Figure { file: file.to_string(), tree: None, content })
}

fn plot_options(call: &Call, table: &Table) -> Result<PlotOptions, Fault> {
    let keywords = Keywords::read(call, 2, &["x", "y", "log", "title", "y-label"])?;
    let x = keywords.value(call, "x", |key| table.column(&column_name(key)?))?;
    let y = keywords.value(call, "y", |keys| columns(table, keys))?;
    let log = keywords.value(call, "log", |value| log_axes(&value))?.unwrap_or(LogAxes::Neither);
    let title = keywords.get("title").map(|index| call.text(index)).transpose()?;
    let y_name = keywords.get("y-label").map(|index| call.text(index)).transpose()?;
    Ok(PlotOptions {
        x: x.unwrap_or(0),
        y,
        x_scale: scale(log, LogAxes::X),
        y_scale: scale(log, LogAxes::Y),
        title: title.map(|title| title.to_string()),
        y_name: y_name.map(|name| name.to_string()),
    })
}

fn columns(table: &Table, keys: Value) -> Result<Vec<usize>, Fault> {
    column_names(keys)?.iter().map(|name| table.column(name)).collect()
}

fn log_axes(value: &Value) -> Result<LogAxes, Fault> {
    match value {
        Value::Bool(true) => Ok(LogAxes::Y),
        Value::Bool(false) => Ok(LogAxes::Neither),
        _ => choice(value, &[("x", LogAxes::X), ("y", LogAxes::Y), ("both", LogAxes::Both)]),
    }
}

fn scale(asked: LogAxes, axis: LogAxes) -> AxisScale {
    if asked == axis || asked == LogAxes::Both { AxisScale::Logarithmic } else { AxisScale::Linear }
}
