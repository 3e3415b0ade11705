//! Recognising an `.html` figure that version 0.1.0 wrote. It has no seal, and it holds the player
//! of that version.

use super::seal::checksum;
use serde_json::Value;

/// The checksums of the player's styles and of its script, as 0.1.0 wrote them.
const OLD_STYLE: u64 = 0x764a_bd7b_4a0f_0894;
const OLD_PLAYER: u64 = 0x57d5_3330_f6f2_fa05;

/// The fields of a node and of a frame in the record that 0.1.0 wrote.
const OLD_NODE: [&str; 6] = ["parent", "best", "name", "kind", "x", "y"];
const OLD_FRAME: [&str; 8] =
    ["at", "place", "sentence", "reason", "origin", "line", "startsOver", "changes"];

/// The text before and after each part of a page.
type Delimiters = [&'static str; 2];
const STYLE: Delimiters = ["<style>\n", "</style>"];
const PLAYER: Delimiters = ["<script type=\"module\">\n", "</script>"];
const RECORD: Delimiters = ["<script id=\"record\" type=\"application/json\">", "</script>"];

/// Whether `found` is what 0.1.0 wrote for the figure that is written as `current` today.
pub fn is_old_version_of(found: &str, current: &str) -> bool {
    as_released(current, found).is_some_and(|page| page == found)
}

/// The `current` page as 0.1.0 wrote it. The old styles and player are taken from `found`, if it
/// has them unchanged.
fn as_released(current: &str, found: &str) -> Option<String> {
    let style = part(found, STYLE).filter(|style| checksum(style) == OLD_STYLE)?;
    let page = with_part(current, STYLE, style)?;
    let Some(record) = part(current, RECORD) else {
        // A question has no search to replay.
        return Some(page);
    };
    let player = part(found, PLAYER).filter(|player| checksum(player) == OLD_PLAYER)?;
    let page = with_part(&page, PLAYER, player)?;
    with_part(&page, RECORD, &old_record(record)?)
}

/// `record` without the fields that were added since 0.1.0.
fn old_record(record: &str) -> Option<String> {
    let mut search: Value = serde_json::from_str(record).ok()?;
    for (list, fields) in [("nodes", &OLD_NODE[..]), ("frames", &OLD_FRAME[..])] {
        for item in search.get_mut(list)?.as_array_mut()? {
            item.as_object_mut()?.retain(|field, _| fields.contains(&field.as_str()));
        }
    }
    Some(search.to_string().replace('<', "\\u003c"))
}

fn part(page: &str, [start, end]: Delimiters) -> Option<&str> {
    let (_, rest) = page.split_once(start)?;
    Some(rest.split_once(end)?.0)
}

fn with_part(page: &str, [start, end]: Delimiters, part: &str) -> Option<String> {
    let (before, rest) = page.split_once(start)?;
    let (_, after) = rest.split_once(end)?;
    Some([before, start, part, end, after].concat())
}
