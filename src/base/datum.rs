//! Plain data: what `--json` prints, and what `(:field report)` gives.

use super::Num;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Nil,
    Bool(bool),
    Number(Num),
    Text(String),
    List(Vec<Datum>),
    Object(Fields),
    /// A map of the language, with its keys as text.
    Map(Vec<(String, Datum)>),
}

pub type Fields = Vec<(&'static str, Datum)>;

impl Datum {
    pub fn list<T: Into<Datum>>(items: impl IntoIterator<Item = T>) -> Datum {
        Datum::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! conversions {
    ($($type:ty: $value:ident => $datum:expr;)*) => {$(
        impl From<$type> for Datum {
            fn from($value: $type) -> Datum {
                $datum
            }
        }
    )*};
}

conversions! {
    bool: truth => Datum::Bool(truth);
    Num: number => Datum::Number(number);
    &Num: number => Datum::Number(number.clone());
    u32: count => u64::from(count).into();
    u64: count => Datum::Number(count.into());
    usize: count => Datum::Number(count.into());
    &str: text => Datum::Text(text.to_owned());
    String: text => Datum::Text(text);
    Fields: fields => Datum::Object(fields);
    Duration: time => Datum::Number(Num::ratio(time.as_nanos().cast_signed(), 1_000_000_000));
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(option: Option<T>) -> Datum {
        option.map_or(Datum::Nil, Into::into)
    }
}
