//! A whole class's exam: fair variants, the documents, and marking a spreadsheet.

mod columns;
mod document;
mod folder;
mod marking;
mod rows;
mod typed_by_hand;
mod variants;
